mpi = dependency('mpi', language: 'c', required: get_option('mpi'), include_type: 'system',
  not_found_message: 'nqueens-mpi needs MPI (libopenmpi-dev and openmpi-bin).')
mpi_sources = files('link.c', 'main.c', 'world.c')
