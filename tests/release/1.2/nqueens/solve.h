/* Finding one solution of a board, which may be large. */
#ifndef NQUEENS_SOLVE_H
#define NQUEENS_SOLVE_H

#include "boards.h"

typedef struct nq_solve_settings {
    size_t struct_size;
    uint64_t seed;     /* chooses among the solutions, though not uniformly */
    double time_limit; /* in seconds; 0 if there is none */
} nq_solve_settings;

#define NQ_SOLVE_SETTINGS_INIT NQ_INIT(nq_solve_settings)

/* Finds a solution, or proves that there is none. Either way it gives NQ_OK and sets `found`.
 * `columns` needs room for the board's size, and gets the column of each row's queen, already
 * verified. Its contents mean nothing unless a solution was found.
 *
 * The size is at most NQ_MAX_BOARD_SIZE. With fixed queens or blocked squares, at most
 * NQ_MAX_CONSTRAINED_SIZE rows may lack a fixed queen. The solution depends on the board and the
 * seed alone, and the options' kernel plays no part. `options` and `settings` may be NULL. The time
 * limit gives NQ_INCOMPLETE. Progress leaves units_total at 0. */
NQ_API nq_status nq_solve(const nq_board *board, const nq_options *options,
                          const nq_solve_settings *settings, int32_t *columns, bool *found,
                          nq_error *error);

#endif
