#include "join/units/catalog.h"

#include <stdlib.h>

typedef struct ranked_set {
    uint16_t set, rank;
    int size;
} ranked_set;

static int compare_ranked_sets(const void *first, const void *second)
{
    const ranked_set *a = first, *b = second;
    if (a->size != b->size)
        return a->size - b->size;
    return a->rank != b->rank ? b->rank - a->rank : a->set - b->set;
}

/* Even columns include the left edge, and odd columns the right. Images keep a set's rank. */
static void find_mirror_images(nq_catalog *catalog, int width, int parity)
{
    for (int i = 0; i < catalog->first[MAX_WIDTH + 1]; i++) {
        uint16_t place = catalog->place[catalog->sets[i]];
        catalog->reversed[i] = catalog->place[reverse_bits(catalog->sets[i], width)];
        for (int colour = WHITE; colour <= BLACK; colour++) {
            uint32_t flip = colour == WHITE ? 0 : first_bits(width), set = catalog->sets[i] ^ flip;
            uint32_t reversed = reverse_bits(set, width);
            bool on_edge = has_bit(set, parity ? width - 1 : 0);
            uint16_t twin =
                on_edge ? place : catalog->place[(parity ? reversed >> 1 : reversed << 1) ^ flip];
            catalog->matched_twin[colour][i] = twin < place ? twin : place;
        }
    }
}

nq_status nq_catalog_make(nq_catalog *catalog, const nq_ranking *ranking, nq_half half)
{
    size_t all_sets = (size_t)1 << half_width(ranking->size, half);
    ranked_set *ranked = malloc(all_sets * sizeof *ranked);
    uint16_t *arrays = calloc(6 * all_sets, sizeof *arrays);
    if (!ranked || !arrays) {
        free(ranked);
        free(arrays);
        return NQ_ERROR_MEMORY;
    }
    *catalog = (nq_catalog){.sets = arrays,
                            .ranks = arrays + all_sets,
                            .place = arrays + 2 * all_sets,
                            .reversed = arrays + 3 * all_sets,
                            .matched_twin = {arrays + 4 * all_sets, arrays + 5 * all_sets}};

    int count = 0;
    for (uint32_t set = 0; set < all_sets; set++) {
        int rank = nq_rank(ranking, half, set);
        if (rank != UNRANKED)
            ranked[count++] = (ranked_set){(uint16_t)set, (uint16_t)rank, count_bits(set)};
    }
    qsort(ranked, (size_t)count, sizeof *ranked, compare_ranked_sets);

    for (int size = 0, i = 0; size <= MAX_WIDTH; size++) {
        for (; i < count && ranked[i].size == size; i++) {
            catalog->sets[i] = ranked[i].set;
            catalog->ranks[i] = ranked[i].rank;
            catalog->place[ranked[i].set] = (uint16_t)(i - catalog->first[size]);
        }
        catalog->first[size + 1] = i;
    }
    free(ranked);
    if (ranking->symmetry == SYMMETRY_EVEN)
        find_mirror_images(catalog, ranking->size / 2, half % 2);
    return NQ_OK;
}

void nq_catalog_free(nq_catalog *catalog)
{
    free(catalog->sets);
}

static int count_ranks_above(const uint16_t *falling_ranks, int count, int rank)
{
    int low = 0, high = count;
    while (low < high) {
        int middle = (low + high) / 2;
        if (falling_ranks[middle] > rank)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

nq_selection nq_catalog_select(const nq_catalog *catalog, int set_size, int least_rank)
{
    int first = catalog->first[set_size], count = catalog->first[set_size + 1] - first;
    const uint16_t *ranks = catalog->ranks + first;
    return (nq_selection){.sets = catalog->sets + first,
                          .ranks = ranks,
                          .place = catalog->place,
                          .reversed = catalog->reversed + first,
                          .matched_twin = {catalog->matched_twin[WHITE] + first,
                                           catalog->matched_twin[BLACK] + first},
                          .count = count_ranks_above(ranks, count, least_rank - 1),
                          .untied = count_ranks_above(ranks, count, least_rank)};
}
