#include "board/symmetry.h"
#include "support/testing.h"

enum { SIZE = 8 };

/* The least of a class of eight. */
static const uint8_t COLUMNS[SIZE] = {0, 4, 7, 5, 2, 6, 1, 3},
                     ROWS[SIZE] = {0, 6, 4, 7, 1, 3, 5, 2};

static void a_square_has_its_eight_images(UNUSED_STATE)
{
    static const nq_square images[] = {{0, 1}, {0, 6}, {7, 1}, {7, 6},
                                       {1, 0}, {1, 7}, {6, 0}, {6, 7}};
    for (nq_board_symmetry symmetry = 0; symmetry < BOARD_SYMMETRIES; symmetry++) {
        nq_square image = image_of_square(images[0], SIZE, symmetry);
        assert_memory_equal(&image, &images[symmetry], sizeof image);
    }
}

static void queens_move_as_their_squares_do(UNUSED_STATE)
{
    const nq_queens queens = {COLUMNS, ROWS, SIZE};
    for (nq_board_symmetry symmetry = 0; symmetry < BOARD_SYMMETRIES; symmetry++) {
        uint8_t columns[SIZE];
        for (int row = 0; row < SIZE; row++) {
            nq_square image = image_of_square((nq_square){row, COLUMNS[row]}, SIZE, symmetry);
            assert_int_equal(image_column_in_row(queens, symmetry, image.row), image.column);
            assert_int_equal(image_row_in_column(queens, symmetry, image.column), image.row);
            columns[image.row] = (uint8_t)image.column;
        }
        assert_int_equal(nq_is_least_of_class(columns, SIZE), symmetry == 0);
    }
}

static void a_problem_keeps_the_symmetries_of_its_closed_squares(UNUSED_STATE)
{
    nq_problem problem = nq_problem_empty_board(SIZE);
    nq_problem_block_square(&problem, 0, 1);
    nq_problem_block_square(&problem, 7, 6);
    for (nq_board_symmetry symmetry = 1; symmetry < BOARD_SYMMETRIES; symmetry++)
        assert_int_equal(nq_problem_has_symmetry(&problem, symmetry), symmetry == TURN_BY_HALF);
    assert_int_equal(nq_image_of_problem(&problem, TURN_BY_QUARTER).open[1], 0x7f);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_square_has_its_eight_images),
        cmocka_unit_test(queens_move_as_their_squares_do),
        cmocka_unit_test(a_problem_keeps_the_symmetries_of_its_closed_squares),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
