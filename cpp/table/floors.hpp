// Bounds and estimates that come from each secret's *rank*, which is its place in its set in
// falling order of weight. The heaviest secret has rank 0.
#pragma once

#include <cmath>

#include "table/game.hpp"

namespace keypeg::table {

// If no guess has more than B parts that do not win, then at best the first guess wins one secret,
// the second B more, the third B * B more, and so on. At best those are the heaviest.
class Floor {
 public:
  explicit Floor(int branches) : branches_(std::max(branches, 1)) {}

  // The most secrets that so many guesses can win.
  size_t capacity(int guesses) const {
    if (guesses == kUnlimited) return kMostSecrets;
    uint64_t won = 0;
    for (int i = 0; i < guesses && won < kMostSecrets; ++i) won = 1 + branches_ * won;
    return std::min<uint64_t>(won, kMostSecrets);
  }

  // The least weight that is still unwon after `guesses` guesses.
  Cost unwon(const Game& game, Set set, int guesses) const {
    return game.weight(set.subspan(std::min(set.size(), capacity(guesses))));
  }

  // A total is the sum, over d = 0, 1, ..., of the weight that is unwon after d guesses. This
  // bounds the terms from d = `first` on.
  Cost terms_from(const Game& game, Set set, int first) const {
    Cost total = 0;
    for (uint64_t won = capacity(first); won < set.size(); won = 1 + branches_ * won)
      total += game.weight(set.subspan(won));
    return std::min(total, kNever);
  }

  Cost total(const Game& game, Set set, int left) const {
    return set.size() > capacity(left) ? kNever : terms_from(game, set, 0);
  }

  // Writes for each rank the earliest turn at which that secret could be won.
  void write_turns(std::span<uint32_t> turns) const {
    uint64_t won = 1;
    for (uint32_t rank = 0, turn = 1; rank < turns.size(); ++rank) {
      if (rank == won) {
        won = 1 + branches_ * won;
        ++turn;
      }
      turns[rank] = turn;
    }
  }

 private:
  uint64_t branches_;
};

// By rank, about how many guesses a secret adds to its set's total. It orders the guesses that are
// tried, and never decides a result.
class Rates {
 public:
  static constexpr int kUnit = 256;  // Rates count in 1/kUnit guesses.

  explicit Rates(const Game& game) {
    // How many times larger a set can be for each further guess that a secret takes. The numbers
    // are fitted to solved sets of Wordle, where it is about 47, and of four pegs, where it is 10.
    const double branches = game.branches();
    const double growth = std::min(0.75 * branches + 0.6, 2.4 * std::pow(branches, 0.545));
    int64_t before = 0;
    for (size_t count = 1; count <= game.secrets(); ++count) {
      const auto size = static_cast<double>(count);
      const double small = 2 - 1 / size + 0.015 * std::clamp(size - 2, 0.0, 8.0);
      const double large = count <= 2 ? 0 : 1.38 + std::log(size) / std::log(growth);
      const int64_t total = std::llround(kUnit * size * std::max(small, large));
      rates_.push_back(total - before);
      before = total;
    }
  }

  uint32_t operator[](size_t rank) const { return rates_[rank]; }

 private:
  std::vector<uint32_t> rates_;
};

}  // namespace keypeg::table
