library_sources += files('listing.c', 'readers.c', 'reorder.c')
