// One thread's way to look at many guesses for one set.
//
// A guess's *loss* is the weight of the secrets that are not the heaviest of their part. At least
// that much is unwon after two guesses. So the guess totals at least twice the set's weight, plus
// its loss, less the weight that it wins at once.
#pragma once

#include "table/floors.hpp"
#include "table/limits.hpp"
#include "threads/meter.hpp"

namespace keypeg::table {

// A guess that may be tried for a set.
struct Move {
  // An estimate of the total of its parts, in 1/Scanner::kEstimateUnit guesses.
  int64_t estimate;
  int32_t bound;  // A lower bound on its total.
  Id guess;
  bool wins;

  bool operator<(const Move& other) const {
    if (estimate != other.estimate) return estimate < other.estimate;
    return wins != other.wins ? wins : guess < other.guess;
  }
};

struct Scored {
  Cost value;
  Id guess;
};

class Scanner {
 public:
  static constexpr int kWeightUnit = 64;  // Lets a secret of no weight still count in estimates.
  static constexpr int kEstimateUnit = kWeightUnit * Rates::kUnit;
  enum class Weigh : uint8_t { kByWeight, kEqually };
  enum class Credit : uint8_t { kNone, kWin };  // Whether the weight won is taken off a loss.

  Scanner(const Game& game, const Rates& rates, const std::optional<LegalGuesses>& legal,
          Meter& meter);

  // Chooses the set that the calls below are about.
  void open(Set set, Weigh weigh = Weigh::kByWeight);

  Cost loss(Id guess, Cost limit);  // Exact if it is under the limit.
  // The legal guess with the least loss, after any credit.
  Scored least_loss(const Limits& limits, Credit credit);
  // Every legal guess that is not a candidate and loses less than `limit`, and perhaps some more.
  void list_probes(const Limits& limits, Cost limit, std::vector<Id>& probes);

  bool any_tells_apart(const Limits& limits);  // Whether some legal guess loses nothing.

  // The `count` legal guesses that seem to lose the least, with any that tie.
  std::vector<Id> shortlist(const Limits& limits, size_t count);

  // `turns` is from Floor::write_turns. A guess that leaves the set whole, or leaves a part of over
  // `capacity` secrets, gets the bound kNever.
  Move evaluate(Id guess, const uint32_t* turns, size_t capacity);
  size_t largest_part(Id guess);
  size_t open_parts(Id guess);  // Those that do not win.
  // Guesses have the same pattern if they make the same parts, and win the same secret or none.
  Key pattern(Id guess);

 private:
  template <class Visit>
  void rank_secrets(Id guess, Visit visit);
  template <class Visit>
  void sweep(const Limits& limits, const Cost& limit, Visit visit);
  template <class Visit>
  void compare_pairs(std::span<const LaneMask> wanted, const Cost& limit, Visit visit);
  template <class Visit>
  void count_parts(std::span<const LaneMask> wanted, const Cost& limit, Visit visit);
  Scored best_candidate(Credit credit, size_t count);  // Among the `count` heaviest.
  std::optional<size_t> place_of(Id guess) const;
  uint32_t fresh_stamps(size_t count);

  const Game& game_;
  const Rates& rates_;
  const std::optional<LegalGuesses>& legal_;
  Meter& meter_;

  Set set_;
  Cost weight_ = 0;
  bool equal_ = true;      // Whether every secret counts as 1.
  std::vector<Row> rows_;  // By place in the set.
  // The set's rows in the table that is swept, which may be a cut. Some spare rows follow them.
  std::vector<Row> swept_;
  std::vector<uint32_t> weights_;  // By place in the set.
  std::vector<LaneMask> wanted_;
  // By reply. A value under the guess's first stamp is left over from an earlier guess.
  std::vector<uint32_t> stamps_;
  uint32_t next_stamp_ = 1;
};

}  // namespace keypeg::table
