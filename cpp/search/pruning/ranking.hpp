// A set's mixes in falling order of their ceilings, for finding the reach of its parts.
//
// No mix has a higher ceiling in a part than in the whole. So a part's greatest ceiling is known as
// soon as the mixes still to come could not pass it, which is often after a block or two.
// See lemma 11.
#pragma once

#include "search/board.hpp"

namespace keypeg {

class Ranking {
 public:
  // `ceilings` holds each mix's ceiling in the set. Mixes with a `needless` color are left out
  // (lemma 16). `matrix` is scratch space.
  void assign(const Board& board, Set set, const uint8_t* ceilings, Colors needless,
              CodeMatrix& matrix);

  size_t size() const { return mixes_.size(); }  // Only the best mixes are kept.
  uint32_t mix(size_t rank) const { return mixes_[rank]; }
  // No mix from this block on, kept or not, has a higher ceiling.
  int limit(size_t block) const { return limits_[block]; }
  const uint8_t* limits() const { return limits_.data(); }
  // The matches between one of the set's mixes and each of the mixes that are kept.
  const uint8_t* row(uint32_t mix) const { return matches_.data() + row_starts_[mix]; }
  const uint8_t* const* rows() const { return rows_.data(); }  // The same by place in the set.
  size_t block_stride() const { return block_stride_; }        // See MatchRows.

 private:
  size_t block_stride_ = 0;
  std::vector<uint32_t> mixes_;
  std::vector<uint8_t> limits_;
  std::vector<uint32_t> row_starts_;
  std::vector<const uint8_t*> rows_;
  Bytes matches_;
};

}  // namespace keypeg
