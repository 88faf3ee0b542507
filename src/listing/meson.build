library_sources += files(
  'branch_lister.c',
  'branches.c',
  'listing.c',
  'mirror.c',
  'readers.c',
  'reorder.c',
  'skip.c',
)
