#include "search/estimate.hpp"

#include <cmath>

namespace keypeg {
namespace {

// Secrets that have much in common with a guess are alike, and so take more guesses to tell apart.
double surcharge_rate(int pegs, int matches, int black) {
  double extra = 0.15 * matches / pegs;
  if (black == matches && black > 0) extra += 0.08;
  if (black == pegs - 1) extra += 0.3;
  if (matches == pegs) extra += 0.5;
  return extra;
}

// How many times larger a set can be for each further guess that a secret takes.
double growth(const Rules& rules) {
  if (rules.long_slots()) return 24.5 * std::pow(2.2, rules.pegs - kMaxSlotPegs);
  if (rules.per_slot()) return 2 + 0.9 * rules.pegs * rules.pegs;
  return rules.black_white() ? 4.3 + 0.43 * rules.replies() : 1.6 + 0.15 * rules.pegs;
}

}  // namespace

Estimate::Estimate(const Rules& rules) : slope_(1 / std::log(growth(rules))), known_(2048) {
  for (size_t size = 1; size < known_.size(); ++size)
    known_[size] = static_cast<int32_t>(work_out(size));
  for (size_t size = 1; size <= kByteCount; ++size) {
    const auto ones = static_cast<int64_t>(size) * kUnit;
    part_weights_.rates[size] = std::min<int64_t>(200, (known_[size] - ones) * kRateUnit / ones);
  }
  for (int matches = 0, reply = 0; matches <= rules.pegs && rules.black_white(); ++matches) {
    for (int black = 0; black <= matches; ++black, ++reply) {
      part_weights_.surcharges[reply] =
          std::lround(surcharge_rate(rules.pegs, matches, black) * kRateUnit);
      surcharges_[reply] = part_weights_.surcharges[reply] * (kUnit / kRateUnit);
    }
  }
  for (int matches = 0; matches <= std::min(rules.pegs, kMaxMixPegs); ++matches) {
    for (size_t size = 1; size < kByteCount; ++size) {
      after_black_[matches][size] = static_cast<int32_t>(work_out_after_black(matches, size));
    }
  }
}

// Estimates the average number of guesses for a secret in a set of this size. For a small set, that
// is a little more than if one guess told all the secrets apart. For a large set, it grows with the
// logarithm of the size. The usual surcharge is taken off, because it is added separately.
double Estimate::rate(double size) const {
  const double perfect = std::max(1.0, 2 - 1 / size);
  if (size <= 2) return perfect;
  const double large =
      1.17 + slope_ * std::log(size) - 0.09 * std::max(0.0, 1 - PartWeights::kFree / size);
  return std::max(perfect + 0.012 * std::min(size - 2, 8.0), large);
}

int64_t Estimate::work_out(size_t size) const {
  const auto count = static_cast<double>(size);
  return std::llround(kUnit * count * rate(count));
}

// A good order of a mix's pegs splits secrets with m matches about 1 + 0.7 m ways.
int64_t Estimate::work_out_after_black(int matches, size_t size) const {
  const auto count = static_cast<double>(size);
  const double ways = 1 + 0.7 * matches;
  const int usual_reply = matches * (matches + 1) / 2 + matches / 3;
  const double charged = std::max(0.0, count - ways * PartWeights::kFree);
  return std::llround(kUnit * count * rate(count / ways) + charged * surcharges_[usual_reply]);
}

}  // namespace keypeg
