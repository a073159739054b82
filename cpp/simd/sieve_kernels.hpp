// The kernels of the sieve (see sieve.hpp). Only kernels.cpp includes it.
//
// They take a bucket eight secrets at a time, one for each bit of a byte. Such an *octet* has a
// table for each peg, which says for each color which of the eight have it there. So one look-up
// compares a peg of a vector of guesses with eight secrets, and blacks are added up bit by bit.
#pragma once

#include "simd/score.hpp"

namespace keypeg {
namespace {  // NOLINT(misc-anonymous-namespace-in-header): each instruction set has its own copy.

// A secret's own tables hold a 1 at each of its colors. An octet's are theirs, shifted and added.
template <int Vectors>
inline void join_tables(const uint8_t* tables, size_t bytes, const Place* places, size_t count,
                        uint8_t* out) {
  for (size_t first = 0; first < count; first += 8, out += bytes) {
    Vec sums[Vectors] = {};
    for (size_t i = first; i < least(first + 8, count); ++i) {
      const uint8_t* own = tables + places[i] * bytes;
      for (int at = 0; at < Vectors; ++at) sums[at] += sums[at] + load(own + at * kWidth);
    }
    for (int at = 0; at < Vectors; ++at) store(out + at * kWidth, sums[at]);
  }
}

inline void make_octets(const uint8_t* tables, size_t bytes, const Place* places, size_t count,
                        uint8_t* out) {
  size_t at = 0;
  for (; at + size_t{2} * kWidth <= bytes; at += size_t{2} * kWidth)
    join_tables<2>(tables + at, bytes, places, count, out + at);
  if (at < bytes) join_tables<1>(tables + at, bytes, places, count, out + at);
}

// Counts some octets by black, for a vector of guesses with M matches. It leaves out sizes[0].
template <int P, int M>
inline void count_octets(const uint8_t* block, const uint8_t* octet, size_t octets, int colors,
                         Vec (&sizes)[M + 1]) {
  Vec pegs[P];
  for (int peg = 0; peg < P; ++peg) pegs[peg] = window(load(block + peg * kLanes), 0);
  // At first sizes[b] counts the secrets whose black has every binary digit that b has.
  for (Vec& size : sizes) size = Vec{};
  for (; octets > 0; --octets, octet += octet_bytes(P, colors)) {
    Vec black[P];
    for (int peg = 0; peg < P; ++peg)
      black[peg] = lookup(load_table(octet + peg * colors), pegs[peg]);
    for (int first = 16; first < colors; first += 16) {  // A look-up covers 16 colors.
      for (int peg = 0; peg < P; ++peg) {
        black[peg] |= lookup(load_table(octet + peg * colors + first),
                             window(load(block + peg * kLanes), first));
      }
    }
    Vec digits[4] = {};
    add_bits<P>(black, digits);
#pragma GCC unroll 8
    for (int value = 1; value <= M; ++value) {
      Vec all = splat(255);
      for (int digit = 0; digit < 4; ++digit)
        all = (value >> digit & 1) != 0 ? all & digits[digit] : all;
      sizes[value] += count_bits(all);
    }
  }
#pragma GCC unroll 8
  for (int value = M; value > 0; --value) {
#pragma GCC unroll 8
    for (int more = value + 1; more <= M; ++more) {
      if ((more & value) == value) sizes[value] -= sizes[more];
    }
  }
}

// What a vector of guesses loses in a bucket. A loss over 255 wraps around to a smaller one.
template <int P, int M>
inline Vec bucket_loss(const uint8_t* block, const SieveJob& job) {
  constexpr size_t kBatch = kByteCount / 8 * 8;
  Vec sizes[M + 1] = {};
  for (size_t first = 0; first < job.count; first += kBatch) {
    const size_t count = least(kBatch, job.count - first);
    Vec more[M + 1];
    count_octets<P, M>(block, job.octets + first / 8 * octet_bytes(P, job.colors), (count + 7) / 8,
                       job.colors, more);
    more[0] = splat(static_cast<int>(count));
    for (int black = 1; black <= M; ++black) more[0] -= more[black];
    for (int black = 0; black <= M; ++black) sizes[black] = add_capped(sizes[black], more[black]);
  }
  Vec loss{};
  if (job.again) {
    for (const Vec& size : sizes) loss += lesser(size, splat(job.old_knee));
  } else {
    loss = splat(static_cast<int>(ideal_gain(P, M, job.count, job.old_knee)));
    for (const Vec& size : sizes) loss -= lesser(size, splat(1));
    if constexpr (M == P) loss -= sizes[P];
  }
  for (const Vec& size : sizes) loss -= lesser(size, splat(job.knee));
  return loss;
}

template <int P, int M>
void sift_bucket(const SieveJob& job, const uint8_t* planes, SieveBlock& block) {
  Vec lowest = splat(255);
  for (int lane = 0; lane < kLanes; lane += kWidth) {
    const Vec losses = add_capped(load(block.losses + lane), bucket_loss<P, M>(planes + lane, job));
    store(block.losses + lane, losses);
    lowest = lesser(lowest, losses);
  }
  block.least = smallest(lowest);
}

inline LaneMask passing(const SieveBlock& block, int enough) {
  LaneMask lanes = 0;
  for (int lane = 0; lane < kLanes; lane += kWidth)
    lanes |= bits(at_most(load(block.losses + lane), splat(enough - 1))) << lane;
  return lanes;
}

inline LaneMask take(SieveBlock& block, int enough, uint8_t* out) {
  LaneMask taken = 0;
  Vec lowest = splat(255);
  for (int lane = 0; lane < kLanes; lane += kWidth) {
    const Vec losses = load(block.losses + lane);
    const Vec passed = at_most(losses, splat(enough - 1));
    store(out + lane, losses);
    store(block.losses + lane, losses | passed);
    lowest = lesser(lowest, losses | passed);
    taken |= bits(passed) << lane;
  }
  block.least = smallest(lowest);
  return taken;
}

}  // namespace
}  // namespace keypeg
