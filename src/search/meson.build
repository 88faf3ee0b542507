engine_sources += files('lister.c', 'plain.c', 'rim.c', 'search.c', 'symmetric.c', 'tree.c')
kernel_sources += files('kernel.c')
