library_sources += files('chain.c', 'ranges.c', 'shards.c', 'view.c')
