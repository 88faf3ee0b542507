# What a release has promised: its work units, its checkpoints and its interface.
print_fingerprints = executable('print-fingerprints',
  'print_fingerprints.c', 'join_units.c', 'search_units.c', 'symmetric_units.c', 'cover_units.c',
  'star_units.c',
  dependencies: internals_dep,
  link_args: '-Wl,--wrap=nq_plain_count')

test('release-units', python,
  args: [files('test_units.py'), '-v'],
  env: cli_environment + {'PRINT_FINGERPRINTS': print_fingerprints.full_path()},
  depends: print_fingerprints,
  timeout: 300)

test('release-checkpoints', python,
  args: [files('test_checkpoints.py'), '-v'],
  env: cli_environment,
  depends: nqueens,
  timeout: 300)

subdir('1.0')
subdir('1.1')
subdir('1.2')
