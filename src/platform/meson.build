library_sources += files('core_speed.c', 'cpus.c', 'linux.c', 'machine.c', 'memory.c', 'team.c',
  'topology.c')
