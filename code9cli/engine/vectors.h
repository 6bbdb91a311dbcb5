/* The three operations that take nearly all of the kernel's time, in each processor's vector instructions.
   They are spelled out because only GCC vectorises the plain loops well: Clang and Zig are four times slower.

   add       adds a row of numbers to a row of sums.
   multiply  starts the dot product of two rows, and gives it as a few partial sums.
   total     finishes four dot products at once, which is quicker than one at a time.

   The length of a row is a multiple of 16. */

#include <stdint.h>

#if defined(__GNUC__)
#define INLINE static inline __attribute__((always_inline))
#elif defined(_MSC_VER)
#define INLINE static __forceinline
#else
#define INLINE static inline
#endif

#if defined(__x86_64__) || defined(_M_X64) /* SSE2, which every such processor has */
#include <emmintrin.h>

typedef __m128i Partial;

static inline __m128i load(const int16_t *numbers) { return _mm_loadu_si128((const __m128i *)numbers); }

static inline void add(int16_t *sums, const int16_t *row, int length) {
    for (int i = 0; i < length; i += 8)
        _mm_storeu_si128((__m128i *)(sums + i), _mm_add_epi16(load(sums + i), load(row + i)));
}

static inline Partial multiply(const int16_t *one, const int16_t *other, int length) {
    __m128i sums = _mm_setzero_si128();
    for (int i = 0; i < length; i += 8) sums = _mm_add_epi32(sums, _mm_madd_epi16(load(one + i), load(other + i)));
    return sums;
}

static inline void total(Partial a, Partial b, Partial c, Partial d, int32_t *out) {
    __m128i ab = _mm_add_epi32(_mm_unpacklo_epi32(a, b), _mm_unpackhi_epi32(a, b));
    __m128i cd = _mm_add_epi32(_mm_unpacklo_epi32(c, d), _mm_unpackhi_epi32(c, d));
    _mm_storeu_si128((__m128i *)out, _mm_add_epi32(_mm_unpacklo_epi64(ab, cd), _mm_unpackhi_epi64(ab, cd)));
}

#elif defined(__aarch64__) || defined(_M_ARM64) /* Neon, likewise */
#include <arm_neon.h>

typedef int32x4_t Partial;

static inline void add(int16_t *sums, const int16_t *row, int length) {
    for (int i = 0; i < length; i += 8) vst1q_s16(sums + i, vaddq_s16(vld1q_s16(sums + i), vld1q_s16(row + i)));
}

static inline Partial multiply(const int16_t *one, const int16_t *other, int length) {
    int32x4_t sums = vdupq_n_s32(0);
    for (int i = 0; i < length; i += 8) {
        int16x8_t x = vld1q_s16(one + i), y = vld1q_s16(other + i);
        sums = vmlal_high_s16(vmlal_s16(sums, vget_low_s16(x), vget_low_s16(y)), x, y);
    }
    return sums;
}

static inline void total(Partial a, Partial b, Partial c, Partial d, int32_t *out) {
    vst1q_s32(out, vpaddq_s32(vpaddq_s32(a, b), vpaddq_s32(c, d)));
}

#else /* any other processor */

typedef int32_t Partial;

static inline void add(int16_t *sums, const int16_t *row, int length) {
    for (int i = 0; i < length; i++) sums[i] += row[i];
}

static inline Partial multiply(const int16_t *one, const int16_t *other, int length) {
    int32_t sum = 0;
    for (int i = 0; i < length; i++) sum += one[i] * other[i];
    return sum;
}

static inline void total(Partial a, Partial b, Partial c, Partial d, int32_t *out) {
    out[0] = a, out[1] = b, out[2] = c, out[3] = d;
}

#endif

/* AVX2 has vectors twice as wide as SSE2, but a wheel must also run where it is missing, so ask `has_avx2` first.
   MSVC can't compile a single function for other instructions than the rest, and keeps to SSE2. */
#if defined(__x86_64__) && defined(__GNUC__)
#include <cpuid.h>
#include <immintrin.h>

#define AVX2 __attribute__((target("avx2")))

AVX2 static inline __m256i load_avx2(const int16_t *numbers) { return _mm256_loadu_si256((const __m256i *)numbers); }

AVX2 static inline void add_avx2(int16_t *sums, const int16_t *row, int length) {
    for (int i = 0; i < length; i += 16)
        _mm256_storeu_si256((__m256i *)(sums + i), _mm256_add_epi16(load_avx2(sums + i), load_avx2(row + i)));
}

AVX2 static inline Partial multiply_avx2(const int16_t *one, const int16_t *other, int length) {
    __m256i sums = _mm256_setzero_si256();
    for (int i = 0; i < length; i += 16)
        sums = _mm256_add_epi32(sums, _mm256_madd_epi16(load_avx2(one + i), load_avx2(other + i)));
    return _mm_add_epi32(_mm256_castsi256_si128(sums), _mm256_extracti128_si256(sums, 1));
}

/* The processor must have it, and the operating system must save its registers: bits 1 and 2 of XCR0.
   __builtin_cpu_supports asks the same, but needs a run-time library that not every linker is given. */
static int has_avx2(void) {
    unsigned a, b, c, d;
    if (!__get_cpuid(1, &a, &b, &c, &d) || !(c & bit_OSXSAVE)) return 0;
    __asm__ volatile("xgetbv" : "=a"(a), "=d"(d) : "c"(0));
    return (a & 6) == 6 && __get_cpuid_count(7, 0, &a, &b, &c, &d) && b & bit_AVX2;
}
#endif
