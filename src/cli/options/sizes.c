#include "options/sizes.h"

#include <stdlib.h>

#include "options/help.h"
#include "options/values.h"
#include "output/messages.h"

enum { MAX_NAMED_ATTACKS = 5 };

static bool has_queen(const nq_request *request, int row, int column)
{
    return request->queens[row] >> column & 1;
}

static void note_attacks(const nq_request *request, int size)
{
    int attacks = 0;
    for (int first = 0; first < size * size; first++) {
        int row = first / size, column = first % size;
        for (int second = first + 1; has_queen(request, row, column) && second < size * size;
             second++) {
            int down = second / size - row, across = second % size - column;
            if (has_queen(request, row + down, column + across) &&
                (!down || !across || down == abs(across)) && ++attacks <= MAX_NAMED_ATTACKS)
                note("the queens on %d,%d and %d,%d attack each other, so there is no solution",
                     row + 1, column + 1, row + down + 1, column + across + 1);
        }
    }
    if (attacks > MAX_NAMED_ATTACKS)
        note("%d pairs of queens attack each other in all", attacks);
}

bool resolve_sizes(const command *self, operand_list operands, nq_request *request, int *last)
{
    int board_size = request->size, largest = board_size;
    if (operands.count) {
        const char *text = operands.words[0];
        if (!(last ? parse_size_range(text, &request->size, &largest) : parse_size(text, &largest)))
            return false;
        if (!last)
            request->size = largest;
        if (board_size && (request->size != board_size || largest != board_size))
            return FAIL(false, "the board file has size %d, not %s", board_size, text);
    } else if (!board_size) {
        note("%s needs N or --board FILE", self->name);
        hint_at_help(self);
        return false;
    }
    if (last)
        *last = largest;
    note_attacks(request, request->size);
    return true;
}
