// The switches of the table search's rules, and the numbers that tune it. None of them changes an
// answer of a complete search. docs/architecture.md has the argument for each rule.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "simd/kernels.hpp"

namespace keypeg::table {

enum Rule : uint32_t {
  kMemory = 1,      // Keep each set's total or bound in the transposition table.
  kLosses = 2,      // Bound a set by the least loss of any guess.
  kFilter = 4,      // Drop guesses by their losses, many at once, before looking at them singly.
  kBranches = 8,    // Bound the parts of a set by the most parts that a guess makes of it.
  kAlike = 16,      // Try one of the guesses that split a set alike.
  kSymmetry = 32,   // Try one of the guesses that a renaming of pegs and colors makes alike.
  kInOrder = 64,    // Guess in order of weight where no guess splits a set.
  kCuts = 128,      // Cut the table down to the guesses that a set still needs.
  kFamilies = 256,  // Under a cap, first search the secrets that differ in only one peg.
  kShares = 512,    // Ask each part first for only its share of what refutes a guess.
  kKnots = 1024,    // With three guesses left, drop those that leave a known knot in one part.
  kAllRules = 2047,
  // This is not a rule. It makes the rules apply even to sets so small that a naive solver can
  // check them.
  kEverywhere = 1U << 30,
};

// The points from which a step saves more than it costs, as measured on Wordle and on peg games.
class Tuning {
 public:
  explicit Tuning(bool everywhere) : everywhere_(everywhere) {}

  // A scan compares pairs of secrets in sets of up to this size. In larger sets, it is quicker to
  // keep a bit for each reply.
  size_t largest_compared(int planes, int replies) const {
    return everywhere_ ? 4 : planes > 1 ? kMostCompared : 16 + replies / 3;
  }
  // In smaller sets, the candidates are looked at one by one before the probes are swept.
  size_t smallest_swept() const { return everywhere_ ? 4 : 24; }
  // Each tier of weights costs a count of bits, but a wide one lets more guesses through.
  static constexpr size_t kMostTiers = 32;
  static bool starts_tier(uint32_t weight, uint32_t tier) { return weight < tier - tier / 8; }
  // With fewer replies than this, most guesses get nearly all of them from a large set.
  static constexpr int kManyReplies = 64;

  // A search of limited width estimates this many guesses, which it picks by their losses.
  static size_t shortlisted(int width) { return 200 + size_t{8} * width; }

  // A cut is made once the search of a set has cost about as much work as the cut would.
  uint64_t work_before_cut(size_t size, uint64_t columns) const {
    return everywhere_ ? 0 : columns * (80 + size / 3);
  }
  static constexpr size_t kLargestCut = 2000;  // Larger sets leave nearly every question open.
  // A cut that keeps more guesses than this does not repay its making.
  size_t most_kept(size_t columns) const {
    return everywhere_ ? columns : std::min<size_t>(columns * 3 / 4, 16384);
  }

  // Families are tried only with a moderate number of guesses left. With two, the whole set is as
  // quick to refute as its family. With many, nearly every family keeps the cap.
  static constexpr bool tries_families(int left) { return left >= 3 && left <= 8; }
  // A smaller family nearly always keeps the cap.
  size_t smallest_family(int left) const { return everywhere_ ? left + 1 : 2 * left - 1; }

  // Knots are looked for in sets of this size or more, and may take up to a quarter of all the
  // work.
  size_t smallest_with_knots() const { return everywhere_ ? 3 : 24; }
  bool can_afford_knot(uint64_t learning, uint64_t work) const {
    return everywhere_ || learning <= work / 4;
  }
  // A knot is sought among at most so many of a part's secrets.
  static constexpr size_t kLargestKnot = 40;
  static constexpr size_t kMostKnots = 1 << 14;  // For each thread.
  // Trying a knot on every guess costs about as much as listing a few dozen guesses.
  size_t knots_worth_trying(size_t guesses) const { return everywhere_ ? 8 : guesses / 64; }

  // The smallest sets whose symmetries are looked for, and whose guesses threads share.
  size_t smallest_symmetric() const { return everywhere_ ? 3 : 12; }
  size_t smallest_shared() const { return everywhere_ ? 3 : 60; }
  // The smallest set whose guesses each keep their bound.
  size_t smallest_with_bounds() const { return everywhere_ ? 3 : 100; }

 private:
  bool everywhere_;
};

}  // namespace keypeg::table
