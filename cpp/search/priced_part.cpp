#include "search/priced_part.hpp"

namespace keypeg {
namespace {

// What a step is expected to cost, and how much it should raise the bound.
struct Quote {
  double work;
  double rise;
};

Quote to_open(const Board& board, const Part& part, double room) {
  const size_t size = part.set.size();
  if (part.constraints.probes()) {
    const size_t pairs = (size + tuning::kOpeningSecrets) * board.guesses.stride();
    return {static_cast<double>(pairs) * tuning::kWorkForAMix, tuning::kOpeningRise * room};
  }
  const auto work = static_cast<double>(PartReaches::work_to_tally(size)) + tuning::kWorkToOpen;
  if (size >= board.thresholds.smallest_scanned_later) return {work, tuning::kTallyRise * room};
  return {work + static_cast<double>(PartReaches::work_to_scan(size)), tuning::kScanRise * room};
}

// A scan lowers each part's reach only by a little. So once every part is large, a larger set gains
// no more from it.
Quote to_scan(const Board& board, const Part& part, double room) {
  const double most = tuning::kMostScanRise * board.shape.replies * board.shape.replies;
  return {static_cast<double>(PartReaches::work_to_scan(part.set.size())),
          std::min(tuning::kScanRise * room, most)};
}

// The work that one more step on the sample would cause. A higher aim makes the coming try_all cost
// more. If try_all has already run, it has to run again.
double work_for_sample(const PricedPart& priced) {
  double work = 0;
  for (size_t i = 0; i < priced.weights.size(); ++i) {
    const Move& move = priced.node->moves[i];
    if (move.bound < priced.aim + priced.step)
      work += priced.weights[i] * static_cast<double>(move.work + priced.part->size());
  }
  return work * (priced.tried_all ? tuning::kSampleGrowthAgain : tuning::kSampleGrowth);
}

double work_to_list(const Node& node, Cost target) {
  const size_t size = node.set.size();
  switch (node.lister) {
    case Lister::kSieve:
      return static_cast<double>(node.sieve.mixes_under(target) * (size + tuning::kVisitSecrets));
    case Lister::kPartReaches:
      return static_cast<double>(node.part_reaches.guesses_under(target) * size) *
             tuning::kNewMoveWork;
    default:
      return static_cast<double>(size) *
             (node.constraints.probes() ? tuning::kSweepWork : tuning::kCandidateSweepWork);
  }
}

double work_for_all(const Node& node, Cost target) {
  double work = work_to_list(node, target) + tuning::kWorkForAStep;
  for (const Move& move : node.moves) {
    if (move.bound < target)
      work += tuning::kRetryGrowth * move.work + static_cast<double>(node.set.size());
  }
  return work;
}

}  // namespace

void PricedPart::set_price(const Board& board, Cost missing) {
  const Entry& entry = part->entry;
  if (entry.exact() || aim >= best) {
    price = kSettled;
    return;
  }
  const double room = std::max(tuning::kLeastRoom, likely_total - entry.cost);
  Quote quote{};
  if (node == nullptr) {
    quote = to_open(board, *part, room);
  } else if (node->lister == Lister::kPartReaches && !node->part_reaches.scanned()) {
    step = 1;  // The scan goes as far as it can, however little is asked of it.
    quote = to_scan(board, *part, room);
  } else {
    const bool sampled = !weights.empty();
    step = std::min(missing,
                    1 + part->size() / (sampled ? tuning::kSampledStepSize : tuning::kStepSize));
    quote = {sampled ? work_for_sample(*this) : work_for_all(*node, aim + step),
             static_cast<double>(step)};
    // If the bound came from the table, no move records its work, so the entry's own record is
    // used.
    if (!tried_all && aim == entry.cost && entry.cost > node->least_bound())
      quote.work = std::max(quote.work, tuning::kRepeatGrowth * entry.work());
  }
  price = quote.work / std::min(static_cast<double>(missing), quote.rise);
}

// Games with many colors total more than the estimates say. The budget is near a real total, so
// where the estimates fall short of it, each part's is raised in proportion to its size.
std::vector<PricedPart> price_parts(const Worker& worker, std::span<Part> parts, Cost missing) {
  std::vector<PricedPart> all(parts.size());
  auto shortfall = static_cast<double>(missing);
  double secrets = 0;
  for (size_t i = 0; i < parts.size(); ++i) {
    Part& part = *(all[i].part = &parts[i]);
    all[i].aim = part.entry.cost;
    all[i].likely_total =
        static_cast<double>(worker.estimate(part.size(), part.reply)) / Estimate::kUnit;
    shortfall -= all[i].likely_total - part.entry.cost;
    secrets += static_cast<double>(part.size());
  }
  const double extra = tuning::kShortfallShare * std::max(0.0, shortfall) / secrets;
  for (PricedPart& priced : all) {
    priced.likely_total += extra * static_cast<double>(priced.part->size());
    priced.set_price(worker.board, missing);
  }
  return all;
}

}  // namespace keypeg
