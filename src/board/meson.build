engine_sources += files('problem.c', 'published.c', 'symmetry.c')
