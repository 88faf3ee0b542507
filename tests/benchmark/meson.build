test('benchmark-subtrees', executable('test-subtrees', 'test_subtrees.c', dependencies: test_dep),
  suite: 'slow',
  timeout: 900)

test('benchmark-tables', executable('test-tables', 'test_tables.c', dependencies: test_dep),
  timeout: 300)

test('benchmark-tables-score', python,
  args: [files('test_tables_score.py'), '-v'],
  env: {
    'NQUEENS': nqueens.full_path(),
    'PYTHONPATH': meson.current_source_dir() / '..' / 'cli',
    'PYTHONDONTWRITEBYTECODE': '1',
  },
  depends: nqueens,
  suite: 'slow',
  timeout: 900)
