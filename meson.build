project('nqueens', 'c',
  version: '1.2.0', # nqueens/common.h repeats it
  license: 'MIT',
  meson_version: '>=0.61',
  default_options: ['c_std=gnu11', 'buildtype=release', 'b_ndebug=if-release', 'warning_level=2'])

cc = meson.get_compiler('c')
add_project_arguments('-D_GNU_SOURCE', '-Wshadow', '-Wstrict-prototypes', '-Wvla', language: 'c')

subdir('src')
if meson.is_subproject()
  subdir_done() # another project wants only the library
endif

if not get_option('engines_only')
  subdir('src/cli')
  subdir('src/python')
  if get_option('python_only')
    subdir_done()
  endif

  subdir('src/mpi')
  # Defined here so that the programs land at the top of the build folder. This folder stays off
  # their include path, since it would lead to the library's inner headers.
  nqueens = executable('nqueens', command_sources, dependencies: cli_dep,
    implicit_include_directories: false, install: true)
  programs = [nqueens]
  if mpi.found()
    nqueens_mpi = executable('nqueens-mpi', mpi_sources, dependencies: [cli_dep, mpi],
      implicit_include_directories: false, install: true)
    programs += nqueens_mpi
  endif
  alias_target('programs', programs)

  # Meson would link our libraries, and pkg-config's packages, to shared files by their paths. So
  # this takes the objects of the former and the names of the latter.
  static_link_args = ['-static', '-Wl,--wrap=dlopen']
  static_dependencies = []
  foreach library : cli_dependencies + library_dependencies
    if library.type_name() == 'pkgconfig'
      static_link_args += '-l' + library.name().replace('lib', '')
    else
      static_dependencies += library
    endif
  endforeach
  static_objects = []
  foreach target : [nqueens, cli, libnqueens.get_shared_lib()]
    static_objects += target.extract_all_objects(recursive: false)
  endforeach
  executable('nqueens-static', self_contained_sources,
    objects: static_objects,
    link_with: engines,
    link_args: static_link_args,
    dependencies: static_dependencies,
    build_by_default: false)

  docs_folder = get_option('prefix') / get_option('datadir') / 'doc/nqueens'
  install_data('README.md', 'CHANGELOG.md', 'LICENSE', install_dir: docs_folder)
  install_subdir('docs', install_dir: docs_folder)
  install_subdir('examples', install_dir: docs_folder)
  subdir('src/manual')

  if get_option('tests').allowed() or get_option('benchmarks').allowed()
    subdir('bench')
  endif
endif

if get_option('tests').allowed() or get_option('engines_only')
  subdir('tests')
endif
