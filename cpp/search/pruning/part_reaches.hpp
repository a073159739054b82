// Lists a set's guesses in consistent play, with bounds from the reach of each of their parts.
//
// It starts with the sizes of every guess's parts, and the reach of the whole set. If that is not
// enough, it *scans*. A part's guesses are its own secrets, so one pass over the pairs of a second
// guess and a secret gives every part's reach, and that pass serves 256 first guesses at once. The
// bounds then count the secrets that three guesses can win. For a set of a few hundred codes that
// is close to the total, so most such sets need no guess tried at all.
//
// To save work, replies are ranked by how common they are in the set, and a part is known by its
// *label*. That is its reply's rank, except that all ranks from kLabels - 1 on share one. Parts
// that share a label get the reach of their union, which only weakens their bounds.
//
// See lemma 27.
#pragma once

#include "search/pruning/bounds.hpp"
#include "search/workers.hpp"

namespace keypeg {

class Node;

class PartReaches {
 public:
  static bool suits(const Board& board, size_t size, Constraints constraints);
  static uint64_t work_to_tally(size_t size);
  static uint64_t work_to_scan(size_t size);

  void open(Worker& worker, const Node& node);  // A small set is scanned at once.
  bool scanned() const { return scanned_; }
  void scan(Worker& worker, const Node& node);
  // Adds the guesses whose bounds are under `target` to the node's moves. It must have scanned.
  void list(const Board& board, Node& node, Cost target);

  // A lower bound for every guess that is not listed yet.
  Cost bound() const { return base_ - most_gain_; }
  size_t guesses_under(Cost target) const;  // How many this target would list.

 private:
  const uint8_t* sizes(int reply) const { return sizes_.data() + reply * stride_; }
  const uint8_t* reaches(int reply) const {
    return reaches_.data() + (scanned_ ? std::min<int>(rank_of_[reply], kLabels - 1) * stride_ : 0);
  }
  void tally(Worker& worker, const Node& node);
  void scan_tallied(Worker& worker);
  void rank_replies(const Board& board);
  void add_gains(const Board& board);

  size_t size_ = 0;
  size_t stride_ = 0;  // The length of a row that has one byte for each guess.
  bool scanned_ = false;
  Cost base_ = 0;  // A guess totals at least this, less its gain.
  int16_t most_gain_ = 0;
  // By guess, the gain of its parts that do not win. It is set to 0 once the guess is listed.
  std::vector<int16_t> gains_;
  Bytes sizes_;    // By reply. A size stops at 255.
  Bytes reaches_;  // By label, or one row for all before the scan.
  std::array<uint8_t, kMostMixReplies> rank_of_{};
};

}  // namespace keypeg
