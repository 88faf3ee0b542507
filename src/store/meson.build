library_sources += files(
  'block.c',
  'checkpoint.c',
  'database.c',
  'lock.c',
  'shards.c',
  'units.c',
)
library_dependencies += [
  dependency('sqlite3', version: '>=3.16'),
  dependency('libxxhash', version: '>=0.8'),
]
