library_sources += files('listing.c', 'reorder.c')
