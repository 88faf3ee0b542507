foreach name : ['memory', 'system', 'team']
  test('platform-' + name,
    executable('test-' + name, 'test_' + name + '.c', dependencies: test_dep),
    env: {'OMP_STACKSIZE': '16K'},
    workdir: meson.current_source_dir(),
    timeout: 300)
endforeach
