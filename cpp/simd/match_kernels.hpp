// The kernels that bound whole mixes by their matches alone. Only kernels.cpp includes it.
#pragma once

#include "simd/score.hpp"

namespace keypeg {
namespace {  // NOLINT(misc-anonymous-namespace-in-header): each instruction set has its own copy.

template <int P>
void match(Shape shape, const uint8_t* matrix, size_t count, const uint32_t* code, uint8_t* out,
           size_t block_stride) {
  for (size_t lane = 0; lane < (count + kLanes - 1) / kLanes * kLanes; lane += kWidth) {
    const uint8_t* block = matrix + lane / kLanes * block_bytes(shape) + lane % kLanes;
    store(out + lane / kLanes * block_stride + lane % kLanes,
          spare(count, lane) | matches_of<P>(P, block, code));
  }
}

inline const uint8_t* row_of(MatchRows secrets, size_t i) { return secrets.rows[i]; }
inline const uint8_t* row_of(SomeRows secrets, size_t i) { return secrets.rows[secrets.places[i]]; }

// Counts some secrets, at most kByteCount from `start` on, by their matches with a vector of mixes.
// Up to 15 at a time fit two counts to a byte.
template <int P, class Rows>
inline void count_matches(Rows secrets, size_t start, size_t column, Vec (&sums)[P + 1]) {
  constexpr int kPairs = (P + 1) / 2;
  const size_t end = least(start + kByteCount, secrets.count);
  const size_t offset = column / kLanes * secrets.block_stride + column % kLanes;
  for (Vec& sum : sums) sum = Vec{};
  for (size_t batch = start; batch < end; batch += 15) {
    Vec pairs[kPairs] = {};
    for (size_t i = batch; i < least(batch + 15, end); ++i) {
      const Vec matches = load(row_of(secrets, i) + offset);
      for (int pair = 0; pair < kPairs; ++pair)
        pairs[pair] += lookup(load_table(kTables.nibble[pair]), matches);
    }
    for (int pair = 0; pair < kPairs; ++pair) {
      sums[2 * pair] += pairs[pair] & 15;
      sums[2 * pair + 1] += pairs[pair] >> 4;
    }
  }
  if constexpr (P % 2 == 0) {
    sums[P] = splat(static_cast<int>(end - start));
    for (int value = 0; value < P; ++value) sums[P] -= sums[value];
  }
}

// The same for any number of secrets. A count stops at 255.
template <int P, class Rows>
inline void count_all_matches(Rows secrets, size_t column, Vec (&sums)[P + 1]) {
  count_matches<P>(secrets, 0, column, sums);
  for (size_t start = kByteCount; start < secrets.count; start += kByteCount) {
    Vec more[P + 1];
    count_matches<P>(secrets, start, column, more);
    for (int value = 0; value <= P; ++value) sums[value] = add_capped(sums[value], more[value]);
  }
}

template <int P>
inline Vec most_reach(const Vec (&sums)[P + 1]) {
  Vec reach = lesser(sums[P], splat(1));
  for (int value = 0; value <= P; ++value)
    reach += lesser(sums[value], splat(most_parts(P, value)));
  return reach;
}

template <int P>
int ceilings(MatchRows secrets, size_t first, size_t end, uint8_t* out) {
  Vec most{};
  for (size_t column = first; column < end; column += kWidth) {
    Vec sums[P + 1];
    count_all_matches<P>(secrets, column, sums);
    const Vec ceiling = most_reach<P>(sums);
    store(out + column, ceiling);
    most = greater(most, ceiling);
  }
  return greatest(most);
}

template <int P>
int top_ceiling(const SomeRows& secrets, CeilingScan& scan) {
  Vec most{};
  size_t block = 0;
  for (; block < scan.blocks && scan.limits[block] > scan.floor; ++block) {
    if (bits(exceeds(most, splat(least(scan.limits[block], scan.enough) - 1))) != 0) break;
    for (int lane = 0; lane < kLanes; lane += kWidth) {
      Vec sums[P + 1];
      count_all_matches<P>(secrets, block * kLanes + lane, sums);
      most = greater(most, most_reach<P>(sums));
    }
  }
  scan.done = block;
  return greatest(greater(most, splat(scan.limits[block])));
}

template <int P>
void histogram(MatchRows secrets, size_t stride, uint32_t* out) {
  for (size_t mix = 0; mix < stride; mix += kWidth) {
    Vec sums[P + 1];
    count_matches<P>(secrets, 0, mix, sums);
    for (int value = 0; value <= P; ++value) {
      uint8_t bytes[kWidth];
      store(bytes, sums[value]);
      uint32_t* counters = out + value * stride + mix;
      for (int lane = 0; lane < kWidth; ++lane) counters[lane] += bytes[lane];
    }
  }
}

// A count that stopped at 255 passes any limit that high, which only weakens the test.
template <int P>
size_t first_holding(MatchRows secrets, size_t mixes, size_t capacity) {
  for (size_t mix = 0; mix < mixes; mix += kWidth) {
    Vec sums[P + 1];
    count_all_matches<P>(secrets, mix, sums);
    Vec excess = spare(mixes, mix);
    for (int value = 0; value <= P; ++value)
      excess |= sub_capped(sums[value], splat(least((value + 1) * capacity, 255)));
    if (const uint32_t lanes = bits(equal(excess, Vec{})); lanes != 0)
      return mix + lowest_one(lanes);
  }
  return mixes;
}

// The sum of ideal_gain over the buckets.
template <int P>
void mix_gains(MatchRows secrets, size_t stride, int knee, uint16_t* gains, uint8_t* ceilings) {
  for (size_t mix = 0; mix < stride; mix += kWidth) {
    Vec sums[P + 1];
    count_all_matches<P>(secrets, mix, sums);
    store(ceilings + mix, most_reach<P>(sums));
    uint16_t gain[kWidth];
    for (int lane = 0; lane < kWidth; ++lane) gain[lane] = ceilings[mix + lane];
    for (int value = 0; value <= P; ++value) {
      uint8_t bytes[kWidth];
      store(bytes, lesser(sums[value], splat(least(most_parts(P, value) * knee, 255))));
      for (int lane = 0; lane < kWidth; ++lane) gain[lane] += bytes[lane];
    }
    std::memcpy(gains + mix, gain, sizeof gain);
  }
}

}  // namespace
}  // namespace keypeg
