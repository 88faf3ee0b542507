engine_sources += files('names.c', 'problem.c', 'published.c', 'symmetry.c', 'total.c')
