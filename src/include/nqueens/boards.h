/* Boards of any size: reading them from text, and verifying solutions. */
#ifndef NQUEENS_BOARDS_H
#define NQUEENS_BOARDS_H

#include "count.h"

/* Large boards */

#define NQ_MAX_BOARD_SIZE 10000000   /* of an empty board, and of a solution */
#define NQ_MAX_CONSTRAINED_SIZE 1000 /* of a board to solve with fixed queens or blocked squares   \
                                      */

typedef struct nq_position {
    int32_t row, column;
} nq_position;

/* A board that may be too large for an nq_request. The squares may come in any order, and one that
 * is listed twice counts once. */
typedef struct nq_board {
    size_t struct_size;
    int size;
    const nq_position *queens;
    size_t queen_count;
    const nq_position *blocked;
    size_t blocked_count;
} nq_board;

#define NQ_BOARD_INIT NQ_INIT(nq_board)

/* Verifying */

typedef enum nq_fault_kind {
    NQ_FAULT_NONE = 0,
    NQ_FAULT_ROW = 1,           /* the queens on `square` and `other` share a row */
    NQ_FAULT_COLUMN = 2,        /* they share a column */
    NQ_FAULT_DIAGONAL = 3,      /* they share a diagonal, of either direction */
    NQ_FAULT_EMPTY_ROW = 4,     /* the row of `square` has no queen */
    NQ_FAULT_BLOCKED = 5,       /* a queen stands on `square`, which is blocked */
    NQ_FAULT_MISSING_QUEEN = 6, /* no queen stands on `square`, where one is fixed */
} nq_fault_kind;

/* The command's word for a kind of fault, such as "diagonal". NULL past the last one. */
NQ_API const char *nq_fault_name(int kind);

/* Why a placement is not a solution. A row or column that plays no part is -1. */
typedef struct nq_fault {
    size_t struct_size;
    nq_position square;
    nq_position other; /* the earlier of two queens that attack each other */
    nq_fault_kind kind;
    int reserved;
} nq_fault;

#define NQ_FAULT_INIT NQ_INIT(nq_fault)

/* Both calls take linear time, and return NQ_OK whatever the verdict: a solution has the fault
 * NQ_FAULT_NONE. They report an attack first, then an empty row, a queen on a blocked square, and
 * last a missing fixed queen. A square outside the board gives NQ_ERROR_ARGUMENT. */

/* Whether `columns`, the column of each row's queen or -1 for none, solves the board. */
NQ_API nq_status nq_verify_solution(const nq_board *board, const int32_t *columns, nq_fault *fault,
                                    nq_error *error);

/* Whether the board's own queens are a full solution. */
NQ_API nq_status nq_verify_board(const nq_board *board, nq_fault *fault, nq_error *error);

/* Reading */

/* Reads a grid of Q (a queen), . (free) and X (blocked) into the request's size, queens and
 * blocked, and leaves its other fields alone. `text` need not end in 0. Bad text gives
 * NQ_ERROR_ARGUMENT, with its line and column, and changes nothing. */
NQ_API nq_status nq_parse_board(const char *text, size_t length, nq_request *request,
                                nq_error *error);

#endif
