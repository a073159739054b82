// The second solver: branch and bound on the total of one leaf.
//
// Every `lower` here is a true lower bound, and `exact` means that a strategy reaches it. Prices
// only choose an order and share out the work (lemma 21), so no result rests on them.
#pragma once

#include <deque>
#include <exception>
#include <functional>
#include <optional>
#include <unordered_map>

#include "bounds.hpp"
#include "symmetry.hpp"

namespace audit {

constexpr size_t kMemoBytes = size_t{400} << 20;

struct Stopped : std::exception {};

class Solver {
 public:
  // `secrets` is ascending. `should_stop` is asked every few milliseconds.
  Solver(const Game& game, const std::vector<int>& secrets, std::function<bool()> should_stop)
      : game_(game),
        secrets_(secrets),
        scorer_(game, secrets),
        splitter_(game, secrets),
        bounds_(game, scorer_, splitter_),
        prices_(secrets.size()),
        should_stop_(std::move(should_stop)) {}

  // The least total if it is under `target`, or else a lower bound of at least `target`. It throws
  // `Stopped` if it is told to stop.
  int solve(Goal goal, int target) {
    std::u16string all(secrets_.size(), 0);
    std::iota(all.begin(), all.end(), 0);
    Node root{};
    bounds_.start(root, all.size(), goal, game_.branches + 2);
    root.set = all;
    raise(root, target);
    return root.lower;
  }

 private:
  struct Known {
    int lower;
    bool exact;
  };

  struct Part {
    Node node;
    int planned;  // The bound that it will be asked for.
    int limit;    // Once `planned` gets this high, the part is searched.
    float price;
  };

  // The guess that is being tried at one depth.
  struct Frame {
    Split split;
    std::vector<Part> parts;
    std::vector<Part*> open;  // The parts that were not exact at sight.
  };

  // Search until the node's bound is `target` or more, or is exact.
  void raise(Node& node, int target) {
    while (!node.exact && node.lower < target && node.stage != Stage::kListed) advance(node);
    if (node.exact || node.lower >= target) return;
    // No secret takes more guesses than the cap allows, or than there are secrets (lemma 15). So a
    // higher target is reached only if the cap cannot be kept, and small steps would never show it.
    if (target > int64_t{node.size} * std::min(node.goal.left, node.size)) target = kNever;
    const int best = least_total(node, target);
    assert(best >= node.lower);
    node.lower = best;
    node.exact = best < target || best == kNever;
    remember(node);
  }

  // Take the node to its next stage.
  void advance(Node& node) {
    spend(node.size);
    const Stage stage = node.stage;
    const int before = node.lower;
    if (stage == Stage::kReached) return list(node);
    if (stage == Stage::kFresh) {
      if (node.split) node.set = node.split->list(node.matches, node.black, node.room);
      bounds_.tally(node);
      node.stage = is_worth_its_own_reach(node) ? Stage::kTallied : Stage::kReached;
    } else {
      bounds_.find_reach(node);
      node.stage = Stage::kReached;
    }
    if (!node.exact && has_large_parts(node)) bounds_.level_mixes(node);
    prices_.learn(node, stage, before);
  }

  // Get the node ready for its guesses to be tried, unless it turns out to be exact.
  void list(Node& node) {
    node.stage = Stage::kListed;
    splitter_.prepare(node.set, node.traits);
    if (node.witness >= 0 && may_meet_its_floor(node)) {
      const int bound = total(node, node.witness, nullptr, node.lower + 1);
      assert(bound >= node.lower);
      node.exact = bound == node.lower;
      if (node.exact) return;
    }
    if (const auto found = memo_.find(key(node)); found != memo_.end()) {
      assert(!found->second.exact || found->second.lower >= node.lower);
      node.exact = found->second.exact;
      node.lift(found->second.lower);
    }
    if (!node.exact) bounds_.level_mixes(node);
  }

  // The least total of any guess, or `best` if none is under that. Low levels go first, and a
  // guess's level only rises, so each guess that is still open has its turn.
  int least_total(Node& node, int best) {
    const auto is_open = [&](int level) { return std::max(node.base + level, node.lower) < best; };
    std::optional<Symmetries> symmetries;
    int tries = 0;
    for (int level = 0; level <= kTopLevel && is_open(level); ++level) {
      count_mixes(node, level);
      for_each_place(node.guess_levels, level, [&](size_t place) {
        CountedMix& counted = node.counted[node.counted_at[place / kLanes]];
        if (is_worth_refining(node, counted, best)) bounds_.refine(node, counted);
        if (node.guess_levels[place] > level) return true;
        const size_t first_lane = game_.first_block[counted.mix] * kLanes;
        const int guess = game_.guess_in[first_lane + place - counted.place];
        if (++tries == kTriesBeforeSymmetry) symmetries.emplace(game_, codes_of(node.set));
        if (symmetries && !symmetries->is_new(guess)) return true;
        const int bound = total(node, guess, &counted.reaches, best);
        assert(bound >= node.base + level);
        best = std::min(best, bound);
        // A guess is never moved to the top level, since this loop would then try it again.
        if (node.level_of(bound) < kTopLevel) node.guess_levels[place] = node.level_of(bound);
        return is_open(level);
      });
    }
    return best;
  }

  // Give the guesses of every mix up to this level their own levels.
  void count_mixes(Node& node, int level) {
    for (; node.next_level <= level; ++node.next_level) {
      for_each_place(node.mix_levels, node.next_level, [&](size_t mix) {
        spend(node.size * (game_.first_block[mix + 1] - game_.first_block[mix]) / 4 + 1);
        bounds_.count(node, mix);
        return true;
      });
    }
  }

  bool is_worth_refining(const Node& node, const CountedMix& counted, int target) const {
    if (counted.is_refined || !has_large_parts(node)) return false;
    const size_t blocks = game_.first_block[counted.mix + 1] - game_.first_block[counted.mix];
    const std::span levels(&node.guess_levels[counted.place], blocks * kLanes);
    return count_up_to(levels, node.level_of(target - 1)) >= kTriesWorthRefining;
  }

  // The least total with this guess if it is under `target`, or else a bound of at least `target`.
  int total(const Node& parent, int guess, const BucketReaches* reaches, int target) {
    if (depth_ == frames_.size()) frames_.emplace_back().parts.resize(game_.branches);
    Frame& frame = frames_[depth_];
    spend(parent.size / 16 + 4);
    int64_t sum = start_parts(parent, guess, reaches, frame);
    if (sum < target) {
      ++depth_;
      sum += target == kNever ? solve_parts(frame.open) : raise_parts(frame.open, target - sum);
      --depth_;
    }
    return std::min<int64_t>(sum, kNever);
  }

  // Split the parent by the guess, and add up the floors of the parts (lemma 1).
  VECTORIZED int64_t start_parts(const Node& parent, int guess, const BucketReaches* reaches,
                                 Frame& frame) {
    splitter_.split(parent.set, parent.traits, guess, frame.split);
    frame.open.clear();
    int64_t sum = parent.size;
    [[maybe_unused]] int found = frame.split.size(game_.pegs, game_.pegs);
    const Goal goal = parent.goal.after_guess();
    for (int matches = 0; matches <= game_.pegs; ++matches) {
      const int reach = reaches ? (*reaches)[matches] : parent.reach;
      for (int black = 0; black <= std::min(matches, game_.pegs - 1); ++black) {
        const int size = frame.split.size(matches, black);
        if (size == 0) continue;
        if (size == parent.size) return kNever;  // It tells nothing, so it is never best (lemma 5).
        Part& part = frame.parts[frame.open.size()];
        bounds_.start(part.node, size, goal, reach);
        part.node.split = &frame.split;
        part.node.matches = matches;
        part.node.black = black;
        if (!part.node.exact) frame.open.push_back(&part);
        sum += part.node.lower;
        found += size;
      }
    }
    assert(found == parent.size);
    return sum;
  }

  // Make every part exact, unless one breaks the cap. Returns how far their bounds rose in all.
  int64_t solve_parts(std::vector<Part*>& parts) {
    // The largest part is the likeliest to break the cap.
    std::ranges::sort(parts, std::greater(), [](const Part* part) { return part->node.size; });
    int64_t risen = 0;
    for (Part* part : parts) {
      const int before = part->node.lower;
      raise(part->node, kNever);
      if (part->node.lower == kNever) return kNever;
      risen += part->node.lower - before;
    }
    return risen;
  }

  // Raise the parts' bounds by `wanted` in all, or until all are exact. Returns how far they rose.
  //
  // A bound gets steeply dearer as it nears the truth, so each step goes to the part with the
  // lowest price. Steps that try guesses are planned first, and then taken together.
  int64_t raise_parts(const std::vector<Part*>& parts, int wanted) {
    int64_t risen = 0, planned = 0;  // `planned` is how far the plans go beyond the bounds.
    for (Part* part : parts) renew(*part);
    while (risen < wanted) {
      Part* const part = risen + planned < wanted ? cheapest(parts) : smallest_planned(parts);
      if (part == nullptr) break;
      Node& node = part->node;
      const int before = node.lower;
      if (node.stage != Stage::kListed) {
        advance(node);
      } else if (risen + planned < wanted && part->planned < part->limit) {
        planned += plan_further(*part);
        continue;
      } else {
        planned -= part->planned - before;
        raise(node, std::min<int64_t>(part->planned, before + wanted - risen - planned));
      }
      risen += node.lower - before;
      renew(*part);
    }
    assert(risen >= wanted ||
           std::ranges::all_of(parts, [](const Part* part) { return part->node.exact; }));
    return risen;
  }

  void renew(Part& part) const {
    part.planned = part.node.lower;
    if (part.node.stage == Stage::kListed) part.limit = part.planned + longest_step(part.node);
    part.price = prices_.of(part.node, part.planned);
  }

  // Raise the part's planned bound by one, and return 1. If some mixes must first be counted to
  // know the price of that step, only count them, and return 0.
  int plan_further(Part& part) {
    const int level = part.node.level_of(part.planned);
    const bool is_priced = level < part.node.next_level;
    count_mixes(part.node, level);
    part.planned += is_priced;
    part.price = part.planned < part.limit ? prices_.of(part.node, part.planned) : 0;
    return is_priced;
  }

  // The part with the lowest price, or null if all are exact.
  static Part* cheapest(const std::vector<Part*>& parts) {
    Part* found = nullptr;
    float least = Prices::kPriceless;
    for (Part* part : parts) {
      found = part->price < least ? part : found;
      least = std::min(least, part->price);
    }
    return found;
  }

  // Small parts are the likeliest to fall short of their plans, so they go first.
  static Part* smallest_planned(const std::vector<Part*>& parts) {
    return std::ranges::min(parts, {}, [](const Part* part) {
      return part->planned > part->node.lower ? part->node.size : kNever;
    });
  }

  std::vector<int> codes_of(Set set) const {
    std::vector<int> codes;
    for (Secret secret : set) codes.push_back(secrets_[secret]);
    return codes;
  }

  // The memo's key is the whole set and the goal, so no two positions can be confused (lemma 22).
  static std::u16string key(const Node& node) {
    return std::u16string(node.set) + char16_t(node.goal.left) + char16_t(node.goal.free);
  }

  void remember(const Node& node) {
    if (memo_bytes_ > kMemoBytes) {
      memo_.clear();
      memo_bytes_ = 0;
    }
    if (memo_.insert_or_assign(key(node), Known{node.lower, node.exact}).second) {
      memo_bytes_ += 2 * node.size + 120;
    }
  }

  void spend(size_t work) {
    work_ += work;
    if (work_ < 200'000) return;
    work_ = 0;
    if (should_stop_()) throw Stopped();
  }

  const Game& game_;
  const std::vector<int>& secrets_;
  Scorer scorer_;
  Splitter splitter_;
  Bounds bounds_;
  Prices prices_;
  std::function<bool()> should_stop_;
  std::deque<Frame> frames_;  // By depth.
  size_t depth_ = 0;
  std::unordered_map<std::u16string, Known> memo_;
  size_t memo_bytes_ = 0, work_ = 0;
};

}  // namespace audit
