#include "table/families.hpp"

namespace keypeg::table {

// Each family is numbered by the place of its first member in `numbers_`. A family is recognized by
// a hash of the pegs that its members share. If two families had the same hash, the search would
// only try a less useful subset, so the result would still be right.
Families::Families(const Game& game) : pegs_(game.rules.pegs) {
  std::vector<std::pair<uint64_t, uint32_t>> sorted;
  for (Id secret = 0; secret < game.secrets(); ++secret) {
    const auto hash = [&](size_t peg) {
      return scramble((peg + 1) << 8 | game.code_of(secret)[peg]);
    };
    uint64_t whole = 0;
    for (size_t peg = 0; peg < pegs_; ++peg) whole += hash(peg);
    for (size_t peg = 0; peg < pegs_; ++peg) sorted.emplace_back(whole - hash(peg), sorted.size());
  }
  std::ranges::sort(sorted);
  numbers_.resize(sorted.size());
  for (size_t i = 0, first = 0; i < sorted.size(); ++i) {
    if (sorted[i].first != sorted[first].first) first = i;
    numbers_[sorted[i].second] = sorted[first].second;
  }
}

std::vector<Id> Families::largest(Set set, size_t least, std::vector<uint16_t>& counts) const {
  const auto of = [&](Id secret) { return std::span(numbers_).subspan(secret * pegs_, pegs_); };
  counts.resize(numbers_.size());
  std::pair<size_t, uint32_t> best;  // A size and a number.
  for (const Id secret : set) {
    for (const uint32_t number : of(secret)) best = std::max(best, {++counts[number], number});
  }
  std::vector<Id> members;
  for (const Id secret : set) {
    for (const uint32_t number : of(secret)) counts[number] = 0;
    if (best.first >= least && of(secret)[best.second % pegs_] == best.second)
      members.push_back(secret);
  }
  return members;
}

}  // namespace keypeg::table
