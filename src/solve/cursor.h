/* A depth-first search of part of the tree, which can be paused, moved to any thread, and split.
 *
 * Each node of the tree has two children: a square gets a queen, or is excluded. A cursor is the
 * path to its current node. Its part is all below that node, and the second child of each step that
 * is still marked as a trial.
 */
#ifndef NQ_SOLVE_CURSOR_H
#define NQ_SOLVE_CURSOR_H

#include "solve/partial.h"

/* Shares of the tree are estimates, which take a line's squares to lead to subtrees of one size. */
#define NQ_WHOLE_TREE (UINT64_C(1) << 62)

typedef enum nq_cursor_state {
    NQ_CURSOR_PAUSED,
    NQ_CURSOR_SOLVED, /* the partial solution is now a whole one */
    NQ_CURSOR_EXHAUSTED,
    NQ_CURSOR_OUT_OF_MEMORY,
} nq_cursor_state;

/* Zeroed, it stands at the root and has the whole tree before it. */
typedef struct nq_cursor {
    nq_cursor_state state;
    struct nq_path_step *path;
    size_t length, capacity;
} nq_cursor;

void nq_cursor_release(nq_cursor *cursor);

/* Searches on for about `effort`, and sets the state. What `partial` held before plays no part. */
void nq_cursor_advance(nq_cursor *cursor, nq_partial *partial, const uint32_t *weights,
                       int64_t effort);

/* The share that a paused cursor has yet to search. */
uint64_t nq_cursor_share_left(const nq_cursor *cursor);

/* The share that a split would give away, or 0 if the cursor cannot be split. */
uint64_t nq_cursor_share_to_give(const nq_cursor *cursor);

/* Moves the untried subtree nearest the root to a new cursor. False if memory runs out. */
bool nq_cursor_split(nq_cursor *cursor, nq_cursor *taker);

#endif
