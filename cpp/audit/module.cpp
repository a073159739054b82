// This binds the second solver to Python, and _audit/_solver.pyi documents the result.
#include <nanobind/nanobind.h>
#include <nanobind/stl/function.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/vector.h>

#include <stdexcept>

#include "solver.hpp"
#include "table_solver.hpp"

namespace nb = nanobind;
using namespace audit;

namespace {

void make_game(Game* game, const nb::bytes& codes, int pegs, int colors, int zero, bool black_only,
               bool has_words) {
  std::string all(codes.c_str(), codes.size());
  const auto is_color = [&](char color) { return color >= 1 && color <= colors; };
  if (pegs < 1 || pegs > kMostPegs || colors > 64 || zero < 0 || zero > colors || all.empty() ||
      all.size() % pegs != 0 || !std::ranges::all_of(all, is_color)) {
    throw std::invalid_argument("the second solver cannot take this game");
  }
  new (game) Game(std::move(all), pegs, colors, zero, black_only, has_words);
}

bool are_codes(const std::vector<int>& codes, int size) {
  return !codes.empty() && codes.front() >= 0 && codes.back() < size &&
         std::ranges::adjacent_find(codes, std::greater_equal()) == codes.end();
}

void check_secrets(const std::vector<int>& secrets, int size) {
  if (!are_codes(secrets, size) || secrets.size() >= kNoLimit) {
    throw std::invalid_argument("the secrets must be under 65,535 ascending codes of the game");
  }
}

// A negative limit means no limit. So does a very high one, because no best strategy makes more
// guesses than there are secrets (lemma 15).
int limit(int n) { return n < 0 ? kNoLimit : std::min(n, kNoLimit); }

std::optional<int> solve(const Game& game, const std::vector<int>& secrets, int left, int free,
                         int target, const std::function<bool()>& should_stop) {
  check_secrets(secrets, game.size);
  const Goal goal{limit(left), limit(free)};
  target = std::min(target, kNever);
  const nb::gil_scoped_release unlocked;
  try {
    return Solver(game, secrets, should_stop).solve(goal, target);
  } catch (const Stopped&) {
    return std::nullopt;
  }
}

void make_table_game(table::Game* game, const nb::bytes& codes, int pegs, int rule, bool hard,
                     std::vector<int64_t> weights) {
  std::string all(codes.c_str(), codes.size());
  const auto is_color = [](char color) { return color >= 1 && color <= table::kMostColors; };
  const auto is_weight = [](int64_t weight) { return weight >= 0 && weight < kNever; };
  const bool has_marks = rule == static_cast<int>(table::Rule::kPerSlot);
  if (pegs < 1 || pegs > (has_marks ? table::kMostMarks : kMostPegs) || rule < 0 ||
      rule > static_cast<int>(table::Rule::kPerSlot) || (hard && !has_marks) || all.empty() ||
      all.size() != weights.size() * pegs || !std::ranges::all_of(all, is_color) ||
      !std::ranges::all_of(weights, is_weight)) {
    throw std::invalid_argument("the second solver cannot take this game");
  }
  new (game)
      table::Game(std::move(all), pegs, static_cast<table::Rule>(rule), hard, std::move(weights));
}

std::optional<int> solve_on_table(const table::Game& game, const std::vector<int>& secrets,
                                  std::optional<std::vector<int>> guesses, int left, int free,
                                  int target, const std::function<bool()>& should_stop) {
  if (!guesses) {
    guesses.emplace(game.size());
    std::iota(guesses->begin(), guesses->end(), 0);
  }
  check_secrets(secrets, game.size());
  if (!are_codes(*guesses, game.size()) || !std::ranges::includes(*guesses, secrets)) {
    throw std::invalid_argument("the guesses must be ascending codes that include the secrets");
  }
  table::Total weight = 0;
  for (int secret : secrets) weight += game.weights[secret];
  if (weight >= kNever) throw std::invalid_argument("the secrets weigh too much");
  const nb::gil_scoped_release unlocked;
  try {
    const table::Total total =
        table::Solver(game, secrets, should_stop)
            .solve(*guesses, limit(left), limit(free), target < kNever ? target : table::kAnyTotal);
    // A real total must never be taken for a cap that cannot be kept.
    return total >= table::kAnyTotal ? kNever : std::min<table::Total>(total, kNever - 1);
  } catch (const table::Stopped&) {
    return std::nullopt;
  }
}

}  // namespace

NB_MODULE(_solver, module) {  // NOLINT(performance-unnecessary-value-param)
  module.attr("MAX_PEGS") = kMostPegs;
  module.attr("MAX_MARKS") = table::kMostMarks;
  module.attr("SOURCE") = KEYPEG_SOURCE;
  nb::class_<Game>(module, "Game")
      .def("__init__", &make_game)
      .def_prop_ro("bytes_per_secret", &Scorer::bytes_per_secret)
      .def("solve", &solve);
  nb::class_<table::Game>(module, "TableGame")
      .def("__init__", &make_table_game)
      .def_prop_ro("bytes_per_secret",
                   [](const table::Game& game) { return game.size() * sizeof(table::Reply); })
      .def("solve", &solve_on_table, nb::arg(), nb::arg().none(), nb::arg(), nb::arg(), nb::arg(),
           nb::arg());
}
