library_sources += files(
  'block.c',
  'checkpoint.c',
  'collection.c',
  'database.c',
  'lock.c',
  'recorder.c',
  'summary.c',
  'units.c',
)
library_dependencies += [
  dependency('sqlite3', version: '>=3.16'),
  dependency('libxxhash', version: '>=0.8'),
]
