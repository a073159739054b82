#include "table/moves.hpp"

#include "enumerate/symmetry.hpp"

namespace keypeg::table {
namespace {

// In hard mode, a renaming would also have to keep the demands. A cut may lack the lowest guess of
// a class.
bool uses_symmetry(const Game& game, Set set, const Limits& limits) {
  return game.uses(kSymmetry) && game.symmetric() && !limits.hard && limits.cut == nullptr &&
         set.size() >= game.tuning.smallest_symmetric();
}

// The candidates, and then the legal probes that might total under the budget.
std::vector<Id> guesses_under(Worker& worker, Set set, const Limits& limits, Cost budget) {
  const Game& game = worker.game;
  std::vector<Id> guesses;
  // With two guesses left, the first must tell all the secrets apart.
  const bool apart = limits.left == 2;
  worker.scanner.open(set, apart ? Scanner::Weigh::kEqually : Scanner::Weigh::kByWeight);
  for (const Id secret : set) {
    if (!apart || worker.scanner.loss(game.guess_of(secret), 1) == 0)
      guesses.push_back(game.guess_of(secret));
  }
  if (limits.probes() && limits.left >= 2)
    worker.scanner.list_probes(limits, apart ? 1 : budget - 2 * game.weight(set), guesses);
  return guesses;
}

// The guesses that a search of limited width chooses from. Where replies are few, a loss says too
// little about a large set.
std::vector<Id> likely_guesses(Worker& worker, Set set, const Limits& limits) {
  const Game& game = worker.game;
  if (!limits.probes() || limits.left <= 2 || game.branches() < Tuning::kManyReplies ||
      game.weight(set) == 0 || game.grid().planes() > 1 || uses_symmetry(game, set, limits))
    return guesses_under(worker, set, limits, kNever);
  worker.scanner.open(set);
  std::vector<Id> guesses = worker.scanner.shortlist(limits, Tuning::shortlisted(limits.width));
  // A candidate always makes progress, and the heaviest gain the most by winning.
  const size_t count = std::min(set.size(), Tuning::shortlisted(limits.width));
  for (const Id secret : set.first(count)) guesses.push_back(game.guess_of(secret));
  std::ranges::sort(guesses);
  guesses.erase(std::ranges::unique(guesses).begin(), guesses.end());
  return guesses;
}

// Keeps the lowest guess of each class that the set's symmetries make alike.
void drop_renamings(Worker& worker, Set set, std::vector<Id>& guesses) {
  const Game& game = worker.game;
  std::vector<Id> codes;
  for (const Id secret : set) codes.push_back(game.guess_of(secret));
  std::ranges::sort(codes);
  Symmetry symmetry;
  symmetry.find(game.rules, game.guesses(), codes, {}, game.stop);
  if (symmetry.trivial()) return;
  Orbit orbit;
  std::erase_if(guesses, [&](Id guess) {
    worker.meter.spend(16);
    return !symmetry.is_lowest(game.guesses()[guess], orbit);
  });
}

// Keeps the first of the moves that split the set alike, until `most` are kept. They are sorted,
// and such moves have equal estimates.
void drop_alike(Scanner& scanner, std::vector<Move>& moves, size_t most) {
  std::vector<std::pair<Key, size_t>> patterns;
  size_t kept = 0;
  for (size_t first = 0, end = 0; first < moves.size() && kept < most; first = end) {
    while (end < moves.size() && moves[end].estimate == moves[first].estimate) ++end;
    if (end - first > 1) {
      patterns.clear();
      for (size_t i = first; i < end; ++i)
        patterns.emplace_back(scanner.pattern(moves[i].guess), i);
      std::ranges::sort(patterns, {},
                        [](const auto& each) { return std::pair(each.first.low, each.second); });
      for (size_t i = 1; i < patterns.size(); ++i) {
        if (patterns[i].first == patterns[i - 1].first) moves[patterns[i].second].bound = kNever;
      }
    }
    for (size_t i = first; i < end; ++i) {
      if (moves[i].bound < kNever) moves[kept++] = moves[i];
    }
  }
  moves.resize(kept);
}

}  // namespace

void list_moves(Worker& worker, const Part& part, const Limits& limits, Cost budget,
                std::vector<Move>& moves) {
  const Game& game = worker.game;
  const Set set = part.set;
  if (limits.narrow()) budget = kNever;
  std::vector<Id> guesses = limits.narrow() ? likely_guesses(worker, set, limits)
                                            : guesses_under(worker, set, limits, budget);
  if (limits.left == 3 && !limits.narrow()) worker.knots.drop_guesses(set, guesses);
  if (uses_symmetry(game, set, limits)) drop_renamings(worker, set, guesses);
  // In hard mode, guesses with the same parts can leave different guesses legal.
  const bool parts_decide = !limits.hard || !limits.next().probes();

  // A limited width must pick the same guesses whether or not the set has been scanned.
  const Floor floor(limits.narrow() ? game.branches() : part.branches);
  const size_t capacity = floor.capacity(limits.next().left);
  std::vector<uint32_t> turns(set.size());
  floor.write_turns(turns);
  moves.clear();
  worker.scanner.open(set);
  for (const Id guess : guesses) {
    const Move move = worker.scanner.evaluate(guess, turns.data(), capacity);
    if (move.bound < budget) moves.push_back(move);
  }
  std::sort(moves.begin(), moves.end());
  const size_t most = limits.narrow() ? limits.width : moves.size();
  if (game.uses(kAlike) && parts_decide) drop_alike(worker.scanner, moves, most);
  moves.resize(std::min(most, moves.size()));
}

bool cannot_split(Worker& worker, Set set, const Limits& limits) {
  const auto splits = [&](Id guess) { return worker.scanner.open_parts(guess) > 1; };
  worker.scanner.open(set);
  if (std::ranges::any_of(set, [&](Id secret) { return splits(worker.game.guess_of(secret)); }))
    return false;
  std::vector<Id> probes;
  worker.scanner.open(set, Scanner::Weigh::kEqually);
  if (limits.probes()) worker.scanner.list_probes(limits, std::ssize(set) - 1, probes);
  return std::ranges::none_of(probes, splits);
}

}  // namespace keypeg::table
