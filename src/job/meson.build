library_sources += files(
  'definitions.c',
  'engine.c',
  'engine_choice.c',
  'job.c',
  'plan.c',
  'task.c',
)
