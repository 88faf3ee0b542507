test('listing', executable('test-listing', 'test_listing.c', dependencies: shared_test_dep),
  timeout: 300)
