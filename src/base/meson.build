engine_sources += files('cancel.c', 'error.c', 'names.c', 'total.c', 'version.c')
