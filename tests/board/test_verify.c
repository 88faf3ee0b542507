/* The public calls that verify and read boards. */
#include <stdlib.h>
#include <string.h>

#include "nqueens.h"
#include "support/testing.h"

static bool attack_each_other(nq_position a, nq_position b)
{
    return a.row == b.row || a.column == b.column || abs(a.row - b.row) == abs(a.column - b.column);
}

/* The topmost row whose queen is attacked from above, or -1. */
static int first_attacked_row(const int32_t *columns, int size)
{
    for (int row = 0; row < size; row++)
        for (int above = 0; above < row; above++)
            if (columns[row] >= 0 && columns[above] >= 0 &&
                attack_each_other((nq_position){row, columns[row]},
                                  (nq_position){above, columns[above]}))
                return row;
    return -1;
}

static void every_placement_of_size_6_agrees_with_a_test_of_all_pairs(UNUSED_STATE)
{
    enum { SIZE = 6, PLACEMENTS = 7 * 7 * 7 * 7 * 7 * 7 };
    const nq_board board = {.struct_size = sizeof board, .size = SIZE};
    int solutions = 0;
    for (int placement = 0; placement < PLACEMENTS; placement++) {
        int32_t columns[SIZE];
        for (int row = 0, rest = placement; row < SIZE; row++, rest /= SIZE + 1)
            columns[row] = rest % (SIZE + 1) - 1;
        nq_fault fault = NQ_FAULT_INIT;
        assert_int_equal(nq_verify_solution(&board, columns, &fault, NULL), NQ_OK);
        int attacked = first_attacked_row(columns, SIZE);
        if (attacked >= 0) {
            assert_int_equal(fault.square.row, attacked);
            assert_int_equal(fault.other.column, columns[fault.other.row]);
            assert_true(fault.other.row < attacked && attack_each_other(fault.square, fault.other));
            assert_int_equal(fault.kind, fault.other.column == columns[attacked]
                                             ? NQ_FAULT_COLUMN
                                             : NQ_FAULT_DIAGONAL);
        } else if (fault.kind != NQ_FAULT_NONE) {
            assert_int_equal(fault.kind, NQ_FAULT_EMPTY_ROW);
            assert_int_equal(columns[fault.square.row], -1);
        }
        solutions += fault.kind == NQ_FAULT_NONE;
    }
    assert_int_equal(solutions, 4);
}

static void a_queen_listed_twice_counts_once(UNUSED_STATE)
{
    const nq_position queens[] = {{3, 2}, {0, 1}, {1, 3}, {0, 1}, {2, 0}, {2, 2}};
    nq_board board = {.struct_size = sizeof board, .size = 4, .queens = queens, .queen_count = 5};
    nq_fault fault = NQ_FAULT_INIT;
    assert_int_equal(nq_verify_board(&board, &fault, NULL), NQ_OK);
    assert_int_equal(fault.kind, NQ_FAULT_NONE);
    board.queen_count = 6;
    assert_int_equal(nq_verify_board(&board, &fault, NULL), NQ_OK);
    assert_int_equal(fault.kind, NQ_FAULT_ROW);
}

static void squares_off_the_board_are_refused(UNUSED_STATE)
{
    nq_board board = {.struct_size = sizeof board, .size = 2};
    nq_fault fault = NQ_FAULT_INIT;
    assert_int_equal(nq_verify_solution(&board, (int32_t[]){0, 2}, &fault, NULL),
                     NQ_ERROR_ARGUMENT);
    assert_int_equal(nq_verify_solution(&board, (int32_t[]){-2, 0}, &fault, NULL),
                     NQ_ERROR_ARGUMENT);
    board.blocked_count = 1;
    assert_int_equal(nq_verify_board(&board, &fault, NULL), NQ_ERROR_ARGUMENT);
    board.blocked = &(nq_position){2, 0};
    assert_int_equal(nq_verify_board(&board, &fault, NULL), NQ_ERROR_ARGUMENT);
    board = (nq_board){.struct_size = sizeof board, .size = NQ_MAX_BOARD_SIZE + 1};
    assert_int_equal(nq_verify_board(&board, &fault, NULL), NQ_ERROR_ARGUMENT);
}

static void a_request_keeps_its_size_limit(UNUSED_STATE)
{
    const char text[] = "33 . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . .";
    nq_request request = NQ_REQUEST_INIT;
    assert_int_equal(nq_parse_board(text, strlen(text), &request, NULL), NQ_ERROR_ARGUMENT);
    assert_int_equal(request.size, 0);

    nq_board board = NQ_BOARD_INIT;
    assert_int_equal(nq_read_board(text, strlen(text), NQ_STAR_AUTO, &board, NULL, NULL), NQ_OK);
    assert_int_equal(board.size, 33);
    assert_int_equal(board.queen_count, 1);
    assert_int_equal(board.queens[0].column, 32);
    nq_free_board(&board);
}

typedef struct endless_text {
    const char *pattern;
    size_t position;
    uint64_t boards;
} endless_text;

/* Gives a byte at a time, so that every line is split between calls. */
static size_t repeat_pattern(char *buffer, size_t capacity, void *context)
{
    endless_text *text = context;
    assert_true(capacity > 0);
    *buffer = text->pattern[text->position++ % strlen(text->pattern)];
    return 1;
}

static bool take_many_boards(const nq_checked_board *checked, void *context)
{
    assert_int_equal(checked->fault->kind, NQ_FAULT_NONE);
    assert_int_equal(checked->board->size, 4);
    assert_int_equal(checked->number, ++((endless_text *)context)->boards);
    return checked->number < 20000;
}

static void an_endless_text_is_checked_until_the_callback_stops(UNUSED_STATE)
{
    endless_text text = {.pattern = "2 4 1 3\r\n.♛..\n...♛\n♛...\n..♛.\n"
                                    "[[\".Q..\",\"...Q\",\"Q...\",\"..Q.\"]]\n"};
    assert_int_equal(nq_check_boards(repeat_pattern, NQ_STAR_AUTO, take_many_boards, &text, NULL),
                     NQ_OK);
    assert_int_equal(text.boards, 20000);
}

static size_t give_one_endless_line(char *buffer, size_t capacity, void *context)
{
    (void)context;
    memset(buffer, '.', capacity);
    return capacity;
}

static void an_endless_line_is_refused(UNUSED_STATE)
{
    nq_error error;
    assert_int_equal(
        nq_check_boards(give_one_endless_line, NQ_STAR_AUTO, take_many_boards, NULL, &error),
        NQ_ERROR_ARGUMENT);
    assert_non_null(strstr(error.message, "at most 256 MiB"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_placement_of_size_6_agrees_with_a_test_of_all_pairs),
        cmocka_unit_test(a_queen_listed_twice_counts_once),
        cmocka_unit_test(squares_off_the_board_are_refused),
        cmocka_unit_test(a_request_keeps_its_size_limit),
        cmocka_unit_test(an_endless_text_is_checked_until_the_callback_stops),
        cmocka_unit_test(an_endless_line_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
