// The exact search on a table of replies, by depth-first branch and bound. docs/architecture.md
// describes it. Every step has a budget. A total under the budget is exact, and any other answer is
// a lower bound. A step throws Stopped once the stop is due or the allowed work is spent.
#pragma once

#include "table/families.hpp"
#include "table/moves.hpp"
#include "threads/best.hpp"

namespace keypeg::table {

class Search {
 public:
  Search(Workers& workers, size_t table_bytes)
      : workers_(workers), game_(workers.game), families_(game_), memory_(table_bytes) {}

  Part solve(Worker& worker, Set set, const Limits& limits, Cost budget);

  // The total of the guess that made `split`, under the `limits` that held before that guess. The
  // parts may already have bounds. They keep the bounds that are reached, even if the search is
  // stopped.
  Cost try_split(Worker& worker, const Part& whole, const Limits& limits, Split& split,
                 Cost budget);

  // A set with nothing known of it.
  Part unknown(Set set) const { return {.set = set, .branches = game_.branches()}; }
  // Like `unknown`, but it also finds the most parts that any guess makes of the set, if that is
  // quick.
  Part with_branches(Worker& worker, Set set, const Limits& limits);

 private:
  void bound_by_size(Part& part, int left) const;
  void bound_by_family(Worker& worker, Part& part, const Limits& limits);
  void assess(Worker& worker, Part& part, const Limits& limits);
  Entry scan(Worker& worker, Set set, const Limits& limits);
  void deepen(Worker& worker, Part& part, Limits limits, Cost budget);
  void try_moves(Worker& worker, const Part& part, Limits limits, Best& best);
  bool can_cut(Set set, const Limits& limits) const;
  Cost try_guess(Worker& worker, const Part& part, const Limits& limits, Id guess, Cost budget);

  bool recall(Worker& worker, Key key, Entry& entry);
  void remember(Worker& worker, Key key, Set set, const Entry& entry);

  Workers& workers_;
  const Game& game_;
  const Families families_;
  TranspositionTable memory_;
};

}  // namespace keypeg::table
