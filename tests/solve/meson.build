test('solve', executable('test-solve', 'test_solve.c', dependencies: shared_test_dep),
  timeout: 300)
test('solve-tree', executable('test-solve-tree', 'test_tree.c', dependencies: test_dep),
  timeout: 300)
