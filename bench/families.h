/* Seeded families of structured boards, of the kinds that suit one engine and not another. */
#ifndef NQ_BENCH_FAMILIES_H
#define NQ_BENCH_FAMILIES_H

#include "board/problem.h"

/* NULL past the last family. */
const char *family_name(int family);

nq_problem family_board(int family, int size, uint64_t seed);

/* Blocks about one square in each row, at random. Fixed queens stay. */
void thin_board(nq_problem *problem, uint64_t seed);

#endif
