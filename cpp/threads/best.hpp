// The best guess so far for one set, shared by the threads that try its moves.
#pragma once

#include <atomic>
#include <cstdint>

namespace keypeg {

// Its cost starts as the budget. The cost and the guess share one word, so they change together.
class Best {
 public:
  explicit Best(int64_t budget) : packed_(pack(budget, 0)) {}

  int64_t cost() const { return static_cast<int64_t>(packed_ >> 32); }
  uint32_t guess() const { return static_cast<uint32_t>(packed_); }
  void offer(int64_t cost, uint32_t guess) {
    uint64_t old = packed_;
    while (cost < static_cast<int64_t>(old >> 32) &&
           !packed_.compare_exchange_weak(old, pack(cost, guess))) {
    }
  }

 private:
  static uint64_t pack(int64_t cost, uint32_t guess) {
    return static_cast<uint64_t>(cost) << 32 | guess;
  }
  std::atomic<uint64_t> packed_;
};

}  // namespace keypeg
