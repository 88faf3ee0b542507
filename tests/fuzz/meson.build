# The parser is compiled again here, so that the fuzzer sees its branches. Only Clang has libFuzzer.
if cc.get_id() == 'clang'
  fuzz_flags = ['-fsanitize=fuzzer,address,undefined', '-fno-sanitize-recover=all']
  executable('fuzz-board', 'fuzz_board.c', board_reading_sources,
    c_args: fuzz_flags,
    link_args: fuzz_flags,
    include_directories: includes,
    link_with: libnqueens.get_static_lib(),
    build_by_default: false)
endif
