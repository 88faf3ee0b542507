library_sources += files('../board/board_file.c', 'machine.c', 'sized.c')
