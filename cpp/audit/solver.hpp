// The second solver: branch and bound on the total of one leaf.
//
// Every `lower` here is a true lower bound, and `exact` means that a strategy reaches it. The
// estimates only choose an order and share out the work, so no result rests on them.
#pragma once

#include <bit>
#include <cmath>
#include <functional>
#include <unordered_map>

#include "replies.hpp"
#include "symmetry.hpp"

namespace audit {

constexpr int kNever = 1 << 30;  // No strategy keeps the cap.
constexpr int kNoLimit = 0xffff;
constexpr size_t kMemoBytes = size_t{400} << 20;

struct Goal {
  int left;  // The guesses allowed.
  int free;  // How many of the next guesses need not be candidates.

  Goal after_guess() const {
    const auto less = [](int n) { return n == kNoLimit ? n : std::max(0, n - 1); };
    return {less(left), less(free)};
  }
};

template <class Bits>
class Solver {
 public:
  // `secrets` is ascending. `tick` is called every few milliseconds, and may throw.
  Solver(const Game& game, const std::vector<int>& secrets, std::function<void()> tick)
      : game_(game),
        secrets_(secrets),
        replies_(game, secrets),
        tick_(std::move(tick)),
        branches_(game.black_only ? game.pegs : (game.pegs + 1) * (game.pegs + 2) / 2 - 2),
        entropies_(secrets.size() + 1) {
    for (size_t n = 1; n <= secrets.size(); ++n) entropies_[n] = n * std::log(n);
  }

  // The least total if it is under `target`, or else a lower bound of at least `target`.
  int solve(Goal goal, int target) {
    Set all(secrets_.size(), 0);
    std::iota(all.begin(), all.end(), 0);
    Node root = node(all, goal, branches_ + 2);
    assess(root);
    raise(root, target);
    return root.known.lower;
  }

 private:
  struct Known {
    int lower;
    bool exact;
    Reach reach;  // Over the guesses that the goal allows.
  };
  struct Node {
    Set set;
    Goal goal;
    Known known;
  };

  // A total that no set of n codes beats, if no guess has more than this reach in it.
  //
  // The total is the sum, over d from 0, of the codes not won by d guesses. The first guess wins
  // at most one, and the first two at most one for each reply, so those two counts add up to at
  // most the reach. No guess reaches further in a subset, so after that each guess at most
  // multiplies the count by its number of parts, and adds one.
  int floor(int n, int reach, int left) const {
    int total = 3 * n - std::min(n + 1, reach), guesses = std::min(n, 2);
    const int parts = std::min(reach, branches_);
    for (int won = std::min(reach, branches_ + 1); won < n; ++guesses) {
      won = 1 + parts * won;
      total += std::max(0, n - won);
    }
    return guesses > left ? kNever : total;
  }

  // One or two codes are guessed in turn, which meets the floor.
  Node node(Set set, Goal goal, int reach) const {
    const int n = set.size(), lower = floor(n, reach, goal.left);
    return {std::move(set), goal, {lower, n <= 2 || lower == kNever, {std::min(n + 1, reach), -1}}};
  }

  // The memo's key is the whole set and the goal, so no two positions can be confused.
  static Set key(const Node& node) {
    return node.set + char16_t(node.goal.left) + char16_t(node.goal.free);
  }

  void remember(const Node& node) {
    if (memo_bytes_ > kMemoBytes) {
      memo_.clear();
      memo_bytes_ = 0;
    }
    if (memo_.insert_or_assign(key(node), node.known).second) {
      memo_bytes_ += 2 * node.set.size() + 120;
    }
  }

  void spend(size_t work) {
    work_ += work;
    if (work_ < 100'000) return;
    work_ = 0;
    tick_();
  }

  std::vector<int> sizes(const Set& set, int guess) const {
    std::vector<int> found(replies_.win() + 1);
    for (char16_t secret : set) ++found[replies_.reply(guess, secret)];
    return found;
  }

  // Find the node's own reach, in place of the ceiling that it had from its parent.
  void assess(Node& node) {
    Known& known = node.known;
    if (known.exact || known.reach.guess >= 0) return;
    if (const auto found = memo_.find(key(node)); found != memo_.end()) {
      known = found->second;
      return;
    }
    spend(node.set.size());
    const int n = node.set.size();
    Reach best{0, -1};
    if (node.goal.free == 0 || n <= 6) {
      for (int i = 0; i < n && best.value < known.reach.value; ++i) {
        const std::vector<int> parts = sizes(node.set, secrets_[node.set[i]]);
        const int reach = 1 + parts.size() - std::ranges::count(parts, 0);
        if (reach > best.value) best = {reach, secrets_[node.set[i]]};
      }
    }
    // A guess that is no candidate cannot win, so it reaches at most n.
    if (node.goal.free > 0 && best.value < n) {
      best = replies_.reach(node.set, best, known.reach.value);
    }
    known.reach = best;
    known.lower = std::max(known.lower, floor(n, best.value, node.goal.left));
    known.exact = known.lower == kNever;
    remember(node);
  }

  // Search until the node's bound is `target` or more, or is exact. Its reach must be assessed.
  void raise(Node& node, int target) {
    Known& known = node.known;
    if (known.exact || known.lower >= target) return;
    int best = target;
    // In a small set, the guess with the greatest reach is often the best, and meets the bound.
    if (node.set.size() <= 5U * known.reach.value) {
      best = std::min(best, total(node, known.reach.guess, best));
    }
    if (best > known.lower) best = least(node, best);
    known.lower = best;
    known.exact = best < target || best == kNever;
    remember(node);
  }

  // The least total of any guess, or `best` if none is under that.
  int least(const Node& node, int best) {
    const std::vector<Move> listed = moves(node, best);
    if (listed.empty()) return best;
    std::vector<int> codes;
    for (char16_t secret : node.set) codes.push_back(secrets_[secret]);
    Symmetries symmetries(game_, std::move(codes));
    for (auto move = listed.begin(); move != listed.end() && best > node.known.lower; ++move) {
      if (move->lower < best && symmetries.is_new(move->guess)) {
        best = std::min(best, total(node, move->guess, best));
      }
    }
    return best;
  }

  // The guesses that could total under `target`, those with the most even parts first.
  std::vector<Move> moves(const Node& node, int target) {
    std::vector<Move> found;
    if (node.goal.free > 0) {
      spend(20 * node.set.size());
      found = replies_.moves(node.set, node.known.reach.value, target);
    } else {
      for (char16_t secret : node.set) found.push_back({secrets_[secret], 0, 0});
    }
    for (Move& move : found) {
      spend(node.set.size() / 8);
      const std::vector<int> parts = sizes(node.set, move.guess);
      for (int size : parts) move.order += entropies_[size];
      move.order -= 2 * parts.back();
    }
    std::ranges::sort(found, {}, &Move::order);
    return found;
  }

  // The least total with this guess if it is under `target`, or else a bound of at least `target`.
  int total(const Node& parent, int guess, int target) {
    spend(parent.set.size() / 4 + 1);
    std::vector<Set> sets(replies_.win() + 1);
    for (char16_t secret : parent.set) sets[replies_.reply(guess, secret)] += secret;
    sets.pop_back();  // The win.
    std::vector<Node> parts;
    parts.reserve(branches_);
    int64_t sum = parent.set.size();
    for (Set& set : sets) {
      if (set.empty()) continue;
      if (set.size() == parent.set.size()) return kNever;  // It tells nothing, so it is never best.
      parts.push_back(node(std::move(set), parent.goal.after_guess(), parent.known.reach.value));
      sum += parts.back().known.lower;
    }

    // Its own reach raises a part's bound most, and at least cost, if it has about as many codes
    // as the parent's reach.
    const double reach = parent.known.reach.value;
    std::ranges::sort(parts, {}, [&](const Node& part) {
      return std::max(part.set.size() / reach, reach / part.set.size());
    });
    for (auto part = parts.begin(); part != parts.end() && sum < target; ++part) {
      sum -= part->known.lower;
      assess(*part);
      sum += part->known.lower;
    }

    // A bound costs more the nearer it is to the truth. So each part is asked only for its share
    // of what is missing, by the room that it is thought to have. Small parts are cheap, and go
    // first. Each round raises every part or makes it exact, so the rounds end.
    std::ranges::sort(parts, {}, [](const Node& part) { return part.set.size(); });
    if (target == kNever) std::ranges::reverse(parts);  // Only the cap can refute the guess.
    const auto room = [&](const Node& part) {
      const double n = part.set.size(), likely = n * (1.5 + std::log(n) / std::log(reach));
      return part.known.exact ? 0 : std::max(likely - part.known.lower, n / 16);
    };
    const auto is_open = [](const Node& part) { return !part.known.exact; };
    while (sum < target && std::ranges::any_of(parts, is_open)) {
      for (auto part = parts.begin(); part != parts.end() && sum < target; ++part) {
        if (part->known.exact) continue;
        double rooms = 0;
        for (auto later = part; later != parts.end(); ++later) rooms += room(*later);
        const int share = std::ceil((target - sum) * (room(*part) / rooms));
        const int before = part->known.lower;
        raise(*part, before + share);
        sum += part->known.lower - before;
      }
    }
    return std::min<int64_t>(sum, kNever);
  }

  const Game& game_;
  const std::vector<int>& secrets_;
  Replies<Bits> replies_;
  std::function<void()> tick_;
  int branches_;                  // The replies that do not win.
  std::vector<float> entropies_;  // n log n.
  std::unordered_map<Set, Known> memo_;
  size_t memo_bytes_ = 0, work_ = 0;
};

}  // namespace audit
