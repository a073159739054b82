// The buffers of one thread. None keeps anything from one use to the next, and they are kept only
// to spare allocations.
#pragma once

#include "enumerate/orbit.hpp"
#include "search/pruning/anagrams.hpp"

namespace keypeg {

struct Scratch {
  Orbit orbit;
  AnagramCounter anagrams;
  CodeMatrix matrix;                // For a set that has no node, or for the mixes of a Ranking.
  std::vector<int64_t> mix_bounds;  // For a one-step strategy.

  // For the sieve.
  Bytes octets;  // See SieveJob.
  std::vector<uint32_t> due_mixes;
  std::vector<Id> bucket;

  // For PartReaches. See PairJob and PairScanJob.
  std::vector<uint16_t> terms;
  Bytes term_planes;
  Bytes replies;
  Bytes label_bits;
};

}  // namespace keypeg
