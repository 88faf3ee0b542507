/* Fingerprints of work units: hashes of what each unit asks to be counted.
 *
 * tests/data/units.tsv holds those of every definition. What is hashed, in which order, and how
 * samples are drawn must therefore stay as they are. */
#ifndef NQ_TESTS_FINGERPRINT_H
#define NQ_TESTS_FINGERPRINT_H

#include "board/problem.h"

typedef struct fingerprint {
    uint64_t unit_count, batch_count;
    uint64_t unit_hash, batch_hash;
} fingerprint;

/* One step of SplitMix64, by Steele, Lea and Flood. */
static inline uint64_t scramble(uint64_t x)
{
    x += UINT64_C(0x9e3779b97f4a7c15);
    x = (x ^ x >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    x = (x ^ x >> 27) * UINT64_C(0x94d049bb133111eb);
    return x ^ x >> 31;
}

static inline void hash_in(uint64_t *hash, uint64_t value)
{
    *hash = scramble(*hash ^ value);
}

static inline void hash_batch(fingerprint *print, uint64_t first_unit, uint64_t units,
                              uint64_t cost)
{
    hash_in(&print->batch_hash, first_unit);
    hash_in(&print->batch_hash, units);
    hash_in(&print->batch_hash, cost);
}

/* Cuts the indices below `count` into `most` equal parts and draws one from each. If there are no
 * more than `most`, it draws them all. */
typedef struct sample {
    uint64_t count, most, drawn;
} sample;

static inline bool draw(sample *from, uint64_t *index)
{
    uint64_t parts = from->count < from->most ? from->count : from->most;
    if (from->drawn == parts)
        return false;
    uint64_t first = from->count * from->drawn / parts;
    uint64_t end = from->count * ++from->drawn / parts;
    *index = first + scramble(first) % (end - first);
    return true;
}

/* Each aborts if memory runs out. */
fingerprint join_fingerprint(const nq_problem *problem);
fingerprint star_join_fingerprint(const nq_problem *problem);
fingerprint search_fingerprint(const nq_problem *problem);
fingerprint cover_fingerprint(const nq_problem *problem);
fingerprint half_turn_fingerprint(const nq_problem *problem);
fingerprint quarter_turn_fingerprint(const nq_problem *problem);

#endif
