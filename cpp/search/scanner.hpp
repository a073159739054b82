// Runs the kernels over the guesses for one set. Each thread has its own scanner.
#pragma once

#include <algorithm>

#include "enumerate/symmetry.hpp"
#include "search/board.hpp"
#include "search/pruning/ranking.hpp"
#include "search/scratch.hpp"
#include "threads/meter.hpp"

namespace keypeg {

// The part sizes of up to kLanes guesses, valid until the scanner's next step.
struct TallyView {
  const Tally& tally;
  bool narrow;
  LaneMask lanes;
  const uint8_t* planes;
  const Guess* guesses;  // If this is null, the guesses count up from `first`.
  Guess first;

  Guess guess(int lane) const { return guesses != nullptr ? guesses[lane] : first + lane; }
  uint32_t size(int reply, int lane) const {
    return narrow ? tally.narrow[reply][lane] : tally.wide[reply][lane];
  }
};

// A set whose guesses are to be counted.
struct Sweep {
  Set set;
  // The set, laid out in blocks. It is not read until the mixes have been queued.
  const CodeMatrix& matrix;
  bool probes;
  const Symmetry& symmetry;
  int selectivity = 1;  // The caller expects to need one mix in so many.
};

// What to do with a mix whose turn has come.
enum class MixTurn : uint8_t { kCount, kSkip, kStop };

class Scanner {
 public:
  struct Reach {
    int reach;
    Guess guess;
    bool attained;
  };

  // What the scan of a set can reuse from a larger set that contains it.
  struct Inherited {
    const Ranking* ranking = nullptr;
    ColorFamily family{};
  };

  Scanner(const Board& board, Meter& meter, Scratch& scratch);

  // Finds the guess that reaches furthest (see SizeBound). No guess is to reach further than
  // `ceiling`. If none reaches further than `floor`, the answer may have no guess, and be only an
  // upper bound of at most `floor`. In that case `attained` is false.
  Reach reach(Set set, bool probes, int floor, int ceiling, Inherited inherited, uint8_t bonus = 1);

  // A quick upper bound on the reach of a part of the ranked set: the greatest ceiling of any mix.
  // It may stop refining once the bound is `floor` or less, or cannot get under the `known` bound.
  int top_ceiling(std::span<const Place> part, int floor, int known, const Ranking& ranking);

  // matches_with gives each secret's matches with one mix. pick gives the places of the bytes that
  // equal `wanted`. Each result is valid until the same function is called again.
  const uint8_t* matches_with(const CodeMatrix& matrix, size_t mix);
  std::span<const Place> pick(const uint8_t* bytes, size_t count, int wanted);

  // The most parts that any guess makes. If that is at most `floor`, the answer may be only an
  // upper bound, which is also at most `floor`.
  int most_parts(Set set, bool probes, int floor) {
    return reach(set, probes, floor, board_.shape.branches + 1, {nullptr, {}}, 0).reach;
  }

  // Counts the parts that each of `guesses` makes of the set. They must all be candidates.
  template <class Visit>
  void sweep_candidates(Set set, Set guesses, Visit visit) {
    matrix_.assign(board_.kernels, board_.shape, board_.records.view(guesses));
    sweep(set, matrix_, guesses.data(), visit);
  }

  // Counts the parts of every guess, or at least of the lowest of each class.
  //
  // Where going by mixes is quicker, the caller chooses among them. `queue(add)` calls
  // add(mix, rank) for each mix that might be needed. Those that the symmetry allows then come up
  // in rising order of rank, and `turn(mix, rank)` says what to do with each.
  template <class Queue, class Turn, class Visit>
  void sweep_guesses(const Sweep& job, Queue queue, Turn turn, Visit visit) {
    if (sweep_whole(job.set, job.probes, job.symmetry, job.selectivity, visit)) return;
    queue_.clear();
    queue([&](uint32_t mix, int64_t rank) {
      if (job.symmetry.allows(board_.guesses.mixes()[mix].colors)) queue_.emplace_back(rank, mix);
    });
    std::ranges::make_heap(queue_, std::greater());
    for (auto end = queue_.end(); end != queue_.begin(); --end) {
      const auto [rank, mix] = queue_.front();
      const MixTurn what = turn(mix, rank);
      if (what == MixTurn::kStop) return;
      std::pop_heap(queue_.begin(), end, std::greater());
      if (what == MixTurn::kCount) sweep_mix(job.set, job.matrix, mix, visit);
    }
  }

  // Each mix's ceiling: the most that a guess of it could reach.
  const uint8_t* ceilings(Set set);
  // Each mix's greatest gain (see sieve.hpp). It also writes their ceilings.
  const uint16_t* mix_gains(Set set, int knee, uint8_t* ceilings);

  // The mixes that might hold a guess of this reach or more.
  std::span<const uint32_t> mixes_reaching(Set set, int reach);

  // False if every guess must leave a part of over `capacity` secrets, by matches alone (lemma 12).
  bool some_mix_holds(Set set, Cost capacity);

  // How many secrets have each number of matches with each mix: [matches * stride + mix].
  const uint32_t* histogram(Set set);

 private:
  // Counts the parts of every guess and returns true. If going by mixes would be quicker, it does
  // nothing and returns false. A total-only game counts one guess for all its anagrams (see
  // anagrams.hpp).
  template <class Visit>
  bool sweep_whole(Set set, bool probes, const Symmetry& symmetry, int selectivity, Visit visit) {
    if (board_.rules.total_only()) {
      sweep_candidates(set, lowest_of(scratch_.anagrams.one_of_each_mix(board_, set), symmetry),
                       visit);
      if (probes) {
        sweep(set, board_.guesses.matrix(), nullptr, [&](TallyView counted) {
          for_each_lane(counted.lanes, [&](int lane) {  // The candidates have been counted.
            if (counted.size(board_.rules.win(), lane) > 0) counted.lanes ^= LaneMask{1} << lane;
          });
          visit(counted);
        });
      }
    } else if (!probes) {
      sweep_candidates(set,
                       symmetry.trivial() || set.size() < tuning::kMatrixWorthThinning
                           ? set
                           : lowest_of(set, symmetry),
                       visit);
    } else if (worth_thinning(set, symmetry, selectivity)) {
      thin_guesses(symmetry);
      sweep(set, matrix_, thinned_.data(), visit);
    } else if (!board_.guesses.by_mix()) {
      sweep(set, board_.guesses.matrix(), nullptr, visit);
    } else {
      return false;
    }
    return true;
  }

  // Counts the parts of each guess of one mix. `matrix` is the set laid out.
  template <class Visit>
  void sweep_mix(Set set, const CodeMatrix& matrix, size_t index, Visit visit) {
    const Mix& mix = board_.guesses.mixes()[index];
    const Buckets buckets = sort_by_matches(set, matrix, index);
    for (size_t done = 0; done < mix.size; done += kLanes) {
      const size_t block = mix.first_block + done / kLanes;
      const uint8_t* planes = board_.guesses.block(block);
      const LaneMask lanes = first_lanes(mix.size - done);
      board_.kernels.mix_tally(board_.shape, planes, buckets, set.size(), tally_);
      charge(set, std::min<size_t>(mix.size - done, kLanes), 1);
      visit(TallyView{tally_, set.size() <= kByteCount, lanes, planes, nullptr,
                      board_.listed_guess(block * kLanes)});
    }
  }

  template <class Visit>
  void sweep(Set set, const CodeMatrix& matrix, const Guess* guesses, Visit visit) {
    for (size_t block = 0; block < matrix.blocks(); ++block) {
      board_.kernels.matrix_tally(board_.shape, matrix.block(block), board_.records.view(set),
                                  tally_);
      charge(set, std::min<size_t>(matrix.size() - block * kLanes, kLanes), 2);
      visit(TallyView{tally_, set.size() <= kByteCount, matrix.used(block), matrix.block(block),
                      guesses != nullptr ? guesses + block * kLanes : nullptr,
                      board_.listed_guess(block * kLanes)});
    }
  }

  void charge(Set set, size_t guesses, size_t steps) {
    meter_.count_scores(set.size() * guesses);
    meter_.spend((set.size() + 8) * steps * step_work_);
  }

  void reach_by_mix(Set set, int floor, int ceiling, Inherited inherited, uint8_t bonus,
                    Reach& best);
  MatchRows rows_of(Set set, const Ranking* ranking);
  Buckets sort_by_matches(Set set, const CodeMatrix& matrix, size_t mix);
  Set lowest_of(Set set, const Symmetry& symmetry);
  bool worth_thinning(Set set, const Symmetry& symmetry, int selectivity) const;
  void thin_guesses(const Symmetry& symmetry);

  const Board& board_;
  Meter& meter_;
  Scratch& scratch_;
  size_t step_work_;  // The work of one step. Marks cost more to count than black and white.
  Tally tally_{};
  CodeMatrix matrix_;
  Symmetry symmetry_;
  Bytes ceilings_;
  std::vector<uint32_t> found_;
  std::vector<uint32_t> histogram_;
  std::vector<uint16_t> gains_;
  std::vector<const uint8_t*> rows_;
  Bytes matches_;
  Bytes column_;
  std::array<uint16_t, kMaxColors> slab_offsets_{};
  std::vector<Place> places_;
  std::vector<Id> buckets_;
  std::vector<Guess> thinned_;
  std::vector<std::pair<int64_t, uint32_t>> queue_;  // A heap of ranks and mixes.
};

}  // namespace keypeg
