library_sources += files('cpus.c', 'linux.c', 'memory.c', 'team.c', 'topology.c')
