library_sources += files('constrained.c', 'cursor.c', 'empty.c', 'lines.c', 'matching.c',
  'moments.c', 'partial.c', 'rounds.c', 'solve.c', 'walk.c')
