foreach name : ['count', 'header']
  test('api-' + name,
    executable('test-' + name, 'test_' + name + '.c',
      c_args: '-DPROJECT_VERSION="@0@"'.format(meson.project_version()),
      dependencies: shared_test_dep),
    timeout: 300)
endforeach

test('api-memory',
  executable('test-memory', 'test_memory.c',
    dependencies: test_dep,
    link_args: '-Wl,--wrap=nq_system_memory'),
  timeout: 300)
