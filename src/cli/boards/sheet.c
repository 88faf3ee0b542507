#include "boards/sheet.h"

#include <stdio.h>

#include "boards/shapes.h"
#include "output/wording.h"

static int begin_sheet(const nq_board *puzzle, int count)
{
    char title[64];
    snprintf(title, sizeof title, "%d solution%s of the %d-queens problem", count, plural(count),
             puzzle->size);
    return begin_picture(puzzle, count, title);
}

static void draw_board(const int32_t *columns, int size, int index, int boards_across)
{
    begin_drawn_board(size, index, boards_across);
    fputs("<title>", stdout);
    for (int row = 0; row < size; row++)
        printf(row ? " %d" : "%d", columns[row] + 1);
    fputs("</title>", stdout);
    for (int row = 0; row < size; row++)
        draw_queen(row, columns[row]);
    puts("</g>");
}

/* Returns how many there are. */
static size_t list_squares(const uint32_t *rows, int size, nq_position *squares)
{
    size_t count = 0;
    for (int row = 0; row < size; row++)
        for (int column = 0; column < size; column++)
            if (rows[row] >> column & 1)
                squares[count++] = (nq_position){row, column};
    return count;
}

void board_sheet_print(const board_sheet *sheet)
{
    const nq_request *request = sheet->request;
    nq_position queens[NQ_MAX_SIZE * NQ_MAX_SIZE], blocked[NQ_MAX_SIZE * NQ_MAX_SIZE];
    nq_board puzzle = {.size = sheet->size, .queens = queens, .blocked = blocked};
    puzzle.queen_count = list_squares(request->queens, puzzle.size, queens);
    puzzle.blocked_count = list_squares(request->blocked, puzzle.size, blocked);

    int boards_across = begin_sheet(&puzzle, sheet->count);
    for (int i = 0; i < sheet->count; i++) {
        int32_t columns[NQ_MAX_SIZE];
        for (int row = 0; row < puzzle.size; row++)
            columns[row] = sheet->columns[i][row];
        draw_board(columns, puzzle.size, i, boards_across);
    }
    puts("</svg>");
}

void draw_solution(const nq_board *puzzle, const int32_t *columns)
{
    draw_board(columns, puzzle->size, 0, begin_sheet(puzzle, 1));
    puts("</svg>");
}
