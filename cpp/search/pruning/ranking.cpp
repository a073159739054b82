#include "search/pruning/ranking.hpp"

#include <algorithm>
#include <utility>

namespace keypeg {

void Ranking::assign(const Board& board, Set set, const uint8_t* ceilings, Colors needless,
                     CodeMatrix& matrix) {
  constexpr uint32_t kNoRow = UINT32_MAX;
  const GuessList& guesses = board.guesses;
  const auto mixes = guesses.mixes();

  const size_t most = std::min(board.thresholds.mixes_ranked, guesses.stride());
  mixes_.resize(guesses.stride() + kLanes);
  limits_.clear();
  size_t count = 0;
  int level = *std::max_element(ceilings, ceilings + mixes.size());
  for (; level > 0; --level) {
    uint32_t* found = mixes_.data() + count;
    for (const uint32_t mix :
         std::span(found, board.kernels.find(ceilings, guesses.stride(), level, level, found))) {
      mixes_[count] = mix;
      count += static_cast<size_t>(mix < mixes.size() && (mixes[mix].colors & needless) == 0);
    }
    limits_.resize(blocks_for(count), level);
    if (count > most) break;
  }
  mixes_.resize(std::min(count, most));
  limits_.resize(blocks_for(size()) + 1, 0);

  matrix.assign(board.kernels, board.shape, guesses.lowest().view(mixes_));
  row_starts_.assign(mixes.size(), kNoRow);
  uint32_t end = 0;
  for (const Id id : set) {
    if (uint32_t& start = row_starts_[board.records.mix(id)]; start == kNoRow)
      start = std::exchange(end, end + kLanes);
  }
  block_stride_ = end;
  grow_to(matches_, end * matrix.blocks());
  rows_.clear();
  end = 0;
  for (const Id id : set) {
    const uint32_t mix = board.records.mix(id);
    rows_.push_back(row(mix));
    if (row_starts_[mix] < end) continue;
    board.kernels.match(board.shape, matrix.block(0), matrix.blocks() * kLanes,
                        guesses.lowest().at(mix), &matches_[end], block_stride_);
    end += kLanes;
  }
}

}  // namespace keypeg
