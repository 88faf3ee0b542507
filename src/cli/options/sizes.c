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

/* `first` and `last` are the sizes that the operand gave, if there is one. */
static bool build_board(const command *self, operand_list operands, board_settings *settings,
                        int first, int last, nq_board *board)
{
    if (!operands.count && !settings->path) {
        note("%s needs N or --board FILE", self->name);
        hint_at_help(self);
        return false;
    }
    if (!load_board_file(settings))
        return false;
    int file_size = settings->file_size;
    if (operands.count && settings->path && (first != file_size || last != file_size))
        return FAIL(false, "the board file has size %d, not %s", file_size, operands.words[0]);
    if (first != last && has_chess_squares(settings))
        return FAIL(false, "a chess square has a different row at each size; in a range, write "
                           "ROW,COL");
    return place_squares(settings, operands.count ? first : file_size, board);
}

bool resolve_board(const command *self, operand_list operands, board_settings *settings,
                   nq_board *board)
{
    int size = 0;
    if (operands.count && !parse_int("the size", operands.words[0], 0, NQ_MAX_BOARD_SIZE, &size))
        return false;
    return build_board(self, operands, settings, size, size, board);
}

static bool fill_request(nq_request *request, const nq_board *board)
{
    if (board->size > NQ_MAX_SIZE)
        return FAIL(false, "the board file has size %d, but only solve and check go beyond %d",
                    board->size, NQ_MAX_SIZE);
    request->size = board->size;
    for (size_t i = 0; i < board->queen_count; i++)
        request->queens[board->queens[i].row] |= UINT32_C(1) << board->queens[i].column;
    for (size_t i = 0; i < board->blocked_count; i++)
        request->blocked[board->blocked[i].row] |= UINT32_C(1) << board->blocked[i].column;
    return true;
}

bool resolve_request(const command *self, operand_list operands, board_settings *settings,
                     nq_request *request, int *last)
{
    int first = 0, largest = 0;
    bool ok = !operands.count || (last ? parse_size_range(operands.words[0], &first, &largest)
                                       : parse_size(operands.words[0], &first));
    nq_board board;
    ok = ok && build_board(self, operands, settings, first, last ? largest : first, &board) &&
         fill_request(request, &board);
    if (ok)
        note_attacks(request, request->size);
    if (ok && last)
        *last = operands.count ? largest : request->size;
    free_board_settings(settings);
    return ok;
}
