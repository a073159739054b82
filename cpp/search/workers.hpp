// The threads that work on one board, each with its own scratch space.
#pragma once

#include "search/estimate.hpp"
#include "search/scanner.hpp"
#include "threads/crew.hpp"
#include "threads/object_pool.hpp"

namespace keypeg {

struct Worker {
  Worker(int thread, const Board& board, const Estimate& estimate, Counters& counters)
      : thread(thread),
        board(board),
        estimate(estimate),
        meter(counters),
        scanner(board, meter, scratch) {}

  int thread;
  const Board& board;
  const Estimate& estimate;
  Meter meter;
  Scratch scratch;
  Scanner scanner;
};

class Workers : public Crew<Worker> {
 public:
  Workers(const Board& board, ThreadPool& threads)
      : Crew(threads, board.stop), board(board), estimate_(board.rules) {
    hire(board, estimate_);
  }

  const Board& board;

 private:
  Estimate estimate_;
};

}  // namespace keypeg
