library_sources += files('columns.c', 'listing.c', 'reorder.c')
