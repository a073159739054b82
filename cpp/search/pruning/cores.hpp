// The *cores* of a set are its largest groups of anagrams. A guess that breaks the cap in a core
// breaks it in the whole set (lemma 29).
//
// Anagrams are the hardest secrets to tell apart, since only their blacks differ. Many guesses also
// split a core in the same way, so the table usually knows its parts already. That makes a core a
// far cheaper way to refute a guess than a search of the whole set.
#pragma once

#include "search/node.hpp"

namespace keypeg {

class Cores {
 public:
  // Finds the cores of the node's set. There are none if the lemma does not apply, or if no group
  // is large enough to be likely to break the cap.
  void find(Worker& worker, const Node& node);

  std::span<const Node> nodes() const { return {nodes_.data(), count_}; }  // The largest first.

 private:
  std::vector<Id> by_mix_;
  std::vector<Set> groups_;
  std::array<Node, tuning::kMostCores> nodes_;
  size_t count_ = 0;
};

}  // namespace keypeg
