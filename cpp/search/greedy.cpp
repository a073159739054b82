#include "search/greedy.hpp"

namespace keypeg {
namespace {

// The guesses that are best so far, or tie with it.
class BestGuesses {
 public:
  BestGuesses(const Board& board, const Measure& measure, size_t secrets, int turn)
      : board_(board), measure_(measure), secrets_(secrets), turn_(turn) {}

  // The worst value with which a probe could still be chosen, if its code is `lowest` or higher.
  int64_t limit_for_probes(const Code& lowest) const {
    if (measure_.tolerance() > 0 || entries_.empty()) return limit();
    return Contender{true, lowest, 0} < entries_.front() ? best_ : best_ - 1;
  }
  int64_t limit() const { return best_ + measure_.tolerance(); }

  void take(const TallyView& counted, int64_t limit) {
    for_each_lane(measure_.filter(board_, counted, limit), [&](int lane) {
      const int64_t value = measure_.value(counted, lane, secrets_, turn_);
      if (value > this->limit()) return;
      offer({counted.size(board_.rules.win(), lane) == 0,
             code_in_lane(board_.rules.pegs, counted.planes, lane), value});
    });
  }

  const Code& winner() const { return std::min_element(entries_.begin(), entries_.end())->code; }

 private:
  struct Contender {
    bool probe;
    Code code;
    int64_t value;
    bool operator<(const Contender& other) const {
      return probe != other.probe ? other.probe : code < other.code;
    }
  };

  // An entry is kept only if it could still win the tie-break after some better value has been
  // found.
  void offer(const Contender& entry) {
    for (const Contender& old : entries_) {
      if (old.value <= entry.value && !(entry < old)) return;
    }
    best_ = std::min(best_, entry.value);
    std::erase_if(entries_, [&](const Contender& old) {
      return old.value > limit() || (entry.value <= old.value && entry < old);
    });
    entries_.push_back(entry);
  }

  const Board& board_;
  const Measure& measure_;
  size_t secrets_;
  int turn_;
  int64_t best_ = Measure::kWorst;
  std::vector<Contender> entries_;
};

// Takes the mixes in order of the best value that their matches allow, and stops when none of the
// rest could be chosen. If the set is `small`, the caller has already counted its candidates.
void sweep_guesses(Worker& worker, const Sweep& sweep, const Measure& measure, bool small,
                   BestGuesses& best) {
  const Board& board = worker.board;
  const GuessList& guesses = board.guesses;
  const Set set = sweep.set;
  bool by_mix = false;
  const auto visit = [&](const TallyView& counted) {
    const Code lowest = by_mix ? code_in_lane(board.rules.pegs, counted.planes, 0) : Code{};
    best.take(counted, small || by_mix ? best.limit_for_probes(lowest) : best.limit());
  };
  const auto queue = [&](auto add) {
    if (!small) worker.scanner.sweep_candidates(set, set, visit);
    by_mix = true;
    worker.scratch.matrix.assign(board.kernels, board.shape, board.records.view(set));
    int64_t* bounds = grow_to(worker.scratch.mix_bounds, guesses.stride());
    measure.bound_mixes(worker.scanner.histogram(set), guesses.stride(), set.size(), bounds);
    const int64_t limit = best.limit_for_probes({});
    for (uint32_t mix = 0; mix < guesses.mixes().size(); ++mix) {
      if (bounds[mix] <= limit) add(mix, bounds[mix]);
    }
  };
  const auto turn = [&](uint32_t mix, int64_t bound) {
    if (bound > best.limit()) return MixTurn::kStop;
    const Code lowest = guesses.code(size_t{guesses.mixes()[mix].first_block} * kLanes);
    return bound > best.limit_for_probes(lowest) ? MixTurn::kSkip : MixTurn::kCount;
  };
  worker.scanner.sweep_guesses(sweep, queue, turn, visit);
}

}  // namespace

Code Greedy::operator()(Worker& worker, Set set, int turn) const {
  const Board& board = worker.board;
  if (set.size() == 1 || measure.kind() == Measure::Kind::kNone) return board.codes()[set[0]];
  if (set.size() == 2 && measure.tolerance() == 0) return board.codes()[set[0]];
  BestGuesses best(board, measure, set.size(), first_turn + turn);
  const auto take = [&](const TallyView& counted) { best.take(counted, best.limit()); };
  std::vector<Id> picked(std::min(sample, set.size()));
  for (size_t i = 0; i < picked.size(); ++i)
    picked[i] = set[(2 * i + 1) * set.size() / (2 * picked.size())];
  if (sample > 0) {
    worker.scanner.sweep_candidates(set, picked, take);
    return best.winner();
  }

  // Candidates win ties, so once they are counted a probe must do strictly better.
  const bool probes = turn < free;
  const bool small = set.size() <= kByteCount;
  if (small) {
    worker.scanner.sweep_candidates(set, set, take);
    if (!probes || best.limit() <= measure.ideal(set.size())) return best.winner();
  }
  Symmetry symmetry;
  const bool renamings = board.prunes(kRenamings);
  symmetry.find(board.rules, board.codes(), set,
                {board.prunes(kAbsentColors), renamings, renamings && !small}, board.stop);
  const Sweep sweep{set, worker.scratch.matrix, probes, symmetry, tuning::kOneStepSelectivity};
  sweep_guesses(worker, sweep, measure, small, best);
  return best.winner();
}

}  // namespace keypeg
