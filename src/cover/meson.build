engine_sources += files('cover.c', 'forecast.c', 'matching.c', 'plain.c', 'tally.c')
kernel_sources += files('kernel.c')
