# A project of its own, which finds the library installed or through subprojects/nqueens.wrap.
project('nqueens-examples', 'c', 'cpp', default_options: ['buildtype=release', 'cpp_std=c++11'])

nqueens = dependency('nqueens')
executable('count', 'count.c', dependencies: nqueens)
executable('list', 'list.c', dependencies: nqueens)
executable('solve-n-queens', 'solve_n_queens.c', dependencies: nqueens)
executable('distinct', 'distinct.cpp', dependencies: nqueens)
