// Guesses that must be worth the same, because renaming pegs and colors turns one into the other
// and leaves the candidates as they are.
//
// The symmetries are found in the candidates themselves, not in the rows that led to them, which
// finds more. The search for them is bounded, so it may miss some; each one it keeps is checked on
// every code. A renaming must also keep the legal guesses, so a list of words has none.
// See lemmas 3, 4 and 17.
//
// Moving pegs does not keep a per-slot reply, since yellows go from the left. But it keeps the
// parts, which is all that a guess's worth depends on. Two secrets get the same marks exactly if
// they have the same greens and the same number of yellows in each color, and neither depends on
// the order. See lemma 24.
#pragma once

#include <bit>

#include "enumerate/orbit.hpp"
#include "threads/stop.hpp"

namespace keypeg {

// Colors that can be swapped freely in a set. Those that a guess lacks can still be swapped in each
// of its parts, so a part inherits them without a check (lemma 28).
struct ColorFamily {
  Colors colors = 0;

  ColorFamily without(Colors used) const { return {colors & ~used}; }
  bool has_both(int one, int other) const { return ((colors >> one) & (colors >> other) & 1) != 0; }
  // False if a code with just these colors uses some color of the family while it leaves out a
  // lower one. Swapping the two would give a lower code of the same class.
  bool allows(Colors used) const {
    const Colors skipped = colors & ~used;
    return skipped == 0 || (used & colors) < color_bit(std::countr_zero(skipped));
  }
};

class Symmetry {
 public:
  struct Scope {          // Which kinds of symmetry to look for.
    bool absent = true;   // Colors that no candidate has.
    bool swaps = true;    // Other colors that can be swapped.
    bool pegs = true;     // Renamings that move pegs.
    ColorFamily known{};  // These need no check.
  };

  // This, and the questions about classes after it, throw Stopped once `stop` is due.
  void find(const Rules& rules, CodeList codes, Set set, Scope scope, const Stop& stop);

  bool trivial() const { return followers_ == 0 && generators_.empty(); }

  // The colors that no candidate has, except for the lowest of them. That lowest color can replace
  // any of the others in a guess, for this set and for every subset (lemma 16).
  Colors needless() const { return merged_ & followers_; }

  // The largest family among the colors that some candidate has.
  ColorFamily largest_family() const { return {largest_family_}; }

  // False if no code with just these colors is the lowest of its class.
  bool allows(Colors used) const {
    return (used & followers_) == 0 || ((used & needless()) == 0 && follows_in_order(used));
  }

  // Whether a lowest code can go on with `color` after pegs with the `used` colors.
  bool allows_next(Colors used, int color) const;

  // Threads share a Symmetry, so each brings its own `scratch`.
  bool is_lowest(const Code& code, Orbit& scratch) const;

  // The number of legal guesses in this code's class, or 0 if this code is not the lowest of them.
  double class_size(const Code& code, Orbit& scratch) const;

 private:
  class Finder;
  struct Renaming {
    std::array<uint8_t, kMaxPegs> peg;
    std::array<uint8_t, kMaxColors> color;
  };

  void list_group(int colors);
  bool follows_in_order(Colors used) const;
  bool is_normal(const Code& code) const;
  Code apply(const Renaming& renaming, const Code& code) const;
  Code normal_form(const Code& code) const;
  size_t orbit_size(const Code& code, Orbit& orbit) const;
  double variants(const Code& code) const;

  const Stop* stop_ = nullptr;
  int pegs_ = 0;
  // Colors that can be swapped freely form a family, linked in ascending order. Its lowest color is
  // its leader.
  std::array<uint8_t, kMaxColors> leader_{};
  std::array<uint8_t, kMaxColors> previous_{};
  std::array<uint8_t, kMaxColors> next_{};
  std::array<uint8_t, kMaxColors> family_size_{};  // By leader.
  Colors followers_ = 0;                           // Every color but the leaders.
  Colors largest_family_ = 0;
  // The absent colors, if colors may repeat. A guess can then use their leader in place of all of
  // them.
  Colors merged_ = 0;
  std::vector<Renaming> generators_;  // Generators of the symmetries that move pegs.
  // Every symmetry that they generate, except the identity. Symmetries that differ only by swaps
  // within families are listed once. It is empty if there are too many to list.
  std::vector<Renaming> group_;
};

}  // namespace keypeg
