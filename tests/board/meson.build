test('board-symmetry', executable('test-symmetry', 'test_symmetry.c', dependencies: test_dep))
test('board-verify', executable('test-verify', 'test_verify.c', dependencies: test_dep))
