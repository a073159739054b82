// The replies of one secret to a vector of guesses, and what else all kernels share.
#pragma once

#include "simd/kernels.hpp"
#include "simd/vector.hpp"

namespace keypeg {
namespace {  // NOLINT(misc-anonymous-namespace-in-header): each instruction set has its own copy.

using namespace vector;

constexpr size_t least(size_t a, size_t b) { return a < b ? a : b; }

// P is the number of pegs, or 0 where only the shape knows it.
template <int P>
struct Size {
  static constexpr int kPegs = P > 0 ? P : kMaxPegs;
  static constexpr int kReplies = first_reply(kPegs + 1);
  static constexpr int kPlanes = (kReplies + 7) / 8;
  static int pegs(Shape shape) { return P > 0 ? P : shape.pegs; }
  static int replies(Shape shape) { return P > 0 ? kReplies : shape.replies; }
  static const uint32_t* record(Shape shape, RecordView view, size_t i) {
    return view.records + size_t{view.ids[i]} * (2 * pegs(shape) + 1);
  }
};

struct Tables {  // For `lookup`, which indexes 16 bytes.
  uint8_t lanes[kLanes]{};
  uint8_t first_replies[32]{};
  uint8_t bit[2][16]{};                      // Eight replies a plane, one bit each.
  uint8_t nibble[8][16]{};                   // Two replies a plane, four bits each.
  uint8_t bit_up_to[kMaxMixPegs + 1][16]{};  // [P][black]: as `bit`, but P has the bit of P - 1.

  constexpr Tables() {
    for (int lane = 0; lane < kLanes; ++lane) lanes[lane] = lane;
    for (int matches = 0; matches <= kMaxPegs; ++matches)
      first_replies[matches] = first_reply(matches);
    for (int i = 0; i < 16; ++i) {
      bit[i / 8][i] = 1 << (i % 8);
      nibble[i / 2][i] = i % 2 == 0 ? 1 : 16;
    }
    for (int matches = 0; matches <= kMaxMixPegs; ++matches) {
      for (int black = 0; black < 8; ++black) bit_up_to[matches][black] = 1 << black;
      if (matches > 0) bit_up_to[matches][matches] = 1 << (matches - 1);
    }
  }
};
constexpr Tables kTables;

template <int P>
inline Vec blacks(int pegs, const uint8_t* planes, const uint32_t* record) {
  Vec black{};
  for (int peg = 0; peg < (P > 0 ? P : pegs); ++peg) {
    black -= equal(load(planes + peg * kLanes), splat_word(record[peg]));
  }
  return black;
}

// The k-th peg of a color matches if the other code has that color at least k times.
template <int P>
inline Vec matches_of(int pegs, const uint8_t* block, const uint32_t* record) {
  Vec matches{};
  for (int peg = 0; peg < (P > 0 ? P : pegs); ++peg) {
    // Loaded as a byte. Taking it from the word would make the word's broadcast slower.
    const size_t color = reinterpret_cast<const uint8_t*>(record + peg)[1];
    const Vec held = load(block + (pegs + color) * kLanes);
    matches -= exceeds(held, splat_word(record[pegs + peg]));
  }
  return matches;
}

template <int P>
inline Vec score(Shape shape, const uint8_t* block, const uint32_t* record) {
  const int pegs = Size<P>::pegs(shape);
  const Vec matches = matches_of<P>(pegs, block, record);
  const Vec table = load_table(kTables.first_replies);
  const Vec black = blacks<P>(pegs, block, record);
  if (P == 0 && shape.scoring == Scoring::kTotalOnly) return matches - equal(black, splat(pegs));
  if (pegs < 16) return lookup(table, matches) + black;
  return lookup(table, window(matches, 0)) + black +
         lookup(load_table(kTables.first_replies + 16), window(matches, 16));
}

inline size_t block_bytes(Shape shape) {
  return static_cast<size_t>(shape.pegs + shape.colors) * kLanes;
}

// 255 in the lanes of the vector from `lane` on that lie past `count` codes.
inline Vec spare(size_t count, size_t lane) {
  return at_most(splat(least(kLanes, count - least(count, lane))), load(kTables.lanes));
}

inline size_t gather(const Id* ids, size_t count, const uint8_t* bytes, int wanted, Id* out) {
  const Vec target = splat(wanted);
  size_t found = 0;
  size_t first = 0;
  for (; first + kWidth <= count; first += kWidth) {
    uint32_t chosen = bits(equal(load(bytes + first), target));
    for (int eight = 0; eight < kWidth; eight += 8, chosen >>= 8) {
      compress(ids + first + eight, chosen & 255, out + found);
      found += kCompress.counts[chosen & 255];
    }
  }
  if (first == count) return found;
  uint32_t chosen = bits(equal(load(bytes + first), target));
  for (; first + 8 <= count; first += 8, chosen >>= 8) {
    compress(ids + first, chosen & 255, out + found);
    found += kCompress.counts[chosen & 255];
  }
  if (count >= 8) {  // Take the last eight, masking out those already copied.
    chosen = chosen << (first + 8 - count) & 255;
    compress(ids + count - 8, chosen, out + found);
    return found + kCompress.counts[chosen];
  }
  for (; first < count; ++first, chosen >>= 1) {
    out[found] = ids[first];
    found += chosen & 1;
  }
  return found;
}

// Writes the places of the wanted bytes, eight at a time, from a table of each byte's set bits.
inline size_t pick(const uint8_t* bytes, size_t count, int wanted, Place* out) {
  Octet offset{};
  size_t found = 0;
  for (size_t first = 0; first < count; first += kWidth) {
    uint32_t chosen = bits(equal(load(bytes + first), splat(wanted)));
    for (int eight = 0; eight < kWidth; eight += 8, chosen >>= 8) {
      Octet places;
      std::memcpy(&places, kCompress.places[chosen & 255], sizeof places);
      places += offset;
      offset += 8;
      std::memcpy(out + found, &places, sizeof places);
      found += kCompress.counts[chosen & 255];
    }
  }
  return found;
}

// Secrets with m matches give at most m + 1 different replies. With P pegs, those with P matches
// give at most P, one of which is the win. See lemmas 8 and 14.
constexpr size_t most_parts(int pegs, int matches) { return least(matches + 1, pegs); }

// The most that a guess could gain from `count` secrets with these matches (lemma 9).
constexpr size_t ideal_gain(int pegs, int matches, size_t count, size_t knee) {
  const size_t parts = most_parts(pegs, matches);
  return least(count, parts) + least(count, parts * knee) + (matches == pegs ? least(count, 1) : 0);
}

// Each lane's reach, from one bit for each reply that it has seen:
//
//   seen[0] = | 7 6 5 4 3 2 1 0 |   seen[1] = | 15 14 13 12 11 10 9 8 |   ...
inline Vec reach_of(const Vec* seen, int replies, uint8_t bonus) {
  const int win = replies - 1;
  Vec reach = (seen[win / 8] >> (win % 8)) & bonus;
  for (int plane = 0; plane <= win / 8; ++plane) reach += count_bits(seen[plane]);
  return reach;
}

// Raises the peak to the best lane's reach, and says whether that was higher.
inline bool raise_peak(Vec reach, size_t first_lane, Peak& peak) {
  if (bits(at_most(splat(peak.reach + 1), reach)) == 0) return false;
  peak.reach = greatest(reach);
  peak.lane = first_lane + lowest_one(bits(equal(reach, splat(peak.reach))));
  return true;
}

// Adds up N vectors lane by lane, where a lane is one bit, and writes the binary digits of the
// sums.
template <int N>
inline void add_bits(const Vec* terms, Vec* digits) {
  Vec sum = terms[0];
  if constexpr (N > 1) {
    Vec carries[N / 2];
    for (int i = 0; i < (N - 1) / 2; ++i) {
      const Vec odd = terms[2 * i + 1] ^ terms[2 * i + 2];
      carries[i] = (terms[2 * i + 1] & terms[2 * i + 2]) | (odd & sum);
      sum = sum ^ odd;
    }
    if constexpr (N % 2 == 0) {
      carries[N / 2 - 1] = sum & terms[N - 1];
      sum = sum ^ terms[N - 1];
    }
    add_bits<N / 2>(carries, digits + 1);
  }
  digits[0] = sum;
}

constexpr size_t kNibbleBatch = 15;

// Counts a vector of replies, for the 2 * Pairs replies from `first` on. One look-up turns a reply
// into 0x01, 0x10 or 0, so each byte of a sum holds two counts, of up to kNibbleBatch:
//
//   sums[pair] = | count of reply first + 2 pair + 1 | count of reply first + 2 pair |
//                  bits 7 to 4                         bits 3 to 0
template <int Pairs>
inline void add_nibbles(Vec replies, int first, Vec (&sums)[Pairs]) {
  const Vec index = window(replies, first);
  for (int pair = 0; pair < Pairs; ++pair)
    sums[pair] += lookup(load_table(kTables.nibble[pair]), index);
}

// Adds up to kNibbleBatch vectors of replies to the counters of 2 * Pairs replies.
template <int Pairs>
inline void count_nibbles(const Vec* scored, size_t count, int first, uint8_t* counters) {
  Vec sums[Pairs] = {};
  for (size_t i = 0; i < count; ++i) add_nibbles(scored[i], first, sums);
  for (int pair = 0; pair < Pairs; ++pair, counters += 2 * kLanes) {
    store(counters, add_capped(load(counters), sums[pair] & 15));
    store(counters + kLanes, add_capped(load(counters + kLanes), sums[pair] >> 4));
  }
}

// The same for every reply. Each has a row of kLanes counters, and a counter stops at 255.
inline void count_replies(const Vec* scored, size_t count, int replies, uint8_t* counters) {
  int first = 0;
  for (; first + 8 < replies; first += 16)
    count_nibbles<8>(scored, count, first, counters + first * kLanes);
  if (first < replies) count_nibbles<4>(scored, count, first, counters + first * kLanes);
}

inline void clear_wide(int replies, Tally& tally) {
  std::memset(tally.wide, 0, replies * sizeof tally.wide[0]);
}

inline void carry(int first, int end, Tally& tally) {
  for (int reply = first; reply < end; ++reply) {
    for (int lane = 0; lane < kLanes; ++lane) tally.wide[reply][lane] += tally.narrow[reply][lane];
  }
}

}  // namespace
}  // namespace keypeg
