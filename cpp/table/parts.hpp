// A set with what is known of its total, and the parts into which a guess splits one.
#pragma once

#include "table/limits.hpp"

namespace keypeg::table {

struct Part {
  Set set;
  Cost cost = 0;         // The total if `exact`, else a lower bound.
  int branches = 0;      // No guess has more parts that do not win.
  Id guess = 0;          // The best guess if `exact`, else the one of least loss, if `scanned`.
  bool exact = false;    // Whether some strategy totals `cost`. A complete search shows it is best.
  bool scanned = false;  // Whether every guess's loss has been looked at.
};

class Split {
 public:
  // For a guess in the table. `scratch` holds a zero for each reply, before and after.
  void assign(const Game& game, Set set, Id guess, std::vector<uint32_t>& scratch);
  // For any guess that a caller may name. The parts are in the order of their public replies.
  void assign(const Game& game, Set set, const Code& guess);

  Limits limits_of(const Game& game, const Part& part, const Limits& before) const {
    return before.after(game, guess_.data(), part.set[0]);
  }
  void sort_by_size(bool largest_first);

  std::vector<Part> parts;  // Those that do not win.
  std::optional<Id> won;

 private:
  Code guess_{};
  std::vector<Id> members_;
  std::vector<Reply> replies_;  // By place in the set.
  std::vector<Reply> seen_;
};

}  // namespace keypeg::table
