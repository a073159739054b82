// What a search starts from and never changes: the candidates and the guesses open to it.
#pragma once

#include "assert.hpp"
#include "enumerate/guess_list.hpp"
#include "search/pruning/switches.hpp"
#include "search/tuning.hpp"
#include "threads/stop.hpp"

namespace keypeg {

// A number that names a guess. It is either a candidate's id, or the number of candidates plus an
// index into the GuessList.
using Guess = uint32_t;

class Board {
 public:
  // `candidates` are legal, distinct and ascending. Without `probes`, only they can be guessed.
  Board(const Rules& rules, CodeList candidates, bool probes, unsigned pruning, uint64_t seed,
        const Stop& stop);
  static double bytes(const Rules& rules, double candidates, bool probes);

  bool prunes(Pruning rule) const { return (pruning_ & rule) != 0; }
  CodeList codes() const { return {codes_, rules.pegs}; }
  size_t size() const { return keys_.size(); }
  Guess listed_guess(size_t lane) const { return size() + lane; }
  Code code(Guess guess) const {
    return guess < size() ? codes()[guess] : guesses.code(guess - size());
  }

  Key key(Set set) const {
    Key sum;
    for (const Id id : set) sum += keys_[id];
    return sum;
  }

  const Rules rules;
  const Shape shape;
  const Kernels& kernels;
  const Thresholds thresholds;
  const uint64_t seed;  // The hash keys are made from this.
  const Stop& stop;
  const GuessList guesses;
  Records records;  // In a total-only game, a record's mix is the id of its lowest anagram.

 private:
  std::vector<uint8_t> codes_;
  std::vector<Key> keys_;
  unsigned pruning_;
};

}  // namespace keypeg
