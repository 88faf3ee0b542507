test('listing', executable('test-listing', 'test_listing.c', dependencies: shared_test_dep),
  timeout: 300)

test('listing-branches', executable('test-branches', 'test_branches.c', dependencies: test_dep),
  workdir: meson.current_source_dir(),
  timeout: 600)
