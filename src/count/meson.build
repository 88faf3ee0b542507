library_sources += files('audit.c', 'count.c', 'estimate.c', 'heatmap.c', 'recount.c', 'sample.c')
