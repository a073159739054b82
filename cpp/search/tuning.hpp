// The numbers that decide how the search spends its work. None of them can change an answer.
//
// They were tuned on proofs of games with four to six pegs, and most have a wide optimum. Work is
// counted in the meter's units, of about three nanoseconds.
#pragma once

#include <algorithm>

#include "simd/kernels.hpp"

namespace keypeg {

// The points from which the pruning rules save more than they cost. `smallest_` and `largest_` are
// sizes of sets. Most scale with the number of replies, which decides how large a set's parts are.
struct Thresholds {
  Thresholds(const Shape& shape, bool everywhere);

  size_t smallest_raced = 1000;  // In smaller sets, a narrow search says little of a wide one.
  size_t smallest_priced = 24;   // Of a guess's largest part.
  size_t smallest_sampled;
  size_t smallest_sifted;
  size_t largest_sifted;  // In larger sets, nearly every guess passes.
  size_t largest_ranked = 2000;
  size_t tries_to_rank = 6;  // Guesses to be tried, before a Ranking is made.
  size_t mixes_ranked = 512;
  size_t smallest_for_ceilings = 8;
  // Ceilings are not used to bound a part's reach by more than this under the reach of the whole
  // set. Most mixes have a ceiling that high, so nearly all would have to be looked at.
  int ceiling_depth;
  size_t passing_to_scan = 20;  // A mix's guesses, before the reach of its buckets is found.
  size_t steps_to_stage = 48;   // Secrets times blocks, before a scan goes by buckets.
  size_t blocks_to_stage = 3;   // A slab costs as much to score as three blocks do.

  // For PartReaches. Its scan grows as the cube of the set, so past some size trials cost less.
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

// Larger sets nearly always have their parent's reach, so finding theirs rarely helps. The limit is
// higher with mixes, where it is cheaper, and per slot, where a reach goes on growing with the set.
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
constexpr uint64_t kThinningSamples = 256;  // These show what share of the guesses would be kept.
constexpr int kMatrixCost = 4;  // A guess costs so many times more to score there than in a mix.
// About one mix in so many is counted for a shortlist, or for a one-step strategy.
constexpr int kShortlistSelectivity = 10;
constexpr int kOneStepSelectivity = 2;
constexpr size_t kMostSiftedBlocks = 1 << 15;  // A sieve may keep 34 bytes for each block.
constexpr int kNearlyPassing = 6;  // In the sieve, a block that has lost more keeps its old bounds.
constexpr int kShortRaise = 4;  // A budget this near the floor is seldom beaten, so order is moot.

// The best move is nearly always among so many of the most promising, so only those are sorted.
constexpr size_t moves_sorted(size_t size) { return 32 + size / 4; }

// Trying a set's moves.

constexpr int kReachIsAGuide = 30;  // Up to this size, the guess that reaches furthest is good.
// Under a budget above this, most guesses would be listed, so one good guess is tried first.
constexpr int64_t loose(int64_t estimate) { return estimate * 26 / 25; }
constexpr int kSecretsForLeastRoom = 32;  // A part is thought to rise by 1 for so many, at least.

// Searches of limited width.

// They still try every guess on sets this small, where that costs little.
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
constexpr size_t kRecent =
    1 << 12;                      // Each half of a thread's own table, which is to fit its cache.
constexpr int kSmallRecent = 40;  // Smaller sets have one of those halves to themselves.
constexpr size_t kEntriesAtOnce = 256;  // A thread reports its new entries in batches of so many.
constexpr size_t kMostMemos = 1 << 20;  // A search for the best chance then forgets all it has.

// Threads. Smaller sets are left to one thread, which is quicker than waking another.

constexpr size_t kWorthSharing = 100;
constexpr size_t kPartsWorthSharing = 25;  // The largest part of a guess, under a limited width.
constexpr size_t kPlanWorthSharing = 200;
constexpr size_t kFewGuesses = 32;  // So few take unequal times, so the threads share each one.

// The prices of a guess's parts (see priced_part.cpp).

constexpr size_t kMostPricedBlocks = 1 << 13;  // Each open part may list every block of guesses.

// A step raises a bound by 1, and by 1 more for this many secrets. It then costs about three times
// as much as the step before. Shorter steps repeat more work, and longer ones overshoot.
constexpr int kStepSize = 32;
constexpr int kSampledStepSize = 50;
constexpr size_t kSampleDensity = 2;  // The gap between sampled moves is their rank over this.

// The share of a part's room, from its bound up to its likely total, that each first step gains.
constexpr double kOpeningRise = 0.3;
constexpr double kTallyRise = 0.5;
constexpr double kScanRise = 0.7;
constexpr double kMostScanRise = 0.17;  // Times the square of the number of replies.
constexpr double kLeastRoom = 0.5;
constexpr double kShortfallShare = 1.5;  // Over 1, since a guess usually passes its budget.

// Opening a part with probes costs kWorkForAMix for each mix and secret. It and a visit to one mix
// also have fixed costs, which are given as so many more secrets.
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
constexpr double kRetryGrowth = 2.5;        // On one move.
constexpr double kSampleGrowth = 0.6;       // On sampled moves. Only the growth counts, at first.
constexpr double kSampleGrowthAgain = 1.5;  // The same, once all the moves have been tried.
constexpr double kRepeatGrowth = 3;         // On a bound from the table.

}  // namespace tuning

}  // namespace keypeg
