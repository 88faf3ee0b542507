# These see only the frozen header beside them, and run on today's shared library.
foreach name : ['counting', 'long_runs', 'machine']
  test('release-1.0-' + name.replace('_', '-'),
    executable('test-' + name, 'test_' + name + '.c',
      link_with: libnqueens.get_shared_lib(),
      dependencies: [cmocka, dependency('threads')]),
    timeout: 300)
endforeach
