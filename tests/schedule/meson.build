foreach name : ['queue', 'runner']
  test('schedule-' + name,
    executable('test-' + name, 'test_' + name + '.c', dependencies: test_dep),
    timeout: 300)
endforeach
