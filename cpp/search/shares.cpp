// Step 4: search a guess's parts, which come smallest first, until their bounds reach the budget or
// all are exact. Any way to divide the work is sound (lemma 21). But a bound costs steeply more as
// it nears the true total, so the way decides the speed.
#include "search/search.hpp"

namespace keypeg {
namespace {

// How far the estimate puts a part's total above its bound, in units of the estimate.
int64_t headroom(const Worker& worker, const Part& part) {
  return worker.estimate(part.size(), part.reply) - Cost{part.entry.cost} * Estimate::kUnit;
}

}  // namespace

// Uses prices if the guess is likely to be refuted, and the parts' nodes are cheap to keep open.
// Otherwise it uses shares.
Cost Search::search_parts(Worker& worker, std::span<Part> parts, Cost sum, Cost budget) {
  const Part& largest = parts.back();
  const bool cheap =
      largest.constraints.probes()
          ? board_.guesses.by_mix() && board_.guesses.blocks() <= tuning::kMostPricedBlocks
          : board_.kernels.scan_pairs != nullptr;
  if (cheap && board_.prunes(kPrices) && largest.set.size() >= board_.thresholds.smallest_priced) {
    Cost most = sum;  // An estimate is seldom short by two guesses for each secret.
    for (const Part& part : parts)
      most += headroom(worker, part) / Estimate::kUnit + 2 * part.size();
    if (budget <= most) return raise_by_prices(worker, parts, sum, budget);
  }
  return raise_by_shares(worker, parts, sum, budget);
}

// The *slack* is the amount by which the estimates put the guess over the budget. Each part is
// first asked to rise to its estimate, less its share of the slack. If that does not refute the
// guess, each part is asked for all that is still missing.
Cost Search::raise_by_shares(Worker& worker, std::span<Part> parts, Cost sum, Cost budget) {
  const auto lift = [&](Part& part, Cost rise) {
    const Cost before = part.entry.cost;
    deepen(worker, part, before + rise);
    sum += part.entry.cost - before;
  };
  const auto room_of = [&](const Part& part) {
    return std::max(headroom(worker, part),
                    part.size() * Estimate::kUnit / tuning::kSecretsForLeastRoom);
  };
  if (board_.prunes(kShares)) {
    Cost room = 0;
    Cost secrets = 0;
    for (const Part& part : parts) {
      room += room_of(part);
      secrets += part.size();
    }
    for (Part& part : parts) {
      if (sum >= budget) return sum;
      const Cost own = room_of(part);
      const Cost slack = room - (budget - sum) * Estimate::kUnit;
      const Cost share =
          (own - slack * part.size() / secrets + Estimate::kUnit - 1) / Estimate::kUnit;
      lift(part, slack > 0 ? std::min(share, budget - sum) : budget - sum);
      room -= own;
      secrets -= part.size();
    }
  }
  for (Part& part : parts) {
    if (sum < budget) lift(part, budget - sum);
  }
  return sum;
}

// With a limited width there are few moves to share among threads, so they share the parts.
Cost Search::widen_parts(Worker& worker, std::span<Part> parts, Cost sum, Cost budget) {
  std::atomic<Cost> missing = budget - sum;
  const bool share = parts.back().set.size() >= tuning::kPartsWorthSharing;
  workers_.parallel_for(worker, parts.size(), share, [&](Worker& helper, size_t i) {
    Part& part = parts[parts.size() - 1 - i];
    const Cost before = part.entry.cost;
    deepen(helper, part, before + missing);
    missing -= part.entry.cost - before;
  });
  return budget - missing;
}

}  // namespace keypeg
