#include "table/cut.hpp"

#include <numeric>

namespace keypeg::table {
namespace {

// Numbers the questions that a set leaves open, from 1. Questions that divide the set in the same
// way share a number, and those that every secret answers alike get 0.
class Questions {
 public:
  Questions(const Game& game, Set set) : pegs_(game.rules.pegs) {
    std::vector<Key> yes(2 * pegs_ * game.rules.colors);  // The secrets that say yes, as a key.
    for (const Id secret : set) {
      const Key key = game.key(Set(&secret, 1));
      for_each_asked(game.code_of(secret), [&](int question) { yes[question] += key; });
    }
    const Key all = game.key(set);
    std::vector<Key> sides{Key{}};  // By number, one side of the division.
    for (const Key key : yes) {
      const Key no{all.low - key.low, all.high - key.high};
      const Key side = key.low <= no.low ? key : no;
      numbers_.push_back(std::ranges::find(sides, side) - sides.begin());
      if (numbers_.back() == sides.size()) sides.push_back(side);
    }
    count_ = sides.size();
    last_asked_.resize(count_);
  }

  size_t count() const { return count_; }

  // Writes the numbers of a guess's open questions, each once, and returns how many they are.
  size_t of(const uint8_t* guess, uint16_t* numbers) {
    size_t count = 0;
    last_asked_[0] = ++calls_;
    for_each_asked(guess, [&](int question) {
      const uint16_t number = numbers[count] = numbers_[question];
      count += static_cast<size_t>(std::exchange(last_asked_[number], calls_) != calls_);
    });
    return count;
  }

 private:
  // Visits each question that the code asks as a guess. These are also the questions to which it
  // answers yes as a secret.
  template <class Visit>
  void for_each_asked(const uint8_t* code, Visit visit) {
    for (int peg = 0; peg < pegs_; ++peg) {
      visit(2 * code[peg] * pegs_ + peg);
      visit((2 * code[peg] + 1) * pegs_ + uses_[code[peg]]++);
    }
    for (int peg = 0; peg < pegs_; ++peg) uses_[code[peg]] = 0;
  }

  int pegs_;
  size_t count_ = 0;
  std::vector<uint16_t> numbers_;
  std::vector<uint32_t> last_asked_;  // By number, the last call that met it.
  uint32_t calls_ = 0;
  std::array<int, kMaxColors> uses_{};
};

// The guesses kept so far, as a set of bits for each question: those that ask it.
class Askers {
 public:
  Askers(size_t questions, size_t most)
      : questions_(questions), bits_(questions * (most / kChunk + 1)) {}

  bool any_asks_all(std::span<const uint16_t> numbers) const {
    if (numbers.empty()) return count_ > 0;
    for (size_t chunk = 0; chunk * kChunk < count_; ++chunk) {
      const Chunk* askers = &bits_[chunk * questions_];
      Chunk all = askers[numbers[0]];
      for (const uint16_t number : numbers.subspan(1)) {
        for (size_t word = 0; word < all.size(); ++word) all[word] &= askers[number][word];
      }
      if (std::accumulate(all.begin(), all.end(), uint64_t{0}, std::bit_or()) != 0) return true;
    }
    return false;
  }

  void add(std::span<const uint16_t> numbers) {
    for (const uint16_t number : numbers)
      bits_[count_ / kChunk * questions_ + number][count_ % kChunk / 64] |= uint64_t{1}
                                                                            << count_ % 64;
    ++count_;
  }

 private:
  static constexpr size_t kChunk = 1024;  // Guesses whose bits stay in registers.
  using Chunk = std::array<uint64_t, kChunk / 64>;

  size_t questions_;
  size_t count_ = 0;
  std::vector<Chunk> bits_;
};

}  // namespace

bool Cut::make(const Game& game, Meter& meter, Set set, const Cut* wider) {
  const CodeList codes = game.guesses();
  const size_t before = wider != nullptr ? wider->columns() : codes.size();
  const auto guess_in = [&](Id column) { return wider != nullptr ? wider->guess(column) : column; };
  const auto is_candidate = [&](Id guess) {
    const std::optional<Id> secret = game.secret_of(guess);
    return secret && std::ranges::binary_search(set, *secret);
  };
  Questions questions(game, set);
  uint16_t numbers[2 * kMaxPegs + 1];
  std::vector<std::vector<Id>> by_count(2 * codes.pegs + 1);
  for (Id column = 0; column < before; ++column) {
    by_count[questions.of(codes.at(guess_in(column)), numbers)].push_back(column);
    meter.spend(2 * codes.pegs);
  }

  // A guess can be made needless only by one that asks at least as much, so those go first.
  const size_t most = game.tuning.most_kept(before);
  Askers askers(questions.count(), most);
  std::vector<Id> kept;
  for (size_t count = by_count.size(); count-- > 0;) {
    for (const Id column : by_count[count]) {
      meter.spend(4 * codes.pegs + kept.size() / 128);
      questions.of(codes.at(guess_in(column)), numbers);
      if (askers.any_asks_all({numbers, count}) && !is_candidate(guess_in(column))) continue;
      if (kept.size() == most) return false;
      askers.add({numbers, count});
      kept.push_back(column);
    }
  }
  guesses_.resize(kept.size());
  std::ranges::transform(kept, guesses_.begin(), guess_in);
  copy_replies(game, meter, set, wider, kept);
  return true;
}

void Cut::copy_replies(const Game& game, Meter& meter, Set set, const Cut* wider,
                       std::span<const Id> columns) {
  const int planes = game.grid().planes();
  grid_.resize(set.size(), columns.size(), planes);
  grid_.top = game.grid().top;
  std::vector<uint32_t> sources(blocks_for(columns.size()) * planes * kLanes);  // By byte of a row.
  for (size_t i = 0; i < columns.size(); ++i) {
    for (int plane = 0; plane < planes; ++plane)
      sources[grid_.column(i).offset(plane)] = grid_.column(columns[i]).offset(plane);
  }
  rows_.resize(game.secrets());
  for (size_t i = 0; i < set.size(); ++i) {
    const Row from = wider != nullptr ? wider->row(set[i]) : game.grid().row(set[i]);
    std::ranges::transform(sources, grid_.row(i), [from](uint32_t source) { return from[source]; });
    rows_[set[i]] = grid_.row(i);
    meter.spend(sources.size() / 2);
  }
}

}  // namespace keypeg::table
