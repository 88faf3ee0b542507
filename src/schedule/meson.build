library_sources += files('monitor.c', 'parts.c', 'queue.c', 'runner.c', 'state.c')
