#include "search/scanner.hpp"

namespace keypeg {

Scanner::Scanner(const Board& board, Meter& meter, Scratch& scratch)
    : board_(board),
      meter_(meter),
      scratch_(scratch),
      step_work_(board.rules.per_slot() ? 4 : 1),
      ceilings_(board.guesses.stride()),
      found_(board.guesses.stride()),
      histogram_(board.guesses.stride() * (board.rules.pegs + 1)),
      gains_(board.guesses.stride()) {}

Scanner::Reach Scanner::reach(Set set, bool probes, int floor, int ceiling, Inherited inherited,
                              uint8_t bonus) {
  const Kernels& kernels = board_.kernels;
  const RecordView view = board_.records.view(set);
  const int size = static_cast<int>(set.size());
  ceiling = std::min(ceiling, size + bonus);  // See lemma 19.
  const bool by_mix = probes && board_.guesses.by_mix();
  Reach best{0, 0, true};
  Peak peak{0, 0, bonus};

  // Candidates are few and have the bonus for winning, so they often settle a small set.
  if (!by_mix || size <= tuning::kOftenSettled) {
    matrix_.assign(kernels, board_.shape, view);
    kernels.matrix_peak(board_.shape, matrix_.block(0), matrix_.blocks(), view, ceiling, peak);
    charge(set, set.size(), 2 * matrix_.blocks());
    best = {peak.reach, set[peak.lane], true};
    ceiling = std::min({ceiling, size, board_.shape.branches});  // For a probe (lemma 19).
    if (!probes || best.reach >= ceiling) return best;
  }
  if (ceiling <= floor) return {ceiling, 0, false};
  if (by_mix) {
    reach_by_mix(set, floor, ceiling, inherited, bonus, best);
    return best;
  }
  const CodeMatrix& all = board_.guesses.matrix();
  const size_t at_once = tuning::kBlocksAtOnce / step_work_;
  for (size_t first = 0; first < all.blocks() && best.reach < ceiling; first += at_once) {
    const size_t blocks = std::min(at_once, all.blocks() - first);
    if (kernels.matrix_peak(board_.shape, all.block(first), blocks, view, ceiling, peak)) {
      best = {peak.reach, board_.listed_guess(first * kLanes + peak.lane), true};
    }
    charge(set, blocks * kLanes, blocks);
  }
  return best;
}

MatchRows Scanner::rows_of(Set set, const Ranking* ranking) {
  const uint8_t** rows = grow_to(rows_, set.size());
  const uint32_t* mixes = board_.records.at(0) + 2 * board_.rules.pegs;
  const size_t stride = 2 * board_.rules.pegs + 1;
  if (ranking != nullptr) {
    for (const Id id : set) *rows++ = ranking->row(mixes[id * stride]);
  } else {
    for (const Id id : set) *rows++ = board_.guesses.matches(mixes[id * stride]);
  }
  return {rows_.data(), set.size(), ranking != nullptr ? ranking->block_stride() : kLanes};
}

std::span<const Place> Scanner::pick(const uint8_t* bytes, size_t count, int wanted) {
  Place* places = grow_to(places_, count + kLanes);
  return {places, board_.kernels.pick(bytes, count, wanted, places)};
}

int Scanner::top_ceiling(std::span<const Place> part, int floor, int known,
                         const Ranking& ranking) {
  CeilingScan scan{ranking.limits(), blocks_for(ranking.size()), floor, known};
  const int top = board_.kernels.top_ceiling(
      {ranking.rows(), part.data(), part.size(), ranking.block_stride()}, scan);
  KEYPEG_ASSERT(top <= ranking.limit(0));  // No ceiling is higher in a part (lemma 11).
  meter_.spend((part.size() + 8) * (scan.done + 1) / 2);
  return std::min(top, known);
}

// Finds the greatest reach by taking the mixes in falling order of their ceilings, until none of
// the rest could beat the best so far. See lemmas 8, 11, 17 and 19.
void Scanner::reach_by_mix(Set set, int floor, int ceiling, Inherited inherited, uint8_t bonus,
                           Reach& best) {
  const Kernels& kernels = board_.kernels;
  const auto [ranking, family] = inherited;
  const GuessList& guesses = board_.guesses;
  const RecordView view = board_.records.view(set);
  const MatchRows rows = rows_of(set, ranking);
  const size_t columns = ranking != nullptr ? ranking->size() : guesses.mixes().size();
  size_t blocks_done = 0;
  int top = 0;
  size_t scanned = 0;
  for (int level = ceiling; level > best.reach; --level) {
    if (level <= floor) {
      best = {level, 0, false};
      return;
    }
    size_t end = blocks_done;
    while (end * kLanes < columns && (ranking == nullptr || ranking->limit(end) >= level)) ++end;
    if (ranking != nullptr &&
        ranking->limit(end) >= level) {  // The ranking left out mixes that could reach this far.
      reach_by_mix(set, floor, level, {nullptr, family}, bonus, best);
      return;
    }
    if (end > blocks_done) {
      top = std::max(top,
                     kernels.ceilings(rows, blocks_done * kLanes, end * kLanes, ceilings_.data()));
      meter_.spend((set.size() + 8) * (end - blocks_done) / 2);
      blocks_done = end;
    }
    if (level > top) continue;
    const size_t count = kernels.find(ceilings_.data(), blocks_done * kLanes, level,
                                      level == ceiling ? 255 : level, found_.data());
    for (const uint32_t column : std::span(found_.data(), count)) {
      if (best.reach >= level || column >= columns) break;
      const uint32_t index = ranking != nullptr ? ranking->mix(column) : column;
      const Mix& mix = guesses.mixes()[index];
      if (!family.allows(mix.colors)) continue;
      // A long scan suggests that the set uses few colors. Then symmetry rules out most mixes.
      if (++scanned == tuning::kLongScan) {
        symmetry_.find(board_.rules, board_.codes(), set,
                       {board_.prunes(kAbsentColors), board_.prunes(kRenamings), false, family},
                       board_.stop);
      }
      if (scanned >= tuning::kLongScan && !symmetry_.allows(mix.colors)) continue;
      MixScan scan{
          guesses.block(mix.first_block), blocks_for(mix.size), view, ceilings_[column], level,
          guesses.matches(index)};
      const int bar = std::max(best.reach, floor);
      const bool staged = board_.prunes(kStages) &&
                          scan.blocks >= board_.thresholds.blocks_to_stage &&
                          set.size() * scan.blocks >= board_.thresholds.steps_to_stage;
      if (staged) {
        uint8_t* matches = grow_to(column_, set.size() + kLanes);
        const size_t offset = column / kLanes * rows.block_stride + column % kLanes;
        for (size_t i = 0; i < set.size(); ++i) matches[i] = rows.rows[i][offset];
        guesses.slab_offsets(mix, std::span(slab_offsets_).first(board_.rules.colors));
        scan.planes = guesses.slabs(mix);
        scan.offsets = slab_offsets_.data();
        scan.matches = matches;
        std::fill_n(matches + set.size(), kLanes, 255);
        scan.steps = set.size() / 4;
      }
      Peak peak{bar, 0, bonus};
      if ((staged ? kernels.staged_peak : kernels.mix_peak)(scan, peak))
        best = {peak.reach, board_.listed_guess(size_t{mix.first_block} * kLanes + peak.lane),
                true};
      KEYPEG_ASSERT(best.reach <= level && level <= scan.ceiling);
      meter_.count_scores(scan.steps * mix.size / scan.blocks);
      meter_.spend(scan.steps + 16);
    }
  }
}

const uint8_t* Scanner::ceilings(Set set) {
  board_.kernels.ceilings(rows_of(set, nullptr), 0, board_.guesses.stride(), ceilings_.data());
  charge(set, 0, board_.guesses.stride() / kLanes / 2 + 1);
  return ceilings_.data();
}

const uint16_t* Scanner::mix_gains(Set set, int knee, uint8_t* ceilings) {
  board_.kernels.mix_gains(rows_of(set, nullptr), board_.guesses.stride(), knee, gains_.data(),
                           ceilings);
  charge(set, 0, board_.guesses.stride() / kLanes / 2 + 1);
  return gains_.data();
}

std::span<const uint32_t> Scanner::mixes_reaching(Set set, int reach) {
  const GuessList& guesses = board_.guesses;
  size_t count = board_.kernels.find(ceilings(set), guesses.stride(), std::clamp(reach, 0, 255),
                                     255, found_.data());
  while (count > 0 && found_[count - 1] >= guesses.mixes().size()) --count;
  return {found_.data(), count};
}

// The secret that a guess wins is a part too, so a part of one is always allowed.
bool Scanner::some_mix_holds(Set set, Cost capacity) {
  const size_t mixes = board_.guesses.mixes().size();
  if (mixes == 0 || std::cmp_less_equal(set.size(), capacity)) return true;
  const size_t first =
      board_.kernels.first_holding(rows_of(set, nullptr), mixes, std::max<Cost>(capacity, 1));
  charge(set, 0, first / kLanes / 2 + 1);
  return first < mixes;
}

const uint32_t* Scanner::histogram(Set set) {
  const size_t stride = board_.guesses.stride();
  std::ranges::fill(histogram_, 0);
  for (size_t start = 0; start < set.size(); start += kByteCount) {
    const Set some = set.subspan(start, std::min(kByteCount, set.size() - start));
    board_.kernels.histogram(rows_of(some, nullptr), stride, histogram_.data());
  }
  charge(set, 0, stride / kLanes);
  return histogram_.data();
}

const uint8_t* Scanner::matches_with(const CodeMatrix& matrix, size_t mix) {
  board_.kernels.match(board_.shape, matrix.block(0), matrix.size(),
                       board_.guesses.lowest().at(mix), grow_to(matches_, matrix.blocks() * kLanes),
                       kLanes);
  return matches_.data();
}

Buckets Scanner::sort_by_matches(Set set, const CodeMatrix& matrix, size_t mix) {
  const uint8_t* matches = matches_with(matrix, mix);
  Id* sorted = grow_to(buckets_, set.size() + kLanes);
  Buckets buckets{board_.records.at(0), sorted, {}};
  for (int bucket = 0; bucket <= board_.rules.pegs; ++bucket) {
    const uint32_t start = buckets.starts[bucket];
    buckets.starts[bucket + 1] =
        start + board_.kernels.gather(set.data(), set.size(), matches, bucket, sorted + start);
  }
  return buckets;
}

Set Scanner::lowest_of(Set set, const Symmetry& symmetry) {
  thinned_.clear();
  for (const Id id : set) {
    if (symmetry.is_lowest(board_.codes()[id], scratch_.orbit)) thinned_.push_back(id);
    meter_.spend(8);
  }
  return thinned_;
}

// To *thin* the guesses is to copy the lowest of each class into a CodeMatrix. A guess costs more
// to score there than in a mix, so this is done only if a sample shows that it would drop most of
// them.
bool Scanner::worth_thinning(Set set, const Symmetry& symmetry, int selectivity) const {
  const GuessList& guesses = board_.guesses;
  if (symmetry.trivial()) return false;
  if (!guesses.by_mix()) return set.size() >= tuning::kMatrixWorthThinning;
  if (set.size() < tuning::kMixesWorthThinning) return false;
  int allowed = 0;
  int lowest = 0;
  for (uint64_t sample = 1; sample <= tuning::kThinningSamples; ++sample) {
    const size_t lane = scramble(sample) % (guesses.blocks() * kLanes);
    const Mix& mix =
        *std::prev(std::ranges::upper_bound(guesses.mixes(), lane / kLanes, {}, &Mix::first_block));
    if (lane >= size_t{mix.first_block} * kLanes + mix.size || !symmetry.allows(mix.colors))
      continue;
    ++allowed;
    lowest += static_cast<int>(symmetry.is_lowest(guesses.code(lane), scratch_.orbit));
  }
  return tuning::kMatrixCost * selectivity * lowest <= allowed;
}

void Scanner::thin_guesses(const Symmetry& symmetry) {
  const GuessList& guesses = board_.guesses;
  std::vector<uint8_t> codes;
  thinned_.clear();
  const auto take = [&](size_t first, size_t count) {
    for (size_t lane = first; lane < first + count; ++lane) {
      meter_.spend(8);
      const Code code = guesses.code(lane);
      if (!symmetry.is_lowest(code, scratch_.orbit)) continue;
      codes.insert(codes.end(), code.begin(), code.begin() + board_.rules.pegs);
      thinned_.push_back(board_.listed_guess(lane));
    }
  };
  take(0, guesses.matrix().size());
  for (const Mix& mix : guesses.mixes()) {
    if (symmetry.allows(mix.colors)) take(size_t{mix.first_block} * kLanes, mix.size);
  }
  matrix_.assign(board_.kernels, board_.shape, CodeList{codes, board_.rules.pegs});
}

}  // namespace keypeg
