#include "options.hpp"

#include <utility>

namespace keypeg {
namespace {

// Sizes up guesses from the sizes of their parts.
class Appraiser {
 public:
  Appraiser(const Worker& worker, const Node& node) : worker_(worker), node_(node) {
    const size_t size = node.set.size();
    if (size > kByteCount) return;
    for (size_t part = 0; part <= size; ++part) {
      packed_[part] =
          worker.estimate(part) + (std::min(bound(part), kTooMuch) << 32) + (Cost{part > 2} << 24);
    }
  }

  // The bound is kNever if the guess breaks the cap or tells nothing.
  Option operator()(const Counted& counted, int lane) {
    const int win = worker_.board.rules.win();
    Cost total = static_cast<Cost>(node_.set.size());
    int64_t estimate = 0;
    if (counted.narrow) {
      int64_t sum = 0;
      for (int reply = 0; reply < win; ++reply) {
        const size_t size = counted.tally.narrow[reply][lane];
        sum += packed_[size] + worker_.estimate.surcharge(size, reply);
      }
      total += sum >> 32 >= kTooMuch ? kNever : sum >> 32;
      estimate = sum & 0xFFFFFF;
      only_pairs_ = (sum & 0xFF000000) == 0;
    } else {
      for (int reply = 0; reply < win; ++reply) {
        total += bound(counted.tally.wide[reply][lane]);
        estimate += worker_.estimate(counted.tally.wide[reply][lane], reply);
      }
    }
    return {estimate, static_cast<int32_t>(std::min(total, kNever)), counted.guess(lane)};
  }

  // Whether the last guess left no part over two, which makes its bound exact.
  bool only_pairs() const { return only_pairs_; }

 private:
  static constexpr Cost kTooMuch = 1 << 20;
  Cost bound(size_t part) const { return part == node_.set.size() ? kNever : node_.bound(part); }

  const Worker& worker_;
  const Node& node_;
  std::array<int64_t, kByteCount + 1>
      packed_;  // A part's bound, whether it is over two, and its estimate.
  bool only_pairs_ = false;
};

uint8_t capped(Cost value) { return std::clamp<Cost>(value, 0, 255); }

// The best few options so far, and how promising another must be to join them.
class Shortlist {
 public:
  Shortlist(std::vector<Option>& options, size_t width) : options_(options), width_(width) {
    options.clear();
  }

  int64_t bar() const {
    return options_.size() < width_ ? INT64_MAX / 256 : options_.back().estimate;
  }

  void offer(const Option& option) {
    if (option.bound >= kNever || option.estimate >= bar()) return;
    const auto place = std::ranges::lower_bound(options_, option.estimate, {}, &Option::estimate);
    if (place != options_.end() && place->estimate == option.estimate) return;
    options_.insert(place, option);
    if (options_.size() > width_) options_.pop_back();
  }

 private:
  std::vector<Option>& options_;
  size_t width_;
};

}  // namespace

void list_options(Worker& worker, Node& node, Cost floor, Cost budget) {
  const Board& board = worker.board;
  const auto size = static_cast<Cost>(node.set.size());
  const SizeBound bound = node.part_bound();
  Appraiser appraise(worker, node);
  node.options.clear();
  const auto visit = [&](const Counted& counted) {
    Lanes lanes = counted.lanes;
    if (counted.narrow && board.prunes(kFilter)) {
      const Filter filter{capped(node.reach), capped(std::max(1, bound.knee())),
                          capped(budget - 1 - (3 * size - node.reach)),
                          capped(std::min(bound.capacity(), size - 1))};
      lanes &= board.kernels.filter(board.shape, counted.tally, filter);
    }
    for_each_lane(lanes, [&](int lane) {
      const Option option = appraise(counted, lane);
      if (option.bound >= budget) return;
      if (floor > 0 && appraise.only_pairs()) {
        if (!node.symmetry.is_lowest(board.code(option.guess))) return;
        budget = option.bound;
      }
      node.options.push_back(option);
    });
  };
  if (!worker.scanner.sweep_whole(node.set, node.terms.probes(), node.symmetry, 1, visit)) {
    const Cost for_budget = 3 * size - budget + 1;
    const Cost for_cap = size / std::max<Cost>(1, bound.capacity());
    for (const uint32_t mix :
         worker.scanner.mixes_reaching(node.set, capped(std::max(for_budget, for_cap)))) {
      if (budget <= floor) break;
      if (node.symmetry.allows(board.pool.mixes()[mix].colors))
        worker.scanner.sweep_mix(node.set, node.sheet, mix, visit);
    }
  }
  node.sifted = false;
  node.listed = budget;
  node.put_best_first();
}

void list_classes(Worker& worker, Node& node, Cost budget) {
  list_options(worker, node, 0, budget);
  std::erase_if(node.options, [&](const Option& option) {
    return !node.symmetry.is_lowest(worker.board.code(option.guess));
  });
  std::sort(node.options.begin(), node.options.end());
}

void shortlist_options(Worker& worker, Node& node, size_t width) {
  const Board& board = worker.board;
  const auto size = static_cast<int64_t>(node.set.size());
  Appraiser appraise(worker, node);
  Shortlist shortlist(node.options, width);
  const auto visit = [&](const Counted& counted) {
    Lanes lanes = counted.lanes;
    if (counted.narrow) {
      const int64_t limit =
          (shortlist.bar() - (size - 1) * Estimate::kUnit) * Estimate::kRateUnit / Estimate::kUnit;
      lanes &= board.kernels.weigh(board.shape, counted.tally, worker.estimate.scale(),
                                   std::clamp<int64_t>(limit, 0, 65535));
    }
    for_each_lane(lanes, [&](int lane) { shortlist.offer(appraise(counted, lane)); });
  };
  if (worker.scanner.sweep_whole(node.set, node.terms.probes(), node.symmetry, 10, visit)) return;

  // Mixes are ranked by their matches alone, and the sweep ends after a run of them adds nothing.
  const uint32_t* census = worker.scanner.census(node.set);
  thread_local std::vector<std::pair<int64_t, uint32_t>> ranked;
  ranked.clear();
  for (uint32_t mix = 0; mix < board.pool.mixes().size(); ++mix) {
    if (!node.symmetry.allows(board.pool.mixes()[mix].colors)) continue;
    int64_t estimate = 0;
    for (int matches = 0; matches <= board.rules.pegs; ++matches) {
      estimate += worker.estimate.after_black(matches, census[matches * board.pool.stride() + mix]);
    }
    ranked.emplace_back(estimate, mix);
  }
  std::ranges::make_heap(ranked, std::greater());
  const size_t patience = width + std::min<size_t>(6 + node.set.size() / 32, 48);
  size_t idle = 0;
  int64_t last = -1;
  for (auto end = ranked.end(); end != ranked.begin() && (idle < patience || node.options.empty());
       --end) {
    const auto [estimate, mix] = ranked.front();
    std::pop_heap(ranked.begin(), end, std::greater());
    // On a large set, equal estimates mean mixes that a symmetry makes alike.
    if (std::exchange(last, estimate) == estimate && node.set.size() > kByteCount &&
        !node.options.empty())
      continue;
    const int64_t bar = shortlist.bar();
    worker.scanner.sweep_mix(node.set, node.sheet, mix, visit);
    idle = shortlist.bar() < bar ? 0 : idle + 1;
  }
}

}  // namespace keypeg
