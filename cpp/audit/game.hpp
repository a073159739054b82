// The legal guesses of a game, for the second solver. Nothing in this folder uses the core.
#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace audit {

// A code has one byte for each peg, and colors count from 1.
using Code = std::string_view;

// Guesses are scored a block at a time. All in a block have one mix: the same colors in some
// order. So a secret has the same matches, black plus white, with each of them.
constexpr size_t kLanes = 64;

struct Game {
  // `all` is every legal code, run together, lowest first. `zero` is the color that may not lead,
  // or 0. A list of words has no symmetries.
  Game(std::string all, int pegs, int colors, int zero, bool black_only, bool has_words)
      : all(std::move(all)),
        pegs(pegs),
        colors(colors),
        zero(zero),
        black_only(black_only),
        has_words(has_words),
        size(this->all.size() / pegs),
        lane_of(size) {
    std::map<std::string, std::vector<int>> mixes;
    for (int guess = 0; guess < size; ++guess) {
      std::string mix(black_only ? "" : code(guess));
      std::ranges::sort(mix);
      mixes[mix].push_back(guess);
    }
    for (const auto& [mix, guesses] : mixes) {
      for (int guess : guesses) {
        lane_of[guess] = guess_in.size();
        guess_in.push_back(guess);
      }
      while (guess_in.size() % kLanes != 0) guess_in.push_back(guesses.back());
    }
    blocks = guess_in.size() / kLanes;
    padded = (blocks + kLanes - 1) / kLanes * kLanes;

    columns.resize(guess_in.size() * pegs);
    counts.resize((colors + 1) * padded);
    for (size_t lane = 0; lane < guess_in.size(); ++lane) {
      const size_t block = lane / kLanes;
      for (int peg = 0; peg < pegs; ++peg) {
        const uint8_t color = code(guess_in[lane])[peg];
        columns[(block * pegs + peg) * kLanes + lane % kLanes] = color;
        if (lane % kLanes == 0) ++counts[color * padded + block];
      }
    }
  }

  Code code(int index) const { return {&all[static_cast<size_t>(index) * pegs], size_t(pegs)}; }

  // The index of a legal code.
  int find(Code wanted) const {
    int low = 0;
    for (int high = size - 1; low < high;) {
      const int middle = (low + high) / 2;
      if (code(middle) < wanted) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  std::string all;
  int pegs, colors, zero;
  bool black_only, has_words;
  int size;
  size_t blocks, padded;         // The number of blocks, and that rounded up to whole vectors.
  std::vector<int> guess_in;     // By lane, over all blocks. Spare lanes repeat a guess.
  std::vector<size_t> lane_of;   // By guess.
  std::vector<uint8_t> columns;  // By block, peg and lane: the color.
  std::vector<uint8_t> counts;   // By color and block: how often the mix has it.
};

// Some of a leaf's secrets, by their places in the leaf, ascending.
using Set = std::u16string;

}  // namespace audit
