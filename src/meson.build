includes = include_directories('.', 'include')

# The engines need nothing but libc, so they also build for an emulated CPU.
# Each folder adds its plain sources and the kernels that are compiled per instruction set.
engine_sources = []
kernel_sources = []
subdir('base')
subdir('board')
subdir('search')
subdir('join')
subdir('cover')
subdir('simd')

engines = static_library('engines', engine_sources,
  include_directories: includes,
  link_whole: kernel_libraries,
  gnu_symbol_visibility: 'hidden')

if get_option('engines_only')
  subdir_done()
endif

library_sources = []
library_dependencies = [
  dependency('threads'),
  dependency('hwloc', version: '>=2.4'),
  dependency('openmp', required: get_option('openmp'),
    not_found_message: '--runtime openmp needs a compiler with OpenMP (for Clang: libomp-dev).'),
  cc.find_library('m'),
]
subdir('sum')
subdir('platform')
subdir('schedule')
subdir('estimate')
subdir('job')
subdir('store')
subdir('cluster')
subdir('count')
subdir('listing')
subdir('benchmark')
subdir('solve')
subdir('api')

libnqueens = both_libraries('nqueens', library_sources,
  c_args: [
    '-DNQ_COMPILER="@0@ @1@"'.format(cc.get_id(), cc.version()),
    '-DNQ_BUILD_TYPE="@0@"'.format(get_option('buildtype')),
  ],
  include_directories: includes,
  link_whole: engines,
  dependencies: library_dependencies,
  gnu_symbol_visibility: 'hidden',
  version: meson.project_version(),
  build_by_default: not get_option('python_only'),
  install: not get_option('python_only'))

# For clients: the public header alone.
nqueens_dep = declare_dependency(
  include_directories: include_directories('include'),
  link_with: libnqueens.get_static_lib(),
  dependencies: library_dependencies)
meson.override_dependency('nqueens', nqueens_dep)

# For tests and benchmarks: the inner headers too.
internals_dep = declare_dependency(include_directories: includes, dependencies: nqueens_dep)

if get_option('python_only')
  subdir_done() # a wheel holds the library inside its module
endif

install_headers('include/nqueens.h')
install_subdir('include/nqueens', install_dir: get_option('includedir'))

# Plain flags, because Requires.private would add all that a static hwloc needs, such as -ludev,
# which Debian's libhwloc-dev does not bring.
private_libraries = []
foreach library : library_dependencies
  if library.type_name() == 'pkgconfig'
    private_libraries += ['-L' + library.get_variable('libdir'),
                          '-l' + library.name().replace('lib', '')]
  else
    private_libraries += library
  endif
endforeach
import('pkgconfig').generate(name: 'nqueens',
  description: 'Counts and lists the solutions of the N-Queens problem',
  libraries: ['-L${libdir}', '-lnqueens'],
  libraries_private: private_libraries)
