/* Stochastic enumeration, by Rubinstein. It goes down the tree a level at a time with a sample of
 * the level's nodes, and the share of their children that survive gives the next level's size.
 * Knuth's single descents would nearly all die early on a tight board, and see no deep level. */
#include "cover/forecast.h"

#include "cover/kernel.h"

enum {
    SAMPLE_NODES = 64,
    NODE_NANOSECONDS = 16,
    FRACTION_BITS = 4, /* of a level's size, which is below 32! and so leaves room for them */
};

typedef struct level {
    int sampled;
    nq_cover_node nodes[SAMPLE_NODES];
} level;

typedef struct offspring {
    unsigned tried, alive;
} offspring;

/* The number of units follows from this generator, so `cover/1` has frozen it. */
static unsigned draw_below(uint64_t *random, unsigned bound)
{
    *random = *random * UINT64_C(6364136223846793005) + 1;
    return (unsigned)((*random >> 32) * bound >> 32);
}

/* Keeps a uniform sample of the living children, by reservoir sampling. */
static offspring expand(const nq_cover_kernels *kernels, const level *parents, level *children,
                        uint64_t *random)
{
    offspring found = {0};
    for (int i = 0; i < parents->sampled; i++) {
        const nq_cover_node *parent = &parents->nodes[i];
        for (uint32_t open = parent->open[parent->tightest]; open; open &= open - 1) {
            nq_cover_node child;
            found.tried++;
            if (!kernels->place(parent, parent->tightest, lowest_bit(open), &child))
                continue;
            unsigned slot =
                found.alive < SAMPLE_NODES ? found.alive : draw_below(random, found.alive + 1);
            found.alive++;
            if (slot < SAMPLE_NODES)
                children->nodes[slot] = child;
        }
    }
    children->sampled = found.alive < SAMPLE_NODES ? (int)found.alive : SAMPLE_NODES;
    return found;
}

/* value * numerator / denominator, where only the result is sure to fit. */
static nq_u128 scaled(nq_u128 value, unsigned numerator, unsigned denominator)
{
    return value / denominator * numerator + value % denominator * numerator / denominator;
}

nq_forecast nq_cover_forecast(const nq_problem *problem, const nq_cover_kernels *kernels,
                              int first_row)
{
    level levels[2];
    levels[0].sampled = 1;
    kernels->start(problem, &levels[0].nodes[0]);
    if (first_row != NQ_TIGHTEST_LINE)
        levels[0].nodes[0].tightest = first_row;

    uint64_t random = UINT64_C(0x9e3779b97f4a7c15);
    nq_u128 width = 1 << FRACTION_BITS, nodes = 0, solutions = width;
    for (int depth = 0; depth < problem->size && width; depth++) {
        const level *parents = &levels[depth % 2];
        offspring found = expand(kernels, parents, &levels[(depth + 1) % 2], &random);
        nodes += scaled(width, found.tried, (unsigned)parents->sampled) >> FRACTION_BITS;
        solutions = scaled(width, found.alive ? found.alive : 1, (unsigned)parents->sampled);
        width = found.alive ? solutions : 0;
    }
    return (nq_forecast){1 + nodes * NODE_NANOSECONDS, solutions >> FRACTION_BITS};
}
