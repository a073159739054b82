// A set under study, with the guesses listed for it so far.
#pragma once

#include "bounds.hpp"
#include "crew.hpp"
#include "sieve.hpp"

namespace keypeg {

struct Option {
  static constexpr uint32_t kNotSifted = UINT32_MAX;

  int64_t estimate;  // Of the total of its parts. The sieve has none, and puts the bound here.
  int32_t bound;     // A lower bound on its total.
  Guess guess;
  uint32_t work = 0;                 // Spent when it was last tried.
  uint32_t sifted_mix = kNotSifted;  // For Sieve::reaches.

  bool operator<(const Option& other) const {
    return estimate != other.estimate ? estimate < other.estimate : guess < other.guess;
  }
};

class Node {
 public:
  void open(Worker& worker, Set new_set, Terms new_terms, int new_reach);
  void open_to_split(const Board& board, Set new_set, Terms new_terms,
                     int new_reach);  // No symmetry.
  // Makes the ranking, once `tries` guesses are due and that is enough to pay for it.
  void rank_for(Worker& worker, size_t tries);
  const Ranking* ranking() const { return ranked_ ? &ranking_ : nullptr; }

  // A lower bound for a part of this set.
  SizeBound part_bound() const { return {shape_, reach, terms.next().left}; }
  Cost bound(size_t size) const { return size <= kByteCount ? bounds_[size] : part_bound()(size); }
  // By reply, a reach that the option's part does not pass.
  const uint8_t* reaches(const Option& option) const {
    return option.sifted_mix == Option::kNotSifted ? reaches() : sieve.reaches(option.sifted_mix);
  }
  const uint8_t* reaches() const { return reaches_.data(); }

  Cost least_bound() const;  // Of all guesses, listed or not.
  void put_best_first();

  Set set;
  Terms terms;
  int reach = 0;             // No guess reaches further.
  Cost largest_shallow = 0;  // The bound for a part up to this size counts three guesses only.
  Sheet sheet;
  Symmetry symmetry;

  std::vector<Option> options;
  Cost listed = 0;      // Every guess that is not among the options totals at least this.
  bool fresh = true;    // No guess has been tried.
  bool sifted = false;  // The options come from the sieve.
  Sieve sieve;

 private:
  Shape shape_{};
  std::array<int32_t, kByteCount + 1> bounds_{};
  std::array<uint8_t, kMaxReplies + 8> reaches_{};
  bool ranked_ = false;
  Ranking ranking_;
};

}  // namespace keypeg
