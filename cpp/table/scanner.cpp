#include "table/scanner.hpp"

#include "assert.hpp"

namespace keypeg::table {

Scanner::Scanner(const Game& game, const Rates& rates, const std::optional<LegalGuesses>& legal,
                 Meter& meter)
    : game_(game), rates_(rates), legal_(legal), meter_(meter), stamps_(game.grid().win() + 1) {}

void Scanner::open(Set set, Weigh weigh) {
  set_ = set;
  equal_ = weigh == Weigh::kEqually || !game_.weighted();
  weight_ = equal_ ? std::ssize(set) : game_.weight(set);
  Row* rows = grow_to(rows_, set.size());
  uint32_t* weights = grow_to(weights_, set.size());
  for (size_t i = 0; i < set.size(); ++i) {
    rows[i] = game_.grid().row(set[i]);
    weights[i] = equal_ ? 1 : game_.weight(set[i]);
  }
}

// Reserves `count` numbers that are higher than any in `stamps_`, and returns the first. Old
// entries then cannot be mistaken for new ones, so `stamps_` need not be cleared for each guess.
uint32_t Scanner::fresh_stamps(size_t count) {
  if (next_stamp_ > UINT32_MAX - count) {
    std::ranges::fill(stamps_, 0);
    next_stamp_ = 1;
  }
  next_stamp_ += count;
  return next_stamp_ - count;
}

// Calls visit(place in the set, rank in its part) for each secret.
template <class Visit>
void Scanner::rank_secrets(Id guess, Visit visit) {
  const size_t size = set_.size();
  const Column column = game_.grid().column(guess);
  const uint32_t first = fresh_stamps(size + 1);
  uint32_t* stamps = stamps_.data();
  for (size_t i = 0; i < size; ++i) {
    uint32_t& stamp = stamps[column(rows_[i])];
    const uint32_t seen = std::max(stamp, first);
    stamp = seen + 1;
    visit(i, seen - first);
  }
  meter_.count_scores(size);
  meter_.spend(size + 4);
}

Cost Scanner::loss(Id guess, Cost limit) {
  const Column column = game_.grid().column(guess);
  const uint32_t now = fresh_stamps(1);
  uint32_t* stamps = stamps_.data();
  Cost lost = 0;
  size_t i = 0;
  for (; i < set_.size() && lost < limit; ++i) {
    uint32_t& stamp = stamps[column(rows_[i])];
    lost += weights_[i] * static_cast<uint32_t>(stamp == now);
    stamp = now;
  }
  meter_.count_scores(i);
  meter_.spend(i + 4);
  return lost;
}

Scored Scanner::best_candidate(Credit credit, size_t count) {
  Scored best{kNever, 0};
  for (size_t i = 0; i < count; ++i) {
    const Cost won = credit == Credit::kWin ? weights_[i] : 0;
    if (best.value <= -won) break;  // Later candidates are no heavier.
    const Id guess = game_.guess_of(set_[i]);
    if (const Cost value = loss(guess, best.value + won) - won; value < best.value)
      best = {value, guess};
  }
  return best;
}

// The kernel adds in bytes, so the weights are scaled to fit. They are rounded down, so no loss is
// overstated. In a large set, the lightest secrets are left out, which also can only lower a loss.
template <class Visit>
void Scanner::compare_pairs(std::span<const LaneMask> wanted, const Cost& limit, Visit visit) {
  constexpr Cost kLargestLoss = UINT8_MAX - 1;
  constexpr size_t kBlocksAtOnce = 512;  // So that a stop is noticed.
  const Cost scale = 1 + (std::min(limit, weight_ + 1) - 1) / kLargestLoss;
  const size_t count =
      (std::min(set_.size(), kMostCompared) + kLossGroup - 1) / kLossGroup * kLossGroup;
  uint32_t bytes[kMostCompared];
  for (size_t i = 0; i < count; ++i) {
    const Cost scaled = i >= set_.size() ? 0 : scale == 1 ? weights_[i] : weights_[i] / scale;
    bytes[i] = std::min<Cost>(scaled, UINT8_MAX) * 0x01010101U;
  }
  const size_t blocks = wanted.size();
  LossScan scan{swept_.data(), bytes, count, game_.grid().planes(), wanted.data(), 0, 0, 0, {}};
  while (scan.block < blocks && limit > 0) {
    const size_t start = scan.block;
    scan.end = std::min(blocks, start + kBlocksAtOnce);
    const auto most = static_cast<int>(std::min((limit - 1) / scale, kLargestLoss));
    const LaneMask found = game_.kernels.next_losing_at_most(scan, most);
    for_each_lane(found, [&](int lane) {
      const Cost lost = scan.losses[lane] * scale;
      if (lost < limit) visit(scan.block * kLanes + lane, lost);
    });
    if (found != 0) ++scan.block;
    meter_.count_scores((scan.block - start) * kLanes * set_.size());
    meter_.spend(std::exchange(scan.steps, 0));
  }
}

// Each secret counts as the heaviest of its tier. So what a guess keeps is never understated.
template <class Visit>
void Scanner::count_parts(std::span<const LaneMask> wanted, const Cost& limit, Visit visit) {
  Tier tiers[Tuning::kMostTiers];
  size_t count = 0;
  for (uint32_t i = 0; i < set_.size(); ++i) {
    if (count == 0 ||
        (count < Tuning::kMostTiers && Tuning::starts_tier(weights_[i], tiers[count - 1].weight)))
      tiers[count++].weight = weights_[i];
    tiers[count - 1].end = i + 1;
  }
  // The sums fit in 32 bits, even if the last tier holds much lighter secrets than its first.
  static_assert(2 * kMostWeight + kMostWeight / Tuning::kMostTiers * UINT8_MAX <= UINT32_MAX);
  const int top = game_.grid().top;
  uint32_t kept[kLanes];
  for (size_t block = 0; block < wanted.size() && limit > 0; ++block) {
    if (wanted[block] == 0) continue;
    game_.kernels.count_parts(swept_.data(), tiers, count, block, top, kept);
    LaneMask found = 0;
    for (int lane = 0; lane < kLanes; ++lane)
      found |= static_cast<LaneMask>(weight_ - kept[lane] < limit) << lane;
    for_each_lane(found & wanted[block], [&](int lane) {
      if (const Cost lost = weight_ - kept[lane]; lost < limit) visit(block * kLanes + lane, lost);
    });
    meter_.count_scores(kLanes * set_.size());
    meter_.spend((set_.size() + 3 * count) * (4 + top / 10));
  }
}

// Calls visit(guess, a lower bound on its loss) for every legal guess that loses less than `limit`,
// and perhaps for others. A visit may lower the limit.
template <class Visit>
void Scanner::sweep(const Limits& limits, const Cost& limit, Visit visit) {
  if (limit <= 0) return;
  const Cut* cut = limits.cut;
  const Grid& grid = cut != nullptr ? cut->grid() : game_.grid();
  std::span<const LaneMask> wanted = grid.lanes();
  if (limits.demands.any() && legal_) {
    KEYPEG_ASSERT(cut == nullptr);
    legal_->find(limits.demands, wanted_);
    meter_.spend(wanted.size() / 4);
    wanted = wanted_;
  }
  Row* rows = grow_to(swept_, set_.size() + kLossGroup);
  for (size_t i = 0; i < set_.size(); ++i) rows[i] = cut != nullptr ? cut->row(set_[i]) : rows_[i];
  std::fill_n(rows + set_.size(), kLossGroup, rows[0]);

  const auto visit_column = [&](size_t column, Cost lost) {
    visit(cut != nullptr ? cut->guess(column) : column, lost);
  };
  const bool filter = game_.uses(kFilter) && limit <= weight_;
  if (filter &&
      (limit == 1 || set_.size() <= game_.tuning.largest_compared(grid.planes(), grid.top))) {
    compare_pairs(wanted, limit, visit_column);
  } else if (filter && grid.planes() == 1) {
    count_parts(wanted, limit, visit_column);
  } else {
    for (size_t block = 0; block < wanted.size() && limit > 0; ++block)
      for_each_lane(wanted[block], [&](int lane) { visit_column(block * kLanes + lane, 0); });
  }
}

// In a small set the candidates go first, since one of them is often so good that no probe can beat
// it. In a large set it is quicker to meet them in the sweep over all guesses. The sweep must then
// widen its limit by the most weight that a candidate could win.
Scored Scanner::least_loss(const Limits& limits, Credit credit) {
  const bool in_sweep = limits.probes() && set_.size() >= game_.tuning.smallest_swept();
  Scored best = best_candidate(credit, in_sweep ? 1 : set_.size());
  if (!limits.probes()) return best;
  const Cost most_won = in_sweep && credit == Credit::kWin ? weights_[0] : 0;
  Cost limit = std::min(best.value + most_won, weight_);  // Only a weightless set loses it all.
  sweep(limits, limit, [&](Id guess, Cost least) {
    const std::optional<size_t> place = most_won > 0 ? place_of(guess) : std::nullopt;
    const Cost won = place ? weights_[*place] : 0;
    if (least - won >= best.value) return;
    if (const Cost value = loss(guess, best.value + won) - won; value < best.value) {
      best = {value, guess};
      limit = std::min(limit, value + most_won);
    }
  });
  return best;
}

// The place of the secret that the guess wins, if that secret is in the set.
std::optional<size_t> Scanner::place_of(Id guess) const {
  const std::optional<Id> secret = game_.secret_of(guess);
  const auto found = secret ? std::ranges::lower_bound(set_, *secret) : set_.end();
  if (found == set_.end() || *found != secret) return std::nullopt;
  return found - set_.begin();
}

void Scanner::list_probes(const Limits& limits, Cost limit, std::vector<Id>& probes) {
  sweep(limits, limit, [&](Id guess, Cost) {
    if (!place_of(guess)) probes.push_back(guess);
  });
}

bool Scanner::any_tells_apart(const Limits& limits) {
  KEYPEG_ASSERT(limits.probes());
  Cost limit = 1;
  sweep(limits, limit, [&](Id guess, Cost) {
    if (limit > 0 && loss(guess, 1) == 0) limit = 0;
  });
  return limit == 0;
}

std::vector<Id> Scanner::shortlist(const Limits& limits, size_t count) {
  std::vector<Scored> found;
  sweep(limits, weight_, [&](Id guess, Cost lost) { found.push_back({lost, guess}); });
  Cost most = kNever;
  if (found.size() > count) {
    std::vector<Scored> sorted = found;
    std::ranges::nth_element(sorted, sorted.begin() + count, {}, &Scored::value);
    most = sorted[count].value;
  }
  std::vector<Id> guesses;
  for (const auto& [lost, guess] : found) {
    if (lost <= most) guesses.push_back(guess);
  }
  return guesses;
}

Move Scanner::evaluate(Id guess, const uint32_t* turns, size_t capacity) {
  Cost bound = weight_;
  int64_t estimate = 0;
  uint32_t last_rank = 0;
  rank_secrets(guess, [&](size_t i, uint32_t rank) {
    bound += Cost{weights_[i]} * turns[rank];
    estimate += (int64_t{weights_[i]} * kWeightUnit + (equal_ ? 0 : 1)) * rates_[rank];
    last_rank = std::max(last_rank, rank);
  });
  const Id secret = game_.secret_of(guess).value_or(UINT32_MAX);
  const bool wins = stamps_[game_.grid().win()] >= next_stamp_ - set_.size() - 1;
  if (wins) {  // Its secret was counted above as a part of one.
    const Cost won = equal_ ? 1 : game_.weight(secret);
    bound -= won;
    estimate -= (won * kWeightUnit + (equal_ ? 0 : 1)) * rates_[0];
  }
  const size_t largest = last_rank + 1;
  const bool ends_game = wins && set_.size() == 1;
  if (!ends_game && (largest > capacity || largest == set_.size())) bound = kNever;
  return {estimate, static_cast<int32_t>(std::min(bound, kNever)), guess, wins};
}

size_t Scanner::largest_part(Id guess) {
  uint32_t last_rank = 0;
  rank_secrets(guess, [&](size_t, uint32_t rank) { last_rank = std::max(last_rank, rank); });
  return last_rank + 1;
}

size_t Scanner::open_parts(Id guess) {
  const Column column = game_.grid().column(guess);
  size_t parts = 0;
  rank_secrets(guess, [&](size_t i, uint32_t rank) {
    parts += static_cast<size_t>(rank == 0 && column(rows_[i]) != game_.grid().win());
  });
  return parts;
}

// The pattern is a hash of pairs. Each pair is a secret's place, and the place of the previous
// secret in its part.
Key Scanner::pattern(Id guess) {
  const Column column = game_.grid().column(guess);
  const uint32_t first = fresh_stamps(set_.size() + 2);
  stamps_[game_.grid().win()] = first + set_.size() + 1;
  Key key;
  for (uint32_t i = 0; i < set_.size(); ++i) {
    uint32_t& stamp = stamps_[column(rows_[i])];
    const uint64_t link = scramble(uint64_t{i + 1} << 32 | (std::max(stamp, first) - first));
    key += Key{link, scramble(link)};
    stamp = first + i + 1;
  }
  meter_.spend(2 * set_.size());
  return key;
}

}  // namespace keypeg::table
