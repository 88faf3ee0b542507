board_reading_sources = files('reading/boards.c', 'reading/grid.c', 'reading/json.c',
  'reading/one_line.c', 'reading/reader.c', 'reading/symbols.c', 'reading/text.c', 'verify.c')
engine_sources += board_reading_sources + files('problem.c', 'published.c', 'symmetry.c')
