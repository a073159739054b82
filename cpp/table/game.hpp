// What a table search never changes: the secrets, their weights, the guesses and the replies.
//
// Secrets are numbered by falling weight, and then by code. So a set, whose numbers ascend, has its
// heaviest secret first, and so has each of its parts. Guesses are numbered by code.
#pragma once

#include <optional>
#include <utility>

#include "search/pruning/bounds.hpp"
#include "table/grid.hpp"
#include "table/tuning.hpp"
#include "threads/thread_pool.hpp"

namespace keypeg::table {

constexpr size_t kMostSecrets = UINT16_MAX;  // A reply's number then fits in two bytes.
constexpr double kMostBytes = 1 << 30;       // Of the table of replies.
constexpr Cost kMostWeight = kNever / 16;    // Of all the secrets together.

// A game as it is given.
struct Definition {
  const Rules& rules;  // Its codes are legal guesses.
  CodeList secrets;
  CodeList more_guesses;
  std::span<const int64_t> weights;  // By secret, or none if each weighs 1.
  // If these are given, they replace the rules' own replies. For each legal guess, they hold each
  // secret's reply, as two bytes in the machine's byte order.
  std::optional<std::span<const uint8_t>> replies;
  bool probes;  // If false, the table holds only the secrets as guesses.
};

class Game {
 public:
  Game(const Definition& given, unsigned switches, uint64_t seed, ThreadPool& threads,
       const Stop& stop);

  // The size of the table. Replies that are given count as two bytes each.
  static double bytes(const Rules& rules, double secrets, double guesses, bool given_replies);

  bool uses(Rule rule) const { return (switches_ & rule) != 0; }
  bool built_in() const { return built_in_; }  // Whether the replies are the rules' own.
  bool weighted() const { return weighted_; }
  bool symmetric() const { return symmetric_; }  // Whether renamings keep guesses and weights.
  int branches() const { return branches_; }     // No guess has more parts that do not win.

  CodeList guesses() const { return {guesses_, rules.pegs}; }
  std::optional<Id> find_guess(const uint8_t* code) const;
  std::vector<Id> find_secrets(CodeList codes) const;  // As a set.

  size_t secrets() const { return weights_.size(); }
  Id guess_of(Id secret) const { return guess_of_[secret]; }
  std::optional<Id> secret_of(Id guess) const;
  const uint8_t* code_of(Id secret) const { return guesses().at(guess_of(secret)); }
  Cost weight(Id secret) const { return weights_[secret]; }
  Cost weight(Set set) const;
  Key key(Set set) const;

  const Grid& grid() const { return grid_; }
  // The reply's number as Python knows it, which may differ from its number in the table. With
  // built-in replies, the guess need not be legal.
  uint32_t public_reply(const Code& guess, Id secret) const;

  const Rules rules;
  const Kernels& kernels;
  const Tuning tuning;
  const Stop& stop;

 private:
  static constexpr Id kNoSecret = UINT32_MAX;

  std::vector<Id> number_secrets(const Definition& given, uint64_t seed);
  bool weights_go_by_class() const;
  void score_replies(ThreadPool& threads);
  void score_long_replies(const Bytes& blocks);
  void copy_replies(const Definition& given, CodeList legal, std::span<const Id> places);

  unsigned switches_;
  bool built_in_;
  bool weighted_ = false;
  bool symmetric_ = false;
  int branches_ = 0;
  std::vector<uint8_t> guesses_;
  std::vector<uint8_t> given_secrets_;  // Their codes, in the order that callers have them.
  std::vector<Id> guess_of_;
  std::vector<Id> secret_of_;
  std::vector<uint32_t> weights_;
  std::vector<Key> keys_;
  Grid grid_;
};

// The reply under a built-in rule, for one guess and one secret.
uint32_t score_one(const Rules& rules, const uint8_t* guess, const uint8_t* secret);

}  // namespace keypeg::table
