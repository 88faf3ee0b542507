foreach name : ['files', 'store']
  test('store-' + name,
    executable('test-' + name, 'test_' + name + '.c', dependencies: test_dep),
    timeout: 300)
endforeach

foreach name : ['checkpoint', 'damage', 'merge']
  test('store-' + name, python,
    args: [files('test_' + name + '.py'), '-v'],
    env: cli_environment,
    depends: [nqueens, faulty_nqueens],
    timeout: 300)
endforeach

# Open MPI itself does not pass ThreadSanitizer.
mpirun = find_program('mpirun', required: get_option('mpi'))
if mpi.found() and mpirun.found() and get_option('b_sanitize') != 'thread'
  faulty_nqueens_mpi = executable('faulty-nqueens-mpi', mpi_sources, '../cli/faulty_engine.c',
    dependencies: [cli_dep, internals_dep, mpi],
    link_args: '-Wl,--wrap=nq_search_open')
  test('mpi', python,
    args: [files('test_mpi.py'), '-v'],
    env: cli_environment + {
      'MPIRUN': mpirun.full_path(),
      'NQUEENS_MPI': nqueens_mpi.full_path(),
      'FAULTY_NQUEENS_MPI': faulty_nqueens_mpi.full_path(),
    },
    depends: [nqueens, nqueens_mpi, faulty_nqueens_mpi],
    suite: 'slow',
    timeout: 300)
endif
