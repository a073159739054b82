// The numbers that decide how the search spends its work. None of them can change an answer.
//
// They were tuned on proofs of games with four to six pegs, and most can change a good deal with
// little effect. Work is counted in the meter's units, each of which takes about three nanoseconds.
#pragma once

#include <algorithm>

#include "simd/kernels.hpp"

namespace keypeg {

// The points from which the pruning rules save more than they cost. `smallest_` and `largest_` are
// sizes of sets. Most scale with the number of replies, which decides how large a set's parts are.
struct Thresholds {
  Thresholds(const Shape& shape, bool everywhere);

  size_t smallest_raced = 1000;  // In smaller sets, a narrow search says little of a wide one.
  size_t smallest_priced = 24;   // This is the size of a guess's largest part.
  size_t smallest_sampled;
  size_t smallest_sifted;
  size_t largest_sifted;  // In larger sets, nearly every guess passes.
  size_t largest_ranked = 2000;
  // A Ranking is made only if at least so many guesses are to be tried.
  size_t tries_to_rank = 6;
  size_t mixes_ranked = 512;
  size_t smallest_for_ceilings = 8;
  // Ceilings are used to lower a part's reach by at most this much below the reach of the whole
  // set. Most mixes have a ceiling above any lower level, so nearly all of them would have to be
  // looked at.
  int ceiling_depth;
  // The sieve finds the reach of a mix's buckets only if so many of its guesses still pass.
  size_t passing_to_scan = 20;
  // A mix is scanned a bucket at a time only if the secrets times its blocks come to this much.
  size_t steps_to_stage = 48;
  // It must also have so many blocks, because one slab costs as much to score as three blocks do.
  size_t blocks_to_stage = 3;

  // These are for PartReaches. The work of its scan grows as the cube of the set's size, so in a
  // large set it is cheaper to try the guesses.
  size_t smallest_paired = 28;
  size_t largest_paired;
  size_t smallest_scanned_later;  // In smaller sets the sizes alone show next to nothing.
  // In consistent play, smaller sets are seldom met again under other names, and seldom symmetric.
  size_t smallest_renamed_candidates = 500;
  size_t smallest_symmetric_candidates = 200;
};

inline Thresholds::Thresholds(const Shape& shape, bool everywhere)
    : smallest_sampled(std::max(24, shape.replies + 3)),
      smallest_sifted(smallest_sampled),
      largest_sifted(std::clamp(shape.replies * shape.replies * 7 / 5, 600, 2000)),
      ceiling_depth(std::max(2 * shape.pegs - 2, shape.replies / 2)),
      largest_paired(std::clamp(23 * shape.replies, 256, 768)),
      smallest_scanned_later(size_t{12} * shape.replies) {
  if (!everywhere) return;
  smallest_priced = smallest_sampled = smallest_sifted = smallest_for_ceilings = 3;
  smallest_paired = smallest_renamed_candidates = smallest_symmetric_candidates = 3;
  smallest_scanned_later = 12;
  tries_to_rank = passing_to_scan = steps_to_stage = blocks_to_stage = 1;
  mixes_ranked = kLanes;
}

namespace tuning {

// Finding a set's reach.

// A larger set nearly always has the reach of the set that it came from, so scanning it rarely
// helps. The limit is higher with mixes, which make a scan cheaper. It is also higher with per-slot
// replies, where the reach goes on growing with the set.
constexpr int kLargestScanned = 100;
constexpr int kLargestScannedByMix = 600;
constexpr int kOftenSettled = 12;  // A set this small often has a candidate that no probe beats.
constexpr size_t kLongScan = 20;   // After so many mixes, a scan looks for the set's symmetry.
constexpr size_t kBlocksAtOnce = 256;  // A scan checks for a stop after so many blocks of guesses.

// Listing a set's moves.

// From these sizes on, finding the lowest guess of each class costs less than counting them all.
constexpr size_t kCandidatesWorthThinning = 48;
constexpr size_t kMatrixWorthThinning = 128;
constexpr size_t kMixesWorthThinning = 512;
// So many guesses are sampled, to see what share of them thinning would keep.
constexpr uint64_t kThinningSamples = 256;
// Scoring a guess in a CodeMatrix costs so many times as much as scoring it in a mix.
constexpr int kMatrixCost = 4;
// About one mix in so many is counted for a shortlist, or for a one-step strategy.
constexpr int kShortlistSelectivity = 10;
constexpr int kOneStepSelectivity = 2;
constexpr size_t kMostSiftedBlocks = 1 << 15;  // A sieve may keep 34 bytes for each block.
// When the sieve lowers a bucket's reach, it counts a block again only if the block is refuted by
// less than this margin.
constexpr int kNearlyPassing = 6;
// A budget this close to the floor is seldom beaten, so the moves are not worth sorting.
constexpr int kShortRaise = 4;

// The best move is nearly always among so many of the most promising, so only those are sorted.
constexpr size_t moves_sorted(size_t size) { return 32 + size / 4; }

// Trying a set's moves.

constexpr int kReachIsAGuide = 30;  // Up to this size, the guess that reaches furthest is good.
// Under a budget above this, most guesses would be listed, so one good guess is tried first.
constexpr int64_t loose(int64_t estimate) { return estimate * 26 / 25; }
// A part's bound is assumed to have room to rise by at least 1 for every so many secrets.
constexpr int kSecretsForLeastRoom = 32;

// Searches that only keep a cap.

constexpr size_t kMostCores = 6;  // Further cores seldom refute a guess that these have passed.
// A smaller group of anagrams is nearly always won in so many guesses, whatever the first is.
constexpr size_t smallest_core(int left) { return size_t{1} << std::clamp(left, 3, 30); }

// Searches of limited width.

// These searches still try every guess on sets of up to this size, where that costs little.
constexpr int64_t largest_complete(int64_t width) {
  return std::min(24 + 8 * width, 64 + width / 4);
}
// A shortlist is closed once so many mixes in a row have not improved it.
constexpr size_t idle_mixes(size_t width, size_t size) {
  return width + std::min<size_t>(6 + size / 32, 48);
}
constexpr int kNarrowestRace = 8;  // A search of less width tries all its moves.
constexpr size_t kRaceCut = 3;     // Each round of a race keeps one move in so many.

// Remembering sets.

constexpr int kCandidatesWorthKeeping = 64;  // With no probes, smaller sets are quicker to scan.
// This is the number of entries in each half of a thread's own table, which should fit in its
// cache.
constexpr size_t kRecent = 1 << 12;
constexpr int kSmallRecent = 40;        // Smaller sets have one of those halves to themselves.
constexpr size_t kEntriesAtOnce = 256;  // A thread reports its new entries in batches of so many.
// Once a search for the best chance remembers so many sets, it forgets them all.
constexpr size_t kMostMemos = 1 << 20;

// Threads. Smaller sets are left to one thread, which is quicker than waking another.

constexpr size_t kWorthSharing = 100;
// Under a limited width, threads share a guess's parts if the largest has so many secrets.
constexpr size_t kPartsWorthSharing = 25;
constexpr size_t kPlanWorthSharing = 200;
// With no more guesses than this, the threads work on each guess together (see bound_parts).
constexpr size_t kFewGuesses = 32;

// The prices of a guess's parts (see priced_part.cpp).

// Prices are not used with more blocks of guesses than this, because every open part may list them
// all.
constexpr size_t kMostPricedBlocks = 1 << 13;

// A step raises a bound by 1, and by 1 more for this many secrets. It then costs about three times
// as much as the step before. Shorter steps repeat more work, and longer ones overshoot.
constexpr int kStepSize = 32;
constexpr int kSampledStepSize = 50;
constexpr size_t kSampleDensity = 2;  // The gap between sampled moves is their rank over this.

// A part's *room* is the distance from its bound up to its likely total. These are the shares of
// the room that each kind of first step is expected to gain.
constexpr double kOpeningRise = 0.3;
constexpr double kTallyRise = 0.5;
constexpr double kScanRise = 0.7;
// A scan gains at most this, times the square of the number of replies.
constexpr double kMostScanRise = 0.17;
constexpr double kLeastRoom = 0.5;
// If the parts' estimates fall short of the budget, they are raised by this many times the
// shortfall. It is over 1, because a guess usually totals more than its budget.
constexpr double kShortfallShare = 1.5;

// Opening a part with probes costs kWorkForAMix for each pair of a mix and a secret. Opening a part
// and visiting a mix also have fixed costs, which are counted as so many further secrets.
constexpr double kWorkForAMix = 0.02;
constexpr size_t kOpeningSecrets = 100;
constexpr size_t kVisitSecrets = 16;
constexpr double kWorkToOpen = 1000;  // The fixed cost in consistent play.
constexpr double kWorkForAStep = 100;

// The work for each secret of a set: to try a newly listed move, or to sweep all the guesses.
constexpr double kNewMoveWork = 10;
constexpr double kSweepWork = 300;
constexpr double kCandidateSweepWork = 30;

// A step costs this many times the work that was last spent on the same thing.
constexpr double kRetryGrowth = 2.5;        // For trying one move again.
constexpr double kSampleGrowth = 0.6;       // For sampled moves, where only the increase counts.
constexpr double kSampleGrowthAgain = 1.5;  // For those, once every move has been tried.
constexpr double kRepeatGrowth = 3;         // For a bound that came from the table.

}  // namespace tuning

}  // namespace keypeg
