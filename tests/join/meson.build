# A copy of the engine, with the asserts on in every kind of build.
join_with_asserts = static_library('join_with_asserts', join_sources,
  c_args: '-UNDEBUG',
  include_directories: includes)

foreach name : ['running', 'stars', 'units', 'values']
  program = executable('test_' + name, 'test_' + name + '.c',
    link_whole: join_with_asserts,
    link_with: emulated_kernels,
    dependencies: test_dep)
  test('join ' + name, program, timeout: 600)
  if name != 'running'
    test('join ' + name + ', large', program, args: '29', suite: 'slow', timeout: 7200)
  endif
endforeach
