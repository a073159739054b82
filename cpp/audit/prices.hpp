// Which work is worth doing, and what it costs. No result rests on anything in this file.
//
// The numbers were tuned on the slowest leaves of 5x8. Sizes are measured against the reach, so
// that they suit other games too.
#pragma once

#include <limits>
#include <span>

#include "node.hpp"

namespace audit {

// In a larger set, some guess nearly always meets the greatest ceiling.
inline bool is_worth_its_own_reach(const Node& node) { return node.size <= 8 * node.reach; }

// In a small set, the guess with the greatest reach is often the best, and meets the floor.
inline bool may_meet_its_floor(const Node& node) { return node.size <= 5 * node.reach; }

// Only in a set this large can a guess have parts so large that their sizes add to the bound that
// its reach gives.
inline bool has_large_parts(const Node& node) { return node.size > 4 * node.reach; }

// A smaller bucket's parts are too small for a lower reach to matter.
inline bool is_worth_a_tally(Set bucket, const Node& node) {
  return bucket.size() >= size_t(node.reach);
}

// Refining a mix costs about as much as trying this many of its guesses.
constexpr int kTriesWorthRefining = 5;

// Finding a node's symmetries costs about as much as trying this many guesses.
constexpr int kTriesBeforeSymmetry = 16;

// How far a part's bound may be planned ahead before its guesses are tried. A small part is often
// exact just above its floor. A large one would try the same guesses again at each step.
inline int longest_step(const Node& node) {
  const int ratio = 2 * node.size / (3 * node.reach);
  return 1 + ratio * std::min(ratio + 1, 1000);
}

// How many of the levels are at most this one.
VECTORIZED inline int count_up_to(std::span<const uint8_t> levels, uint8_t level) {
  constexpr size_t kStretch = 7 * kLanes;  // A byte can count this many.
  int count = 0;
  for (size_t from = 0; from < levels.size(); from += kStretch) {
    uint8_t some = 0;
    const size_t end = std::min(levels.size(), from + kStretch);
    for (size_t i = from; i < end; ++i) some += levels[i] <= level;
    count += some;
  }
  return count;
}

// A price is roughly the processor cycles that it takes to raise a node's bound by one.
class Prices {
 public:
  static constexpr float kPriceless = std::numeric_limits<float>::infinity();

  explicit Prices(size_t most_secrets) : usual_(most_secrets + 1) {}

  // The price of the node's next stage or, once it is listed, of passing the bound `planned`.
  float of(const Node& node, int planned) const {
    if (node.exact) return kPriceless;
    const float n = node.size;
    const Usual& usual = usual_[node.size];
    switch (node.stage) {
      case Stage::kFresh:
        return usual.tallied < 0 ? 0 : (500 + 50 * n) / std::max(usual.tallied - node.lower, 0.1F);
      case Stage::kTallied:
        return usual.by_reach < 0 ? 0 : (800 + 120 * n) / std::max(usual.by_reach, 0.1F);
      case Stage::kReached: return (1500 + 100 * n) * (may_meet_its_floor(node) ? 5 : 1);
      default: {
        const int level = node.level_of(planned);
        int mixes = 0;
        if (level >= node.next_level)
          mixes = count_up_to(node.mix_levels, level) - node.counted.size();
        return mixes * (7000 + 20 * n) + count_up_to(node.guess_levels, level) * (1500 + n);
      }
    }
  }

  // Note what a stage has just given a node whose bound was `before`.
  void learn(const Node& node, Stage done, int before) {
    if (node.exact) return;
    Usual& usual = usual_[node.size];
    if (done == Stage::kFresh) blend(usual.tallied, node.lower);
    if (done == Stage::kTallied) blend(usual.by_reach, node.lower - before);
  }

 private:
  // For sets of one size: the bound after a tally, and what their own reach adds to it. Each is a
  // moving average, or -1 at first.
  struct Usual {
    float tallied = -1, by_reach = -1;
  };

  // It starts a little high, so that one poor outcome does not end all further tries.
  static void blend(float& average, int value) {
    average = average < 0 ? value + 1 : average + (value - average) / 16;
  }

  std::vector<Usual> usual_;  // By size.
};

}  // namespace audit
