library_sources += files('plan.c', 'sampler.c', 'strata.c', 'window.c')
