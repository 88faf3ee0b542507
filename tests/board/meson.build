test('board-symmetry', executable('test-symmetry', 'test_symmetry.c', dependencies: test_dep))
