library_sources += files('constrained.c', 'cursor.c', 'empty.c', 'lines.c', 'matching.c',
  'partial.c', 'rounds.c', 'solve.c', 'walk.c')
