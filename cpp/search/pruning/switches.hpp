// The switches of the pruning rules. tuning.hpp says for which sizes of set each rule is used.
//
// A new rule gets a bit in Pruning, is guarded by Board::prunes, and has a lemma in
// docs/super-master-mind.md that its code names. If it keeps state, it gets a file in this folder.
// The tests find new bits by themselves.
#pragma once

#include <cstdint>

namespace keypeg {

// Each way of skipping work has a switch, so that tests can show that none changes an answer.
enum Pruning : uint32_t {
  kTable = 1,           // Keep each set's total or bound in the transposition table.
  kRenamings = 2,       // Try one of the guesses that a symmetry of the set makes alike.
  kAbsentColors = 4,    // Treat the colors that no candidate has as one.
  kMixes = 8,           // Skip mixes whose matches alone show that they fall short.
  kReach = 16,          // Bound a set, and its subsets, by the most parts that a guess makes of it.
  kFilter = 32,         // Drop guesses by vector arithmetic before looking at them one by one.
  kShares = 64,         // Ask each part only for its share of what refutes a guess.
  kStages = 128,        // Score a mix a bucket at a time, and only while a guess of it might pass.
  kRanking = 256,       // Bound a part's reach by the mixes that could reach far in the whole set.
  kBuckets = 512,       // Bound the parts of a mix's guesses by the reach of their buckets.
  kPrices = 1024,       // Raise the part whose bound is the cheapest to raise.
  kSamples = 2048,      // Find the price of a large part from a sample of its moves.
  kRenamedSets = 4096,  // Let a set share its bound with its renamings.
  kAnagrams = 8192,     // Bound a total-only set by the sizes of its mixes.
  kPartReaches = 16384,  // In consistent play, find the reach of all parts of all guesses at once.
  kInheritedSwaps = 32768,  // Let a part inherit the colors that can be swapped in the whole set.
  kCores = 65536,           // Under a cap, try a guess on the largest groups of anagrams first.
  kAllPruning = 131071,
  // This is not a rule. It makes the rules apply even to sets so small that a naive solver can
  // check them.
  kEverywhere = 1U << 30,
};

}  // namespace keypeg
