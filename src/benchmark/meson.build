library_sources += files('burn_in.c', 'workload.c')
