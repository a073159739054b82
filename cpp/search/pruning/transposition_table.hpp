// The totals and bounds of sets met before. Threads share it, with a lock on each cache line.
#pragma once

#include <atomic>
#include <memory>
#include <mutex>

#include "search/board.hpp"
#include "search/pruning/bounds.hpp"

namespace keypeg {

// What a search has found out about a set.
enum class Known : uint8_t {
  kLowerBound,  // Its total is at least the cost.
  kTotal,       // Its total is the cost, and the guess is a best one.
  kFits,        // The guess starts a strategy that keeps the cap, which is all that was asked.
};

struct Entry {
  int32_t cost = 0;
  // If the entry is only a lower bound, and is `scanned`, this is the guess that reaches furthest.
  Guess guess = 0;
  uint8_t reach = 0;
  uint8_t work_bits = 0;
  Known known = Known::kLowerBound;
  bool scanned = false;  // Whether `reach` is attained, and not only an upper bound.

  bool exact() const { return known == Known::kTotal; }
  bool settled() const { return known != Known::kLowerBound; }  // It needs no more search.
  void set_exact(bool exact) { known = exact ? Known::kTotal : Known::kLowerBound; }

  // The work that the last rise of the bound took, to within a factor of two.
  double work() const { return 0.7 * static_cast<double>(uint64_t{1} << work_bits); }
  void set_work(uint64_t work) { work_bits = std::bit_width(work); }
};

// Whether two entries from complete searches of one set can both be true.
inline bool agree(const Entry& one, const Entry& other) {
  return (!one.exact() || other.cost <= one.cost) && (!other.exact() || one.cost <= other.cost);
}

// The constraints are part of the key, so a total from a limited width is never taken for a proven
// one (lemma 22).
inline Key key_for(Key set, Constraints constraints) {
  const uint64_t packed = constraints.left + (uint64_t(constraints.free) << 16) +
                          (uint64_t(constraints.fitting) << 31) +
                          (uint64_t(constraints.width) << 32);
  set += Key{scramble(packed), scramble(~packed)};
  return set;
}

// The table starts small, because touching a lot of memory would cost more than a short search
// does. It then doubles until it reaches its limit. It is made of equal segments, and the low bits
// of a key choose one. To double, it adds as many segments again, and moves the entries whose next
// bit is set. So the old memory stays in use.
class TranspositionTable {
 public:
  explicit TranspositionTable(size_t most_bytes);

  bool find(Key key, Entry& entry) const;
  // Keeps the better of the old and the new. Returns whether this filled an empty slot.
  bool store(Key key, size_t set_size, const Entry& entry);

  void count_new(size_t entries);  // Doubles the table once it is half full.

 private:
  struct alignas(64) CacheLine {
    Key keys[2];
    Entry entry[2];
    uint16_t sizes[2];  // 0 where empty.
    std::atomic_flag busy;

    bool put(Key key, size_t set_size, const Entry& newer);
  };
  class Lock;

  void add_segments(size_t first, size_t count);
  void grow();

  size_t lines_each_;
  // This vector has its final length from the start, so that threads can read it while the table
  // grows.
  std::vector<CacheLine*> segments_;
  std::atomic<size_t> in_use_{1};  // A power of two.
  bool can_grow_ = true;
  std::vector<std::vector<CacheLine, LineAllocator<CacheLine>>> memory_;
  std::mutex growing_;
  std::atomic<size_t> entries_{0};
};

}  // namespace keypeg
