library_sources += files('coordinator.c', 'protocol.c', 'serve.c')
