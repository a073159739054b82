// A strategy for a set: a guess, and a plan for each reply that does not win.
#pragma once

#include <algorithm>
#include <memory>

#include "search/pruning/bounds.hpp"
#include "search/split.hpp"
#include "search/workers.hpp"

namespace keypeg {

struct Plan {
  using Branch = std::pair<uint32_t, std::shared_ptr<Plan>>;

  // `won` is the weight of the secret that the guess wins, if it wins one.
  Plan(const Code& guess, int pegs, bool wins, std::vector<Branch> branches, uint32_t won = 1);
  // How many secrets are won in 1, 2, ... guesses, or how much weight.
  std::vector<uint64_t> distribution(bool weighted = false) const;

  Code guess;
  uint8_t pegs;
  bool wins;
  uint32_t size;
  Cost weight;                   // The weight of all its secrets.
  Cost total;                    // Each secret's guesses are multiplied by its weight.
  std::vector<Branch> branches;  // In ascending order of reply.
};

// A guess's parts that do not win, in ascending order of reply.
class OpenParts {
 public:
  OpenParts(Worker& worker, Set set, const Code& guess);

  std::vector<std::pair<uint32_t, Set>> parts;
  bool wins = false;

 private:
  Split split_;
};

// Guesses the secrets in order. It is the only plan for one secret, and the best for anagrams.
std::shared_ptr<Plan> plan_in_order(const Board& board, Set set);

// The plan that plays choose(worker, set, turn) everywhere, counting turns from 0.
template <class Choose>
std::shared_ptr<Plan> grow_plan(Workers& workers, Worker& worker, Set set, int turn,
                                const Choose& choose) {
  const Board& board = workers.board;
  if (set.size() == 1 || all_anagrams(board, set)) return plan_in_order(board, set);
  const Code guess = choose(worker, set, turn);
  const OpenParts open(worker, set, guess);
  const auto& parts = open.parts;
  std::vector<Plan::Branch> branches(parts.size());
  workers.parallel_for(
      worker, parts.size(), set.size() >= tuning::kPlanWorthSharing, [&](Worker& helper, size_t i) {
        branches[i] = {parts[i].first,
                       grow_plan(workers, helper, parts[i].second, turn + 1, choose)};
      });
  return std::make_shared<Plan>(guess, board.rules.pegs, open.wins, std::move(branches));
}

}  // namespace keypeg
