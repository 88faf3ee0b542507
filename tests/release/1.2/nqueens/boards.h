/* Boards of any size: reading them from text, and verifying solutions. */
#ifndef NQUEENS_BOARDS_H
#define NQUEENS_BOARDS_H

#include "count.h"

/* Large boards */

/* The largest empty board, and the largest solution. */
#define NQ_MAX_BOARD_SIZE 10000000
/* The most rows without a fixed queen, in a board to solve that is not empty. */
#define NQ_MAX_CONSTRAINED_SIZE 1000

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

/* What * stands for in a grid. */
typedef enum nq_star {
    NQ_STAR_AUTO = 0, /* a blocked square if the grid has a Q; otherwise it is refused */
    NQ_STAR_QUEEN = 1,
    NQ_STAR_BLOCKED = 2,
} nq_star;

/* Reads one board, among any words: a grid of Q (a queen), . (free) and X (blocked), a list of
 * columns, a list of row and column pairs, or FEN. `text` is UTF-8, and need not end in 0. Bad text
 * gives NQ_ERROR_ARGUMENT, with its line and column, and leaves the board alone. `warning` may be
 * NULL. Its message is empty unless the writer may have meant another board. */
NQ_API nq_status nq_read_board(const char *text, size_t length, nq_star star, nq_board *board,
                               nq_error *warning, nq_error *error);

/* Frees the squares of a board that nq_read_board filled, and leaves it empty. */
NQ_API void nq_free_board(nq_board *board);

/* As nq_read_board with NQ_STAR_AUTO, for a board of up to NQ_MAX_SIZE. Sets the request's size,
 * queens and blocked, and leaves its other fields alone. */
NQ_API nq_status nq_parse_board(const char *text, size_t length, nq_request *request,
                                nq_error *error);

/* Checking many boards */

/* Stores up to `capacity` more bytes of text, and returns how many. 0 ends the text. */
typedef size_t nq_read_callback(char *buffer, size_t capacity, void *context);

typedef struct nq_checked_board {
    uint64_t number, line; /* which board of the text it is, and where it starts; both from 1 */
    const nq_board *board;
    const nq_fault *fault; /* as from nq_verify_board */
    const char *warning;   /* as from nq_read_board */
} nq_checked_board;

/* `checked` is valid until the callback returns. Return false to stop. */
typedef bool nq_checked_callback(const nq_checked_board *checked, void *context);

/* Reads any number of boards in nq_read_board's notations, and passes each to the callback with its
 * verdict. Only one board is in memory at a time, and its text may take 256 MiB. Bad text, or text
 * with no board, gives NQ_ERROR_ARGUMENT. Both callbacks get `context`. */
NQ_API nq_status nq_check_boards(nq_read_callback *read_text, nq_star star,
                                 nq_checked_callback *on_board, void *context, nq_error *error);

#endif
