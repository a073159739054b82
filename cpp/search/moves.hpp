// The guesses worth trying for a set, most promising first.
#pragma once

#include "search/node.hpp"

namespace keypeg {

// Lists the guesses whose bounds, from the sizes of their parts, are under `budget`. It may leave
// out any that is not the lowest of its class.
//
// A caller that wants only the best guess passes a lower bound for the set as `floor`, and others
// pass 0. With a floor, once some guess's bound is known to be exact, later guesses must beat it.
// The list ends early if that bound equals the floor.
void list_moves(Worker& worker, Node& node, Cost floor, Cost budget);

// Like list_moves, but it lists only the lowest guess of each class, and sorts the whole list.
void list_classes(Worker& worker, Node& node, Cost budget);

// Lists up to `width` guesses with the best estimates, though it may miss a good one. No two of
// them have the same estimate.
void shortlist_moves(Worker& worker, Node& node, size_t width);

}  // namespace keypeg
