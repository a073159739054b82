#include "enumerate/guess_list.hpp"

#include <algorithm>
#include <map>

#include "enumerate/listing.hpp"

namespace keypeg {
namespace {

double count_mixes(const Rules& rules) {
  double count = 1;
  for (int peg = 0; peg < rules.pegs; ++peg) {
    count = count * (rules.repeats ? rules.colors + peg : rules.colors - peg) / (peg + 1);
  }
  return count;
}

bool mixes_pay(const Rules& rules) {
  constexpr double kFewestCodesEach = 4;
  constexpr double kMostMixes = 16384;  // The table of matches grows as the square.
  const double mixes = count_mixes(rules);
  return rules.black_white() && !rules.listed && rules.pegs >= kMinMixPegs &&
         rules.pegs <= kMaxMixPegs && mixes <= kMostMixes &&
         rules.size() >= kFewestCodesEach * mixes;
}

// The colors in ascending order, a byte each.
uint64_t mix_name(const Code& code, int pegs) {
  uint64_t name = 0;
  for (int peg = 0; peg < pegs; ++peg) {
    int place = 0;
    for (int other = 0; other < pegs; ++other) {
      place += static_cast<int>(code[other] < code[peg] + static_cast<int>(other < peg));
    }
    name |= uint64_t{code[peg]} << (8 * place);
  }
  return name;
}

// Calls `visit` with the lowest legal code of each mix, in ascending order.
void for_each_mix(const Rules& rules, const Stop& stop,
                  const std::function<void(const Code&)>& visit) {
  if (rules.listed) {
    const std::vector<Id> firsts = first_anagrams(rules.words(), stop);
    for (Id id = 0; id < firsts.size(); ++id) {
      if (firsts[id] == id) visit(rules.words()[id]);
    }
    return;
  }
  // In the lowest code of a mix, the colors ascend. But if a leading zero is barred, the zeros that
  // would lead come just after the first peg.
  Code code{};
  const auto extend = [&](const auto& self, int peg, int from) -> void {
    if (peg == rules.pegs) return visit(code);
    const int step = rules.repeats ? 0 : 1;
    for (int color = 0; color < rules.colors; ++color) {
      const bool put_off = color == rules.zero && color < code[0] && peg > 0 &&
                           (peg == 1 || (rules.repeats && code[peg - 1] == color));
      if (put_off || (color >= from && (peg > 0 || color != rules.zero))) {
        code[peg] = color;
        self(self, peg + 1, put_off ? from : color + step);
      }
    }
  };
  extend(extend, 0, 0);
}

}  // namespace

double GuessList::bytes(const Rules& rules) {
  if (rules.total_only() && !rules.listed) return count_mixes(rules) * (rules.pegs + rules.colors);
  if (!mixes_pay(rules)) return rules.size() * (rules.pegs + rules.colors);
  const double mixes = count_mixes(rules);
  return (rules.size() + mixes * kLanes) * rules.pegs + mixes * mixes;
}

GuessList::GuessList(const Rules& rules, const Kernels& kernels, bool by_mix, const Stop& stop)
    : pegs_(rules.pegs), lowest_(rules.shape()) {
  if (by_mix && mixes_pay(rules)) {
    planes_.reserve(static_cast<size_t>(rules.size() + count_mixes(rules) * kLanes) * pegs_);
    Code lowest{};
    add_mixes(rules, lowest, 0, stop);
    fill_slabs(rules.zero);
    fill_matches(rules, stop);
  } else {
    matrix_.reserve(rules.shape(), static_cast<size_t>(bytes(rules)) / (rules.pegs + rules.colors));
    Records batch(rules.shape());
    const auto add = [&](const Code& code) {
      batch.add(code.data());
      if (batch.size() < 32 * kLanes) return;
      if (stop.due()) throw Stopped();
      matrix_.append(kernels, rules.shape(), batch);
      batch.clear();
    };
    if (rules.total_only()) {
      for_each_mix(rules, stop, add);
    } else {
      for_each_code(rules, add);
    }
    matrix_.append(kernels, rules.shape(), batch);
  }
}

void GuessList::add_mixes(const Rules& rules, Code& lowest, int peg, const Stop& stop) {
  if (peg == pegs_) {
    if (stop.due()) throw Stopped();
    add_mix(lowest, rules.zero);
    return;
  }
  for (int color = peg == 0 ? 0 : lowest[peg - 1] + (rules.repeats ? 0 : 1); color < rules.colors;
       ++color) {
    lowest[peg] = color;
    add_mixes(rules, lowest, peg + 1, stop);
  }
}

// Spare lanes repeat the lowest code.
void GuessList::add_mix(Code code, int zero) {
  const uint64_t name = mix_name(code, pegs_);
  Mix mix{0, static_cast<uint32_t>(planes_.size() / block_bytes()), 0, 0};
  for (int peg = 0; peg < pegs_; ++peg) mix.colors |= Colors{1} << code[peg];
  Code lowest{};
  uint8_t* block = nullptr;
  do {
    if (code[0] == zero) continue;
    if (mix.size == 0) lowest = code;
    const size_t lane = mix.size++ % kLanes;
    if (lane == 0) {
      planes_.resize(planes_.size() + block_bytes());
      block = &planes_[planes_.size() - block_bytes()];
      for (int peg = 0; peg < pegs_; ++peg) std::fill_n(block + peg * kLanes, kLanes, lowest[peg]);
    }
    for (int peg = 0; peg < pegs_; ++peg) block[peg * kLanes + lane] = code[peg];
  } while (std::next_permutation(code.begin(), code.begin() + pegs_));
  if (mix.size == 0) return;
  mix_by_name_[name] = mixes_.size();
  mixes_.push_back(mix);
  lowest_.add(lowest.data());
}

void GuessList::slab_offsets(const Mix& mix, std::span<uint16_t> by_color) const {
  std::ranges::fill(by_color, 0);
  int number = 0;
  for (Colors rest = mix.colors; rest != 0; rest &= rest - 1)
    by_color[std::countr_zero(rest)] = ++number * pegs_ * kLanes;
}

// Two mixes share their slabs if their lowest codes are the same once each mix's colors are
// numbered from 1. The color that no code starts with must also get the same number in both.
void GuessList::fill_slabs(int zero) {
  std::map<std::array<uint16_t, kMaxMixPegs + 1>, uint32_t> first_slabs;
  std::array<uint16_t, kMaxColors> offsets{};
  for (Mix& mix : mixes_) {
    slab_offsets(mix, offsets);
    const size_t first = size_t{mix.first_block} * kLanes;
    std::array<uint16_t, kMaxMixPegs + 1> pattern{};
    const Code lowest = code(first);
    for (int peg = 0; peg < pegs_; ++peg) pattern[peg] = offsets[lowest[peg]];
    pattern.back() = zero < 0 ? 0 : offsets[zero];
    const auto [found, is_new] =
        first_slabs.try_emplace(pattern, slabs_.size() / slab_bytes(pegs_));
    mix.first_slab = found->second;
    for (size_t index = 0; is_new && index < mix.size; ++index) {
      const size_t lane = index % kSlabGuesses;
      if (lane == 0) slabs_.resize(slabs_.size() + slab_bytes(pegs_));
      uint8_t* slab = &slabs_[slabs_.size() - slab_bytes(pegs_)];
      const Code guess = code(first + index);
      for (int peg = 0; peg < pegs_; ++peg)
        slab[offsets[guess[peg]] + peg * kLanes + lane / 8] |= 1 << lane % 8;
    }
  }
}

void GuessList::fill_matches(const Rules& rules, const Stop& stop) {
  const size_t width = stride();
  Bytes held(rules.colors * width);
  for (size_t mix = 0; mix < mixes_.size(); ++mix) {
    const Code lowest = code(size_t{mixes_[mix].first_block} * kLanes);
    for (int peg = 0; peg < pegs_; ++peg) ++held[lowest[peg] * width + mix];
  }
  matches_.reserve(mixes_.size() * width);
  for (size_t mix = 0; mix < mixes_.size(); ++mix) {
    if (stop.due()) throw Stopped();
    matches_.resize((mix + 1) * width);
    uint8_t* row = &matches_[mix * width];
    for (int color = 0; color < rules.colors; ++color) {
      const uint8_t* theirs = &held[color * width];
      const uint8_t ours = theirs[mix];
      for (size_t other = 0; ours > 0 && other < width; ++other)
        row[other] += std::min(ours, theirs[other]);
    }
  }
}

uint32_t GuessList::mix_of(const Code& code) const {
  return by_mix() ? mix_by_name_.at(mix_name(code, pegs_)) : 0;
}

}  // namespace keypeg
