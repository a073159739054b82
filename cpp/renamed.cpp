#include "renamed.hpp"

#include <algorithm>

namespace keypeg {
namespace {

constexpr int kPlaceBits = 8;

// For each item, its place once they are sorted by their signatures, and then as they were.
template <size_t N>
std::array<uint8_t, N> places_by(std::array<uint64_t, N>& signatures, int count) {
  for (int i = 0; i < count; ++i) signatures[i] = signatures[i] << kPlaceBits | i;
  std::array<uint8_t, N> places{};
  for (int i = 0; i < count; ++i) {
    for (int other = 0; other < count; ++other)
      places[i] += static_cast<int>(signatures[other] < signatures[i]);
  }
  return places;
}

}  // namespace

bool can_rename(const Rules& rules) { return !rules.listed && rules.zero < 0; }

Key renamed_key(const Board& board, Set set) {
  const int pegs = board.rules.pegs;
  const int colors = board.rules.colors;
  const CodeList codes = board.codes();
  std::array<std::array<uint32_t, kMaxColors>, kMaxPegs> profile;
  for (int peg = 0; peg < pegs; ++peg) std::fill_n(profile[peg].begin(), colors, 0);
  for (const Id id : set) {
    for (int peg = 0; peg < pegs; ++peg) ++profile[peg][codes.at(id)[peg]];
  }
  std::array<uint64_t, kMaxPegs> of_peg{};
  std::array<uint64_t, kMaxColors> of_color{};
  for (int peg = 0; peg < pegs; ++peg) {
    for (int color = 0; color < colors; ++color) of_peg[peg] += scramble(profile[peg][color]);
  }
  const auto new_peg = places_by(of_peg, pegs);
  for (int peg = 0; peg < pegs; ++peg) {
    for (int color = 0; color < colors; ++color)
      of_color[color] += profile[peg][color] * scramble(new_peg[peg] + 1);
  }
  const auto new_color = places_by(of_color, colors);
  Key key;
  for (const Id id : set) {
    Code image{};
    for (int peg = 0; peg < pegs; ++peg) image[new_peg[peg]] = new_color[codes.at(id)[peg]];
    key += Key::of(image, ~board.seed);  // Other keys than those of the set's own entry.
  }
  return key;
}

}  // namespace keypeg
