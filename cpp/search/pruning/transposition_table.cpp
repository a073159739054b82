#include "search/pruning/transposition_table.hpp"

#include <thread>
#include <utility>

namespace keypeg {
namespace {
constexpr size_t kFirstLines = size_t{1} << 12;
constexpr size_t kMostLines = UINT32_MAX;
}  // namespace

// The table may double between choosing a line and locking it, and then the choice is made again.
class TranspositionTable::Lock {
 public:
  Lock(const TranspositionTable& table, Key key) {
    for (;; std::this_thread::yield()) {
      const size_t segments = table.in_use_.load(std::memory_order_acquire);
      line_ =
          table.segments_[key.low & (segments - 1)] + ((key.low >> 32) * table.lines_each_ >> 32);
      if (line_->busy.test_and_set(std::memory_order_acquire)) continue;
      if (table.in_use_.load(std::memory_order_acquire) == segments) return;
      line_->busy.clear(std::memory_order_release);
    }
  }
  Lock(const Lock&) = delete;
  Lock& operator=(const Lock&) = delete;
  ~Lock() { line_->busy.clear(std::memory_order_release); }
  CacheLine* operator->() const { return line_; }

 private:
  CacheLine* line_ = nullptr;
};

TranspositionTable::TranspositionTable(size_t most_bytes)
    : lines_each_(std::clamp<size_t>(most_bytes / sizeof(CacheLine), 1, kMostLines)) {
  size_t segments = 1;
  for (; lines_each_ >= 2 * kFirstLines; lines_each_ /= 2) segments *= 2;
  segments_.resize(segments);
  add_segments(0, 1);
}

void TranspositionTable::add_segments(size_t first, size_t count) {
  CacheLine* lines = memory_.emplace_back(count * lines_each_).data();
  for (size_t i = 0; i < count; ++i) segments_[first + i] = lines + i * lines_each_;
}

bool TranspositionTable::find(Key key, Entry& entry) const {
  const Lock line(*this, key);
  for (int way = 0; way < 2; ++way) {
    if (line->keys[way] == key && line->sizes[way] != 0) {
      entry = line->entry[way];
      return true;
    }
  }
  return false;
}

bool TranspositionTable::store(Key key, size_t set_size, const Entry& entry) {
  return Lock(*this, key)->put(key, set_size, entry);
}

// A new entry replaces the smaller set, which is the cheaper to work out again.
bool TranspositionTable::CacheLine::put(Key key, size_t set_size, const Entry& newer) {
  for (int way = 0; way < 2; ++way) {
    if (keys[way] != key || sizes[way] == 0) continue;
    KEYPEG_ASSERT(sizes[way] == std::min<size_t>(set_size, UINT16_MAX));  // It is the same set.
    if (!entry[way].settled() && (newer.settled() || newer.cost >= entry[way].cost))
      entry[way] = newer;
    return false;
  }
  const int way = sizes[0] <= sizes[1] ? 0 : 1;
  const bool empty = sizes[way] == 0;
  keys[way] = key;
  entry[way] = newer;
  sizes[way] = std::min<size_t>(set_size, UINT16_MAX);
  return empty;
}

void TranspositionTable::count_new(size_t entries) {
  entries_ += entries;
  const std::unique_lock lock(growing_, std::try_to_lock);
  if (!lock || !can_grow_ || in_use_ == segments_.size() || entries_ <= in_use_ * lines_each_)
    return;
  try {
    grow();
  } catch (const std::bad_alloc&) {
    can_grow_ = false;
  }
}

// Every old line stays locked until all have been split.
void TranspositionTable::grow() {
  const size_t old = in_use_;
  add_segments(old, old);
  for (size_t segment = 0; segment < old; ++segment) {
    CacheLine* to = segments_[old + segment];
    for (CacheLine& from : std::span(segments_[segment], lines_each_)) {
      while (from.busy.test_and_set(std::memory_order_acquire)) std::this_thread::yield();
      for (int way = 0; way < 2; ++way) {
        if (from.sizes[way] != 0 && (from.keys[way].low & old) != 0)
          to->put(from.keys[way], std::exchange(from.sizes[way], 0), from.entry[way]);
      }
      ++to;
    }
  }
  in_use_.store(2 * old, std::memory_order_release);
  for (size_t segment = 0; segment < old; ++segment) {
    for (CacheLine& line : std::span(segments_[segment], lines_each_))
      line.busy.clear(std::memory_order_release);
  }
}

}  // namespace keypeg
