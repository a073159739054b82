#include "search.hpp"

#include <utility>

namespace keypeg {
namespace {

// Larger sets nearly always reach as far as their parent, so a scan would tell nothing.
constexpr Cost kLargestScanned = 100;
constexpr Cost kCandidatesWorthKeeping = 64;

// A search of limited width still tries every guess on sets this small, where that costs little.
Cost largest_complete(int width) { return std::min(24 + 8 * width, 64 + width / 4); }

}  // namespace

// Step 1: what can be said of a set without trying a guess. A bound of `enough` will do.
void Search::assess(Worker& worker, Part& part, int ceiling, Cost enough) {
  const Cost size = part.size();
  Terms& terms = part.terms;
  Known& known = part.known;
  if (terms.left >= size) terms.left = kUnlimited;  // Every useful guess removes a candidate.
  if (terms.width > 0 && size <= largest_complete(terms.width)) terms.width = kEveryGuess;
  if (size <= 2 || terms.left < 2) {
    known.exact = terms.left == kUnlimited;
    known.cost = static_cast<int32_t>(known.exact ? 2 * size - 1 : kNever);
    known.guess = part.set[0];
    return;
  }
  // Without probes, a small set is scanned in less time than it takes to find it in a table.
  const bool worth_keeping = terms.probes() || size >= kCandidatesWorthKeeping;
  if (worth_keeping) recall(worker, part);
  if (known.scanned || known.exact || known.cost >= enough) return;

  if (known.reach == 0) known.reach = ceiling;
  if (board_.prunes(kReach) && size <= kLargestScanned && terms.width <= 0) {
    const auto floor = static_cast<int>(std::max<Cost>(0, 3 * size - enough));
    const auto [reach, guess, attained] =
        worker.scanner.reach(part.set, terms.probes(), floor, known.reach);
    known.reach = reach;
    known.guess = guess;
    known.scanned = attained;
    // A guess that separates all the secrets, or can win and leaves one pair, meets the bound.
    known.exact = attained && (reach == size + 1 || (reach == size && terms.left > 2));
  }
  const Cost bound = SizeBound(board_.shape, known.reach, terms.left)(size);
  known.cost = std::max(known.cost, static_cast<int32_t>(bound));
  if (worth_keeping && (known.scanned || !part.looked_up)) remember(worker, part);
}

// Step 2: try guesses until the total is known, or is shown to be at least the budget.
void Search::deepen(Worker& worker, Part& part, Cost budget) {
  budget = std::min(budget, kNever);
  Known& known = part.known;
  if (!known.exact && known.cost < budget) look_up(worker, part);
  if (known.exact || known.cost >= budget) return;

  const auto node = desks_[worker.member].nodes.borrow();
  node->open(worker, part.set, part.terms, known.reach);
  Best best(budget);
  if (part.terms.complete()) {
    tighten_budget(worker, part, *node, best);
    if (best.cost() > known.cost) {
      list_options(worker, *node, known.cost, best.cost());
      try_options(worker, *node, known.cost, best);
    }
  } else {
    shortlist_options(worker, *node, part.terms.width);
    try_options(worker, *node, known.cost, best);
  }
  known.cost = static_cast<int32_t>(best.cost());
  known.exact = best.cost() < budget;
  if (known.exact) known.guess = best.guess();
  remember(worker, part);
}

// Under a loose budget nearly every guess would be listed, so one good guess is tried first.
void Search::tighten_budget(Worker& worker, const Part& part, Node& node, Best& best) {
  constexpr Cost kReachIsAGuide = 30;
  const Known& known = part.known;
  if (known.scanned && part.size() <= kReachIsAGuide) {
    if (best.cost() <= known.cost + 1) return;
    best.offer(try_guess(worker, node, board_.code(known.guess), best.cost()), known.guess);
  } else if (best.cost() * Estimate::kUnit > worker.estimate(part.size(), part.reply) * 26 / 25) {
    shortlist_options(worker, node, 1);
    try_options(worker, node, known.cost, best);
  }
}

// A complete search has a tight budget by now. In any other, the first option sets it for the rest,
// so other threads wait for that one.
void Search::try_options(Worker& worker, const Node& node, Cost floor, Best& best) {
  const auto attempt = [&](Worker& helper, const Option& option) {
    const Cost budget = best.cost();
    if (option.bound >= budget || floor >= budget) return;
    const Code guess = board_.code(option.guess);
    if (node.terms.complete() && !node.symmetry.is_lowest(guess)) return;
    const Cost cost = try_guess(helper, node, guess, budget);
    if (cost < budget) best.offer(cost, option.guess);
  };
  const size_t alone = node.terms.complete() || node.options.empty() ? 0 : 1;
  if (alone > 0) attempt(worker, node.options.front());
  crew_.loop(worker, node.options.size() - alone, node.set.size() >= kWorthSharing,
             [&](Worker& helper, size_t i) { attempt(helper, node.options[i + alone]); });
}

// Splits the set, and bounds the guess's total by the sizes of its parts.
Cost Search::divide(Worker& worker, const Node& node, const Code& guess, Trial& trial) {
  trial.split.assign(board_, node.set, node.sheet, guess);
  worker.meter.spend(32 + node.set.size() / 4);
  trial.parts.clear();
  trial.parts.reserve(board_.shape.replies);
  trial.waiting.resize(blocks_for(board_.shape.replies) * kLanes);
  trial.count = 0;
  auto sum = static_cast<Cost>(node.set.size());
  for (int reply = 0; reply < board_.rules.win(); ++reply) {
    const size_t size = trial.split.size(reply);
    sum += node.bound(size);
    trial.waiting[reply] = static_cast<int16_t>(node.urgency(size) << 8 | reply);
    trial.count += static_cast<size_t>(size > 2);
  }
  return sum;
}

Search::Part& Search::Trial::take(Terms terms) {
  int16_t first = 0;
  for (const int16_t entry : waiting) first = std::max(first, entry);
  const int reply = first & 255;
  waiting[reply] = 0;
  return parts.emplace_back(Part{split.take(reply), terms, reply});
}

// Step 3: tighten one guess's parts, the cheap way first, and drop it once they reach the budget.
Cost Search::try_guess(Worker& worker, const Node& node, const Code& guess, Cost budget) {
  const auto trial = desks_[worker.member].trials.borrow();
  Cost sum = divide(worker, node, guess, *trial);
  while (sum < budget && trial->more()) {
    Part& part = trial->take(node.terms.next());
    const Cost by_size = node.bound(part.set.size());
    assess(worker, part, node.reach, budget - sum + by_size);
    part.known.cost = std::max(part.known.cost, static_cast<int32_t>(by_size));
    sum += part.known.cost - by_size;
  }
  if (sum >= budget) return sum;
  std::erase_if(trial->parts, [](const Part& part) { return part.known.exact; });
  std::ranges::sort(trial->parts, {},
                    [](const Part& part) { return std::pair(part.size(), part.reply); });
  return node.terms.complete() ? search_parts(worker, trial->parts, sum, budget)
                               : widen_parts(worker, trial->parts, sum, budget);
}

// Step 4: search the parts, smallest first. A bound gets steeply dearer as it nears the true total.
// So if the guess looks set to lose by some slack, each part is first asked to come only within its
// share of that slack. If that is not enough, each is asked for all that is missing.
Cost Search::search_parts(Worker& worker, std::span<Part> parts, Cost sum, Cost budget) {
  const auto raise = [&](Part& part, Cost rise) {
    const Cost before = part.known.cost;
    deepen(worker, part, before + rise);
    sum += part.known.cost - before;
  };
  const auto headroom = [&](const Part& part) {
    const Cost room =
        worker.estimate(part.size(), part.reply) - Cost{part.known.cost} * Estimate::kUnit;
    return std::max(room, part.size() * Estimate::kUnit / 32);
  };
  if (board_.prunes(kShares)) {
    Cost room = 0;
    Cost secrets = 0;
    for (const Part& part : parts) {
      room += headroom(part);
      secrets += part.size();
    }
    for (Part& part : parts) {
      if (sum >= budget) return sum;
      const Cost own = headroom(part);
      const Cost slack = room - (budget - sum) * Estimate::kUnit;
      const Cost share =
          (own - slack * part.size() / secrets + Estimate::kUnit - 1) / Estimate::kUnit;
      raise(part, slack > 0 ? std::min(share, budget - sum) : budget - sum);
      room -= own;
      secrets -= part.size();
    }
  }
  for (Part& part : parts) {
    if (sum < budget) raise(part, budget - sum);
  }
  return sum;
}

// Step 4 for a limited width. There are few options to share among threads, so they share the
// parts.
Cost Search::widen_parts(Worker& worker, std::span<Part> parts, Cost sum, Cost budget) {
  std::atomic<Cost> missing = budget - sum;
  const bool share = !parts.empty() && parts.back().set.size() >= kWorthSharing / 4;
  crew_.loop(worker, parts.size(), share, [&](Worker& helper, size_t i) {
    Part& part = parts[parts.size() - 1 - i];
    const Cost before = part.known.cost;
    deepen(helper, part, before + missing);
    missing -= part.known.cost - before;
  });
  return budget - missing;
}

void Search::Best::offer(Cost cost, Guess guess) {
  uint64_t old = packed_;
  while (cost < static_cast<Cost>(old >> 32) &&
         !packed_.compare_exchange_weak(old, pack(cost, guess))) {
  }
}

void Search::recall(Worker& worker, Part& part) {
  if (!board_.prunes(kTable)) return;
  part.key = key_for(board_.key(part.set), part.terms);
  if (part.size() >= Desk::kSmall) {
    look_up(worker, part);
  } else if (const auto& [key, known] = desks_[worker.member].recent[part.key.high % Desk::kRecent];
             key == part.key) {
    part.known = known;
  }
}

void Search::look_up(Worker& worker, Part& part) {
  if (part.looked_up || !board_.prunes(kTable)) return;
  part.looked_up = true;
  if (part.key == Key{}) part.key = key_for(board_.key(part.set), part.terms);
  worker.meter.spend(32);
  Known found;
  if (table_.find(part.key, found) && (found.exact || found.cost >= part.known.cost))
    part.known = found;
}

void Search::remember(Worker& worker, const Part& part) {
  constexpr size_t kBatch = 256;
  if (!board_.prunes(kTable)) return;
  Desk& desk = desks_[worker.member];
  if (part.size() < Desk::kSmall)
    desk.recent[part.key.high % Desk::kRecent] = {part.key, part.known};
  if (part.looked_up && table_.store(part.key, part.set.size(), part.known) &&
      ++desk.new_entries == kBatch) {
    table_.count_new(std::exchange(desk.new_entries, 0));
  }
}

Search::Search(Crew& crew, size_t table_bytes)
    : crew_(crew), board_(crew.board), table_(table_bytes), desks_(crew.size()) {}

Worker& Search::begin() {
  table_.free_outgrown();
  return crew_.leader();
}

Search::Part Search::start(Worker& worker, Set set, Terms terms) {
  Part part{set, terms};
  assess(worker, part, board_.shape.most_reach, kNever);
  return part;
}

Cost Search::total(Set set, Terms terms, Cost budget) {
  Worker& worker = begin();
  Part part = start(worker, set, terms);
  deepen(worker, part, budget);
  return part.known.cost;
}

Cost Search::total_after(Set set, Terms terms, const Code& guess, Cost budget) {
  Worker& worker = begin();
  const auto node = desks_[worker.member].nodes.borrow();
  node->open_to_split(board_, set, terms, board_.shape.most_reach);
  if (terms.left < 1 || (terms.left == 1 && (set.size() > 1 || board_.codes()[set[0]] != guess)))
    return kNever;
  return std::min(kNever, try_guess(worker, *node, guess, std::min(budget, kNever)));
}

bool Search::bound_parts(Set set, Terms terms, const Code& guess, Cost budget,
                         std::map<int, Cost>& bounds) {
  Worker& worker = begin();
  budget = std::min(budget, kNever);
  const auto node = desks_[worker.member].nodes.borrow();
  const auto trial = desks_[worker.member].trials.borrow();
  node->open_to_split(board_, set, terms, board_.shape.most_reach);
  bool finished = true;
  try {
    divide(worker, *node, guess, *trial);
    auto sum = static_cast<Cost>(set.size());
    for (int reply = 0; reply < board_.rules.win(); ++reply) {
      if (const size_t size = trial->split.size(reply); size > 0)
        sum += bounds[reply] = std::max(bounds[reply], node->bound(size));
    }
    while (sum < budget && trial->more()) {
      Part& part = trial->take(terms.next());
      assess(worker, part, node->reach, kNever);
      part.known.cost = std::max(part.known.cost, static_cast<int32_t>(bounds[part.reply]));
      sum += part.known.cost - std::exchange(bounds[part.reply], part.known.cost);
    }
    std::erase_if(trial->parts, [](const Part& part) { return part.known.exact; });
    std::ranges::sort(trial->parts, {},
                      [](const Part& part) { return std::pair(part.size(), part.reply); });
    if (sum < budget) search_parts(worker, trial->parts, sum, budget);
  } catch (const Stopped&) {
    finished = false;
  }
  for (const Part& part : trial->parts)
    bounds[part.reply] = std::max<Cost>(bounds[part.reply], part.known.cost);
  return finished;
}

Search::Part Search::solved(Worker& worker, Set set, Terms terms) {
  Part part = start(worker, set, terms);
  if (terms.width == kFitting) {
    fit(worker, part);
  } else {
    deepen(worker, part, kNever);
  }
  if (!part.known.exact) throw std::invalid_argument("no strategy keeps the cap");
  return part;
}

std::pair<Cost, Code> Search::best(Set set, Terms terms) {
  const Known known = solved(begin(), set, terms).known;
  return {known.cost, board_.code(known.guess)};
}

// The table may have lost any entry, so each node is solved again; nearly always that is a look-up.
std::shared_ptr<Plan> Search::plan(Set set, Terms terms) {
  return grow_plan(crew_, begin(), set, 0, [&](Worker& worker, Set subset, int turn) {
    return board_.code(solved(worker, subset, terms.next(turn)).known.guess);
  });
}

std::vector<Option> Search::options(Set set, Terms terms, Cost budget) {
  Worker& worker = begin();
  Node node;
  node.open(worker, set, terms, board_.shape.most_reach);
  if (!terms.complete()) {
    shortlist_options(worker, node, terms.width);
    return node.options;
  }
  list_options(worker, node, 0, std::min(budget, kNever));
  std::erase_if(node.options, [&](const Option& option) {
    return !node.symmetry.is_lowest(board_.code(option.guess));
  });
  std::sort(node.options.begin(), node.options.end());
  return node.options;
}

}  // namespace keypeg
