// An estimate of a set's total, from its size and the reply that left it. It orders work and
// never decides a result. The constants were fitted to solved positions of games of four and five
// pegs.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "enumerate/codes.hpp"

namespace keypeg {

class Estimate {
 public:
  static constexpr int kUnit = 256;     // Estimates count in 1/kUnit guesses.
  static constexpr int kRateUnit = 32;  // Rates count in 1/kRateUnit guesses a secret.

  explicit Estimate(const Rules& rules);
  int64_t operator()(size_t size) const {
    return size < known_.size() ? known_[size] : work_out(size);
  }

  // Some replies leave parts that are harder to split than others. This is the extra for such a
  // reply.
  int64_t surcharge(size_t size, int reply) const {
    return std::max<int64_t>(0, static_cast<int64_t>(size) - PartWeights::kFree) *
           surcharges_[reply];
  }
  int64_t operator()(size_t size, int reply) const {
    return (*this)(size) + surcharge(size, reply);
  }

  // The estimates in the form that Kernels::filter_by_weight takes. They are rounded down, and
  // leave out each secret's first guess.
  const PartWeights& part_weights() const { return part_weights_; }

  // The estimate for a bucket of `size` secrets, once a typical guess has split it by its blacks.
  int64_t after_black(int matches, size_t size) const {
    return size < kByteCount ? after_black_[matches][size] : work_out_after_black(matches, size);
  }

 private:
  int64_t work_out(size_t size) const;
  int64_t work_out_after_black(int matches, size_t size) const;
  double rate(double size) const;

  double slope_;
  std::vector<int32_t> known_;
  std::array<int32_t, kMaxReplies> surcharges_{};
  PartWeights part_weights_{};
  std::array<std::array<int32_t, kByteCount>, kMaxMixPegs + 1> after_black_{};
};

}  // namespace keypeg
