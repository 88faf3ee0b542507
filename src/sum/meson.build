library_sources += files('chain.c', 'ranges.c', 'shards.c', 'sum.c', 'view.c')
