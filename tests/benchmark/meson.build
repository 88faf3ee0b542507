test('benchmark-workload', executable('test-workload', 'test_workload.c', dependencies: test_dep),
  suite: 'slow',
  timeout: 900)
