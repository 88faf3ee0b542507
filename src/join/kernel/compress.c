/* Copies the lanes that a filter left, and finds where their groups now end. */
#include "join/kernel/kernels.h"
#include "simd/words.h"

/* Groups are brought up to date after every so many words of survivors. */
enum { STRETCH_WORDS = 64 };

/* Copies the chosen ones of 64 lanes. May spoil eight words past the last. */
ALWAYS_INLINE void copy_chosen(const uint64_t *from, uint64_t chosen, uint64_t *to)
{
#if VECTOR_BYTES == 64
#pragma GCC unroll 8
    for (int i = 0; i < 64 / WORD_LANES; i++, chosen >>= WORD_LANES)
        to += store_words(to, ((const vec_u64 *)from)[i], (uint8_t)chosen);
#else
    /* Narrower vectors would permute mostly lanes that are dropped, so these go one by one. */
    __asm__("" : "+r"(from)); /* keeps it in one register, which an address can use as it is */
    do {
#pragma GCC unroll 8
        for (int i = 0; i < 8; i++, chosen &= chosen - 1) {
            uint64_t lane = from[trailing_zeros(chosen)];
            __asm__("" : "+r"(lane)); /* or the compiler assembles vectors, which is slower */
            *to++ = lane;
        }
    } while (chosen);
#endif
}

void nq_join_compress(const nq_lanes *lanes, const uint64_t *survivors, nq_lanes *kept)
{
    const nq_group *group = lanes->groups, *groups_end = group + lanes->group_count;
    const uint64_t *from = lanes->diagonals;
    uint64_t *to = kept->diagonals;
    nq_group *kept_group = kept->groups;
    const size_t words = lanes->count / 64 + 1;
    uint32_t count = 0, previous_end = 0;

    for (size_t first = 0; first < words; first += STRETCH_WORDS) {
        size_t end = first + STRETCH_WORDS < words ? first + STRETCH_WORDS : words;
        uint32_t kept_before[STRETCH_WORDS];
        for (size_t word = first; word < end; word++) {
            uint64_t chosen = survivors[word];
            kept_before[word - first] = count;
            copy_chosen(from + 64 * word, chosen, to + count);
            count += (uint32_t)__builtin_popcountll(chosen);
        }
        for (; group < groups_end && group->end / 64 < end; group++) {
            size_t word = group->end / 64;
            uint64_t earlier = survivors[word] & ((UINT64_C(1) << group->end % 64) - 1);
            uint32_t kept_end = kept_before[word - first] + (uint32_t)__builtin_popcountll(earlier);
            *kept_group = (nq_group){.end = kept_end, .set = group->set};
            kept_group += kept_end > previous_end;
            previous_end = kept_end;
        }
    }
    kept->count = count;
    kept->group_count = (int)(kept_group - kept->groups);
}
