#include "solve/cursor.h"

#include <string.h>

#include "base/array.h"

typedef enum step_kind {
    TRIAL,     /* a queen on the square, whose exclusion is this cursor's to search later */
    PLACEMENT, /* the same, but another cursor has the exclusion */
    EXCLUSION,
} step_kind;

typedef struct nq_path_step {
    int32_t square;
    uint16_t choices; /* the open squares of the line that it was chosen from */
    uint8_t kind;
} path_step;

void nq_cursor_release(nq_cursor *cursor)
{
    free(cursor->path);
    *cursor = (nq_cursor){0};
}

/* False at a dead end. */
static bool take_step(nq_partial *partial, path_step step)
{
    if (step.kind == EXCLUSION)
        return nq_partial_exclude(partial, step.square);
    if (step.kind == TRIAL)
        nq_partial_save(partial);
    return nq_partial_place(partial, step.square);
}

/* Leaves a dead end for the next live node. False if there is none. */
static bool backtrack(nq_cursor *cursor, nq_partial *partial)
{
    for (; cursor->length; cursor->length--) {
        path_step *last = &cursor->path[cursor->length - 1];
        if (last->kind != TRIAL)
            continue;
        nq_partial_restore(partial);
        last->kind = EXCLUSION;
        if (take_step(partial, *last))
            return true;
    }
    return false;
}

static nq_cursor_state search(nq_cursor *cursor, nq_partial *partial, bool alive, int64_t effort)
{
    for (int64_t limit = nq_partial_effort(partial) + effort;;) {
        if (!alive && !backtrack(cursor, partial))
            return NQ_CURSOR_EXHAUSTED;
        int choices, square = nq_partial_choose(partial, &choices);
        if (square == NQ_NO_SQUARE)
            return NQ_CURSOR_SOLVED;
        if (nq_partial_effort(partial) >= limit)
            return NQ_CURSOR_PAUSED;
        path_step *path = with_room(cursor->path, cursor->length, &cursor->capacity, sizeof *path);
        if (!path)
            return NQ_CURSOR_OUT_OF_MEMORY;
        cursor->path = path;
        path[cursor->length] = (path_step){square, choices, TRIAL};
        alive = take_step(partial, path[cursor->length++]);
    }
}

void nq_cursor_advance(nq_cursor *cursor, nq_partial *partial, const uint32_t *weights,
                       int64_t effort)
{
    /* Cursors lie side by side, so threads that changed them in place would share cache lines. */
    nq_cursor own = *cursor;

    /* Every step but the last has been taken before, and led to a live node. */
    bool alive = nq_partial_reset(partial, weights);
    for (size_t i = 0; i < own.length; i++)
        alive = take_step(partial, own.path[i]);
    own.state = search(&own, partial, alive, effort);
    *cursor = own;
}

static uint64_t first_child_share(uint64_t share, path_step step)
{
    return share / step.choices;
}

static uint64_t share_after(uint64_t share, path_step step)
{
    uint64_t first = first_child_share(share, step);
    return step.kind == EXCLUSION ? share - first : first;
}

uint64_t nq_cursor_share_left(const nq_cursor *cursor)
{
    uint64_t share = NQ_WHOLE_TREE, untried = 0;
    for (size_t i = 0; i < cursor->length; i++) {
        if (cursor->path[i].kind == TRIAL)
            untried += share - first_child_share(share, cursor->path[i]);
        share = share_after(share, cursor->path[i]);
    }
    return untried + share;
}

uint64_t nq_cursor_share_to_give(const nq_cursor *cursor)
{
    uint64_t share = NQ_WHOLE_TREE;
    for (size_t i = 0; i < cursor->length; i++) {
        /* Deep down, shares round to nothing, but the subtree is still there to give. */
        if (cursor->path[i].kind == TRIAL)
            return share - first_child_share(share, cursor->path[i]) + 1;
        share = share_after(share, cursor->path[i]);
    }
    return 0;
}

bool nq_cursor_split(nq_cursor *cursor, nq_cursor *taker)
{
    size_t trial = 0;
    while (cursor->path[trial].kind != TRIAL)
        trial++;
    size_t length = trial + 1;
    path_step *path = malloc(length * sizeof *path);
    if (!path)
        return false;
    memcpy(path, cursor->path, length * sizeof *path);
    path[trial].kind = EXCLUSION;
    cursor->path[trial].kind = PLACEMENT;
    *taker = (nq_cursor){NQ_CURSOR_PAUSED, path, length, length};
    return true;
}
