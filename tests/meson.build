test_includes = include_directories('.')

subdir('kernels')
if get_option('engines_only')
  subdir_done()
endif

cmocka = dependency('cmocka', required: get_option('tests'))
python = find_program('python3', required: get_option('tests'))
if not (cmocka.found() and python.found())
  subdir_done()
endif

# For a cmocka program that tests any part of the library.
test_dep = declare_dependency(
  include_directories: test_includes,
  dependencies: [cmocka, internals_dep])

subdir('board')
subdir('search')
subdir('join')
subdir('runtime')
subdir('estimate')
subdir('api')
subdir('cli')
subdir('store')
subdir('manual')
subdir('fuzz')
