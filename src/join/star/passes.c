#include "join/star/passes.h"

#include <assert.h>

/* How many of the first pairs fit in one pass. Also gives their leftmost column. */
static int pairs_of_pass(const nq_pair *pairs, int most, int *left)
{
    int count = 0, right = pairs->right;
    for (*left = pairs->left; count < most; count++) {
        const int new_left = pairs[count].left < *left ? pairs[count].left : *left;
        right = pairs[count].right > right ? pairs[count].right : right;
        if (right - new_left >= PASS_COLUMNS)
            break;
        *left = new_left;
    }
    return count;
}

static void fold(nq_pass *pass, int pair_count, int pass_pairs)
{
    int width = pass_pairs;
    while (width / 2 >= pair_count && width / 2 >= FEWEST_PASS_PAIRS)
        width /= 2;
    pass->folds = pass_pairs / width;
    for (int i = width; i < pass_pairs; i++) {
        pass->firsts[i] = pass->firsts[i - width];
        pass->seconds[i] = pass->seconds[i - width];
    }
}

bool nq_pack_pairs(nq_pair *pairs, int pair_count, nq_column origin, int pass_pairs,
                   nq_passes *passes)
{
    assert(pass_pairs >= FEWEST_PASS_PAIRS && pass_pairs <= MAX_PASS_PAIRS);
    int index = 0;
    for (; pair_count; index++) {
        if ((index + 1) * pass_pairs > MAX_TABLE_STRIDE)
            return false;
        int left;
        const int count =
            pairs_of_pass(pairs, pair_count < pass_pairs ? pair_count : pass_pairs, &left);
        nq_pass *pass = &passes->passes[index];
        *pass =
            (nq_pass){.origin = {origin.rising + (uint32_t)left, origin.falling - (uint32_t)left}};
        for (int i = 0; i < count; i++, pairs++, pair_count--) {
            assert(pairs->left < pairs->right && pairs->right - pairs->left < MAX_WIDTH);
            pass->firsts[i] = (uint32_t)(pairs->left - left);
            pass->seconds[i] = (uint32_t)(pairs->right - left);
            for (int distance = 0; distance < MAX_WIDTH; distance++)
                pass->factors[distance][i] = UINT32_C(1) << index % 2 * 16;
            pass->factors[pairs->right - pairs->left][i] = 0;
            pairs->entry = (index / 2 * pass_pairs + i) * 2 + index % 2;
        }
        fold(pass, count, pass_pairs);
    }
    passes->count = index;
    passes->table_stride = (size_t)(index + index % 2) * (size_t)pass_pairs;
    return true;
}
