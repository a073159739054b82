// One guess being tried. Most are dropped after a part or two, so its parts are looked at one by
// one, and their members are gathered only when they are needed.
#pragma once

#include "node.hpp"
#include "split.hpp"
#include "table.hpp"

namespace keypeg {

struct Part {
  Set set;
  Terms terms;
  int reply = 0;  // The one that led here.
  Key key{};
  Key renamed_key{};  // If it has been looked up by that too.
  Known known{};
  bool looked_up = false;    // In the shared table.
  bool wants_guess = false;  // Not only its total.

  Cost size() const { return static_cast<Cost>(set.size()); }
};

class Trial {
 public:
  // Splits the set, and bounds each part by its size and by the reach given for its reply.
  void begin(Worker& worker, const Node& node, const Code& guess, const uint8_t* reaches);

  Cost sum() const { return sum_; }  // A lower bound for the guess.
  size_t size(int reply) const { return split_.size(reply); }
  Cost bound(int reply) const { return sizing_.bounds[reply]; }
  void raise(int reply, Cost bound) {
    if (bound <= this->bound(reply)) return;
    sum_ += bound - std::exchange(sizing_.bounds[reply], static_cast<int32_t>(bound));
  }

  struct Turn {
    uint8_t reply;
    uint8_t reach;
  };
  // The parts of over two secrets, the most telling first, and then null. Turns count up from 0.
  Turn* turn(size_t index) {
    if (index == turns_taken_) {
      const int reply = board_->kernels.next_turn(board_->shape, sizing_);
      if (reply < 0) return nullptr;
      turns_[turns_taken_++] = {static_cast<uint8_t>(reply), reaches_[reply]};
    }
    return &turns_[index];
  }

  // Lowers the parts' reaches to their greatest ceilings, until the sum is `budget`.
  void glance(Worker& worker, const Node& node, Cost budget);
  Part& take(Worker& worker, const Node& node, int reply);  // Adds it to `parts`.

  std::vector<Part> parts;

 private:
  const Board* board_ = nullptr;
  const uint8_t* reaches_ = nullptr;
  Split split_;
  Sizing sizing_{};
  Cost sum_ = 0;
  std::array<Turn, kMaxReplies> turns_{};
  size_t turns_taken_ = 0;
};

}  // namespace keypeg
