// The threads that work on one game, each with its own scratch space.
#pragma once

#include "table/knots.hpp"
#include "table/parts.hpp"
#include "threads/crew.hpp"
#include "threads/object_pool.hpp"

namespace keypeg::table {

struct Worker {
  Worker(int thread, const Game& game, const Rates& rates, const std::optional<LegalGuesses>& legal,
         Counters& counters)
      : thread(thread),
        game(game),
        meter(counters),
        scanner(game, rates, legal, meter),
        knots(game, scanner, meter),
        by_reply(game.grid().win() + 1) {}

  void split(Set set, Id guess, Split& into) {
    into.assign(game, set, guess, by_reply);
    meter.count_scores(set.size());
    meter.spend(4 * set.size() + 16);
  }

  int thread;
  const Game& game;
  Meter meter;
  Scanner scanner;
  Knots knots;
  ObjectPool<Split> splits;
  ObjectPool<Cut> cuts;
  ObjectPool<std::vector<Move>> move_lists;
  std::vector<uint32_t> by_reply;  // All zero between uses.
  std::vector<uint16_t> by_family;
  size_t new_entries = 0;  // Entries not yet reported to the transposition table.
};

class Workers : public Crew<Worker> {
 public:
  Workers(const Game& game, ThreadPool& threads)
      : Crew(threads, game.stop), game(game), rates_(game) {
    hire(game, rates_, legal_);
  }

  void prepare_hard_mode() {
    if (!legal_) legal_.emplace(game);
  }

  // Calls body(worker, item) for each item of work on a set, on several threads if it is large.
  template <class Body>
  void for_each(Worker& worker, Set set, size_t count, Body body) {
    parallel_for(worker, count, count > 1 && set.size() >= game.tuning.smallest_shared(), body);
  }

  const Game& game;

 private:
  Rates rates_;
  std::optional<LegalGuesses> legal_;
};

}  // namespace keypeg::table
