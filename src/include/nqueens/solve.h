/* Finding one solution of a board, which may be large. */
#ifndef NQUEENS_SOLVE_H
#define NQUEENS_SOLVE_H

#include "count.h"

#endif
