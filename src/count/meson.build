library_sources += files('audit.c', 'audit_record.c', 'count.c', 'estimate.c', 'heatmap.c',
  'picks.c', 'pieces.c', 'recheck.c', 'recount.c', 'sample.c')
