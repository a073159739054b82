// What is known about sets met before. Threads share it; a lock on each line keeps entries whole.
#pragma once

#include <atomic>
#include <memory>
#include <mutex>

#include "board.hpp"
#include "bounds.hpp"

namespace keypeg {

struct Known {
  int32_t cost = 0;  // The total if `exact`, else a lower bound.
  Guess guess = 0;   // The best guess if `exact`, else the one that reaches furthest, if `scanned`.
  uint8_t reach = 0;
  bool exact = false;
  bool scanned = false;
};

// The same set on other terms is another entry, so a partial search never passes for a proof.
inline Key key_for(Key set, Terms terms) {
  const uint64_t packed =
      terms.left + (uint64_t(terms.free) << 16) + (uint64_t(terms.width + 1) << 32);
  set += Key{scramble(packed), scramble(~packed)};
  return set;
}

// It starts small, since touching memory costs more than a short search, and doubles up to its
// limit. It is made of equal segments, and the low bits of a key choose one. So to double is to add
// as many segments again, and move the entries whose next bit is set; no memory is left behind.
class Table {
 public:
  explicit Table(size_t most_bytes);

  bool find(Key key, Known& known) const;
  // Keeps the better of the old and the new. Returns whether this took a new place.
  bool store(Key key, size_t set_size, const Known& known);

  void count_new(size_t entries);  // Doubles the table once it is half full.

 private:
  struct alignas(64) Line {
    Key keys[2];
    Known known[2];
    uint16_t sizes[2];  // 0 where empty.
    std::atomic_flag busy;

    bool put(Key key, size_t set_size, const Known& news);
  };
  class Lock;

  void add_segments(size_t first, size_t count);
  void grow();

  size_t lines_each_;
  std::vector<Line*> segments_;    // As long as it will ever be, so that threads can read it.
  std::atomic<size_t> in_use_{1};  // A power of two.
  bool can_grow_ = true;
  std::vector<std::vector<Line, LineAllocator<Line>>> memory_;
  std::mutex growing_;
  std::atomic<size_t> entries_{0};
};

}  // namespace keypeg
