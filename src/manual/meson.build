# These come from the built command's --help, so it must run here, and without a sanitizer's whims.
has_manual = meson.can_run_host_binaries() and get_option('b_sanitize') == 'none'
if not has_manual
  message('The manual page and the completions are left out: the command cannot be run for them.')
  subdir_done()
endif

generate = find_program('generate.py')
bash_folder = get_option('datadir') / 'bash-completion/completions'
manual_folder = get_option('mandir') / 'man1'
manual_files = []
foreach entry : [
  ['manual', 'nqueens.1.in', 'nqueens.1', manual_folder],
  ['bash', 'bash.in', 'nqueens', bash_folder],
  ['zsh', 'zsh.in', '_nqueens', get_option('datadir') / 'zsh/site-functions'],
]
  manual_files += custom_target(entry[0],
    input: entry[1],
    output: entry[2],
    command: [generate, nqueens, entry[0], '@INPUT@', docs_folder],
    capture: true,
    install: true,
    install_dir: entry[3])
endforeach

# man and bash look for a file of the program's own name.
if mpi.found()
  install_symlink('nqueens-mpi.1', pointing_to: 'nqueens.1', install_dir: manual_folder)
  install_symlink('nqueens-mpi', pointing_to: 'nqueens', install_dir: bash_folder)
endif
