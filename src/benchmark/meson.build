library_sources += files('benchmark.c', 'solo.c', 'subtrees.c', 'tables.c')
