// The guesses worth trying for a set, most promising first.
#pragma once

#include "node.hpp"

namespace keypeg {

// Lists the guesses that the sizes of their parts do not put at `budget` or more: at least the
// lowest of each class. Given a `floor` (a lower bound for the set; else 0) only the best is
// wanted: once a guess is sure of its total the rest must beat it, and the list ends if that is the
// floor.
void list_options(Worker& worker, Node& node, Cost floor, Cost budget);

// The same, but only the lowest of each class, and all in order.
void list_classes(Worker& worker, Node& node, Cost budget);

// Lists about the best `width` by estimate, no two with the same estimate.
void shortlist_options(Worker& worker, Node& node, size_t width);

}  // namespace keypeg
