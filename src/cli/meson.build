# The include path has this folder and the public header, and none of the library's other headers.
cli_includes = include_directories('.')
jansson = dependency('jansson', version: '>=2.11')
nettle = dependency('nettle') # for SHA-256

# All but main(), so that nqueens-mpi, the tests and the benchmarks can link what they need.
cli = static_library('cli',
  run_command('sh', '-c', 'ls */*.c', check: true).stdout().split(),
  include_directories: cli_includes,
  dependencies: [nqueens_dep.partial_dependency(includes: true), jansson, nettle])
cli_dep = declare_dependency(
  include_directories: cli_includes,
  link_with: cli,
  dependencies: [nqueens_dep, jansson, nettle])

command_sources = files('main.c')
