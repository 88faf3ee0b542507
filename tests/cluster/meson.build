test('cluster', executable('test-cluster', 'test_cluster.c', dependencies: test_dep), timeout: 300)
