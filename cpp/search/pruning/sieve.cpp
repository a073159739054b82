#include "search/pruning/sieve.hpp"

#include <cstring>
#include <numeric>

#include "search/node.hpp"
#include "search/split.hpp"

namespace keypeg {
namespace {

// The rare replies do the most to tell good guesses from bad, and their buckets are small. So with
// P pegs, the buckets are counted in this order of matches: P - 1, P - 2, P, and then the rest from
// the top down. The bucket with no matches is never counted, because it is one part for every
// guess.
int bucket_at(int pegs, int stage) {
  return stage < 2 ? pegs - 1 - stage : stage == 2 ? pegs : pegs - stage;
}

uint8_t knee_of(int reach) { return reach - 1; }

}  // namespace

// Counts one mix's buckets until each of its guesses has lost `enough`. A guess that has lost less
// is said to *pass*, and those that still pass at the end are listed.
class Sieve::Visit {
 public:
  Visit(Sieve& sieve, Worker& worker, Node& node, size_t index, int enough)
      : sieve_(sieve),
        worker_(worker),
        node_(node),
        kernels_(worker.board.kernels),
        pegs_(worker.board.rules.pegs),
        index_(index),
        enough_(enough),
        mix_(worker.board.guesses.mixes()[index]),
        state_(sieve.mixes_[sieve.begin_mix(mix_, index, node.reach)]),
        blocks_(&sieve.blocks_[state_.first_block], blocks_for(mix_.size)) {}

  // Returns the least loss of the guesses left.
  uint8_t run() {
    int stage = 0;
    while (stage < pegs_ && count_bucket(stage)) ++stage;
    if (stage == pegs_ && worker_.board.prunes(kBuckets)) tighten();
    worker_.meter.count_scores(scored_ * mix_.size / blocks_.size());
    worker_.meter.spend(steps_ + 16 + node_.set.size() / 16);
    return list_passing();
  }

 private:
  std::span<const Place> bucket(int matches) {
    if (matches_ == nullptr) matches_ = worker_.scanner.matches_with(node_.matrix, index_);
    steps_ += 4 + node_.set.size() / 16;
    return worker_.scanner.pick(matches_, node_.set.size(), matches);
  }

  // A job for a bucket's secrets. It is valid until the next is made.
  SieveJob job_for(std::span<const Place> places, int old_reach, int reach, bool again) {
    const int colors = worker_.board.rules.colors;
    const size_t bytes = octet_bytes(pegs_, colors);
    uint8_t* octets = grow_to(worker_.scratch.octets, (places.size() / 8 + 2) * bytes);
    kernels_.make_octets(sieve_.tables_.data(), bytes, places.data(), places.size(), octets);
    steps_ += places.size() / 4;
    return {octets, places.size(), colors, knee_of(old_reach), knee_of(reach), again};
  }

  void count(int matches, const SieveJob& job, size_t block) {
    kernels_.sift_bucket[matches](job, worker_.board.guesses.block(mix_.first_block + block),
                                  blocks_[block]);
    steps_ += job.count / 4 + 5;
    scored_ += job.count;
  }

  // Returns whether any guess still passes.
  bool count_bucket(int stage) {
    const int matches = bucket_at(pegs_, stage);
    SieveJob job{};
    bool passing = false;
    for (size_t i = 0; i < blocks_.size(); ++i) {
      if (blocks_[i].least < enough_ && blocks_[i].stage == stage) {
        if (job.octets == nullptr) {
          job = job_for(bucket(matches), node_.reach, state_.reaches[first_reply(matches)], false);
          state_.sizes[matches] = job.count;
        }
        ++blocks_[i].stage;
        if (job.count > 0) count(matches, job, i);
      }
      passing |= blocks_[i].least < enough_;
    }
    return passing;
  }

  size_t count_passing() const {
    size_t count = 0;
    for (const SieveBlock& block : blocks_) {
      if (block.least < enough_) count += std::popcount(kernels_.passing(block, enough_));
    }
    return count;
  }

  // Lowers each bucket's R (see sieve.hpp) to the bucket's greatest ceiling. If many guesses still
  // pass after that, it lowers each R again, by scanning the bucket for its reach.
  void tighten() {
    size_t passing = count_passing();
    node_.rank_for(worker_, sieve_.passed_ += passing);
    if (node_.ranking() == nullptr) return;
    state_.sizes[0] = node_.set.size() - std::reduce(&state_.sizes[1], &state_.sizes[pegs_] + 1);
    for (; passing > 0 && state_.tightened < 2 * pegs_; ++state_.tightened) {
      const bool scan = state_.tightened >= pegs_;
      const int matches = pegs_ - 1 - state_.tightened % pegs_;
      if (state_.sizes[matches] < node_.reach + 2)
        continue;  // Its parts are too small for R to matter.
      if (scan && passing < worker_.board.thresholds.passing_to_scan) break;
      if (lower_reach(matches, scan)) passing = count_passing();
    }
  }

  bool lower_reach(int matches, bool scan) {
    const auto places = bucket(matches);
    const int old = state_.reaches[first_reply(matches)];
    const int reach = std::max(
        2, scan ? scan_reach(places, old)
                : worker_.scanner.top_ceiling(places, old - worker_.board.thresholds.ceiling_depth,
                                              old, *node_.ranking()));
    if (reach >= old) return false;
    std::fill_n(&state_.reaches[first_reply(matches)], matches + 1, reach);
    const SieveJob job = job_for(places, old, reach, true);
    for (size_t i = 0; i < blocks_.size(); ++i) {
      if (blocks_[i].stage == pegs_ && blocks_[i].least < enough_ + tuning::kNearlyPassing)
        count(matches, job, i);
    }
    return true;
  }

  int scan_reach(std::span<const Place> places, int ceiling) {
    std::vector<Id>& ids = worker_.scratch.bucket;
    ids.clear();
    for (const Place place : places) ids.push_back(node_.set[place]);
    return worker_.scanner
        .reach(ids, true, ceiling - 2, ceiling,
               {node_.ranking(), node_.family.without(mix_.colors)})
        .reach;
  }

  // For assertions: lemma 9's bound for a guess of this mix, from the sizes of its parts.
  Cost bound_afresh(Guess guess) const {
    const Split split = split_afresh(worker_.board, node_.set, guess);
    auto total = static_cast<Cost>(node_.set.size());
    for (int reply = 0; reply < worker_.board.rules.win(); ++reply) {
      const auto size = static_cast<Cost>(split.size(reply));
      if (size > 0) total += 3 * size - std::min<Cost>(size + 1, state_.reaches[reply]);
    }
    return total;
  }

  uint8_t list_passing() {
    uint8_t least = 255;
    for (size_t i = 0; i < blocks_.size(); ++i) {
      if (blocks_[i].least < enough_) {
        std::array<uint8_t, kLanes> losses;
        for_each_lane(kernels_.take(blocks_[i], enough_, losses.data()), [&](int lane) {
          const Cost bound = sieve_.base_ + losses[lane];
          const Guess guess = worker_.board.listed_guess((mix_.first_block + i) * kLanes + lane);
          KEYPEG_ASSERT(bound <= bound_afresh(guess));
          node_.add_move(guess, bound, {state_.reaches});
        });
      }
      least = std::min(least, blocks_[i].least);
    }
    return least;
  }

  Sieve& sieve_;
  Worker& worker_;
  Node& node_;
  const Kernels& kernels_;
  int pegs_;
  size_t index_;
  int enough_;
  const Mix& mix_;
  SiftedMix& state_;
  std::span<SieveBlock> blocks_;
  const uint8_t* matches_ = nullptr;
  size_t steps_ = 0;
  size_t scored_ = 0;  // Secrets times blocks.
};

// The sieve cannot drop a guess whose part is too large for the cap, so it is used only on sets
// that have no such part. list_moves takes the others.
bool Sieve::suits(const Board& board, size_t size, Constraints constraints, int reach) {
  return board.prunes(kStages) && board.guesses.by_mix() &&
         board.guesses.blocks() <= tuning::kMostSiftedBlocks && constraints.probes() &&
         constraints.complete() && size >= board.thresholds.smallest_sifted &&
         size <= board.thresholds.largest_sifted &&
         std::min<size_t>(size, board.rules.pegs * knee_of(reach)) <= kByteCount &&
         SizeBound(board.shape, reach, constraints.next().left).capacity() >=
             static_cast<Cost>(size);
}

void Sieve::open(Worker& worker, const Node& node) {
  const Board& board = worker.board;
  const size_t mixes = board.guesses.mixes().size();
  const size_t stride = board.guesses.stride();
  const uint16_t* gains =
      worker.scanner.mix_gains(node.set, knee_of(node.reach), grow_to(ceilings_, stride));
  uint16_t most = 0;
  for (size_t mix = 0; mix < mixes; ++mix) most = std::max(most, gains[mix]);
  losses_.assign(stride, 255);
  uint8_t* losses = losses_.data();
  for (size_t mix = 0; mix < mixes; ++mix) losses[mix] = std::min<uint16_t>(most - gains[mix], 255);
  base_ = 4 * static_cast<Cost>(node.set.size()) - most;
  least_ = passed_ = blocks_used_ = 0;
  places_.assign(mixes, 0);
  mixes_.clear();
  const int pegs = board.rules.pegs;
  const size_t bytes = octet_bytes(pegs, board.rules.colors);
  uint8_t* tables = grow_to(tables_, node.set.size() * bytes);
  std::fill_n(tables, node.set.size() * bytes, 0);
  for (const Id id : node.set) {
    for (int peg = 0; peg < pegs; ++peg)
      tables[peg * board.rules.colors + board.codes().at(id)[peg]] = 1;
    tables += bytes;
  }
}

uint32_t Sieve::begin_mix(const Mix& mix, size_t index, int reach) {
  // Any kLanes bytes in a row of this array are a mask for the spare lanes of a block.
  static constexpr auto kSpare = [] {
    std::array<uint8_t, size_t{2} * kLanes> bytes{};
    std::fill(bytes.begin() + kLanes, bytes.end(), 255);
    return bytes;
  }();
  if (places_[index] != 0) return places_[index] - 1;
  const size_t count = blocks_for(mix.size);
  const uint8_t loss = losses_[index];
  SieveBlock* blocks = grow_to(blocks_, blocks_used_ + count) + blocks_used_;
  for (size_t i = 0; i < count; ++i) {
    const uint8_t* spare = &kSpare[kLanes - std::min<size_t>(kLanes, mix.size - i * kLanes)];
    SieveBlock block{{}, loss, 0};
    for (int lane = 0; lane < kLanes; ++lane) block.losses[lane] = loss | spare[lane];
    blocks[i] = block;
  }
  mixes_.emplace_back(SiftedMix{static_cast<uint32_t>(blocks_used_)}).reaches.fill(reach);
  blocks_used_ += count;
  places_[index] = mixes_.size();
  return mixes_.size() - 1;
}

void Sieve::list(Worker& worker, Node& node, Cost target) {
  KEYPEG_ASSERT(target <= horizon());
  if (target <= bound()) return;
  const Board& board = worker.board;
  const int enough = static_cast<int>(target - base_);
  std::vector<uint32_t>& due = worker.scratch.due_mixes;
  const size_t count = board.kernels.find(losses_.data(), losses_.size(), 0, enough - 1,
                                          grow_to(due, losses_.size()));
  for (const uint32_t index : std::span(due.data(), count)) {
    const bool allowed = node.symmetry.allows(board.guesses.mixes()[index].colors);
    losses_[index] = allowed ? Visit(*this, worker, node, index, enough).run() : 255;
  }
  uint8_t least = 255;
  for (const uint8_t loss : losses_) least = std::min(least, loss);
  least_ = least;
  KEYPEG_ASSERT(bound() >= target);  // Every guess under the target is listed.
}

size_t Sieve::mixes_under(Cost target) const {
  const auto enough = static_cast<uint8_t>(std::clamp<Cost>(target - base_, 0, 255));
  uint16_t count = 0;
  for (const uint8_t loss : losses_) count += static_cast<uint16_t>(loss < enough);
  return count;
}

}  // namespace keypeg
