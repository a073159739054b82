#include "search/moves.hpp"

#include <utility>

#include "search/pruning/mix_capacity.hpp"

namespace keypeg {
namespace {

// Bounds and estimates a guess's total from the sizes of its parts.
class MoveEvaluator {
 public:
  MoveEvaluator(const Worker& worker, const Node& node) : worker_(worker), node_(node) {
    const size_t size = node.set.size();
    if (size > kByteCount) return;
    for (size_t part = 0; part <= size; ++part) {
      packed_[part] =
          worker.estimate(part) + (std::min(bound(part), kTooMuch) << 32) + (Cost{part > 2} << 24);
    }
  }

  // The bound is kNever if the guess breaks the cap or tells nothing (lemmas 13 and 5).
  Move operator()(const TallyView& counted, int lane) {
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

  // Whether the last guess left no part of more than two secrets. Its bound is then exact (lemma
  // 18).
  bool only_pairs() const { return only_pairs_; }

 private:
  static constexpr Cost kTooMuch = 1 << 20;
  Cost bound(size_t part) const { return part == node_.set.size() ? kNever : node_.bound(part); }

  const Worker& worker_;
  const Node& node_;
  // By a part's size, three values that one addition sums:
  //   | bound: bits 32 up | 1 if the size is over two: bits 24 to 31 | estimate: bits 0 to 23 |
  std::array<int64_t, kByteCount + 1> packed_;
  bool only_pairs_ = false;
};

uint8_t capped(Cost value) { return std::clamp<Cost>(value, 0, 255); }

// The best few moves so far, and how promising another must be to join them.
class Shortlist {
 public:
  Shortlist(std::vector<Move>& moves, size_t width) : moves_(moves), width_(width) {
    moves.clear();
  }

  int64_t bar() const { return moves_.size() < width_ ? INT64_MAX / 256 : moves_.back().estimate; }

  void offer(const Move& move) {
    if (move.bound >= kNever || move.estimate >= bar()) return;
    const auto place = std::ranges::lower_bound(moves_, move.estimate, {}, &Move::estimate);
    if (place != moves_.end() && place->estimate == move.estimate) return;
    moves_.insert(place, move);
    if (moves_.size() > width_) moves_.pop_back();
  }

 private:
  std::vector<Move>& moves_;
  size_t width_;
};

}  // namespace

void list_moves(Worker& worker, Node& node, Cost floor, Cost budget) {
  const Board& board = worker.board;
  const auto size = static_cast<Cost>(node.set.size());
  const SizeBound bound = node.part_bound();
  MoveEvaluator evaluate(worker, node);
  node.moves.clear();
  const auto visit = [&](const TallyView& counted) {
    LaneMask lanes = counted.lanes;
    if (counted.narrow && board.prunes(kFilter)) {  // See lemma 20.
      const Filter filter{capped(node.reach), capped(std::max(1, bound.knee())),
                          capped(budget - 1 - (3 * size - node.reach)),
                          capped(std::min(bound.capacity(), size - 1))};
      lanes &= board.kernels.filter(board.shape, counted.tally, filter);
    }
    for_each_lane(lanes, [&](int lane) {
      const Move move = evaluate(counted, lane);
      if (move.bound >= budget) return;
      if (floor > 0 && evaluate.only_pairs()) {
        if (!node.is_lowest(worker, move.guess)) return;
        budget = move.bound;
      }
      node.moves.push_back(move);
    });
  };
  // A mix is skipped if it cannot reach far enough for the budget or the cap (lemma 20).
  const auto queue = [&](auto add) {
    const Cost for_budget = 3 * size - budget + 1;
    const Cost for_cap = size / std::max<Cost>(1, bound.capacity());
    const MixCapacity capacity(worker, node.set, bound.capacity());
    for (const uint32_t mix :
         worker.scanner.mixes_reaching(node.set, capped(std::max(for_budget, for_cap)))) {
      if (capacity.holds(mix)) add(mix, 0);
    }
  };
  const auto turn = [&](uint32_t, int64_t) {
    return budget <= floor ? MixTurn::kStop : MixTurn::kCount;
  };
  worker.scanner.sweep_guesses(node.sweep(), queue, turn, visit);
  node.lister = Lister::kSweep;
  node.listed = budget;
  node.put_best_first();
}

void list_classes(Worker& worker, Node& node, Cost budget) {
  list_moves(worker, node, 0, budget);
  std::erase_if(node.moves, [&](const Move& move) { return !node.is_lowest(worker, move.guess); });
  std::sort(node.moves.begin(), node.moves.end());
}

void shortlist_moves(Worker& worker, Node& node, size_t width) {
  const Board& board = worker.board;
  const auto size = static_cast<int64_t>(node.set.size());
  MoveEvaluator evaluate(worker, node);
  Shortlist shortlist(node.moves, width);
  const auto visit = [&](const TallyView& counted) {
    LaneMask lanes = counted.lanes;
    if (counted.narrow) {
      const int64_t limit =
          (shortlist.bar() - (size - 1) * Estimate::kUnit) * Estimate::kRateUnit / Estimate::kUnit;
      lanes &=
          board.kernels.filter_by_weight(board.shape, counted.tally, worker.estimate.part_weights(),
                                         std::clamp<int64_t>(limit, 0, 65535));
    }
    for_each_lane(lanes, [&](int lane) { shortlist.offer(evaluate(counted, lane)); });
  };
  // Mixes are ranked by their matches alone. The sweep ends once several mixes in a row have not
  // improved the shortlist.
  const auto queue = [&](auto add) {
    const uint32_t* histogram = worker.scanner.histogram(node.set);
    const MixCapacity capacity(worker, node.set, node.part_bound().capacity());
    for (uint32_t mix = 0; mix < board.guesses.mixes().size(); ++mix) {
      if (!capacity.holds(mix)) continue;
      int64_t estimate = 0;
      for (int matches = 0; matches <= board.rules.pegs; ++matches) {
        estimate +=
            worker.estimate.after_black(matches, histogram[matches * board.guesses.stride() + mix]);
      }
      add(mix, estimate);
    }
  };
  size_t idle = 0;  // The number of mixes counted since the shortlist last improved.
  int64_t bar = shortlist.bar();
  int64_t last = -1;
  const auto turn = [&](uint32_t, int64_t estimate) {
    if (shortlist.bar() < bar) idle = 0;
    bar = shortlist.bar();
    const bool is_repeat = std::exchange(last, estimate) == estimate;
    if (!node.moves.empty()) {
      if (idle >= tuning::idle_mixes(width, node.set.size())) return MixTurn::kStop;
      // On a large set, equal estimates mean mixes that a symmetry makes alike.
      if (is_repeat && node.set.size() > kByteCount) return MixTurn::kSkip;
    }
    ++idle;
    return MixTurn::kCount;
  };
  worker.scanner.sweep_guesses(node.sweep(tuning::kShortlistSelectivity), queue, turn, visit);
}

}  // namespace keypeg
