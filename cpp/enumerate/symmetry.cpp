#include "enumerate/symmetry.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <utility>

#include "enumerate/profile.hpp"

namespace keypeg {
namespace {

constexpr auto kPegKeys = [] {
  std::array<std::array<uint64_t, kMaxColors>, kMaxPegs> keys{};
  uint64_t counter = 0;
  for (auto& peg : keys) {
    for (uint64_t& key : peg) key = scramble(counter += 0x9E3779B97F4A7C15);
  }
  return keys;
}();

}  // namespace

// A symmetry leaves the set's Profile as it is. That rules out nearly every renaming before it has
// to be checked on the candidates.
class Symmetry::Finder {
 public:
  Finder(Symmetry& found, const Rules& rules, CodeList codes, Set set)
      : found_(found),
        rules_(rules),
        codes_(codes),
        set_(set),
        poller_(*found.stop_),
        whole_game_(static_cast<double>(set.size()) == rules.size()),
        profile_(rules, codes, set, *found.stop_) {
    // No renaming may move the first peg or the color barred from it. A unique count ensures that.
    if (rules.zero >= 0) profile_.counts[0][rules.zero] = UINT32_MAX - 1;
    std::iota(identity_.peg.begin(), identity_.peg.end(), 0);
    std::iota(identity_.color.begin(), identity_.color.end(), 0);
  }

  // Groups the colors that can be swapped with each other while every peg stays.
  void find_families(Scope scope) {
    std::array<Colors, kMaxColors> members;  // By leader.
    std::array<uint8_t, kMaxColors> last = identity_.color;
    for (int color = 0; color < rules_.colors; ++color) {
      const bool missing = is_absent(color);
      members[color] = color_bit(color);
      if (missing && scope.absent && rules_.repeats) found_.merged_ |= color_bit(color);
      for (int leader = 0; leader < color && (missing ? scope.absent : scope.swaps); ++leader) {
        if (found_.leader_[leader] != leader || !same_profile(leader, color)) continue;
        if (!missing && !scope.known.has_both(last[leader], color) &&
            !swap_keeps_set(leader, color))
          continue;
        found_.leader_[color] = leader;
        found_.previous_[color] = last[leader];
        found_.next_[last[leader]] = color;
        found_.followers_ |= color_bit(color);
        members[leader] |= color_bit(color);
        if (++found_.family_size_[leader] > std::popcount(found_.largest_family_) && !missing)
          found_.largest_family_ = members[leader];
        last[leader] = color;
        break;
      }
    }
  }

  // Finds generators of the symmetries that move pegs, as a chain of stabilizers. For each peg, it
  // keeps the earlier pegs fixed, and looks for one symmetry for each new place that the peg can go
  // to.
  void find_generators() {
    std::array<uint64_t, kMaxPegs> signature{};
    for (int peg = 0; peg < rules_.pegs; ++peg) signature[peg] = profile_.signature(peg);
    std::array<uint8_t, kMaxPegs> orbit = identity_.peg;
    for (int peg = rules_.pegs - 2; peg >= 0; --peg) {
      for (int target = peg + 1; target < rules_.pegs; ++target) {
        if (signature[peg] != signature[target] || orbit[peg] == orbit[target]) continue;
        renaming_ = identity_;
        std::swap(renaming_.peg[peg], renaming_.peg[target]);
        steps_ = kSteps;
        if (!complete(0, peg + 1, {}, {})) continue;
        found_.generators_.push_back(renaming_);
        for (int from = 0; from < rules_.pegs; ++from) {
          std::replace(orbit.begin(), orbit.end(), uint8_t{orbit[from]},
                       uint8_t{orbit[renaming_.peg[from]]});
        }
      }
    }
  }

 private:
  using Columns = std::array<uint64_t, kMaxColors>;  // A hash of each color's profile so far.
  static constexpr Id kEmpty = UINT32_MAX;
  static constexpr int kSteps = 400;      // The steps allowed for finding one generator.
  static constexpr int kCheckSteps = 50;  // The steps charged for checking one on the set.

  bool is_absent(int color) const {
    for (int peg = 0; peg < rules_.pegs; ++peg) {
      if (profile_.counts[peg][color] > 0) return false;
    }
    return true;
  }

  bool same_profile(int a, int b) const {
    for (int peg = 0; peg < rules_.pegs; ++peg) {
      if (profile_.counts[peg][a] != profile_.counts[peg][b]) return false;
    }
    return true;
  }

  // Chooses where the pegs from `peg` on go; the first `fixed` are settled.
  bool complete(int peg, int fixed, const Columns& from, const Columns& to) {
    if (peg == rules_.pegs) {
      steps_ -= kCheckSteps;
      return match_colors(from, to) && keeps_codes(renaming_) && keeps_set(renaming_);
    }
    for (int other = peg; other < (peg < fixed ? peg + 1 : rules_.pegs) && steps_-- > 0; ++other) {
      std::swap(renaming_.peg[peg], renaming_.peg[other]);
      Columns longer_from;
      Columns longer_to;
      uint64_t balance = 0;
      for (int color = 0; color < rules_.colors; ++color) {
        longer_from[color] = scramble(from[color] + profile_.counts[peg][color] + 1);
        longer_to[color] = scramble(to[color] + profile_.counts[renaming_.peg[peg]][color] + 1);
        balance += longer_from[color] - longer_to[color];
      }
      if (balance == 0 && complete(peg + 1, fixed, longer_from, longer_to)) return true;
      std::swap(renaming_.peg[peg], renaming_.peg[other]);
    }
    return false;
  }

  bool match_colors(const Columns& from, const Columns& to) {
    Colors taken = 0;
    for (int color = 0; color < rules_.colors; ++color) {
      int image = 0;
      while (image < rules_.colors && ((taken & color_bit(image)) != 0 || to[image] != from[color]))
        ++image;
      if (image == rules_.colors) return false;
      taken |= color_bit(image);
      renaming_.color[color] = image;
    }
    return true;
  }

  // Where a code's image is, or would go, in an open hash table of the candidates. The hash only
  // says where to look: codes are compared peg by peg.
  Id& slot_of(const Renaming& renaming, const uint8_t* code) {
    poller_.check(4 * rules_.pegs);
    uint64_t hash = 0;
    for (int peg = 0; peg < rules_.pegs; ++peg)
      hash += kPegKeys[renaming.peg[peg]][renaming.color[code[peg]]];
    for (size_t place = (hash ^ hash >> 32);; ++place) {
      Id& slot = slots_[place & (slots_.size() - 1)];
      if (slot == kEmpty) return slot;
      const uint8_t* other = codes_.at(slot);
      int differ = 0;
      for (int peg = 0; peg < rules_.pegs; ++peg)
        differ |= other[renaming.peg[peg]] ^ renaming.color[code[peg]];
      if (differ == 0) return slot;
    }
  }

  bool has_image(const Renaming& renaming, const uint8_t* code) {
    if (slots_.empty()) {
      constexpr size_t kSmall = 4096;  // Such a table is kept sparse, which spares probes.
      slots_.assign(std::bit_ceil(set_.size() * (set_.size() < kSmall ? 8 : 2)), kEmpty);
      for (const Id id : set_) slot_of(identity_, codes_.at(id)) = id;
    }
    return slot_of(renaming, code) != kEmpty;
  }

  bool keeps_codes(const Renaming& renaming) const {
    return rules_.zero < 0 || (renaming.peg[0] == 0 && renaming.color[rules_.zero] == rules_.zero);
  }

  // A renaming is one to one, so it keeps the set if it sends every candidate to a candidate.
  bool keeps_set(const Renaming& renaming) {
    return whole_game_ ||
           std::ranges::all_of(set_, [&](Id id) { return has_image(renaming, codes_.at(id)); });
  }

  // For two colors with the same profile, it is enough to check the candidates that have `color`.
  // Their images have as many pegs of the other color as the whole set does. So if those images are
  // all candidates, they are all the candidates that have the other color.
  bool swap_keeps_set(int other, int color) {
    Renaming swap = identity_;
    std::swap(swap.color[other], swap.color[color]);
    return whole_game_ || std::ranges::all_of(set_, [&](Id id) {
             const uint8_t* code = codes_.at(id);
             bool has_color = false;
             for (int peg = 0; peg < rules_.pegs; ++peg) has_color |= code[peg] == color;
             return !has_color || has_image(swap, code);
           });
  }

  Symmetry& found_;
  const Rules& rules_;
  CodeList codes_;
  Set set_;
  Poller poller_;
  bool whole_game_;
  Profile profile_;
  std::vector<Id> slots_;
  Renaming identity_;
  Renaming renaming_;
  int steps_ = 0;
};

void Symmetry::find(const Rules& rules, CodeList codes, Set set, Scope scope, const Stop& stop) {
  stop_ = &stop;
  pegs_ = rules.pegs;
  std::iota(leader_.begin(), leader_.end(), 0);
  family_size_.fill(1);
  followers_ = largest_family_ = merged_ = 0;
  generators_.clear();
  group_.clear();
  if (rules.listed || (!scope.absent && !scope.swaps && !scope.pegs)) return;
  Finder finder(*this, rules, codes, set);
  finder.find_families(scope);
  if (scope.pegs) finder.find_generators();
  list_group(rules.colors);
}

// Most groups are tiny, and it is far quicker to apply each member than to collect an orbit.
void Symmetry::list_group(int colors) {
  constexpr size_t kMostListed = 24;
  group_ = generators_;
  for (size_t i = 0; i < group_.size(); ++i) {
    for (const Renaming& generator : generators_) {
      Renaming product = group_[i];
      for (int peg = 0; peg < pegs_; ++peg) product.peg[peg] = generator.peg[product.peg[peg]];
      for (int color = 0; color < colors; ++color)
        product.color[color] = generator.color[product.color[color]];
      const auto alike = [&](const Renaming& other) {
        return other.peg == product.peg &&
               std::equal(other.color.begin(), other.color.begin() + colors, product.color.begin(),
                          [&](int one, int another) { return leader_[one] == leader_[another]; });
      };
      if (std::ranges::none_of(group_, alike)) group_.push_back(product);
    }
    if (group_.size() > kMostListed) return group_.clear();
  }
  std::erase_if(group_, [&](const Renaming& each) {
    return std::is_sorted(each.peg.begin(), each.peg.begin() + pegs_) &&
           std::equal(leader_.begin(), leader_.begin() + colors, each.color.begin(),
                      [&](int leader, int image) { return leader == leader_[image]; });
  });
}

bool Symmetry::is_lowest(const Code& code, Orbit& scratch) const {
  if (group_.empty()) return trivial() || orbit_size(code, scratch) > 0;
  const Words own = words_of(code, pegs_);
  return is_normal(code) && std::ranges::none_of(group_, [&](const Renaming& renaming) {
           return words_of(normal_form(apply(renaming, code)), pegs_) < own;
         });
}

bool Symmetry::is_normal(const Code& code) const {
  Colors used = 0;
  for (int peg = 0; peg < pegs_ && followers_ != 0; ++peg) {
    if (!allows_next(used, code[peg])) return false;
    used |= color_bit(code[peg]);
  }
  return true;
}

bool Symmetry::allows_next(Colors used, int color) const {
  if ((followers_ & color_bit(color)) == 0) return true;
  return (merged_ & color_bit(color)) == 0 && (used & color_bit(previous_[color])) != 0;
}

bool Symmetry::follows_in_order(Colors used) const {
  for (Colors rest = used & followers_; rest != 0; rest &= rest - 1) {
    if (!allows_next(used, std::countr_zero(rest))) return false;
  }
  return true;
}

Code Symmetry::apply(const Renaming& renaming, const Code& code) const {
  Code image{};
  for (int peg = 0; peg < pegs_; ++peg) image[renaming.peg[peg]] = renaming.color[code[peg]];
  return image;
}

// The lowest code that swaps within families give: each family's colors come in ascending order.
Code Symmetry::normal_form(const Code& code) const {
  if (followers_ == 0) return code;
  std::array<uint8_t, kMaxColors> name;
  std::array<uint8_t, kMaxColors> unused = leader_;
  Colors named = 0;
  Code normal{};
  for (int peg = 0; peg < pegs_; ++peg) {
    const int color = code[peg];
    if ((named & color_bit(color)) == 0) {
      named |= color_bit(color);
      name[color] = unused[leader_[color]];
      if ((merged_ & color_bit(color)) == 0) unused[leader_[color]] = next_[name[color]];
    }
    normal[peg] = name[color];
  }
  return normal;
}

// How many codes have this normal form.
double Symmetry::variants(const Code& code) const {
  std::array<uint8_t, kMaxColors> choices = family_size_;
  Colors named = 0;
  double count = 1;
  for (int peg = 0; peg < pegs_; ++peg) {
    const int color = code[peg];
    if ((merged_ & color_bit(color)) != 0) {
      count *= choices[leader_[color]];
    } else if ((named & color_bit(color)) == 0) {
      count *= choices[leader_[color]]--;
    }
    named |= color_bit(color);
  }
  return count;
}

// How many normal forms the class has, or 0 if this code is not its lowest.
size_t Symmetry::orbit_size(const Code& code, Orbit& orbit) const {
  if (!is_normal(code)) return 0;
  if (generators_.empty()) return 1;
  const Words start = words_of(code, pegs_);
  orbit.clear();
  orbit.add(code, start);
  for (size_t i = 0; i < orbit.size(); ++i) {
    if (i % 256 == 255) stop_->check();
    for (const Renaming& renaming : generators_) {
      const Code image = normal_form(apply(renaming, orbit[i]));
      const Words words = words_of(image, pegs_);
      if (words < start) return 0;
      orbit.add(image, words);
    }
  }
  return orbit.size();
}

double Symmetry::class_size(const Code& code, Orbit& scratch) const {
  const size_t forms = orbit_size(code, scratch);
  return forms == 0 ? 0 : variants(code) * static_cast<double>(forms);
}

}  // namespace keypeg
