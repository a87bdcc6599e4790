/* Chooses the kernels for this processor. */
#include "engine/sampler.h"

#include <pthread.h>

uint8_t packed_bytes[256 + 1][8], packed_words[256][16];

static void fill_packing_tables(void) {
    for (int kept = 0; kept < 256; kept++) {
        for (int lane = 0, count = 0; lane < 8; lane++) {
            if (!(kept >> lane & 1)) continue;
            packed_bytes[kept][count] = (uint8_t)lane;
            packed_words[kept][2 * count] = (uint8_t)(2 * lane);
            packed_words[kept][2 * count++ + 1] = (uint8_t)(2 * lane + 1);
        }
    }
}

void packing_tables_prepare(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, fill_packing_tables);
}

bool simd_is_supported(Simd simd) {
#ifdef __x86_64__
    bool has_avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
                    __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt");
    if (simd == SIMD_AVX2) return has_avx2;
    if (simd == SIMD_AVX512)
        return has_avx2 && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") &&
               __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512dq");
#endif
    return simd == SIMD_AUTO || simd == SIMD_OFF;
}

Simd simd_resolve(Simd simd) {
    if (simd != SIMD_AUTO) return simd;
    if (simd_is_supported(SIMD_AVX512)) return SIMD_AVX512;
    return simd_is_supported(SIMD_AVX2) ? SIMD_AVX2 : SIMD_OFF;
}

const char *simd_name(Simd simd) {
    static const char *const NAMES[] = {"auto", "avx512", "avx2", "off"};
    return NAMES[simd];
}

const Kernels *simd_kernels(Simd simd) {
    switch (simd_resolve(simd)) {
#ifdef __x86_64__
    case SIMD_AVX512: return &avx512_kernels;
    case SIMD_AVX2: return &avx2_kernels;
    case SIMD_OFF:
        return __builtin_cpu_supports("sse4.2") && __builtin_cpu_supports("popcnt") ? &sse4_kernels
                                                                                    : &portable_kernels;
#endif
    default: return &portable_kernels;
    }
}
