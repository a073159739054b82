// A part whose bound is raised in steps, with what the next step would cost. See prices.cpp.
#pragma once

#include <optional>

#include "search/trial.hpp"

namespace keypeg {

struct PricedPart {
  static constexpr double kSettled = 1e30;  // The price of a part that can rise no further.

  // Chooses the next step and prices it. The guess's bound is `missing` short of its budget.
  void set_price(const Board& board, Cost missing);

  Part* part = nullptr;
  double likely_total = 0;
  std::optional<ObjectPool<Node>::Loan> loan;
  Node* node = nullptr;  // Borrowed by `loan`, once the part is opened.
  // The bound that is planned for it. Only in a sampled part can this be above the proven bound.
  Cost aim = 0;
  Cost step = 0;
  double price = 0;               // Work for each unit that the step is expected to add.
  std::vector<uint32_t> weights;  // For each sampled move, how many moves it represents.
  bool tried_all = false;         // All its moves have been tried once.
  // The best total of any sampled move, if one came in under its target.
  Cost best = kNever;
  Guess best_guess = 0;
};

std::vector<PricedPart> price_parts(const Worker& worker, std::span<Part> parts, Cost missing);

}  // namespace keypeg
