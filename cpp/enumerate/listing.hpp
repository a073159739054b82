// Lists the codes that fit some rows, without visiting all the others.
#pragma once

#include <functional>
#include <optional>

#include "enumerate/codes.hpp"
#include "threads/stop.hpp"

namespace keypeg {

using Counts = std::array<uint8_t, kMaxColors>;

// A row, in the form that listing needs. If its whites are not known, its guess counts as holding
// no color and getting no match, so only its blacks restrict the secret.
struct Clue {
  Clue(const Rules& rules, const Code& guess, int black, std::optional<int> white);
  Clue(const Code& guess, const Code& marks) : guess(guess), marks(marks) {}  // Per slot.

  Code guess;     // It may have blanks.
  Counts held{};  // How often it has each color.
  int black = 0;
  // The blacks may be this much lower than `black`. That is for a total, which says only that not
  // every peg is black.
  int slack = 0;
  int matches = 0;  // Black plus white.
  Code marks{};     // A Mark for each peg. A per-slot row has only these and its guess.
};

// The number of codes that fit; or nothing, if it passes `most`, takes over `steps` steps, or is
// stopped.
std::optional<size_t> count_codes(const Rules& rules, std::span<const Clue> clues, size_t most,
                                  uint64_t steps, const Stop& stop);

// Visits every code of the game, in ascending order.
void for_each_code(const Rules& rules, const std::function<void(const Code&)>& visit);

// Writes the codes that fit, in ascending order, until `out` is full. Returns how many, or
// throws Stopped.
size_t list_codes(const Rules& rules, std::span<const Clue> clues, std::span<uint8_t> out,
                  const Stop& stop);

}  // namespace keypeg
