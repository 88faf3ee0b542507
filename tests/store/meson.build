foreach name : ['files', 'store']
  test('store-' + name,
    executable('test-' + name, 'test_' + name + '.c', dependencies: test_dep),
    timeout: 300)
endforeach

foreach name : ['audit', 'checkpoint', 'damage', 'evidence', 'merge', 'migration', 'repair']
  test('store-' + name, python,
    args: [files('test_' + name + '.py'), '-v'],
    env: cli_environment,
    depends: [nqueens, faulty_nqueens],
    timeout: 300)
endforeach
