// The sieve lists a set's guesses in rising order of their bounds, and only as far as needed.
//
// Let R be any number that a part's reach does not exceed. A part of p secrets then totals at least
// 3p - min(p + 1, R) (see SizeBound). So a guess for n secrets totals at least 4n less its *gain*,
// which is the sum of min(p + 1, R) over its parts, plus one if it can win. Here the win counts as
// a part of one secret.
//
// The secrets with the same matches form a *bucket*, which is the same for every guess of a mix.
// The sizes of the buckets give the most that the mix could gain. Splitting a bucket by its blacks
// then shows how much of that each guess *loses*. Losses only grow, so the counting stops once
// every guess of a block has lost enough. It goes on from there if a higher bound is asked for
// later.
//
// R starts as the reach of the set. Every part lies within one bucket, so the bucket's reach will
// do too. It is lower, but costs a scan, so it is found only for mixes whose guesses still pass.
//
// See lemmas 9, 10 and 14.
#pragma once

#include "search/pruning/bounds.hpp"
#include "search/workers.hpp"

namespace keypeg {

class Node;

class Sieve {
 public:
  // Whether it can list for such a set, and is the quicker way to.
  static bool suits(const Board& board, size_t size, Constraints constraints, int reach);

  void open(Worker& worker, const Node& node);
  // Adds the guesses whose bounds are under `target` to the node's moves.
  void list(Worker& worker, Node& node, Cost target);

  // A lower bound for every guess that is not listed yet.
  Cost bound() const { return base_ + least_; }
  // The greatest target that the sieve can list up to.
  Cost horizon() const { return base_ + 255; }
  // How many mixes would have to be visited for this target.
  size_t mixes_under(Cost target) const;
  const uint8_t* ceilings() const { return ceilings_.data(); }

 private:
  struct SiftedMix {
    uint32_t first_block;
    int tightened = 0;  // How many of the steps that lower an R are done.
    std::array<uint16_t, kMaxMixPegs + 1> sizes{};  // Of the buckets counted.
    std::array<uint8_t, kMostMixReplies> reaches{};
  };
  class Visit;

  uint32_t begin_mix(const Mix& mix, size_t index, int reach);

  Cost base_ = 0;  // The least bound of any mix. Losses count from here.
  uint8_t least_ = 0;
  size_t passed_ = 0;
  Bytes tables_;  // For each secret; see sieve_kernels.hpp.

  // These have an entry for every mix. They hold its ceiling, the least loss of its guesses that
  // are not listed, and one more than its place in `mixes_`. That place is 0 until the mix is
  // visited.
  Bytes ceilings_;
  Bytes losses_;
  std::vector<uint16_t> places_;

  std::vector<SiftedMix> mixes_;
  std::vector<SieveBlock> blocks_;
  size_t blocks_used_ = 0;
};

}  // namespace keypeg
