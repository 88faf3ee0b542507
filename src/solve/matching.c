/* Bipartite matching by augmenting paths, in the phases of Pothen and Fan. */
#include "solve/matching.h"

#include <string.h>

typedef struct matching {
    const nq_lines *lines;
    nq_direction direction;      /* of the partners */
    int16_t owner[NQ_MAX_LINES]; /* of each partner: the required line that has it, or NQ_NO_LINE */
    bool visited[NQ_MAX_LINES];  /* partners, in this phase */
    bool matched[NQ_MAX_REQUIRED_LINES];
} matching;

/* Finds the line a partner, if need be one whose owner can find another. */
static bool augment(matching *match, int line)
{
    const nq_lines *lines = match->lines;
    const int32_t *members = line_members(lines, line);
    for (int displacing = 0; displacing <= 1; displacing++) {
        for (int i = 0; i < line_length(lines, line); i++) {
            int partner = lines->squares[members[i]].line[match->direction];
            int owner = match->owner[partner];
            if (match->visited[partner] || (owner != NQ_NO_LINE && !displacing))
                continue;
            match->visited[partner] = true;
            if (owner == NQ_NO_LINE || augment(match, owner)) {
                match->owner[partner] = line;
                return true;
            }
        }
    }
    return false;
}

/* `first` is the first row or the first column. */
static bool can_match(const nq_lines *lines, int first, nq_direction direction)
{
    matching match = {.lines = lines, .direction = direction};
    for (int line = 0; line < lines->line_count; line++)
        match.owner[line] = NQ_NO_LINE;
    for (int unmatched = lines->queens; unmatched;) {
        int before = unmatched;
        memset(match.visited, false, sizeof match.visited);
        for (int line = first; line < first + lines->queens; line++) {
            if (!match.matched[line] && augment(&match, line)) {
                match.matched[line] = true;
                unmatched--;
            }
        }
        if (unmatched == before)
            return false;
    }
    return true;
}

bool nq_lines_can_be_matched(const nq_lines *lines)
{
    int rows = 0, columns = lines->queens;
    return can_match(lines, rows, NQ_COLUMN) && can_match(lines, rows, NQ_RISING) &&
           can_match(lines, rows, NQ_FALLING) && can_match(lines, columns, NQ_RISING) &&
           can_match(lines, columns, NQ_FALLING);
}
