// Step 4 by prices: always raise the part whose bound is the cheapest to raise.
//
// A part's node stays open between steps, so its sieve and its options' bounds say what the next
// step will cost. That suits parts whose options are quick to try again. A larger part's options
// have searches of their own below them, which each step would repeat. So there the steps are taken
// on a sample of the options, only to plan the part's *aim*. Once the aims add up to the budget,
// all its options are *swept* once, at that aim.
//
// Prices and samples decide only the order of work. A bound counts once every option has met it.
#include "search.hpp"

namespace keypeg {
namespace {

constexpr double kSettled = 1e30;  // The price of a part that can rise no further.

// Moves a sample to the front of the sorted options: all of the first few, which cost the most, and
// then ever fewer.
void choose_sample(std::vector<Option>& options, std::vector<uint32_t>& weights) {
  constexpr size_t kDensity = 4;
  for (size_t rank = 0; rank < options.size(); rank += weights.back()) {
    std::rotate(&options[weights.size()], &options[rank], &options[rank] + 1);
    weights.push_back(std::min(1 + rank / kDensity, options.size() - rank));
  }
}

}  // namespace

Cost Search::raise_by_prices(Worker& worker, std::span<Part> parts, Cost sum, Cost budget) {
  std::vector<Priced> all(parts.size());
  for (size_t i = 0; i < parts.size(); ++i) {
    all[i].part = &parts[i];
    all[i].aim = parts[i].known.cost;
    set_price(worker, all[i], budget - sum);
  }
  for (Cost planned = sum; sum < budget;) {
    auto next = std::ranges::min_element(all, {}, &Priced::price);
    const bool planning = planned < budget && next->price < kSettled;
    if (!planning) {  // The smallest goes first, since it is the likeliest to fall short of its
                      // aim.
      next = std::ranges::find_if(all, [&](const Priced& priced) {
        return !priced.part->known.exact &&
               (priced.aim > priced.part->known.cost || planned < budget);
      });
      if (next == all.end()) break;
    }
    const Cost shown = next->part->known.cost;
    const Cost aim = next->aim;
    if (!planning) {
      sweep(worker, *next, aim - std::max<Cost>(0, planned - budget));
    } else if (next->node == nullptr) {
      open_priced(worker, *next, budget - sum);
    } else {
      step_up(worker, *next, aim + std::min(next->step, budget - planned));
    }
    sum += next->part->known.cost - shown;
    planned += next->aim - aim;
    if (sum < budget) set_price(worker, *next, std::max<Cost>(1, budget - planned));
  }
  return sum;
}

// No part is ever asked to rise by more than is `missing` now, so a large one is listed only once.
void Search::open_priced(Worker& worker, Priced& priced, Cost missing) {
  Known& known = priced.part->known;
  const Cost before = known.cost;
  look_up(worker, *priced.part);
  if (known.cost == before && !known.exact) look_up_renamed(worker, *priced.part);
  if (known.cost == before && !known.exact) {
    Node& node = *priced.loan.emplace(desks_[worker.member].nodes);
    priced.node = &node;
    open(worker, *priced.part, node);
    if (!node.sifted && board_.prunes(kSamples) &&
        node.set.size() >= board_.thresholds.smallest_sifted) {
      node.fresh = false;
      list_classes(worker, node, std::min(kNever, before + missing));
      choose_sample(node.options, priced.weights);
    }
    known.cost = static_cast<int32_t>(std::max(before, node.least_bound()));
  }
  priced.aim = known.cost;
}

void Search::step_up(Worker& worker, Priced& priced, Cost target) {
  if (priced.weights.empty()) return sweep(worker, priced, target);
  Best best(target);
  best.offer(priced.best, priced.best_guess);
  try_options(worker, *priced.node, priced.weights.size(), priced.part->known.cost, best);
  priced.aim = best.cost();
  if (best.cost() == target) return;
  priced.best = best.cost();
  priced.best_guess = best.guess();
}

void Search::sweep(Worker& worker, Priced& priced, Cost target) {
  if (target >= priced.best) target = priced.best + 1;  // That shows the total exactly.
  if (target > priced.part->known.cost) {
    Best best(target);
    best.offer(priced.best, priced.best_guess);
    raise(worker, *priced.part, *priced.node, target, best);
    priced.swept = true;
  }
  priced.aim = priced.part->known.cost;
}

// The constants were tuned on games of four and five pegs; the speed depends little on them.
void Search::set_price(const Worker& worker, Priced& priced, Cost missing) const {
  const Part& part = *priced.part;
  const auto size = static_cast<double>(part.size());
  double work = 0;
  if (part.known.exact || priced.aim >= priced.best) {
    priced.price = kSettled;
  } else if (priced.node ==
             nullptr) {  // Opening it looks at every mix, and gains some of its headroom.
    const double room =
        std::max(0.5, static_cast<double>(headroom(worker, part)) / Estimate::kUnit);
    work = (size + 100) * static_cast<double>(board_.pool.stride()) / 50;
    priced.price = work / std::min(static_cast<double>(missing), 0.3 * room);
  } else if (!priced.weights.empty()) {
    // A step adds a share to the cost of the sweep to come, or calls for another sweep.
    const Cost step = 1 + part.size() / 100;
    for (size_t i = 0; i < priced.weights.size(); ++i) {
      const Option& option = priced.node->options[i];
      if (option.bound < priced.aim + step) work += priced.weights[i] * (option.work + size);
    }
    priced.step = step;
    priced.price = work * (priced.swept ? 1.5 : 0.6) / static_cast<double>(step);
  } else {
    const Node& node = *priced.node;
    priced.step = std::min(missing, 1 + part.size() / 32);
    const Cost target = priced.aim + priced.step;
    work = node.sifted ? static_cast<double>(node.sieve.mixes_under(target)) * (size + 16)
                       : 300 * size;
    for (const Option& option : node.options) {
      if (option.bound < target) work += 2.5 * option.work + size;
    }
    priced.price = (work + 100) / static_cast<double>(priced.step);
  }
}

}  // namespace keypeg
