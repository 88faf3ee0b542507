/* SplitMix64 (Steele, Lea and Flood). A seed gives the same numbers on every machine. */
#ifndef NQ_BASE_RANDOM_H
#define NQ_BASE_RANDOM_H

#include <stdint.h>

typedef struct nq_random {
    uint64_t state;
} nq_random;

/* Mixes the bits of a word. The units of join/2 depend on it, so it must not change. */
static inline uint64_t scrambled(uint64_t bits)
{
    bits = (bits ^ bits >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94d049bb133111eb);
    return bits ^ bits >> 31;
}

static inline uint64_t random_bits(nq_random *random)
{
    return scrambled(random->state += UINT64_C(0x9e3779b97f4a7c15));
}

/* From 0 to limit - 1. */
static inline int random_below(nq_random *random, int limit)
{
    return (int)((random_bits(random) >> 32) * (uint64_t)limit >> 32);
}

/* A new generator, whose numbers are unrelated to its parent's. */
static inline nq_random random_fork(nq_random *parent)
{
    return (nq_random){random_bits(parent)};
}

#endif
