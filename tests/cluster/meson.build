foreach name : ['cluster', 'leases', 'silence']
  test(name == 'cluster' ? name : 'cluster-' + name,
    executable('test-' + name, 'test_' + name + '.c', dependencies: test_dep),
    timeout: 300)
endforeach
