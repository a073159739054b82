// Bounds the parts of several guesses for one set, which is what a long proof mostly asks for.
#pragma once

#include <map>
#include <span>

#include "enumerate/codes.hpp"
#include "search/pruning/bounds.hpp"
#include "threads/crew.hpp"

namespace keypeg {

struct GuessBounds {
  Code guess;
  std::map<uint32_t, Cost> bounds;  // By reply. It starts with what is known already.
  uint64_t work = 0;
  bool begun = false;
  bool finished = false;
};

// The limits on one call. As each guess begins, it gets `allowance` more work, where 0 means no
// limit. Once the engine's work is past `until`, no further guess begins, though the first always
// does.
struct Slice {
  Cost budget;
  uint64_t allowance;
  uint64_t until;
};

// Calls bound(worker, guess), which returns the guess's bound, for the guesses in order. It ends
// early once a guess is stopped or comes in under the budget.
template <class Worker, class Bound>
void bound_each(Crew<Worker>& crew, std::span<GuessBounds> guesses, Slice slice, bool share,
                Bound bound) {
  Counters& counters = crew.counters;
  std::atomic<bool> is_over = false;
  crew.parallel_for(crew.main_worker(), guesses.size(), share, [&](Worker& worker, size_t index) {
    if (index > 0 && (is_over || counters.work > slice.until || counters.stop->due())) return;
    if (slice.allowance > 0) counters.work_limit = counters.work + slice.allowance;
    const auto spent = [&] { return share ? worker.meter.spent() : counters.work.load(); };
    const uint64_t before = spent();
    GuessBounds& each = guesses[index];
    each.begun = true;
    if (bound(worker, each) < slice.budget || !each.finished) is_over = true;
    worker.meter.flush();
    each.work = spent() - before;
  });
}

}  // namespace keypeg
