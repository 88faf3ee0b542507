library_sources += files('monitor.c', 'queue.c', 'runner.c', 'state.c')
