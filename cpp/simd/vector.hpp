// The one file that knows vector instructions. Only the kernels include it, and everything here
// is local to their file, so the linker cannot swap one instruction set's copy for another's.
#pragma once

#include <cstdint>
#include <cstring>

#if defined(KEYPEG_PLAIN_LOOPS)
#include "simd/plain.hpp"
#elif defined(__SSSE3__) && !defined(KEYPEG_PORTABLE)
#define KEYPEG_X86 1
#include <immintrin.h>
#elif defined(__aarch64__)
#define KEYPEG_NEON 1
#include <arm_neon.h>
#elif defined(__wasm_simd128__)
#define KEYPEG_WASM 1
#include <wasm_simd128.h>
#endif

namespace keypeg::vector {

#if defined(KEYPEG_X86) && defined(__AVX2__)
constexpr int kWidth = 32;
#define KEYPEG_OP(name) _mm256_##name
using Native = __m256i;
#elif defined(KEYPEG_X86)
constexpr int kWidth = 16;
#define KEYPEG_OP(name) _mm_##name
using Native = __m128i;
#else
constexpr int kWidth = 16;
#endif

#ifdef KEYPEG_PLAIN_LOOPS

using Vec = Plain<uint8_t>;
using Shorts = Plain<uint16_t>;
using Words = Plain<uint32_t>;
using Quad = Plain<uint32_t>;
using Octet = Plain<uint16_t>;

static inline Vec lesser(Vec a, Vec b) {
  return each(a, b, [](uint8_t x, uint8_t y) { return x < y ? x : y; });
}
static inline Vec greater(Vec a, Vec b) { return ~lesser(~a, ~b); }
static inline Vec exceeds(Vec a, Vec b) { return ~(a <= b); }
static inline int count_ones(uint32_t word) { return std::popcount(word); }
static inline int lowest_one(uint32_t word) { return std::countr_zero(word); }
static inline void prefetch(const uint8_t* /*place*/) {}

#else

using Vec = uint8_t __attribute__((vector_size(kWidth)));
using Shorts = uint16_t __attribute__((vector_size(kWidth)));
using Words = uint32_t __attribute__((vector_size(kWidth)));
using Quad = uint32_t __attribute__((vector_size(16)));
using Octet = uint16_t __attribute__((vector_size(16)));

static inline Vec lesser(Vec a, Vec b) { return a < b ? a : b; }
static inline Vec greater(Vec a, Vec b) { return a > b ? a : b; }

// The same as a > b for values under 128, in one instruction.
static inline Vec exceeds(Vec a, Vec b) {
  using Signed = int8_t __attribute__((vector_size(kWidth)));
  return (Vec)((Signed)a > (Signed)b);
}

static inline int count_ones(uint32_t word) { return __builtin_popcount(word); }
static inline int lowest_one(uint32_t word) { return __builtin_ctz(word); }
static inline void prefetch(const uint8_t* place) { __builtin_prefetch(place); }

#endif

static inline Quad load_quad(const uint32_t* from) {
  Quad value;
  std::memcpy(&value, from, sizeof value);
  return value;
}

static inline Vec load(const uint8_t* from) {
  Vec value;
  std::memcpy(&value, from, kWidth);
  return value;
}

// The same value. It stops the compiler from loading a vector again for each of its uses.
static inline Vec in_register(Vec value) {
#ifdef KEYPEG_X86
  __asm__("" : "+x"(value));
#endif
  return value;
}

static inline void store(uint8_t* to, Vec value) { std::memcpy(to, &value, kWidth); }
static inline Vec splat(int byte) { return Vec{} + static_cast<uint8_t>(byte); }
static inline Vec splat_word(uint32_t word) { return (Vec)(Words{} + word); }
static inline Vec equal(Vec a, Vec b) { return (Vec)(a == b); }  // 255 where true, else 0.
static inline Vec at_most(Vec a, Vec b) { return equal(lesser(a, b), a); }

// Sixteen bytes, ready for `lookup`.
static inline Vec load_table(const uint8_t* from) {
#if defined(KEYPEG_X86) && defined(__AVX2__)
  return (Vec)_mm256_broadcastsi128_si256(_mm_loadu_si128(reinterpret_cast<const __m128i*>(from)));
#else
  return load(from);
#endif
}

#ifdef KEYPEG_X86

static inline Vec add_capped(Vec a, Vec b) {
  return (Vec)KEYPEG_OP(adds_epu8)((Native)a, (Native)b);
}
static inline Vec sub_capped(Vec a, Vec b) {
  return (Vec)KEYPEG_OP(subs_epu8)((Native)a, (Native)b);
}
static inline uint32_t bits(Vec truth) { return KEYPEG_OP(movemask_epi8)((Native)truth); }

// The sum of the bytes of each of four vectors. The sums share their steps, 16 bits to each.
static inline Quad sum_each(const Vec (&values)[4]) {
  using Longs = uint64_t __attribute__((vector_size(kWidth)));
  Longs sums{};
  for (int i = 0; i < 4; ++i)
    sums |= (Longs)KEYPEG_OP(sad_epu8)((Native)values[i], Native{}) << (16 * i);
  __m128i halves[kWidth / 16];
  std::memcpy(halves, &sums, kWidth);
  const __m128i both = kWidth == 16 ? halves[0] : halves[0] + halves[kWidth / 16 - 1];
  return (Quad)_mm_unpacklo_epi16(both + _mm_srli_si128(both, 8), __m128i{});
}

// table[index], where the index is under 16 or comes from `window`.
static inline Vec lookup(Vec table, Vec index) {
  return (Vec)KEYPEG_OP(shuffle_epi8)((Native)table, (Native)index);
}

// An index that looks up table[value - first] for 16 values, and zero for all others.
static inline Vec window(Vec value, int first) {
  return add_capped(value - splat(first), splat(0x70));
}

#elif defined(KEYPEG_WASM)

static inline Vec add_capped(Vec a, Vec b) { return (Vec)wasm_u8x16_add_sat((v128_t)a, (v128_t)b); }
static inline Vec sub_capped(Vec a, Vec b) { return (Vec)wasm_u8x16_sub_sat((v128_t)a, (v128_t)b); }
static inline Vec window(Vec value, int first) { return value - splat(first); }
static inline uint32_t bits(Vec truth) { return wasm_i8x16_bitmask((v128_t)truth); }

static inline uint32_t sum(Vec value) {
  const auto sums =
      (Quad)wasm_u32x4_extadd_pairwise_u16x8(wasm_u16x8_extadd_pairwise_u8x16((v128_t)value));
  return sums[0] + sums[1] + sums[2] + sums[3];
}

static inline Vec lookup(Vec table, Vec index) {
  return (Vec)wasm_i8x16_swizzle((v128_t)table, (v128_t)index);
}

#else

static inline Vec add_capped(Vec a, Vec b) { return a + lesser(b, ~a); }
static inline Vec sub_capped(Vec a, Vec b) { return greater(a, b) - b; }
static inline Vec window(Vec value, int first) { return value - splat(first); }

#ifdef KEYPEG_NEON

// Each lane keeps its own bit. With the two halves interleaved, one sum of shorts gathers all 16.
static inline uint32_t bits(Vec truth) {
  const auto kept =
      (uint8x16_t)(truth & Vec{1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128});
  return vaddvq_u16(vreinterpretq_u16_u8(vzip1q_u8(kept, vextq_u8(kept, kept, 8))));
}

static inline uint32_t sum(Vec value) { return vaddlvq_u8((uint8x16_t)value); }

static inline Vec lookup(Vec table, Vec index) {
  return (Vec)vqtbl1q_u8((uint8x16_t)table, (uint8x16_t)index);
}

#else

static inline uint32_t bits(Vec truth) {
  uint32_t found = 0;
  for (int lane = 0; lane < kWidth; ++lane) found |= (truth[lane] & 1U) << lane;
  return found;
}

static inline uint32_t sum(Vec value) {
  uint32_t total = 0;
  for (int lane = 0; lane < kWidth; ++lane) total += value[lane];
  return total;
}

static inline Vec lookup(Vec table, Vec index) {
  Vec found;
  for (int lane = 0; lane < kWidth; ++lane) found[lane] = index[lane] < 16 ? table[index[lane]] : 0;
  return found;
}

#endif

#endif

#ifndef KEYPEG_X86
static inline Quad sum_each(const Vec (&values)[4]) {
  Quad sums{};
  for (int i = 0; i < 4; ++i) sums[i] = sum(values[i]);
  return sums;
}
#endif

struct CompressTables {
  uint8_t counts[256]{};                  // How many bits are set.
  alignas(16) uint16_t places[256][8]{};  // Which they are.
  uint8_t bytes[16][16]{};                // The same for four bits, as the bytes of those words.

  constexpr CompressTables() {
    for (int chosen = 0; chosen < 256; ++chosen) {
      for (int word = 0; word < 8; ++word) {
        if ((chosen >> word & 1) != 0) places[chosen][counts[chosen]++] = word;
      }
      for (int byte = 0; chosen < 16 && byte < 16; ++byte)
        bytes[chosen][byte] = 4 * places[chosen][byte / 4] + byte % 4;
    }
  }
};
static constexpr CompressTables kCompress;

// Copies those of eight words whose bit in `chosen` is set. It may write all eight places.
static inline void compress(const uint32_t* from, uint32_t chosen, uint32_t* to) {
#if defined(KEYPEG_X86) && defined(__AVX2__)
  const auto order = _mm256_cvtepu16_epi32(
      _mm_load_si128(reinterpret_cast<const __m128i*>(kCompress.places[chosen])));
  const auto words = (Native)load(reinterpret_cast<const uint8_t*>(from));
  store(reinterpret_cast<uint8_t*>(to), (Vec)_mm256_permutevar8x32_epi32(words, order));
#elif defined(KEYPEG_X86) || defined(KEYPEG_NEON) || defined(KEYPEG_WASM)
  for (int half = 0; half < 2; ++half, from += 4, chosen >>= 4) {
    const Vec words = load(reinterpret_cast<const uint8_t*>(from));
    store(reinterpret_cast<uint8_t*>(to), lookup(words, load(kCompress.bytes[chosen & 15])));
    to += kCompress.counts[chosen & 15];
  }
#else
  for (int i = 0; i < kCompress.counts[chosen]; ++i) to[i] = from[kCompress.places[chosen][i]];
#endif
}

// The number of bits that are set in each byte. For count_low_bits, the bytes must be under 16.
static inline Vec count_low_bits(Vec value) { return lookup(load_table(kCompress.counts), value); }
static inline Vec count_bits(Vec value) {
  return count_low_bits(value & 15) + count_low_bits(value >> 4);
}

static inline int smallest(Vec value) {
#ifdef KEYPEG_X86
  __m128i halves[kWidth / 16];
  std::memcpy(halves, &value, kWidth);
  __m128i low = _mm_min_epu8(halves[0], halves[kWidth / 16 - 1]);
  low = _mm_min_epu8(low, _mm_srli_epi16(low, 8));
#ifdef __AVX2__
  low = _mm_minpos_epu16(low);
#else
  low = _mm_min_epu8(low, _mm_srli_si128(low, 8));
  low = _mm_min_epu8(low, _mm_srli_si128(low, 4));
  low = _mm_min_epu8(low, _mm_srli_si128(low, 2));
#endif
  return _mm_cvtsi128_si32(low) & 255;
#elif defined(KEYPEG_NEON)
  return vminvq_u8((uint8x16_t)value);
#elif defined(KEYPEG_WASM)
  value = lesser(value, (Vec)wasm_i64x2_shuffle((v128_t)value, (v128_t)value, 1, 0));
  for (int shift = 32; shift >= 8; shift /= 2)
    value = lesser(value, (Vec)wasm_u64x2_shr((v128_t)value, shift));
  return value[0];
#else
  uint8_t least = 255;
  for (int lane = 0; lane < kWidth; ++lane) least = value[lane] < least ? value[lane] : least;
  return least;
#endif
}

static inline int greatest(Vec value) { return 255 - smallest(~value); }

}  // namespace keypeg::vector
