engine_sources += files('board_file.c', 'problem.c', 'published.c', 'symmetry.c', 'verify.c')
