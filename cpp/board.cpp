#include "board.hpp"

#include "dispatch.hpp"

namespace keypeg {

Board::Board(const Rules& rules, CodeList candidates, bool probes, unsigned pruning, uint64_t seed,
             const Stop& stop)
    : rules(rules),
      shape(rules.shape()),
      kernels(kernels_for(shape)),
      thresholds((pruning & kEverywhere) != 0 ? Thresholds::everywhere() : Thresholds()),
      pool(probes ? Pool(rules, kernels, (pruning & kMixes) != 0, stop) : Pool()),
      records(shape),
      codes_(candidates.bytes.begin(), candidates.bytes.end()),
      pruning_(pruning) {
  records.reserve(candidates.size());
  keys_.reserve(candidates.size());
  for (size_t id = 0; id < candidates.size(); ++id) {
    if (id % 65536 == 65535 && stop.due()) throw Stopped();
    const Code code = candidates[id];
    records.add(code.data(), pool.mix_of(code));
    keys_.push_back(Key::of(code, seed));
  }
}

double Board::bytes(const Rules& rules, double candidates, bool probes) {
  const double each = rules.pegs + sizeof(Key) + (2.0 * rules.pegs + 1) * sizeof(uint32_t);
  return candidates * each + (probes ? Pool::bytes(rules) : 0);
}

}  // namespace keypeg
