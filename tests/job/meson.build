test('job', executable('test-job', 'test_job.c', dependencies: test_dep), timeout: 300)

test('job-definitions',
  executable('test-definitions', 'test_definitions.c',
    dependencies: test_dep,
    link_args: '-Wl,--wrap=nq_definitions'),
  timeout: 300)
