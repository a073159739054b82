// The kernels of the search on a table of replies. Only kernels.cpp includes it.
// table/grid.hpp has a diagram of the table, and table/scanner.hpp says what a loss is.
#pragma once

#include "simd/score.hpp"

namespace keypeg {
namespace {  // NOLINT(misc-anonymous-namespace-in-header): each instruction set has its own copy.

// Each peg's mark, as 255 in the lanes where it is green, and where it is green or yellow. A peg is
// yellow if the secret has more of its color left over than the guess has asked for before it.
template <int P>
inline void mark_pegs(int pegs, const uint8_t* block, const Vec* secret, Vec* green, Vec* marked) {
  Vec asked[Size<P>::kPegs];
  Vec left_over[Size<P>::kPegs];
  for (int peg = 0; peg < pegs; ++peg) {
    const Vec guess = load(block + peg * kLanes);
    green[peg] = equal(guess, secret[peg]);
    asked[peg] = guess | green[peg];  // A green peg becomes a color that matches nothing.
    left_over[peg] = secret[peg] | (green[peg] & 128);
  }
  for (int peg = 0; peg < pegs; ++peg) {
    Vec held{};
    Vec taken{};
    for (int other = 0; other < pegs; ++other) held -= equal(asked[peg], left_over[other]);
    for (int other = 0; other < peg; ++other) taken -= equal(asked[peg], asked[other]);
    marked[peg] = green[peg] | exceeds(held, taken);
  }
}

inline Vec counted_reply(Scoring scoring, int pegs, const Vec* green, const Vec* marked) {
  Vec black{};
  Vec matches{};
  Vec first{};  // The first reply with that many matches.
  for (int peg = 0; peg < pegs; ++peg) {
    black -= green[peg];
    matches -= marked[peg];
    first += matches & marked[peg];
  }
  if (scoring == Scoring::kTotalOnly) return matches;
  return scoring == Scoring::kBlackOnly ? black : first + black;
}

template <int P>
void fill_row_of(Shape shape, const uint8_t* guesses, size_t blocks, const uint8_t* code,
                 uint8_t* row) {
  const int pegs = Size<P>::pegs(shape);
  const bool per_slot = shape.scoring == Scoring::kPerSlot;
  const int planes = per_slot ? (pegs + kMaxSlotPegs - 1) / kMaxSlotPegs : 1;
  Vec secret[Size<P>::kPegs];
  Vec green[Size<P>::kPegs];
  Vec marked[Size<P>::kPegs];
  for (int peg = 0; peg < pegs; ++peg) secret[peg] = splat(code[peg]);
  for (; blocks > 0; --blocks, guesses += pegs * kLanes, row += planes * kLanes) {
    for (int lane = 0; lane < kLanes; lane += kWidth) {
      mark_pegs<P>(pegs, guesses + lane, secret, green, marked);
      if (!per_slot) {
        store(row + lane, counted_reply(shape.scoring, pegs, green, marked));
        continue;
      }
      for (int plane = 0; plane < planes; ++plane) {
        const int first = plane * kMaxSlotPegs;
        Vec reply{};
        for (int peg = least(pegs, first + kMaxSlotPegs) - 1; peg >= first; --peg)
          reply = reply + reply + reply - green[peg] - marked[peg];
        store(row + plane * kLanes + lane, reply);
      }
    }
  }
}

inline void fill_row(Shape shape, const uint8_t* guesses, size_t blocks, const uint8_t* secret,
                     uint8_t* row) {
  (shape.pegs == 5 ? fill_row_of<5> : fill_row_of<0>)(shape, guesses, blocks, secret, row);
}

// One secret's replies to a vector of guesses.
template <int Planes>
struct Replies {
  Vec planes[Planes];

  static Replies at(const uint8_t* place) {
    Replies replies;
    for (int plane = 0; plane < Planes; ++plane)
      replies.planes[plane] = load(place + plane * kLanes);
    return replies;
  }
  Vec same(const Replies& other) const {
    const Vec low = equal(planes[0], other.planes[0]);
    return Planes == 1 ? low : low & equal(planes[Planes - 1], other.planes[Planes - 1]);
  }
};

// Compares each secret's replies with those of all before it, kLossGroup secrets at a time.
// It gives up once every lane has reached the limit. `loss` starts at 255 in unwanted lanes.
template <int Planes>
inline Vec add_losses(const LossScan& scan, size_t offset, Vec limit, Vec loss, uint64_t& steps) {
  Replies<Planes> earlier[kMostCompared];
  for (size_t first = 0; first < scan.count; first += kLossGroup) {
    Replies<Planes> group[kLossGroup];
    Vec shared[kLossGroup];
    for (size_t i = 0; i < kLossGroup; ++i) {
      group[i] = Replies<Planes>::at(scan.rows[first + i] + offset);
      prefetch(scan.rows[first + i] + offset + kRowAhead);
      shared[i] = Vec{};
      for (size_t j = 0; j < i; ++j) shared[i] |= group[i].same(group[j]);
    }
    for (size_t j = 0; j < first; ++j) {
      for (size_t i = 0; i < kLossGroup; ++i) shared[i] |= group[i].same(earlier[j]);
    }
    for (size_t i = 0; i < kLossGroup; ++i) {
      earlier[first + i] = group[i];
      loss = add_capped(loss, shared[i] & splat_word(scan.weights[first + i]));
    }
    steps += first + 2 * kLossGroup;
    if (bits(at_most(loss, limit)) == 0) break;
  }
  return loss;
}

// 255 in the lanes whose bit is clear.
inline Vec unwanted(LaneMask lanes) {
  static constexpr uint8_t kByte[kLanes] = {0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1,
                                            2, 2, 2, 2, 2, 2, 2, 2, 3, 3, 3, 3, 3, 3, 3, 3};
  const Vec bit = lookup(load_table(kTables.bit[0]), load(kTables.lanes) & 7);
  return equal(lookup(splat_word(lanes), load(kByte)) & bit, Vec{});
}

template <int Planes>
LaneMask next_losing_at_most_of(LossScan& scan, int most) {
  uint64_t steps = 0;
  LaneMask found = 0;
  size_t block = scan.block;
  for (; block < scan.end; ++block) {
    const LaneMask wanted = scan.wanted[block];
    if (wanted == 0) continue;
    for (int lane = 0; lane < kLanes; lane += kWidth) {
      const Vec loss = add_losses<Planes>(scan, block * Planes * kLanes + lane, splat(most),
                                          unwanted(wanted >> lane), steps);
      store(scan.losses + lane, loss);
      found |= bits(at_most(loss, splat(most))) << lane;
    }
    if (found != 0) break;
  }
  scan.block = block;
  scan.steps += steps * Planes * kWidth / kLanes;
  return found;
}

inline LaneMask next_losing_at_most(LossScan& scan, int most) {
  return (scan.planes == 1 ? next_losing_at_most_of<1> : next_losing_at_most_of<2>)(scan, most);
}

// The replies that each lane has seen, one bit each. A *page* of 32 replies takes four planes.
class SeenReplies {
 public:
  static constexpr size_t kBatch = 64;  // Secrets. Their bits stay in the fastest cache.

  explicit SeenReplies(int top) : top_(splat(top)), pages_(top / 64 * 2 + 2) {
    if (top < 32) pages_ = 1;
    for (int plane = 0; plane < 4 * pages_; ++plane) seen_[plane] = Vec{};
  }

  void add(const uint8_t* const* rows, size_t count, size_t offset) {
    const Vec table = load_table(kTables.bit[0]);
    for (size_t i = 0; i < count; ++i) {
      const Vec reply = lesser(load(rows[i] + offset), top_);
      prefetch(rows[i] + offset + kRowAhead);
      const Vec bit = lookup(table, reply & 7);
      for (int plane = 0; plane < 4; ++plane)
        batch_[i].planes[plane] = bit & equal(reply & 24, splat(8 * plane));
      batch_[i].page = reply & 224;
    }
    if (pages_ == 1) add_to_pages<1>(0, count);
    for (int page = 0; page + 1 < pages_; page += 2) add_to_pages<2>(page, count);
  }

  Vec count() const {
    Vec sum{};
    for (int plane = 0; plane < 4 * pages_; ++plane) sum += count_bits(seen_[plane]);
    return sum;
  }

 private:
  struct Bits {
    Vec planes[4];  // The reply's bit within its page.
    Vec page;
  };

  template <int Pages>  // As many as fit in the registers.
  void add_to_pages(int first, size_t count) {
    Vec seen[4 * Pages];
    for (int plane = 0; plane < 4 * Pages; ++plane) seen[plane] = seen_[4 * first + plane];
    for (size_t i = 0; i < count; ++i) {
      for (int page = 0; page < Pages; ++page) {
        const Vec here = equal(batch_[i].page, splat(32 * (first + page)));
        for (int plane = 0; plane < 4; ++plane)
          seen[4 * page + plane] |= batch_[i].planes[plane] & here;
      }
    }
    for (int plane = 0; plane < 4 * Pages; ++plane) seen_[4 * first + plane] = seen[plane];
  }

  Vec top_;
  Vec seen_[32];
  Bits batch_[kBatch];
  int pages_;
};

inline void count_parts(const uint8_t* const* rows, const Tier* tiers, size_t count, size_t block,
                        int top, uint32_t* sums) {
  for (int first_lane = 0; first_lane < kLanes; first_lane += kWidth) {
    SeenReplies seen(top);
    uint32_t sum[kWidth]{};
    Vec before{};
    for (size_t tier = 0, next = 0; tier < count; ++tier) {
      while (next < tiers[tier].end) {
        const size_t batch = least(SeenReplies::kBatch, tiers[tier].end - next);
        seen.add(rows + next, batch, block * kLanes + first_lane);
        next += batch;
      }
      const Vec parts = seen.count();
      uint8_t added[kWidth];
      store(added, parts - before);
      before = parts;
      for (int lane = 0; lane < kWidth; ++lane) sum[lane] += added[lane] * tiers[tier].weight;
    }
    std::memcpy(sums + first_lane, sum, sizeof sum);
  }
}

}  // namespace
}  // namespace keypeg
