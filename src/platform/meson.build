library_sources += files('cpus.c', 'linux.c', 'machine.c', 'memory.c', 'team.c', 'topology.c')
