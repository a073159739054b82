// What a one-step strategy minimizes, as a whole number, so that ties are exact on any machine.
#pragma once

#include "search/scanner.hpp"

namespace keypeg {

class Measure {
 public:
  enum class Kind : uint8_t {
    kNone,  // Every guess ties.
    kLargestPart,
    kSquares,          // The sum of n * n over the parts.
    kEntropy,          // The sum of n log n.
    kParts,            // The secrets less the parts.
    kWeightedEntropy,  // The sum of w p log2 p, with a weight w for each reply.
  };
  static constexpr int64_t kWorst = INT64_MAX / 2;

  // `weights` has a row for each turn; the last serves all later turns.
  Measure(Kind kind, const Rules& rules, size_t secrets, std::vector<std::vector<double>> weights);

  Kind kind() const { return kind_; }
  int64_t tolerance() const;  // Values this close are a tie.
  int64_t value(const TallyView& counted, int lane, size_t secrets, int turn) const;
  int64_t ideal(size_t secrets) const;  // No guess does better.

  // Keeps every lane whose value is at most `limit`, and perhaps others.
  LaneMask filter(const Board& board, const TallyView& counted, int64_t limit) const;

  // Writes for each mix a value that none of its guesses can beat. `histogram` comes from
  // Scanner::histogram.
  void bound_mixes(const uint32_t* histogram, size_t stride, size_t secrets, int64_t* bounds) const;

 private:
  int64_t term(size_t size) const;
  int64_t even_split(size_t secrets, size_t parts) const;

  Kind kind_;
  Rules rules_;
  std::vector<std::vector<double>> weights_;
  std::vector<int64_t> logs_;
  std::array<int64_t, kByteCount + 1> terms_{};
  std::array<std::array<int64_t, kByteCount + 1>, kMaxMixPegs + 1>
      even_splits_{};  // [matches][secrets]
  PartWeights part_weights_{};
};

}  // namespace keypeg
