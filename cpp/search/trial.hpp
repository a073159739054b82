// One guess being tried. Most are dropped after a part or two, so its parts are looked at one by
// one, and their members are gathered only when they are needed.
#pragma once

#include "search/node.hpp"
#include "search/pruning/transposition_table.hpp"
#include "search/split.hpp"

namespace keypeg {

struct Part {
  Set set;
  Constraints constraints;
  int reply = 0;  // The reply that leaves this part.
  ColorFamily family{};
  Key key{};
  Key renamed_key{};  // Zero until it is looked up by that key too.
  Entry entry{};
  bool looked_up = false;    // Whether the shared table has been consulted.
  bool wants_guess = false;  // The caller needs the best guess as well as the total.

  Cost size() const { return static_cast<Cost>(set.size()); }
};

class Trial {
 public:
  // Splits the set, and bounds each part by its size and by the reach given for its reply.
  // See lemmas 6, 7 and 13.
  void begin(Worker& worker, const Node& node, const Code& guess, PartFacts* facts);

  Cost sum() const { return sum_; }  // A lower bound for the guess.
  size_t size(int reply) const { return split_.size(reply); }
  Cost bound(int reply) const { return by_size_.bounds[reply]; }
  void raise(int reply, Cost bound) {
    if (bound <= this->bound(reply)) return;
    sum_ += bound - std::exchange(by_size_.bounds[reply], static_cast<int32_t>(bound));
  }

  int reach(int reply) const { return reaches_[reply]; }  // No guess reaches further in the part.
  void learn_reach(int reply, int reach) {
    if (facts_ != nullptr && reach > 0 && reach < this->reach(reply))
      facts_->reaches[reply] = reach;
  }

  // Returns the reply of one of the parts that have more than two secrets, or -1 after the last.
  // The parts that are likeliest to raise the sum come first. Call it with each index in order,
  // starting from 0.
  int open_part(size_t index) {
    if (index == ordered_) {
      const int reply = board_->kernels.next_part(board_->shape, by_size_);
      if (reply < 0) return reply;
      order_[ordered_++] = reply;
    }
    return order_[index];
  }

  // Bounds each part's reach by its greatest ceiling, and stops once the sum reaches `budget`.
  void bound_by_ceilings(Worker& worker, const Node& node, Cost budget);
  Part& take(Worker& worker, const Node& node, int reply);  // Adds it to `parts`.

  std::vector<Part> parts;

 private:
  const Board* board_ = nullptr;
  const uint8_t* reaches_ = nullptr;
  PartFacts* facts_ = nullptr;
  PartFacts own_facts_{};  // Used if the move has no PartFacts of its own.
  ColorFamily family_;     // These colors can be swapped in every part.
  Split split_;
  PartBounds by_size_{};
  Cost sum_ = 0;
  std::array<uint8_t, kMaxReplies> order_{};
  size_t ordered_ = 0;
};

}  // namespace keypeg
