# These see only the frozen headers beside them, and run on today's shared library.
foreach name : ['long_runs', 'machine']
  test('release-1.2-' + name.replace('_', '-'),
    executable('test-' + name, 'test_' + name + '.c',
      link_with: libnqueens.get_shared_lib(),
      dependencies: [cmocka, dependency('threads')]),
    timeout: 300)
endforeach

test('release-1.2-files', python,
  args: [files('test_files.py'), '-v'],
  env: cli_environment,
  depends: nqueens,
  timeout: 300)
