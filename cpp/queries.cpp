// The search's public calls, and its use of the table.
#include <utility>

#include "renamed.hpp"
#include "search.hpp"

namespace keypeg {

void Search::recall(Worker& worker, Part& part) {
  if (!board_.prunes(kTable)) return;
  part.key = key_for(board_.key(part.set), part.terms);
  if (const auto& [key, known] = desks_[worker.member].slot(part); key == part.key)
    part.known = known;
  if (part.size() >= Desk::kSmall) look_up(worker, part);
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

// A renaming's guess is of no use here. So where a guess is wanted, its total is only a bound.
void Search::look_up_renamed(Worker& worker, Part& part) {
  if (part.renamed_key != Key{} || !part.terms.complete() || !board_.prunes(kTable) ||
      !board_.prunes(kRenamedSets) || !can_rename(board_.rules))
    return;
  part.renamed_key = key_for(renamed_key(board_, part.set), part.terms);
  worker.meter.spend(64 + 4 * part.size());
  if (Known found; table_.find(part.renamed_key, found)) {
    part.known.cost = std::max(part.known.cost, found.cost);
    part.known.exact = found.exact && !part.wants_guess;
  }
}

void Search::remember_briefly(Worker& worker, const Part& part) {
  if (board_.prunes(kTable)) desks_[worker.member].slot(part) = {part.key, part.known};
}

void Search::remember(Worker& worker, const Part& part) {
  constexpr size_t kBatch = 256;
  if (!board_.prunes(kTable)) return;
  Desk& desk = desks_[worker.member];
  remember_briefly(worker, part);
  // A mere bound is found by the renamed key too, so it need not take a second entry.
  const bool own = part.looked_up && (part.known.exact || part.renamed_key == Key{});
  for (const Key key : {own ? part.key : Key{}, part.renamed_key}) {
    if (key != Key{} && table_.store(key, part.set.size(), part.known) &&
        ++desk.new_entries == kBatch) {
      table_.count_new(std::exchange(desk.new_entries, 0));
    }
  }
}

Search::Search(Crew& crew, size_t table_bytes)
    : crew_(crew), board_(crew.board), table_(table_bytes), desks_(crew.size()) {}

Part Search::start(Worker& worker, Set set, Terms terms) {
  Part part{set, terms};
  assess(worker, part, board_.shape.most_reach, kNever, nullptr);
  return part;
}

Cost Search::total(Set set, Terms terms, Cost budget) {
  Worker& worker = crew_.leader();
  Part part = start(worker, set, terms);
  deepen(worker, part, budget);
  return part.known.cost;
}

Cost Search::total_after(Set set, Terms terms, const Code& guess, Cost budget) {
  Worker& worker = crew_.leader();
  const auto node = desks_[worker.member].nodes.borrow();
  node->open_to_split(board_, set, terms, board_.shape.most_reach);
  if (terms.left < 1 || (terms.left == 1 && (set.size() > 1 || board_.codes()[set[0]] != guess)))
    return kNever;
  return std::min(kNever,
                  try_guess(worker, *node, guess, node->reaches(), std::min(budget, kNever)));
}

bool Search::bound_parts(Set set, Terms terms, const Code& guess, Cost budget,
                         std::map<int, Cost>& bounds) {
  Worker& worker = crew_.leader();
  const auto node = desks_[worker.member].nodes.borrow();
  const auto trial = desks_[worker.member].trials.borrow();
  node->open_to_split(board_, set, terms, board_.shape.most_reach);
  bool finished = true;
  try {
    trial->begin(worker, *node, guess, node->reaches());
    for (const auto& [reply, bound] : bounds) {
      if (reply >= 0 && reply < board_.rules.win() && trial->size(reply) > 0)
        trial->raise(reply, std::min(bound, kNever));
    }
    try_parts(worker, *node, *trial, std::min(budget, kNever));
  } catch (const Stopped&) {
    finished = false;
  }
  for (const Part& part : trial->parts) trial->raise(part.reply, part.known.cost);
  for (int reply = 0; reply < board_.rules.win(); ++reply) {
    if (trial->size(reply) > 0) bounds[reply] = std::max(bounds[reply], trial->bound(reply));
  }
  return finished;
}

Part Search::solved(Worker& worker, Set set, Terms terms) {
  Part part = start(worker, set, terms);
  part.wants_guess = true;
  if (terms.width == kFitting) {
    fit(worker, part);
  } else {
    deepen(worker, part, kNever);
  }
  if (!part.known.exact) throw std::invalid_argument("no strategy keeps the cap");
  return part;
}

std::pair<Cost, Code> Search::best(Set set, Terms terms) {
  const Known known = solved(crew_.leader(), set, terms).known;
  return {known.cost, board_.code(known.guess)};
}

// The table may have lost any entry, so each node is solved again; nearly always that is a look-up.
std::shared_ptr<Plan> Search::plan(Set set, Terms terms) {
  return grow_plan(crew_, crew_.leader(), set, 0, [&](Worker& worker, Set subset, int turn) {
    return board_.code(solved(worker, subset, terms.next(turn)).known.guess);
  });
}

std::vector<Option> Search::options(Set set, Terms terms, Cost budget) {
  Worker& worker = crew_.leader();
  Node node;
  node.open(worker, set, terms, board_.shape.most_reach);
  if (!terms.complete()) {
    shortlist_options(worker, node, terms.width);
    return node.options;
  }
  list_classes(worker, node, std::min(budget, kNever));
  return node.options;
}

}  // namespace keypeg
