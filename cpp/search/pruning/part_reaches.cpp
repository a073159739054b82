#include "search/pruning/part_reaches.hpp"

#include "search/node.hpp"

namespace keypeg {

bool PartReaches::suits(const Board& board, size_t size, Constraints constraints) {
  return board.prunes(kPartReaches) && board.kernels.scan_pairs != nullptr &&
         !constraints.probes() && constraints.complete() &&
         size >= board.thresholds.smallest_paired && size <= board.thresholds.largest_paired;
}

uint64_t PartReaches::work_to_tally(size_t size) { return size * (blocks_for(size) * 3 / 2 + 4); }

uint64_t PartReaches::work_to_scan(size_t size) {
  return size * ((size + kSlabGuesses - 1) / kSlabGuesses * (size / 3 + 8) + 2 * blocks_for(size));
}

void PartReaches::open(Worker& worker, const Node& node) {
  size_ = node.set.size();
  stride_ = blocks_for(size_) * kLanes;
  scanned_ = false;
  base_ = 4 * static_cast<Cost>(size_) - 3;  // The secret that is won takes one guess, not four.
  grow_to(reaches_, kLabels * stride_);
  tally(worker, node);
  if (size_ < worker.board.thresholds.smallest_scanned_later) return scan_tallied(worker);
  std::fill_n(reaches_.begin(), stride_, node.reach);
  add_gains(worker.board);
}

// The worker's scratch space may hold another set's replies by now, so they are scored again.
void PartReaches::scan(Worker& worker, const Node& node) {
  tally(worker, node);
  scan_tallied(worker);
}

void PartReaches::tally(Worker& worker, const Node& node) {
  const Board& board = worker.board;
  board.kernels.tally_pairs(
      board.shape, {node.matrix.block(0), board.records.view(node.set), stride_,
                    grow_to(worker.scratch.terms, size_ * board.rules.pegs),
                    grow_to(worker.scratch.term_planes,
                            size_t{kLanes} * first_reply(board.rules.pegs) * board.rules.colors),
                    grow_to(worker.scratch.replies, size_ * stride_),
                    grow_to(sizes_, board.shape.replies * stride_)});
  worker.meter.count_scores(size_ * size_);
  worker.meter.spend(work_to_tally(size_));
}

void PartReaches::scan_tallied(Worker& worker) {
  rank_replies(worker.board);
  worker.board.kernels.scan_pairs({size_, stride_, rank_of_.data(), worker.scratch.replies.data(),
                                   grow_to(worker.scratch.label_bits, size_ * kLabelBits * kLanes),
                                   reaches_.data()});
  scanned_ = true;
  add_gains(worker.board);
  worker.meter.spend(work_to_scan(size_));
}

// Ranks the replies from the most common to the least. The win, and the reply that cannot occur,
// come last.
void PartReaches::rank_replies(const Board& board) {
  const int replies = board.shape.replies;
  std::array<int16_t, kMostMixReplies> keys;
  keys.fill(-1);
  for (int reply = 0; reply < replies - 2; ++reply) {
    int total = 0;
    for (size_t i = 0; i < stride_; ++i) total += sizes(reply)[i];
    const int mean = total / static_cast<int>(stride_);
    keys[reply] = static_cast<int16_t>(mean << 6 | (63 - reply));
  }
  for (int reply = 0; reply < replies; ++reply) {
    int16_t commoner = 0;
    for (const int16_t key : keys) commoner += static_cast<int16_t>(key > keys[reply]);
    rank_of_[reply] = commoner;
  }
}

// See lemma 9.
void PartReaches::add_gains(const Board& board) {
  gains_.assign(stride_, 0);
  int16_t* __restrict gains = gains_.data();
  for (int reply = 0; reply < board.rules.win(); ++reply) {
    const uint8_t* __restrict size = sizes(reply);
    const uint8_t* __restrict reach = reaches(reply);
    for (size_t i = 0; i < stride_ / kLanes * kLanes; ++i) {
      const uint8_t capped = std::min(size[i], reach[i]);
      gains[i] += std::min<uint8_t>(capped + std::min<uint8_t>(capped, 1), reach[i]);
    }
  }
  std::fill(gains + size_, gains + stride_, 0);
  most_gain_ = std::ranges::max(gains_);
}

void PartReaches::list(const Board& board, Node& node, Cost target) {
  KEYPEG_ASSERT(scanned_);
  if (target <= bound()) return;
  for (size_t place = 0; place < size_; ++place) {
    const Cost total = base_ - gains_[place];
    if (total >= target || gains_[place] == 0) continue;
    PartFacts facts{};
    for (int reply = 0; reply < board.rules.win(); ++reply)
      facts.reaches[reply] = std::min<int>(reaches(reply)[place], node.reach);
    node.add_move(node.set[place], total, facts);
    gains_[place] = 0;
  }
  most_gain_ = std::ranges::max(gains_);
  if (most_gain_ == 0) base_ = kNever;  // Every guess is listed.
}

size_t PartReaches::guesses_under(Cost target) const {
  const auto enough = static_cast<int16_t>(std::clamp<Cost>(base_ - target, 0, INT16_MAX));
  return std::ranges::count_if(gains_, [&](int16_t gain) { return gain > enough; });
}

}  // namespace keypeg
