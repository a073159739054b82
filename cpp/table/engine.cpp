#include "table/engine.hpp"

#include "assert.hpp"

namespace keypeg::table {

Engine::Engine(const Definition& given, const Stop& stop, const Settings& settings)
    : threads_(settings.threads),
      game_(given, settings.switches, settings.seed, threads_, stop),
      workers_(game_, threads_),
      search_(workers_, settings.table_bytes),
      chance_(workers_, search_),
      probes_(given.probes) {}

Engine::Position Engine::position(CodeList secrets, const RowConstraints& constraints) {
  const Rules& rules = game_.rules;
  if (constraints.probes() && !probes_) throw std::invalid_argument("this engine has no probes");
  if (constraints.left < 0 || constraints.free < 0 || constraints.width < 0)
    throw std::invalid_argument("a constraint is negative");
  Position at{game_.find_secrets(secrets),
              {{std::min(constraints.left, kUnlimited), std::min(constraints.free, kUnlimited),
                constraints.width, constraints.fitting},
               constraints.hard,
               {}}};
  if (!constraints.hard) return at;
  if (!rules.per_slot() || !game_.built_in())
    throw std::invalid_argument("hard mode needs a mark on each peg");
  workers_.prepare_hard_mode();
  for (const auto& [guess, reply] : constraints.rows) {
    const auto fits = [&](int color) { return color < rules.colors || color == kBlank; };
    if (std::ssize(guess) != rules.pegs || !std::ranges::all_of(guess, fits) ||
        reply >= slot_replies(rules.pegs))
      throw std::invalid_argument("a row is not of this game");
    at.limits.demands.add(rules.pegs, guess.data(), reply);
  }
  for (const Id secret : at.set) {
    if (!at.limits.demands.met_by(rules.pegs, game_.code_of(secret)))
      throw std::invalid_argument("a secret does not fit the rows");
  }
  return at;
}

// Totals stop at kNever. That must only ever mean that the cap cannot be kept.
Cost Engine::checked(Cost total, Set set, const Limits& limits) const {
  const Cost longest = std::min<Cost>(limits.left, std::ssize(set) + 1);
  if (total >= kNever && game_.weight(set) * longest >= kNever)
    throw std::overflow_error("the weights are too large for so long a game");
  return total;
}

Cost Engine::total(const Position& at, Cost budget) {
  const Part part =
      search_.solve(workers_.main_worker(), at.set, at.limits, std::min(budget, kNever));
  return checked(part.cost, at.set, at.limits);
}

// The parts come in no particular order. Reading the table is much quicker than scoring.
Split Engine::split_by(Set set, const Code& guess) {
  Split split;
  if (const std::optional<Id> column = game_.find_guess(guess.data())) {
    split.assign(game_, set, *column, workers_.main_worker().by_reply);
  } else {
    split.assign(game_, set, guess);
  }
  return split;
}

Cost Engine::total_after(const Position& at, const Code& guess, Cost budget) {
  if (at.limits.left < 1) return kNever;
  Split split = split_by(at.set, guess);
  const Cost total = search_.try_split(workers_.main_worker(), search_.unknown(at.set), at.limits,
                                       split, std::min(budget, kNever));
  return checked(total, at.set, at.limits);
}

void Engine::bound_parts(const Position& at, std::span<GuessBounds> guesses, Slice slice) {
  slice.budget = std::min(slice.budget, kNever);
  bound_each(workers_, guesses, slice, false, [&](Worker& worker, GuessBounds& each) {
    Split split = split_by(at.set, each.guess);
    const auto bound_of = [&](const Part& part) -> Cost& {
      return each.bounds[game_.public_reply(each.guess, part.set[0])];
    };
    for (Part& part : split.parts) part.cost = std::min(bound_of(part), kNever);
    Cost total = 0;
    try {
      // The table keeps this, so one scan of the whole set serves many guesses.
      const Part whole = search_.with_branches(worker, at.set, at.limits);
      total = checked(search_.try_split(worker, whole, at.limits, split, slice.budget), at.set,
                      at.limits);
      each.finished = true;
    } catch (const Stopped&) {
      each.finished = false;
    }
    for (const Part& part : split.parts) bound_of(part) = part.cost;
    return total;
  });
}

Part Engine::solved(Worker& worker, Set set, const Limits& limits) {
  const Part part = search_.solve(worker, set, limits, kNever);
  checked(part.cost, set, limits);
  if (!part.exact) throw std::invalid_argument("no strategy keeps the cap");
  return part;
}

std::pair<Cost, Code> Engine::best(const Position& at) {
  const Part part = solved(workers_.main_worker(), at.set, at.limits);
  return {part.cost, game_.guesses()[part.guess]};
}

bool Engine::fits(Position at) {
  at.limits = at.limits.only_to_fit();
  return std::cmp_greater_equal(at.limits.left, at.set.size()) || at.limits.left == kUnlimited ||
         total(at, kNever) < kNever;
}

// The table may have lost any entry, so each node is solved again; nearly always that is a look-up.
std::shared_ptr<Plan> Engine::plan(const Position& at) {
  Worker& main = workers_.main_worker();
  [[maybe_unused]] const Part root = solved(main, at.set, at.limits);
  auto grown =
      grow(main, at.set, at.limits, 0, [&](Worker& worker, Set set, const Limits& limits, int) {
        return solved(worker, set, limits).guess;
      });
  KEYPEG_ASSERT(grown->size == at.set.size());
  KEYPEG_ASSERT(!at.limits.complete() || grown->total == root.cost);
  KEYPEG_ASSERT(at.limits.left == kUnlimited ||
                std::ssize(grown->distribution()) <= at.limits.left);
  return grown;
}

std::shared_ptr<Plan> Engine::grow(Worker& worker, Set set, const Limits& limits, int turn,
                                   const Choose& choose) {
  if (set.size() == 1 || (set.size() > 2 && cannot_split(worker, set, limits)))
    return in_order(set);
  const Code guess = game_.guesses()[choose(worker, set, limits, turn)];
  Split split;
  split.assign(game_, set, guess);
  worker.meter.spend(16 * set.size());
  std::vector<Plan::Branch> branches(split.parts.size());
  workers_.for_each(worker, set, branches.size(), [&](Worker& helper, size_t i) {
    const Part& part = split.parts[i];
    branches[i] = {game_.public_reply(guess, part.set[0]),
                   grow(helper, part.set, split.limits_of(game_, part, limits), turn + 1, choose)};
  });
  return std::make_shared<Plan>(guess, game_.rules.pegs, split.won.has_value(), std::move(branches),
                                split.won ? game_.weight(*split.won) : 0);
}

// For a set that no guess splits.
std::shared_ptr<Plan> Engine::in_order(Set set) const {
  std::shared_ptr<Plan> plan;
  for (size_t i = set.size(); i-- > 0;) {
    const Code guess = game_.guesses()[game_.guess_of(set[i])];
    std::vector<Plan::Branch> branches;
    if (plan) branches.emplace_back(game_.public_reply(guess, set[i + 1]), plan);
    plan = std::make_shared<Plan>(guess, game_.rules.pegs, true, std::move(branches),
                                  game_.weight(set[i]));
  }
  return plan;
}

std::vector<Move> Engine::moves(const Position& at, Cost budget) {
  std::vector<Move> moves;
  if (at.limits.left > 0) {
    list_moves(workers_.main_worker(), search_.unknown(at.set), at.limits, std::min(budget, kNever),
               moves);
  }
  return moves;
}

ChanceSearch::Outcome Engine::best_chance(const Position& at, const std::optional<Code>& guess) {
  if (at.limits.left < 1) throw std::invalid_argument("no guess is left");
  const ChanceSearch::Outcome outcome =
      guess ? chance_.after(at.set, at.limits, *guess) : chance_.best(at.set, at.limits);
  checked(outcome.total, at.set, Limits());
  return outcome;
}

void Engine::check(const Greedy& greedy) const {
  const auto whole = [&](const std::vector<double>& row) {
    return std::ssize(row) == game_.rules.replies() &&
           std::ranges::all_of(row, [](double factor) { return std::isfinite(factor); });
  };
  if (greedy.kind == Measure::Kind::kWeightedEntropy &&
      (greedy.factors.empty() || !game_.built_in() || game_.rules.long_slots() ||
       !std::ranges::all_of(greedy.factors, whole)))
    throw std::invalid_argument("each turn needs a weight for every reply");
}

Code Engine::greedy_guess(const Position& at, const Greedy& greedy) {
  check(greedy);
  return game_.guesses()[greedy(workers_.main_worker(), at.set, at.limits, 0)];
}

std::shared_ptr<Plan> Engine::greedy_plan(const Position& at, const Greedy& greedy) {
  check(greedy);
  return grow(workers_.main_worker(), at.set, at.limits, 0, greedy);
}

}  // namespace keypeg::table
