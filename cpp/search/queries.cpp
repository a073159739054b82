// The search's public calls, and its use of the table.
#include <utility>

#include "search/pruning/renamed.hpp"
#include "search/search.hpp"

namespace keypeg {
namespace {

// For assertions: whether the part's entry agrees with what the table has under this key.
[[maybe_unused]] bool agrees_with_table(const TranspositionTable& table, Key key,
                                        const Part& part) {
  Entry found;
  return !part.constraints.complete() || !table.find(key, found) || agree(found, part.entry);
}

}  // namespace

void Search::look_up_local(Worker& worker, Part& part) {
  if (!board_.prunes(kTable)) return;
  part.key = key_for(board_.key(part.set), part.constraints);
  if (const auto& [key, entry] = thread_data_[worker.thread].slot(part); key == part.key)
    part.entry = entry;
  if (part.size() >= tuning::kSmallRecent) look_up(worker, part);
}

void Search::look_up(Worker& worker, Part& part) {
  if (part.looked_up || !board_.prunes(kTable)) return;
  part.looked_up = true;
  if (part.key == Key{}) part.key = key_for(board_.key(part.set), part.constraints);
  worker.meter.spend(32);
  Entry found;
  if (!table_.find(part.key, found)) return;
  KEYPEG_ASSERT(!part.constraints.complete() || agree(found, part.entry));
  if (found.settled() || found.cost >= part.entry.cost) part.entry = found;
}

// The entry may come from a renamed set, whose best guess is not this set's. So where the guess is
// wanted, an exact total from there counts only as a lower bound.
void Search::look_up_renamed(Worker& worker, Part& part) {
  if (part.renamed_key != Key{} || part.constraints.narrow() || !board_.prunes(kTable) ||
      !board_.prunes(kRenamedSets) || !can_rename(board_.rules))
    return;
  if (!part.constraints.probes() && part.set.size() < board_.thresholds.smallest_renamed_candidates)
    return;
  part.renamed_key = key_for(renamed_key(board_, part.set), part.constraints);
  worker.meter.spend(64 + 4 * part.size());
  if (Entry found; table_.find(part.renamed_key, found)) {
    KEYPEG_ASSERT(!part.constraints.complete() || agree(found, part.entry));
    if (found.cost > part.entry.cost) part.entry.work_bits = found.work_bits;
    part.entry.cost = std::max(part.entry.cost, found.cost);
    part.entry.known = part.wants_guess ? Known::kLowerBound : found.known;
  }
}

void Search::store_local(Worker& worker, const Part& part) {
  if (board_.prunes(kTable)) thread_data_[worker.thread].slot(part) = {part.key, part.entry};
}

void Search::store(Worker& worker, const Part& part) {
  if (!board_.prunes(kTable)) return;
  ThreadData& local = thread_data_[worker.thread];
  KEYPEG_ASSERT(part.key == key_for(board_.key(part.set), part.constraints));
  KEYPEG_ASSERT(agrees_with_table(table_, part.key, part));
  KEYPEG_ASSERT(agrees_with_table(table_, part.renamed_key, part));
  store_local(worker, part);
  // The guess under a renamed key may be another set's. But a lower bound needs no guess, so it is
  // stored only under the renamed key, if there is one.
  const bool own = part.looked_up && (part.entry.settled() || part.renamed_key == Key{});
  for (const Key key : {own ? part.key : Key{}, part.renamed_key}) {
    if (key != Key{} && table_.store(key, part.set.size(), part.entry) &&
        ++local.new_entries == tuning::kEntriesAtOnce) {
      table_.count_new(std::exchange(local.new_entries, 0));
    }
  }
}

Search::Search(Workers& workers, size_t table_bytes)
    : workers_(workers), board_(workers.board), table_(table_bytes), thread_data_(workers.size()) {}

Part Search::start(Worker& worker, Set set, Constraints constraints) {
  Part part{set, constraints};
  assess(worker, part, board_.shape.most_reach, kNever, nullptr);
  return part;
}

Cost Search::total(Set set, Constraints constraints, Cost budget) {
  Worker& worker = workers_.main_worker();
  Part part = start(worker, set, constraints);
  deepen(worker, part, budget);
  return part.entry.cost;
}

Cost Search::total_after(Set set, Constraints constraints, const Code& guess, Cost budget) {
  Worker& worker = workers_.main_worker();
  const auto node = thread_data_[worker.thread].nodes.borrow();
  node->open_to_split(board_, set, constraints, board_.shape.most_reach);
  if (constraints.left < 1 ||
      (constraints.left == 1 && (set.size() > 1 || board_.codes()[set[0]] != guess)))
    return kNever;
  return std::min(kNever, try_guess(worker, *node, guess, nullptr, std::min(budget, kNever)));
}

// It is most efficient to give each thread a guess of its own. But when there are few guesses, one
// may take far longer than the rest, so the threads then work on each guess together.
void Search::bound_parts(Set set, Constraints constraints, std::span<GuessBounds> guesses,
                         Slice slice) {
  slice.budget = std::min(slice.budget, kNever);
  const auto node = thread_data_[workers_.main_worker().thread].nodes.borrow();
  node->open_to_split(board_, set, constraints, board_.shape.most_reach);
  const auto bound = [&](Worker& worker, GuessBounds& each) {
    const auto trial = thread_data_[worker.thread].trials.borrow();
    try {
      trial->begin(worker, *node, each.guess, nullptr);
      for (const auto& [reply, known] : each.bounds) {
        if (std::cmp_less(reply, board_.rules.win()) && trial->size(reply) > 0)
          trial->raise(reply, std::min(known, kNever));
      }
      try_parts(worker, *node, *trial, slice.budget);
      each.finished = true;
    } catch (const Stopped&) {
      each.finished = false;
    }
    for (const Part& part : trial->parts) trial->raise(part.reply, part.entry.cost);
    for (int reply = 0; reply < board_.rules.win(); ++reply) {
      if (trial->size(reply) > 0)
        each.bounds[reply] = std::max(each.bounds[reply], trial->bound(reply));
    }
    return trial->sum();
  };
  bound_each(workers_, guesses, slice, guesses.size() > tuning::kFewGuesses, bound);
}

Part Search::solved(Worker& worker, Set set, Constraints constraints) {
  Part part = start(worker, set, constraints);
  part.wants_guess = true;
  if (constraints.fitting) {
    fit(worker, part);
  } else {
    deepen(worker, part, kNever);
  }
  if (!part.entry.settled()) throw std::invalid_argument("no strategy keeps the cap");
  return part;
}

std::pair<Cost, Code> Search::best(Set set, Constraints constraints) {
  const Entry entry = solved(workers_.main_worker(), set, constraints).entry;
  return {entry.cost, board_.code(entry.guess)};
}

// The table may have lost any entry, so each node is solved again; nearly always that is a look-up.
std::shared_ptr<Plan> Search::plan(Set set, Constraints constraints) {
  Entry root;  // It stays empty if the set needs no search.
  const auto choose = [&](Worker& worker, Set subset, int turn) {
    const Entry entry = solved(worker, subset, constraints.next(turn)).entry;
    if (turn == 0) root = entry;
    return board_.code(entry.guess);
  };
  auto grown = grow_plan(workers_, workers_.main_worker(), set, 0, choose);
  KEYPEG_ASSERT(grown->size == set.size());
  KEYPEG_ASSERT(!constraints.complete() || !root.exact() || grown->total == root.cost);
  KEYPEG_ASSERT(!root.settled() || std::ssize(grown->distribution()) <= constraints.left);
  return grown;
}

std::vector<Move> Search::moves(Set set, Constraints constraints, Cost budget) {
  Worker& worker = workers_.main_worker();
  Node node;
  node.open(worker, set, constraints, board_.shape.most_reach);
  if (!constraints.complete()) {
    shortlist_moves(worker, node, constraints.width);
    return node.moves;
  }
  list_classes(worker, node, std::min(budget, kNever));
  return node.moves;
}

}  // namespace keypeg
