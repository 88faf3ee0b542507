#include "simd/isa.h"

#if defined(__x86_64__)
#include <cpuid.h>
#include <stdatomic.h>

/* The registers that the system saves, as bits of XCR0. */
enum { SAVES_AVX = 0x06, SAVES_AVX512 = 0xe6 };

static bool has_all(unsigned bits, unsigned wanted)
{
    return (bits & wanted) == wanted;
}

/* The features match the flags in meson.build. __builtin_cpu_supports would not do: in GCC 12 it
 * finds no features on CPUs from makers that it does not know, such as Hygon. */
static nq_kernel detect_widest_kernel(void)
{
    unsigned eax, ebx, ecx, edx, saved;
    if (!__get_cpuid(1, &eax, &ebx, &ecx, &edx) ||
        !has_all(ecx, bit_OSXSAVE | bit_AVX | bit_POPCNT))
        return NQ_KERNEL_PORTABLE;
    __asm__ volatile("xgetbv" : "=a"(saved), "=d"(edx) : "c"(0));
    if (!has_all(saved, SAVES_AVX) || !__get_cpuid_count(7, 0, &eax, &ebx, &ecx, &edx) ||
        !has_all(ebx, bit_AVX2 | bit_BMI | bit_BMI2))
        return NQ_KERNEL_PORTABLE;

    if (!has_all(saved, SAVES_AVX512) ||
        !has_all(ebx, bit_AVX512F | bit_AVX512BW | bit_AVX512DQ | bit_AVX512VL | bit_AVX512CD))
        return NQ_KERNEL_AVX2;

    /* From Ice Lake and Zen 4 on, AVX-512 also permutes bytes and counts their bits. */
    const unsigned for_bytes =
        bit_AVX512VBMI | bit_AVX512VBMI2 | bit_AVX512BITALG | bit_AVX512VPOPCNTDQ | bit_GFNI;
    return has_all(ecx, for_bytes) ? NQ_KERNEL_AVX512 : NQ_KERNEL_AVX512BW;
}

/* Asks only once, because CPUID is slow in a virtual machine. Threads that race store the same. */
static nq_kernel widest_kernel(void)
{
    static _Atomic nq_kernel widest = NQ_KERNEL_AUTO;
    if (widest == NQ_KERNEL_AUTO)
        widest = detect_widest_kernel();
    return widest;
}
#endif

bool nq_isa_usable(nq_kernel kernel)
{
    switch (kernel) {
#if defined(__x86_64__)
    case NQ_KERNEL_AVX2:
        return widest_kernel() != NQ_KERNEL_PORTABLE;
    case NQ_KERNEL_AVX512BW:
        return widest_kernel() == NQ_KERNEL_AVX512BW || widest_kernel() == NQ_KERNEL_AVX512;
    case NQ_KERNEL_AVX512:
        return widest_kernel() == NQ_KERNEL_AVX512;
#elif defined(__aarch64__)
    case NQ_KERNEL_NEON:
#endif
    case NQ_KERNEL_PORTABLE:
        return true;
    default:
        return false;
    }
}

nq_kernel nq_isa_best(void)
{
    static const nq_kernel fastest_first[] = {NQ_KERNEL_AVX512, NQ_KERNEL_AVX512BW, NQ_KERNEL_AVX2,
                                              NQ_KERNEL_NEON};
    for (unsigned i = 0; i < sizeof fastest_first / sizeof *fastest_first; i++)
        if (nq_isa_usable(fastest_first[i]))
            return fastest_first[i];
    return NQ_KERNEL_PORTABLE;
}
