// The parts into which one guess splits a set. Their sizes are counted at once, but their members
// are gathered only when they are asked for.
#pragma once

#include <numeric>
#include <utility>

#include "search/board.hpp"

namespace keypeg {

class Split {
 public:
  // `matrix` is the set laid out; both must outlive the parts.
  void assign(const Board& board, Set set, const CodeMatrix& matrix, const Code& guess) {
    std::array<uint32_t, kMaxRecord> record;
    write_record(board.shape, guess.data(), record.data());
    kernels_ = &board.kernels;
    set_ = set;
    free_ = grow_to(ids_, set.size() + kLanes);
    board.kernels.split(board.shape, matrix.block(0), set.size(), record.data(),
                        grow_to(replies_, matrix.blocks() * kLanes), sizes_);
    KEYPEG_ASSERT(std::reduce(sizes_, sizes_ + board.shape.replies, size_t{0}) == set.size());
    KEYPEG_ASSERT(size(board.rules.win()) <= 1);
  }

  size_t size(int reply) const { return sizes_[reply]; }

  // The guess's number of different replies, plus one if it can win.
  int reach(const Rules& rules) const {
    int count = static_cast<int>(size(rules.win()));
    for (int reply = 0; reply <= rules.win(); ++reply) count += static_cast<int>(size(reply) > 0);
    return count;
  }

  const Sizes& sizes() const { return sizes_; }
  const uint8_t* replies() const { return replies_.data(); }

  // Each part may be taken once.
  Set take(int reply) {
    const size_t count = kernels_->gather(set_.data(), set_.size(), replies_.data(), reply, free_);
    KEYPEG_ASSERT(count == size(reply));
    KEYPEG_ASSERT(free_ + count <= ids_.data() + set_.size());
    return {std::exchange(free_, free_ + size(reply)), size(reply)};
  }

 private:
  const Kernels* kernels_ = nullptr;
  Set set_;
  Sizes sizes_{};
  Bytes replies_;
  std::vector<Id> ids_;
  Id* free_ = nullptr;
};

// For assertions: a split made afresh, which owes nothing to what the search has worked out.
inline Split split_afresh(const Board& board, Set set, Guess guess) {
  CodeMatrix matrix;
  matrix.assign(board.kernels, board.shape, board.records.view(set));
  Split split;
  split.assign(board, set, matrix, board.code(guess));
  return split;
}

}  // namespace keypeg
