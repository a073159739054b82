// The kernels that score a mix's guesses (see guess_list.hpp). Only kernels.cpp includes it.
#pragma once

#include "simd/score.hpp"

namespace keypeg {
namespace {  // NOLINT(misc-anonymous-namespace-in-header): each instruction set has its own copy.

template <int P>
bool mix_peak(MixScan& scan, Peak& peak) {
  bool raised = false;
  for (size_t index = 0; index < scan.blocks && peak.reach < scan.enough; ++index) {
    for (int lane = 0; lane < kLanes; lane += kWidth) {
      const uint8_t* block = scan.planes + index * P * kLanes + lane;
      Vec seen[Size<P>::kPlanes] = {};
      for (size_t i = 0; i < scan.secrets.count; ++i) {
        const uint32_t* record = scan.secrets.records + size_t{scan.secrets.ids[i]} * (2 * P + 1);
        const Vec black = blacks<P>(P, block, record);
        const auto& tables = kTables.bit_by_black[scan.matches[record[2 * P]]];
        for (int plane = 0; plane < Size<P>::kPlanes; ++plane)
          seen[plane] |= lookup(load_table(tables[plane]), black);
      }
      raised |=
          raise_peak(reach_of(seen, Size<P>::kReplies, peak.bonus), index * kLanes + lane, peak);
    }
    scan.steps += scan.secrets.count + 4;
  }
  return raised;
}

// The replies of secrets with M matches differ only in their blacks. So M counters are enough here,
// where a matrix needs one for every reply. This counts the secrets from `first` to `end` by their
// blacks. There must be at most kByteCount of them.
template <int P, int M, class Record>
inline void count_blacks(const uint8_t* block, Record record_of, size_t first, size_t end,
                         Vec (&sizes)[M + 1]) {
  Vec planes[P];
  for (int peg = 0; peg < P; ++peg) planes[peg] = load(block + peg * kLanes);
  const auto black_of = [&](size_t i) {
    const uint32_t* record = record_of(i);
    Vec black{};
    for (int peg = 0; peg < P; ++peg) black -= equal(planes[peg], splat_word(record[peg]));
    return black;
  };
  for (Vec& size : sizes) size = Vec{};
  if constexpr (M == 1 || M == 2) {  // ones = sum of blacks - 2 * twos, modulo 256.
    for (size_t i = first; i < end; ++i) {
      const Vec black = black_of(i);
      sizes[1] += black;
      if constexpr (M == 2) sizes[2] -= equal(black, splat(2));
    }
    if constexpr (M == 2) sizes[1] -= sizes[2] + sizes[2];
  } else if constexpr (M > 2) {
    for (size_t i = first; i < end; ++i) {
      const Vec black = black_of(i);
      for (int value = 1; value <= M; ++value) {
        if (M < P || value != P - 1) sizes[value] -= equal(black, splat(value));
      }
    }
  }
  sizes[0] = splat(static_cast<int>(end - first));
  for (int value = 1; value <= M; ++value) sizes[0] -= sizes[value];
}

template <int P, int M = 0>
inline void count_buckets(const uint8_t* block, const Buckets& buckets, bool wide, Tally& tally) {
  const auto record_of = [&](size_t i) {
    return buckets.records + size_t{buckets.ids[i]} * (2 * P + 1);
  };
  size_t start = buckets.starts[M];
  do {
    const size_t count = least(kByteCount, buckets.starts[M + 1] - start);
    for (int lane = 0; lane < kLanes; lane += kWidth) {
      Vec sizes[M + 1];
      count_blacks<P, M>(block + lane, record_of, start, start + count, sizes);
      for (int value = 0; value <= M; ++value)
        store(tally.narrow[first_reply(M) + value] + lane, sizes[value]);
    }
    if (wide) carry(first_reply(M), first_reply(M + 1), tally);
    start += count;
  } while (start < buckets.starts[M + 1]);
  if constexpr (M < P) count_buckets<P, M + 1>(block, buckets, wide, tally);
}

template <int P>
void mix_tally(Shape shape, const uint8_t* block, const Buckets& buckets, size_t count,
               Tally& tally) {
  if (count > kByteCount) clear_wide(shape.replies, tally);
  count_buckets<P>(block, buckets, count > kByteCount, tally);
}

}  // namespace
}  // namespace keypeg
