test('sum-repeats', executable('test-repeats', 'test_repeats.c', dependencies: test_dep),
  timeout: 300)
