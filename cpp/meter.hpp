// Counts work, and ends it when the time or the allowance is up.
#pragma once

#include <atomic>
#include <cstdint>
#include <limits>

#include "stop.hpp"

namespace keypeg {

// Shared by all threads. Work is counted in vector steps, so it does not depend on the clock.
struct Ledger {
  const Stop* stop = nullptr;
  std::atomic<uint64_t> work{0};
  std::atomic<uint64_t> scores{0};
  std::atomic<uint64_t> nodes{0};
  std::atomic<uint64_t> work_limit{std::numeric_limits<uint64_t>::max()};
};

// One thread's share, passed on to the ledger every millisecond or so.
class Meter {
 public:
  explicit Meter(Ledger& ledger) : ledger_(ledger) {}

  void count_node() { ++nodes_; }
  void count_scores(uint64_t scores) { scores_ += scores; }

  uint64_t spent() const { return settled_ + work_; }  // By this thread.

  void spend(uint64_t work) {
    work_ += work;
    if (work_ < kBatch) return;
    settle();
    if (ledger_.work >= ledger_.work_limit || (ledger_.stop != nullptr && ledger_.stop->due()))
      throw Stopped();
  }

  void settle() {
    settled_ += work_;
    ledger_.work += work_;
    ledger_.scores += scores_;
    ledger_.nodes += nodes_;
    work_ = scores_ = nodes_ = 0;
  }

 private:
  static constexpr uint64_t kBatch = 1 << 16;
  Ledger& ledger_;
  uint64_t settled_ = 0;
  uint64_t work_ = 0;
  uint64_t scores_ = 0;
  uint64_t nodes_ = 0;
};

}  // namespace keypeg
