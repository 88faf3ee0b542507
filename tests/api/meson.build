# These link the shared library, so they also show that it exports the public header.
foreach name : ['count', 'header', 'list']
  test('api-' + name,
    executable('test-' + name, 'test_' + name + '.c',
      c_args: '-DPROJECT_VERSION="@0@"'.format(meson.project_version()),
      include_directories: [includes, test_includes],
      link_with: libnqueens.get_shared_lib(),
      dependencies: [cmocka, dependency('threads')]),
    timeout: 300)
endforeach

workload_test = executable('test-workload', 'test_workload.c', dependencies: test_dep)
test('api-workload', workload_test, suite: 'slow', timeout: 900)
test('api-job', executable('test-job', 'test_job.c', dependencies: test_dep), timeout: 300)
test('api-memory',
  executable('test-memory', 'test_memory.c',
    dependencies: test_dep,
    link_args: '-Wl,--wrap=nq_system_memory'),
  timeout: 300)
