library_sources += files('solo.c', 'subtrees.c', 'tables.c', 'workloads.c')
