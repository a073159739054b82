// The kernels that score a mix's guesses (see guess_list.hpp). Only kernels.cpp includes it.
#pragma once

#include "simd/score.hpp"

namespace keypeg {
namespace {  // NOLINT(misc-anonymous-namespace-in-header): each instruction set has its own copy.

// The reach of a vector of guesses in each of a few blocks. The blocks share the work of fetching
// a secret.
template <int P, int Blocks>
inline void reach_in_blocks(const MixScan& scan, const uint8_t* planes, uint8_t bonus,
                            uint8_t* reaches) {
  Vec pegs[Blocks][P];
  Vec seen[P + 1][Blocks];  // By matches, one bit for each number of blacks.
  for (int block = 0; block < Blocks; ++block) {
    for (int peg = 0; peg < P; ++peg) pegs[block][peg] = load(planes + (block * P + peg) * kLanes);
    for (auto& bucket : seen) bucket[block] = in_register(Vec{});
  }
  const Vec bit_of = load_table(kTables.bit_up_to[P]);
  for (size_t i = 0; i < scan.secrets.count; ++i) {
    const uint32_t* record = Size<P>::record({}, scan.secrets, i);
    Vec black[Blocks] = {};
    for (int peg = 0; peg < P; ++peg) {
      const Vec color = splat_word(record[peg]);
      for (int block = 0; block < Blocks; ++block) black[block] -= equal(pegs[block][peg], color);
    }
    Vec* bucket = seen[scan.matches[record[2 * P]]];
    for (int block = 0; block < Blocks; ++block) bucket[block] |= lookup(bit_of, black[block]);
  }
  for (int block = 0; block < Blocks; ++block) {
    Vec reach = seen[0][block] + (seen[P][block] >> (P - 1) & bonus);
    for (int matches = 1; matches <= P; ++matches)
      reach +=
          matches < 4 ? count_low_bits(seen[matches][block]) : count_bits(seen[matches][block]);
    store(reaches + block * kLanes, reach);
  }
}

template <int P>
bool mix_peak(MixScan& scan, Peak& peak) {
  bool raised = false;
  for (size_t first = 0; first < scan.blocks && peak.reach < scan.enough; first += 2) {
    const size_t blocks = least(2, scan.blocks - first);
    uint8_t reaches[2 * kLanes];
    for (int lane = 0; lane < kLanes; lane += kWidth) {
      const uint8_t* planes = scan.planes + first * P * kLanes + lane;
      if (blocks == 2) {
        reach_in_blocks<P, 2>(scan, planes, peak.bonus, reaches + lane);
      } else {
        reach_in_blocks<P, 1>(scan, planes, peak.bonus, reaches + lane);
      }
    }
    for (size_t lane = 0; lane < blocks * kLanes; lane += kWidth)
      raised |= raise_peak(load(reaches + lane), first * kLanes + lane, peak);
    scan.steps += blocks * (scan.secrets.count + 4);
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
