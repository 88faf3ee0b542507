foreach name : ['estimate', 'long_units', 'plan']
  title = name == 'estimate' ? name : 'estimate-' + name.replace('_', '-')
  test(title, executable('test-' + title, 'test_' + name + '.c', dependencies: test_dep),
    timeout: 300)
endforeach
