library_sources += files(
  'block.c',
  'blocks_table.c',
  'checkpoint.c',
  'collection.c',
  'database.c',
  'lock.c',
  'merged_file.c',
  'recorder.c',
  'results.c',
  'review.c',
  'runs.c',
  'shard_states.c',
  'survey.c',
)

# The folders are named, or git would give the commit of a project that has a copy of this one.
library_sources += vcs_tag(input: 'commit.h.in', output: 'commit.h', fallback: '',
  command: ['git', '--git-dir', meson.project_source_root() / '.git',
            '--work-tree', meson.project_source_root(),
            'describe', '--always', '--dirty', '--abbrev=40', '--exclude=*'])

# Version 0.8.0 is the first with a public XXH3, but its pkg-config file has no version.
xxhash = dependency('libxxhash')
cc.has_header_symbol('xxhash.h', 'XXH3_64bits', dependencies: xxhash, required: true)
library_dependencies += [dependency('sqlite3', version: '>=3.16'), xxhash]
