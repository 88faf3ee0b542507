library_sources += files('coordinator.c', 'serve.c')
