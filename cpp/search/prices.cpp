// Step 4 by prices: always raise the part whose bound is the cheapest to raise.
//
// A part's node stays open between steps, so its lister and its moves' bounds say what the next
// step will cost. Small steps suit a part whose moves are quick to try again. But a larger part's
// moves have deep searches below them, which each step would repeat. So in such a part the steps
// are taken on a sample of the moves, and only decide the part's *aim*, which is the bound that it
// will be asked for. Once the aims add up to the budget, all of the part's moves are tried once, at
// its aim.
//
// Prices and samples decide only the order of work. A bound counts once every move has met it
// (lemma 21).
#include "search/search.hpp"

namespace keypeg {
namespace {

// Brings a sample of the sorted moves to the front. It takes all of the first few, which cost the
// most to refute, and then leaves ever wider gaps.
void choose_sample(std::vector<Move>& moves, std::vector<uint32_t>& weights) {
  for (size_t rank = 0; rank < moves.size(); rank += weights.back()) {
    std::rotate(&moves[weights.size()], &moves[rank], &moves[rank] + 1);
    weights.push_back(std::min(1 + rank / tuning::kSampleDensity, moves.size() - rank));
  }
}

}  // namespace

Cost Search::raise_by_prices(Worker& worker, std::span<Part> parts, Cost sum, Cost budget) {
  std::vector<PricedPart> all = price_parts(worker, parts, budget - sum);
  for (Cost planned = sum; sum < budget;) {
    auto next = std::ranges::min_element(all, {}, &PricedPart::price);
    const bool planning = planned < budget && next->price < PricedPart::kSettled;
    if (!planning) {
      // The smallest goes first, since it is the likeliest to fall short of its aim.
      next = std::ranges::find_if(all, [&](const PricedPart& priced) {
        return !priced.part->entry.exact() &&
               (priced.aim > priced.part->entry.cost || planned < budget);
      });
      if (next == all.end()) break;
    }
    const Cost shown = next->part->entry.cost;
    const Cost aim = next->aim;
    if (!planning) {
      try_all(worker, *next, aim - std::max<Cost>(0, planned - budget));
    } else if (next->node == nullptr) {
      open_priced(worker, *next, budget - sum);
    } else {
      step_up(worker, *next, aim + std::min(next->step, budget - planned));
    }
    sum += next->part->entry.cost - shown;
    planned += next->aim - aim;
    if (sum < budget) next->set_price(board_, std::max<Cost>(1, budget - planned));
  }
  return sum;
}

// Opens the part's node. A large part's moves are listed once, up to its bound plus `missing`,
// since no later step asks it to rise by more than that.
void Search::open_priced(Worker& worker, PricedPart& priced, Cost missing) {
  Part& part = *priced.part;
  Entry& entry = part.entry;
  const Cost before = entry.cost;
  look_up(worker, part);
  if (entry.cost == before && !entry.exact()) look_up_renamed(worker, part);
  if (entry.cost == before && !entry.exact()) {
    const uint64_t spent = worker.meter.spent();
    Node& node = *priced.loan.emplace(thread_data_[worker.thread].nodes);
    priced.node = &node;
    open(worker, part, node);
    if (node.lister == Lister::kSweep && board_.prunes(kSamples) &&
        node.set.size() >= board_.thresholds.smallest_sampled) {
      node.fresh = false;
      list_classes(worker, node, std::min(kNever, before + missing));
      choose_sample(node.moves, priced.weights);
    }
    if (node.least_bound() > before) {
      entry.cost = static_cast<int32_t>(node.least_bound());
      entry.set_work(worker.meter.spent() - spent);
      store(worker, part);
    }
  }
  priced.aim = entry.cost;
}

void Search::step_up(Worker& worker, PricedPart& priced, Cost target) {
  if (priced.weights.empty()) return try_all(worker, priced, target);
  Best best(target);
  best.offer(priced.best, priced.best_guess);
  try_moves(worker, *priced.node, priced.weights.size(), priced.part->entry.cost, best);
  priced.aim = best.cost();
  if (best.cost() == target) return;
  priced.best = best.cost();
  priced.best_guess = best.guess();
}

void Search::try_all(Worker& worker, PricedPart& priced, Cost target) {
  if (target >= priced.best) target = priced.best + 1;  // That shows the total exactly.
  if (target > priced.part->entry.cost) {
    Best best(target);
    best.offer(priced.best, priced.best_guess);
    raise(worker, *priced.part, *priced.node, target, best);
    priced.tried_all = true;
  }
  priced.aim = priced.part->entry.cost;
}

}  // namespace keypeg
