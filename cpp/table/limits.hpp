// The limits under which a set is searched.
#pragma once

#include "search/pruning/transposition_table.hpp"
#include "table/cut.hpp"
#include "table/hard_mode.hpp"

namespace keypeg::table {

struct Limits : Constraints {
  bool hard = false;
  Demands demands;           // None, unless it is hard mode.
  const Cut* cut = nullptr;  // If there is one, no other probes need be looked at.

  // The limits after `guess`, for the part that holds `secret`.
  Limits after(const Game& game, const uint8_t* guess, Id secret) const {
    Limits later{next(), hard, demands, cut};
    if (hard)
      later.demands.add(game.rules.pegs, guess, score_one(game.rules, guess, game.code_of(secret)));
    return later;
  }

  Limits only_to_fit() const { return {to_fit(), hard, demands, cut}; }

  // Drops the limits that cannot affect a set of this size, so that more searches share one key.
  Limits simplified(size_t size) const {
    Limits same = probes() ? *this : Limits{{left, free, width, fitting}, false, {}};
    // Each guess that is worth trying shrinks the set, so no strategy is longer than its size.
    if (std::cmp_greater_equal(left, size)) same.left = kUnlimited;
    if (std::cmp_greater_equal(free, size)) same.free = kUnlimited;
    if (narrow() && std::cmp_less_equal(size, tuning::largest_complete(width)))
      same.width = kEveryGuess;
    return same;
  }

  // The key under which a set's total is kept. A cut changes no total, so it is left out.
  Key key(Key set) const {
    set = key_for(set, *this);
    set += demands.key();
    if (hard) set += Key{scramble(UINT32_MAX), scramble(UINT16_MAX)};
    return set;
  }
};

}  // namespace keypeg::table
