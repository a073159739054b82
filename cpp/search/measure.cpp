#include "search/measure.hpp"

#include <cmath>
#include <stdexcept>

namespace keypeg {
namespace {

constexpr int kLogBits = 30;    // Logarithms are fixed-point numbers with this many binary places.
constexpr int kRateShift = 25;  // A shift by this leaves five of those places, for the filter.
constexpr double kWeightedUnit = 1e12;
constexpr int64_t kWeightedTolerance = 1'000'000;  // 1e-6.

// log n is the sum of its prime factors' logs, so equal products tie exactly.
std::vector<int64_t> fixed_logs(size_t largest) {
  std::vector<int64_t> logs(largest + 1);
  for (size_t prime = 2; prime <= largest; ++prime) {
    if (logs[prime] != 0) continue;
    const int64_t log = std::llround(std::ldexp(std::log2(static_cast<double>(prime)), kLogBits));
    for (size_t power = prime; power <= largest; power *= prime) {
      for (size_t multiple = power; multiple <= largest; multiple += power) logs[multiple] += log;
    }
  }
  return logs;
}

}  // namespace

Measure::Measure(Kind kind, const Rules& rules, size_t secrets,
                 std::vector<std::vector<double>> weights)
    : kind_(kind), rules_(rules), weights_(std::move(weights)) {
  const auto fits = [&](const std::vector<double>& row) {
    return std::ssize(row) == rules.replies();
  };
  if (kind == Kind::kWeightedEntropy &&
      (weights_.empty() || !std::ranges::all_of(weights_, fits))) {
    throw std::invalid_argument("each turn needs a weight for every reply");
  }
  if (kind == Kind::kEntropy || kind == Kind::kWeightedEntropy)
    logs_ = fixed_logs(std::max(secrets, kByteCount) + 1);
  for (size_t size = 0; size <= kByteCount; ++size) {
    terms_[size] = term(size);
    part_weights_.rates[size] = kind == Kind::kEntropy ? logs_[size] >> kRateShift : size;
    for (int matches = 0; matches <= std::min(rules.pegs, kMaxMixPegs); ++matches) {
      even_splits_[matches][size] = even_split(size, std::min(matches + 1, rules.pegs));
    }
  }
}

int64_t Measure::tolerance() const {
  return kind_ == Kind::kWeightedEntropy ? kWeightedTolerance : 0;
}

int64_t Measure::term(size_t size) const {
  const auto count = static_cast<int64_t>(size);
  switch (kind_) {
    case Kind::kLargestPart: return count;
    case Kind::kSquares: return count * count;
    case Kind::kEntropy: return count * logs_[size];
    case Kind::kParts: return std::max<int64_t>(count - 1, 0);
    default: return 0;
  }
}

int64_t Measure::value(const TallyView& counted, int lane, size_t secrets, int turn) const {
  const int replies = rules_.replies();
  if (kind_ == Kind::kWeightedEntropy) {
    const auto& weights = weights_[std::min<size_t>(turn, weights_.size() - 1)];
    double sum = 0;
    for (int reply = 0; reply < replies; ++reply) {
      const uint32_t size = counted.size(reply, lane);
      sum += weights[reply] * size * static_cast<double>(logs_[size] - logs_[secrets]);
    }
    return std::llround(std::ldexp(sum, -kLogBits) / static_cast<double>(secrets) * kWeightedUnit);
  }
  int64_t value = 0;
  if (kind_ == Kind::kLargestPart) {
    for (int reply = 0; reply < replies; ++reply)
      value = std::max<int64_t>(value, counted.size(reply, lane));
  } else if (counted.narrow) {
    for (int reply = 0; reply < replies; ++reply)
      value += terms_[counted.tally.narrow[reply][lane]];
  } else {
    for (int reply = 0; reply < replies; ++reply) value += term(counted.tally.wide[reply][lane]);
  }
  return value;
}

// The best value that these secrets could give in so many parts. Every term is convex, so that
// comes from an even split. Rounding could upset this for the logarithms of large sizes, so those
// get a margin.
int64_t Measure::even_split(size_t secrets, size_t parts) const {
  const size_t size = secrets / parts;
  const auto larger = static_cast<int64_t>(secrets % parts);
  if (kind_ == Kind::kLargestPart) return static_cast<int64_t>(size) + std::min<int64_t>(larger, 1);
  const int64_t margin =
      kind_ == Kind::kEntropy && secrets > kByteCount ? 32 * static_cast<int64_t>(secrets) : 0;
  return larger * term(size + 1) + (static_cast<int64_t>(parts) - larger) * term(size) - margin;
}

int64_t Measure::ideal(size_t secrets) const {
  return kind_ == Kind::kWeightedEntropy ? -kWorst
                                         : even_split(secrets, rules_.shape().branches + 1);
}

LaneMask Measure::filter(const Board& board, const TallyView& counted, int64_t limit) const {
  if (!counted.narrow || !board.prunes(kFilter) || kind_ == Kind::kWeightedEntropy)
    return counted.lanes;
  if (limit < 0) return 0;
  const auto byte = static_cast<uint8_t>(std::min<int64_t>(limit, UINT8_MAX));
  const Kernels& kernels = board.kernels;
  switch (kind_) {
    case Kind::kLargestPart:
      return counted.lanes &
             kernels.filter(board.shape, counted.tally, {0, UINT8_MAX, UINT8_MAX, byte});
    case Kind::kParts:
      return counted.lanes & kernels.filter(board.shape, counted.tally, {0, 1, byte, UINT8_MAX});
    default:
      limit = std::min<int64_t>(kind_ == Kind::kEntropy ? limit >> kRateShift : limit, UINT16_MAX);
      return counted.lanes &
             kernels.filter_by_weight(board.shape, counted.tally, part_weights_, limit);
  }
}

// Secrets with m matches fall into at most m + 1 parts, and those in which every peg matches fall
// into at most as many parts as there are pegs (lemmas 8 and 14).
void Measure::bound_mixes(const uint32_t* histogram, size_t stride, size_t secrets,
                          int64_t* bounds) const {
  std::fill_n(bounds, stride, kind_ == Kind::kWeightedEntropy ? -kWorst : 0);
  for (int matches = 0; matches <= rules_.pegs; ++matches, histogram += stride) {
    const auto& known = even_splits_[matches];
    const size_t parts = std::min(matches + 1, rules_.pegs);
    for (size_t mix = 0; mix < stride; ++mix) {
      const int64_t bound =
          secrets <= kByteCount ? known[histogram[mix]] : even_split(histogram[mix], parts);
      bounds[mix] =
          kind_ == Kind::kLargestPart ? std::max(bounds[mix], bound) : bounds[mix] + bound;
    }
  }
}

}  // namespace keypeg
