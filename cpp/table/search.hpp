// The exact search on a table of replies: depth-first branch and bound. docs/table-search.md
// describes it. Every step has a budget. A total under the budget is exact, and any other answer is
// a lower bound. Steps throw Stopped once the stop is due or the work allowed is spent.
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

  // The total with the guess that made `split`, whose parts may come with bounds. They keep the
  // bounds that are reached, even if it is stopped. `limits` are those before the guess.
  Cost try_split(Worker& worker, const Part& whole, const Limits& limits, Split& split,
                 Cost budget);

  // A set with nothing known of it.
  Part unknown(Set set) const { return {.set = set, .branches = game_.branches()}; }
  // The same, with the most parts that a guess makes of it, if they are quick to count.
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
