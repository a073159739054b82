// The reply of each of a leaf's secrets to each guess, and the two scans over all guesses.
//
// A guess's reach is its number of different replies, plus one more if it can win. Both scans skip
// a block by the same argument: the k secrets that have m matches with its mix differ only in
// black, which runs from 0 to m. So they fall into at most min(k, m + 1) parts.
#pragma once

#include <array>
#include <bit>

#include "game.hpp"

// The loops are plain, for the compiler to vectorize. GCC also makes a copy of them for AVX2.
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__) && \
    !defined(__SANITIZE_THREAD__)
#define VECTORIZED __attribute__((target_clones("avx2", "default"), flatten))
#else
#define VECTORIZED
#endif

namespace audit {

struct Reach {
  int value;
  int guess;  // One that has it, or -1 if the value is only a ceiling.
};

struct Move {
  int guess;
  int lower;
  float order;
};

// `Bits` has a bit for each black from 0 to the number of pegs.
template <class Bits>
class Replies {
 public:
  static constexpr int kMostPegs = 8 * sizeof(Bits) - 1;

  Replies(const Game& game, const std::vector<int>& secrets)
      : game_(game),
        size_(secrets.size()),
        blacks_(game.blocks * size_),
        matches_(size_ * game.padded),
        tallies_((game.pegs + 1) * game.padded),
        ceilings_(game.padded) {
    score(secrets);
  }

  int win() const { return game_.pegs * (game_.pegs + 1) + game_.pegs; }

  int reply(int guess, char16_t secret) const {
    const size_t block = game_.lane_of[guess] / kLanes, lane = game_.lane_of[guess] % kLanes;
    return matches(block, secret) * (game_.pegs + 1) +
           std::countr_zero(blacks(block, secret)[lane]);
  }

  // The greatest reach of any guess, or that of `best` if none beats it. None passes `ceiling`.
  VECTORIZED Reach reach(const Set& set, Reach best, int ceiling) {
    tally(set);
    const size_t padded = game_.padded;
    uint16_t* const ceilings = ceilings_.data();
    const uint16_t* const could_win = &tallies_[game_.pegs * padded];
    for (size_t block = 0; block < padded; ++block) ceilings[block] = could_win[block] > 0;
    for (int m = 0; m <= game_.pegs; ++m) {
      const uint16_t* const k = &tallies_[m * padded];
      const uint16_t most = m + 1;
      for (size_t block = 0; block < padded; ++block) ceilings[block] += std::min(k[block], most);
    }
    levels_.resize(padded);
    char* const levels = levels_.data();
    const uint16_t top = ceiling;
    for (size_t block = 0; block < padded; ++block) levels[block] = std::min(ceilings[block], top);

    // The most promising blocks first, so that the others need not be looked at.
    for (int level = ceiling; level > best.value; --level) {
      for (size_t block = levels_.find(level); block < game_.blocks && level > best.value;
           block = levels_.find(level, block + 1)) {
        const Lanes reaches = reaches_in(block, set);
        Bits most = 0;
        for (Bits each : reaches) most = std::max(most, each);
        if (static_cast<int>(most) > best.value) {
          const size_t lane = std::ranges::find(reaches, most) - reaches.begin();
          best = {static_cast<int>(most), game_.guess_in[block * kLanes + lane]};
        }
      }
    }
    return best;
  }

  // Every guess that could total under `target`, if no guess reaches over `reach` in the set.
  //
  // A part of p codes totals at least 3p - min(p + 1, reach): see `Solver::floor`. So a guess
  // totals at least 4n less its savings: min(p + 1, reach) for each part, and 3 for the win.
  VECTORIZED std::vector<Move> moves(const Set& set, int reach, int target) {
    tally(set);
    const int four_n = 4 * set.size();
    std::vector<Move> found;
    std::vector<const Bits*> rows(set.size() * (game_.pegs + 1));
    for (size_t block = 0; block < game_.blocks; ++block) {
      std::array<int, kMostPegs + 1> most{}, sizes{};  // By matches.
      int unseen = 0;  // The most that the secrets not yet counted could save.
      for (int m = 0; m <= game_.pegs; ++m) {
        const int k = tallies_[m * game_.padded + block], parts = std::min(k, m + 1);
        unseen += most[m] = std::min(k + parts, reach * parts) + (m == game_.pegs && k > 0);
      }
      if (four_n - unseen >= target) continue;

      for (char16_t secret : set) {
        const int m = matches(block, secret);
        rows[m * set.size() + sizes[m]++] = blacks(block, secret).data();
      }
      std::array<uint16_t, kLanes> saved{};
      bool is_open = true;
      for (int m = game_.pegs; m >= 0 && is_open; --m) {
        if (sizes[m] == 0) continue;
        for (int black = 0; black <= m; ++black) {
          const Lanes sized = count(&rows[m * set.size()], sizes[m], black, reach - 1);
          const Bits extra = black == game_.pegs ? 2 : 1;
          for (size_t i = 0; i < kLanes; ++i)
            saved[i] += Bits(sized[i] + (extra & mask(sized[i] != 0)));
        }
        unseen -= most[m];
        uint16_t greatest = 0;
        for (uint16_t each : saved) greatest = std::max(greatest, each);
        is_open = four_n - greatest - unseen < target;
      }
      for (size_t i = 0; i < kLanes && is_open; ++i) {
        const int guess = game_.guess_in[block * kLanes + i];
        if (four_n - saved[i] < target && game_.lane_of[guess] == block * kLanes + i) {
          found.push_back({guess, four_n - saved[i], 0});
        }
      }
    }
    return found;
  }

 private:
  struct alignas(64) Lanes : std::array<Bits, kLanes> {};

  const Lanes& blacks(size_t block, char16_t secret) const {
    return blacks_[block * size_ + secret];
  }
  int matches(size_t block, char16_t secret) const {
    return matches_[secret * game_.padded + block];
  }

  // Without whites, every secret is given full matches, so that any black can go with them.
  VECTORIZED void score(const std::vector<int>& secrets) {
    const size_t padded = game_.padded;
    for (size_t secret = 0; secret < size_; ++secret) {
      const Code code = game_.code(secrets[secret]);
      uint8_t* const row = &matches_[secret * padded];
      for (int color = 1; color <= game_.colors; ++color) {
        const uint8_t own = std::ranges::count(code, color);
        const uint8_t* const mixes = &game_.counts[color * padded];
        for (size_t block = 0; block < padded; ++block) row[block] += std::min(own, mixes[block]);
      }
      if (game_.black_only) std::fill_n(row, padded, game_.pegs);
    }
    for (size_t block = 0; block < game_.blocks; ++block) {
      for (size_t secret = 0; secret < size_; ++secret) {
        Lanes bits;
        bits.fill(1);
        const uint8_t* column = &game_.columns[block * game_.pegs * kLanes];
        for (uint8_t color : game_.code(secrets[secret])) {
          for (size_t i = 0; i < kLanes; ++i) bits[i] += bits[i] & mask(column[i] == color);
          column += kLanes;
        }
        blacks_[block * size_ + secret] = bits;
      }
    }
  }

  // For each number of matches and each block, how many of the set have it.
  void tally(const Set& set) {
    const size_t padded = game_.padded;
    std::ranges::fill(tallies_, 0);
    for (size_t from = 0; from < set.size(); from += 255) {  // As many as a byte can count.
      const auto some = std::u16string_view(set).substr(from, 255);
      for (size_t first = 0; first < padded; first += kLanes) {
        for (int m = 0; m <= game_.pegs; ++m) {
          std::array<uint8_t, kLanes> k{};
          for (char16_t secret : some) {
            const uint8_t* const row = &matches_[secret * padded + first];
            for (size_t i = 0; i < kLanes; ++i) k[i] += row[i] == uint8_t(m);
          }
          uint16_t* const sums = &tallies_[m * padded + first];
          for (size_t i = 0; i < kLanes; ++i) sums[i] += k[i];
        }
      }
    }
  }

  // `std::popcount`, in steps that have vector instructions.
  static Bits ones(Bits bits) {
    bits -= Bits(bits >> 1) & Bits(0x55555555);
    bits = Bits(bits & Bits(0x33333333)) + Bits(Bits(bits >> 2) & Bits(0x33333333));
    bits = Bits(bits + Bits(bits >> 4)) & Bits(0x0f0f0f0f);
    return Bits(bits * Bits(0x01010101)) >> (8 * sizeof(Bits) - 8);
  }

  // All ones if it holds, or else 0.
  static Bits mask(bool holds) { return -Bits{holds}; }

  Lanes reaches_in(size_t block, const Set& set) const {
    std::array<Lanes, kMostPegs + 1> seen;  // By matches: a bit for each black that occurs.
    for (int m = 0; m <= game_.pegs; ++m) seen[m].fill(0);
    for (char16_t secret : set) {
      Lanes& own = seen[matches(block, secret)];
      const Lanes& row = blacks(block, secret);
      for (size_t i = 0; i < kLanes; ++i) own[i] |= row[i];
    }
    Lanes reaches;
    const Bits win = Bits{1} << game_.pegs;
    for (size_t i = 0; i < kLanes; ++i) reaches[i] = seen[game_.pegs][i] >= win;
    for (int m = 0; m <= game_.pegs; ++m) {
      for (size_t i = 0; i < kLanes; ++i) reaches[i] += ones(seen[m][i]);
    }
    return reaches;
  }

  // For each lane, how many of the rows have this black, counted no further than `most`.
  static Lanes count(const Bits* const* rows, int size, int black, Bits most) {
    const Bits bit = Bits{1} << black;
    Lanes found{};
    for (int from = 0; from < size; from += 128) {  // With `most` under 128, a byte holds the sum.
      for (int row = from; row < std::min(size, from + 128); ++row) {
        for (size_t i = 0; i < kLanes; ++i) found[i] += rows[row][i] == bit;
      }
      for (size_t i = 0; i < kLanes; ++i) found[i] = std::min(found[i], most);
    }
    return found;
  }

  const Game& game_;
  size_t size_;
  std::vector<Lanes> blacks_;     // By block and secret: 1 << black, for each guess.
  std::vector<uint8_t> matches_;  // By secret and block.
  std::vector<uint16_t> tallies_, ceilings_;
  std::string levels_;
};

}  // namespace audit
