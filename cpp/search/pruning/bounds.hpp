// What the size of a set alone says about its total.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "simd/kernels.hpp"

namespace keypeg {

using Cost = int64_t;                   // A total: guesses, summed over secrets.
constexpr Cost kNever = Cost{1} << 30;  // The total where no strategy keeps the cap.
constexpr int kUnlimited = 1 << 14;     // As `left` or `free`, this means no limit.
constexpr int kEveryGuess = 0;          // The width of a complete search.

// The limits under which a set is searched.
struct Constraints {
  int left = kUnlimited;    // Guesses left, the winning one included.
  int free = kUnlimited;    // How many of the next guesses may be probes.
  int width = kEveryGuess;  // How many guesses are tried at each node.
  bool fitting = false;     // Whether any strategy that keeps the cap will do, whatever its total.

  bool probes() const { return free > 0; }
  bool narrow() const { return width != kEveryGuess; }
  bool complete() const { return !narrow() && !fitting; }  // Whether its totals are proven.
  Constraints next(int turns = 1) const {
    return {less(left, turns), less(free, turns), width, fitting};
  }
  Constraints to_fit() const { return {left, free, kEveryGuess, true}; }

 private:
  static int less(int count, int turns) {
    return count == kUnlimited ? count : std::max(count - turns, 0);
  }
};

// A total is the sum, for d = 0, 1, ..., of the secrets not yet won after d guesses. The first
// guess wins at most one, and the first two at most one for each part. So those three terms come to
// at least 3 * size - reach, where reach is the most, over guesses, of the number of parts plus one
// for a guess that can win. No guess reaches further in a subset, which bounds all later terms.
// See lemmas 2, 6, 7 and 13.
class SizeBound {
 public:
  SizeBound(const Shape& shape, int reach, int left)
      : reach_(reach),
        branches_(std::max(1, std::min(reach, shape.branches))),
        capacity_(left == kUnlimited ? kNever : winnable(left)) {}

  Cost operator()(size_t count) const {
    const auto size = static_cast<Cost>(count);
    if (size > capacity_) return kNever;
    if (size == 0) return 0;
    Cost total = std::max(2 * size - 1, 3 * size - reach_);
    for (Cost won = 1 + branches_ * (1 + branches_); won < size; won = 1 + branches_ * won)
      total += size - won;
    return total;
  }

  // Up to this size, the bound is max(2 * size - 1, 3 * size - reach).
  Cost largest_shallow() const { return std::min(capacity_, 1 + branches_ * (1 + branches_)); }
  int knee() const { return static_cast<int>(reach_) - 1; }  // Past this size, each secret adds 3.
  Cost capacity() const { return capacity_; }  // The largest set that can keep the cap.

 private:
  Cost winnable(int guesses) const {
    Cost won = 0;
    for (int i = 0; i < guesses && won < kNever; ++i) won = 1 + branches_ * won;
    return std::min(won, kNever);
  }

  Cost reach_;
  Cost branches_;
  Cost capacity_;
};

}  // namespace keypeg
