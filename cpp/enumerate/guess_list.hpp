// Every legal guess of a game, laid out for the kernels.
//
// A mix is the codes that use the same colors equally often, such as 1123, 1132, ..., 3211. All
// have the same matches (black + white) with any secret. So one look at the matches bounds what a
// whole mix can do, and only black is left to score for the mixes that pass.
//
// Each mix starts a new block, and a guess's index is block * kLanes + lane:
//
//   block   0              1                        2
//           | 1111 ....... | 1112 1121 1211 2111 .. | 1113 1131 ...      (. is a spare lane)
//   mix     0              1                        2
//
// A mix is also kept as *slabs*, with a bit for each guess. A slab has a plane for each peg and
// each of the mix's colors, which marks the guesses that have that color there. Colors are numbered
// from 1 within the mix, and 0 has empty planes. So 1123 and 2246 have the same slabs, and share
// them.
#pragma once

#include <unordered_map>

#include "enumerate/codes.hpp"
#include "threads/stop.hpp"

namespace keypeg {

struct Mix {
  Colors colors;
  uint32_t first_block;
  uint32_t size;
  uint32_t first_slab;
};

class GuessList {
 public:
  GuessList() = default;  // No guesses, for play with candidates only.
  // The guesses are grouped by mix only if `by_mix` is set, the mixes are large enough to save
  // time, and the replies are black and white. Only that rule splits a bucket by its blacks.
  // Otherwise the guesses form one plain matrix. A total-only game lists only the lowest code of
  // each mix (see anagrams.hpp).
  GuessList(const Rules& rules, const Kernels& kernels, bool by_mix, const Stop& stop);
  static double bytes(const Rules& rules);

  bool by_mix() const { return !mixes_.empty(); }
  size_t blocks() const { return by_mix() ? planes_.size() / block_bytes() : matrix_.blocks(); }
  const uint8_t* block(size_t index) const {
    return by_mix() ? planes_.data() + index * block_bytes() : matrix_.block(index);
  }
  Code code(size_t lane) const { return code_in_lane(pegs_, block(lane / kLanes), lane % kLanes); }
  const CodeMatrix& matrix() const { return matrix_; }

  // Each mix's codes are in ascending order.
  std::span<const Mix> mixes() const { return mixes_; }
  const uint8_t* slabs(const Mix& mix) const { return &slabs_[mix.first_slab * slab_bytes(pegs_)]; }
  // Writes where each color's planes start in one of the mix's slabs.
  void slab_offsets(const Mix& mix, std::span<uint16_t> by_color) const;
  uint32_t mix_of(const Code& code) const;
  const Records& lowest() const { return lowest_; }  // Each mix's lowest code.
  // One mix's matches with every mix. Rows are `stride` bytes, padded with zeros.
  const uint8_t* matches(size_t mix) const { return matches_.data() + mix * stride(); }
  size_t stride() const { return blocks_for(mixes_.size()) * kLanes; }

 private:
  size_t block_bytes() const { return static_cast<size_t>(pegs_) * kLanes; }
  void add_mixes(const Rules& rules, Code& lowest, int peg, const Stop& stop);
  void add_mix(Code code, int zero);
  void fill_slabs(int zero);
  void fill_matches(const Rules& rules, const Stop& stop);

  int pegs_ = 0;
  CodeMatrix matrix_;
  std::vector<Mix> mixes_;
  Records lowest_{Shape{}};
  Bytes planes_;
  Bytes slabs_;
  Bytes matches_;
  std::unordered_map<uint64_t, uint32_t> mix_by_name_;
};

}  // namespace keypeg
