library_sources += files('coordinator.c', 'inbox.c', 'leases.c', 'protocol.c', 'run.c', 'serve.c')
