# It has its own copy of the engine, with the asserts on in every kind of build.
test_join = executable('test_join', 'test_join.c', join_sources,
  c_args: '-UNDEBUG',
  link_with: wide_kernels,
  dependencies: test_dep,
  build_by_default: false)
test('join', test_join, timeout: 600)
test('join up to 29', test_join, args: '29', suite: 'slow', timeout: 1800)
