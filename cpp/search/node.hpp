// A set that is being searched, with the guesses listed for it so far.
#pragma once

#include "search/pruning/bounds.hpp"
#include "search/pruning/part_reaches.hpp"
#include "search/pruning/sieve.hpp"
#include "search/workers.hpp"

namespace keypeg {

// A guess that may be tried at a node.
struct Move {
  static constexpr uint32_t kNoFacts = UINT32_MAX;

  // An estimate of the total of its parts. Only a sweep makes one, so the other listers put the
  // bound here.
  int64_t estimate;
  int32_t bound;  // A lower bound on its total.
  Guess guess;
  uint32_t work = 0;          // The work that its last trial took.
  uint32_t facts = kNoFacts;  // Its place in Node::facts.

  bool operator<(const Move& other) const {
    return estimate != other.estimate ? estimate < other.estimate : guess < other.guess;
  }
};

// The three ways to list a node's moves. See moves.hpp, sieve.hpp and part_reaches.hpp.
enum class Lister : uint8_t { kSweep, kSieve, kPartReaches };

// What is known of one move's parts. A move that is tried again goes on from there.
struct PartFacts {
  std::array<uint8_t, kMostMixReplies> reaches;  // By reply: no guess reaches further in the part.
  uint64_t no_ceiling_helps = 0;                 // One bit for each reply.
};

class Node {
 public:
  void open(Worker& worker, Set new_set, Constraints new_constraints, int new_reach,
            Lister new_lister = Lister::kSweep, ColorFamily known = {});
  void open_to_split(const Board& board, Set new_set, Constraints new_constraints,
                     int new_reach);  // Finds no symmetry.
  // Makes the ranking, if the `tries` guesses that are about to be tried are enough to repay it.
  void rank_for(Worker& worker, size_t tries);
  const Ranking* ranking() const { return ranked_ ? &ranking_ : nullptr; }

  // A lower bound for a part of this set.
  SizeBound part_bound() const { return {shape_, reach, constraints.next().left}; }
  Cost bound(size_t size) const { return size <= kByteCount ? bounds_[size] : part_bound()(size); }
  void add_move(Guess guess, Cost bound, const PartFacts& known) {
    const auto place = static_cast<uint32_t>(facts_.size());
    moves.push_back({bound, static_cast<int32_t>(bound), guess, 0, place});
    facts_.push_back(known);
  }
  PartFacts* facts(const Move& move) {
    return move.facts == Move::kNoFacts ? nullptr : &facts_[move.facts];
  }
  const uint8_t* reaches() const { return reaches_.data(); }

  Sweep sweep(int selectivity = 1) const {
    return {set, matrix, constraints.probes(), symmetry, selectivity};
  }
  // Whether the guess is the lowest of its class, under the set's symmetries.
  bool is_lowest(Worker& worker, Guess guess) const {
    return symmetry.is_lowest(worker.board.code(guess), worker.scratch.orbit);
  }

  Cost least_bound() const;  // The least bound of any guess, whether listed or not.
  void put_best_first();

  Set set;
  Constraints constraints;
  int reach = 0;  // No guess reaches further.
  // Up to this size, a part's bound is that of lemma 6, with no further terms.
  Cost largest_shallow = 0;
  CodeMatrix matrix;
  Symmetry symmetry;
  // The largest group of colors that can be swapped, if symmetries were looked for.
  ColorFamily family;

  std::vector<Move> moves;
  Cost listed = 0;    // Every guess that is not among the moves totals at least this.
  bool fresh = true;  // No guess has been tried.
  Lister lister = Lister::kSweep;
  Sieve sieve;
  PartReaches part_reaches;

 private:
  Shape shape_{};
  std::array<int32_t, kByteCount + 1> bounds_{};
  std::array<uint8_t, kMaxReplies + 8> reaches_{};
  std::vector<PartFacts> facts_;
  bool ranked_ = false;
  Ranking ranking_;
};

}  // namespace keypeg
