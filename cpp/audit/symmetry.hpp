// Symmetries of a set, so that only one guess of each class is searched.
//
// The argument is in _audit/classes.py. Each renaming is checked against every code of the set
// before it is used. One that is not found costs only time.
#pragma once

#include <numeric>

#include "game.hpp"

namespace audit {

class Symmetries {
 public:
  // `codes` is ascending.
  Symmetries(const Game& game, std::vector<int> codes)
      : game_(game), codes_(std::move(codes)), seen_(game.size) {
    if (game.has_words) return;
    Renaming same{std::string(game.pegs, 0), std::string(game.colors + 1, 0)};
    std::iota(same.pegs.begin(), same.pegs.end(), 0);
    std::iota(same.colors.begin(), same.colors.end(), 0);
    tallies_.assign(game.colors + 1, std::vector<int>(game.pegs));
    for (int code : codes_) {
      for (int peg = 0; peg < game.pegs; ++peg) ++tallies_[game.code(code)[peg]][peg];
    }

    for (int one = 1; one <= game.colors; ++one) {  // Swaps of two colors.
      for (int other = one + 1; other <= game.colors; ++other) {
        if (tallies_[one] != tallies_[other]) continue;
        Renaming swap = same;
        std::swap(swap.colors[one], swap.colors[other]);
        if (keep(swap)) break;
      }
    }
    if (game.pegs <= 5) {  // Every order of a few pegs, or else swaps of two.
      while (std::ranges::next_permutation(same.pegs).found) try_pegs(same.pegs);
      return;
    }
    for (int one = 0; one < game.pegs; ++one) {
      for (int other = one + 1; other < game.pegs; ++other) {
        std::string pegs = same.pegs;
        std::swap(pegs[one], pegs[other]);
        if (try_pegs(pegs)) break;
      }
    }
  }

  // Whether this is the first guess of its class to be asked about.
  bool is_new(int guess) {
    if (seen_[guess]) return false;
    seen_[guess] = true;
    for (std::vector<int> waiting{guess}; !waiting.empty();) {
      const int code = waiting.back();
      waiting.pop_back();
      for (const Renaming& renaming : found_) {
        const int other = image(renaming, code);
        if (!seen_[other]) waiting.push_back(other);
        seen_[other] = true;
      }
    }
    return true;
  }

 private:
  struct Renaming {
    std::string pegs, colors;  // Where each goes.
  };

  int image(const Renaming& renaming, int code) const {
    std::string renamed(game_.pegs, 0);
    for (int peg = 0; peg < game_.pegs; ++peg) {
      renamed[renaming.pegs[peg]] = renaming.colors[game_.code(code)[peg]];
    }
    return game_.find(renamed);
  }

  // With the pegs moved so, each color must go to one that is as common at the moved pegs.
  bool try_pegs(const std::string& pegs) {
    std::string colors(1, 0);
    for (int color = 1; color <= game_.colors; ++color) {
      const auto fits = [&](int other) {
        for (int peg = 0; peg < game_.pegs; ++peg) {
          if (tallies_[color][peg] != tallies_[other][pegs[peg]]) return false;
        }
        return colors.find(other) == std::string::npos;
      };
      int other = 1;
      while (other <= game_.colors && !fits(other)) ++other;
      if (other > game_.colors) return false;
      colors.push_back(other);
    }
    return keep({pegs, colors});
  }

  // Keep the renaming if it keeps the legal codes and the set.
  bool keep(const Renaming& renaming) {
    const int zero = game_.zero;
    if (zero != 0 && (renaming.pegs[0] != 0 || renaming.colors[zero] != zero)) return false;
    for (int code : codes_) {
      if (!std::ranges::binary_search(codes_, image(renaming, code))) return false;
    }
    found_.push_back(renaming);
    return true;
  }

  const Game& game_;
  std::vector<int> codes_;
  std::vector<std::vector<int>> tallies_;  // By color and peg: how many codes have it there.
  std::vector<Renaming> found_;
  std::vector<bool> seen_;
};

}  // namespace audit
