// The search for the least total:
//
//   total(S) = the least, over guesses, of |S| + the sum of total(part) over parts that do not win.
//
// Every question comes with a budget. The answer is the exact total if that is under the budget;
// otherwise it is a lower bound that is at least the budget. Where the constraints limit the width,
// only some guesses are tried, and both kinds of answer hold only for strategies made of those.
//
// docs/architecture.md explains the search's four steps and the words that it uses. Steps 1 to 3
// are in search.cpp, and step 4 is in shares.cpp and prices.cpp. fits.cpp has the search that only
// keeps a cap. queries.cpp has the public calls, and the use of the transposition table.
//
// Comments cite the lemmas of docs/super-master-mind.md. The formula above is lemma 1, and the rule
// for budgets is lemma 21.
#pragma once

#include <optional>

#include "search/guess_bounds.hpp"
#include "search/moves.hpp"
#include "search/plan.hpp"
#include "search/priced_part.hpp"
#include "search/pruning/cores.hpp"
#include "threads/best.hpp"

namespace keypeg {

class Search {
 public:
  Search(Workers& workers, size_t table_bytes);

  // Each of these throws Stopped when the time or the work allowed is spent. What was learned by
  // then is kept.
  Cost total(Set set, Constraints constraints, Cost budget);
  Cost total_after(Set set, Constraints constraints, const Code& guess, Cost budget);
  // The total and its first guess. Some strategy must keep the cap.
  std::pair<Cost, Code> best(Set set, Constraints constraints);
  bool fits(Set set, Constraints constraints);  // Whether any strategy keeps the cap.
  // The best strategy under these constraints; if they are `fitting`, any that keeps the cap. There
  // must be one.
  std::shared_ptr<Plan> plan(Set set, Constraints constraints);
  std::vector<Move> moves(Set set, Constraints constraints, Cost budget);

  // This does the work of total_after for each guess, and records the bound that each part reaches.
  // If it is stopped, it does not throw, and the bounds reached so far are kept.
  void bound_parts(Set set, Constraints constraints, std::span<GuessBounds> guesses, Slice slice);

 private:
  // Each thread has one of these. What `assess` finds is quicker to work out again than to fetch
  // from the shared table. So it goes in `recent`, a private table that fits in the processor's
  // cache. Small sets are confined to one half of that table, since they would otherwise evict all
  // the others.
  struct alignas(64) ThreadData {
    std::pair<Key, Entry>& slot(const Part& part) {
      return recent[part.key.high % tuning::kRecent +
                    (part.size() < tuning::kSmallRecent ? 0 : tuning::kRecent)];
    }

    ObjectPool<Node> nodes;
    ObjectPool<Trial> trials;
    ObjectPool<Cores> cores;
    std::vector<std::pair<Key, Entry>> recent{2 * tuning::kRecent};
    size_t new_entries = 0;
  };

  Part start(Worker& worker, Set set, Constraints constraints);
  Part solved(Worker& worker, Set set, Constraints constraints);
  // The calls named "local" use ThreadData::recent, and the others use the shared table.
  void look_up_local(Worker& worker, Part& part);
  void look_up(Worker& worker, Part& part);
  void look_up_renamed(Worker& worker, Part& part);
  void store_local(Worker& worker, const Part& part);
  void store(Worker& worker, const Part& part);

  void assess(Worker& worker, Part& part, int ceiling, Cost enough, const Ranking* ranking);
  void deepen(Worker& worker, Part& part, Cost budget);
  void open(Worker& worker, const Part& part, Node& node);
  void raise(Worker& worker, Part& part, Node& node, Cost budget, Best& best);
  void race_moves(Worker& worker, Node& node);
  void tighten_budget(Worker& worker, const Part& part, Node& node, Best& best);
  void try_moves(Worker& worker, Node& node, size_t count, Cost floor, Best& best);
  Cost try_guess(Worker& worker, const Node& node, const Code& guess, PartFacts* facts,
                 Cost budget);
  Cost try_parts(Worker& worker, const Node& node, Trial& trial, Cost budget);

  Cost search_parts(Worker& worker, std::span<Part> parts, Cost sum, Cost budget);
  Cost raise_by_shares(Worker& worker, std::span<Part> parts, Cost sum, Cost budget);
  Cost widen_parts(Worker& worker, std::span<Part> parts, Cost sum, Cost budget);

  Cost raise_by_prices(Worker& worker, std::span<Part> parts, Cost sum, Cost budget);
  void open_priced(Worker& worker, PricedPart& priced, Cost missing);
  void step_up(Worker& worker, PricedPart& priced, Cost target);
  void try_all(Worker& worker, PricedPart& priced, Cost target);

  bool fit(Worker& worker, Part& part);
  std::optional<Guess> first_that_fits(Worker& worker, Node& node);
  bool guess_fits(Worker& worker, const Node& node, const Code& guess, bool has_cores);

  Workers& workers_;
  const Board& board_;
  TranspositionTable table_;
  std::vector<ThreadData> thread_data_;
};

}  // namespace keypeg
