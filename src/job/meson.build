library_sources += files(
  'definitions.c',
  'engine_choice.c',
  'identity.c',
  'job.c',
  'open.c',
  'preflight.c',
  'request.c',
)
