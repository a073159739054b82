// Compiled once for each instruction set; KEYPEG_KERNELS names the copy. It uses no library
// templates, whose instances the linker would share with code that runs on any processor.
#include "simd/kernels.hpp"

#include <bit>

#include "simd/match_kernels.hpp"
#include "simd/mix_kernels.hpp"
#include "simd/pair_kernels.hpp"
#include "simd/sieve_kernels.hpp"
#include "simd/slab_kernels.hpp"
#include "simd/slot_kernels.hpp"
#include "simd/table_kernels.hpp"

namespace keypeg {
namespace {

// A record has each color in all four bytes of a word, so masks can merge four lanes into one
// store.
template <int P>
inline void lay_out_four(int pegs, const uint32_t* const (&records)[4], uint8_t* planes) {
  if constexpr (P == 0 || std::endian::native != std::endian::little) {
    for (int peg = 0; peg < pegs; ++peg) {
      for (int lane = 0; lane < 4; ++lane) planes[peg * kLanes + lane] = records[lane][peg];
    }
  } else {
    Quad merged[(P + 3) / 4] = {};
    for (int lane = 0; lane < 4; ++lane) {
      for (int peg = 0; peg < P; peg += 4)
        merged[peg / 4] |= load_quad(records[lane] + peg) & (0xFFU << (8 * lane));
    }
    for (int peg = 0; peg < P; ++peg) {
      const uint32_t word = merged[peg / 4][peg % 4];
      std::memcpy(planes + peg * kLanes, &word, sizeof word);
    }
  }
}

// With `Masks`, a color's plane has a bit for each peg of that color, and not their count.
template <int P, bool Masks = false>
void lay_out(Shape shape, RecordView codes, uint8_t* matrix) {
  const int pegs = Size<P>::pegs(shape);
  for (size_t first = 0; first < codes.count; first += kLanes, matrix += block_bytes(shape)) {
    const size_t used = least(kLanes, codes.count - first);
    const uint32_t* last = Size<P>::record(shape, codes, first + used - 1);
    for (int peg = 0; peg < pegs; ++peg) {
      for (int lane = 0; lane < kLanes; lane += kWidth)
        store(matrix + peg * kLanes + lane, splat_word(last[peg]));
    }
    for (size_t lane = 0; lane + 1 < used; lane += 4) {
      const uint32_t* four[4];
      for (size_t i = 0; i < 4; ++i)
        four[i] = Size<P>::record(shape, codes, first + least(lane + i, used - 1));
      lay_out_four<P>(pegs, four, matrix + lane);
    }
    for (int lane = 0; lane < kLanes; lane += kWidth) {
      Vec planes[Size<P>::kPegs];
      for (int peg = 0; peg < pegs; ++peg) planes[peg] = load(matrix + peg * kLanes + lane);
      Vec color{};
      for (int plane = pegs; plane < pegs + shape.colors; ++plane, color += 1) {
        Vec held{};
        for (int peg = 0; peg < pegs; ++peg) {
          if constexpr (Masks) {
            held |= equal(planes[peg], color) & splat(1 << peg);
          } else {
            held -= equal(planes[peg], color);
          }
        }
        store(matrix + plane * kLanes + lane, held);
      }
    }
  }
}

// Counts the 2 * Pairs replies from `first` on.
template <int Pairs>
inline void count_sizes(const uint8_t* replies, size_t lanes, int first, Sizes& sizes) {
  Quad totals[Pairs / 2] = {};
  for (size_t start = 0; start < lanes; start += kNibbleBatch * kWidth) {
    Vec sums[Pairs] = {};
    for (size_t lane = start; lane < least(lanes, start + kNibbleBatch * kWidth); lane += kWidth)
      add_nibbles(load(replies + lane), first, sums);
    for (int i = 0; i < Pairs; i += 2)
      totals[i / 2] += sum_each({sums[i] & 15, sums[i] >> 4, sums[i + 1] & 15, sums[i + 1] >> 4});
  }
  std::memcpy(sizes + first, totals, sizeof totals);
}

template <int P>
void split(Shape shape, const uint8_t* matrix, size_t count, const uint32_t* __restrict guess,
           uint8_t* __restrict replies, Sizes& sizes) {
  const size_t lanes = (count + kLanes - 1) / kLanes * kLanes;
  for (size_t first = 0; first < lanes; first += kLanes, matrix += block_bytes(shape)) {
    for (int lane = 0; lane < kLanes; lane += kWidth)
      store(replies + first + lane, score<P>(shape, matrix + lane, guess));
  }
  for (size_t lane = count / kWidth * kWidth; lane < lanes; lane += kWidth)
    store(replies + lane, load(replies + lane) | spare(count, lane));
  int first = 0;
  for (; first + 8 < Size<P>::replies(shape); first += 16)
    count_sizes<8>(replies, lanes, first, sizes);
  if (first < Size<P>::replies(shape)) count_sizes<4>(replies, lanes, first, sizes);
}

constexpr int32_t lower(int32_t a, int32_t b) { return a < b ? a : b; }

template <int P>
int32_t bound_by_size(Shape shape, const uint32_t* __restrict sizes,
                      const uint8_t* __restrict reaches, int preferred,
                      PartBounds& __restrict by_size) {
  const int win = Size<P>::replies(shape) - 1;
  int32_t sum = 0;
  for (int reply = 0; reply < (win + 7) / 8 * 8; ++reply) {  // It has no branch, so it vectorizes.
    const int32_t size = static_cast<int32_t>(sizes[reply]) & -static_cast<int32_t>(reply < win);
    const int32_t gain = lower(size + lower(size, 1), reaches[reply]);
    sum += by_size.bounds[reply] = 3 * size - gain;
    const int32_t capped = lower(size, PartBounds::kLargest);
    const int32_t priority = -lower(-1, -lower(3 * capped, 4 * preferred - capped));
    by_size.priorities[reply] = (priority << 8 | reply) & -static_cast<int32_t>(size > 2);
  }
  return sum;
}

template <int P>
int next_part(Shape shape, PartBounds& by_size) {
  const int count = (Size<P>::replies(shape) + 6) / 8 * 8;
  int32_t first = 0;
  for (int i = 0; i < count; ++i)
    first = by_size.priorities[i] > first ? by_size.priorities[i] : first;
  for (int i = 0; i < count; ++i)
    by_size.priorities[i] = by_size.priorities[i] == first ? 0 : by_size.priorities[i];
  return first == 0 ? -1 : first & 255;
}

template <int P>
bool matrix_peak(Shape shape, const uint8_t* matrix, size_t blocks, RecordView secrets, int ceiling,
                 Peak& peak) {
  const int replies = Size<P>::replies(shape);
  bool raised = false;
  for (size_t lane = 0; lane < blocks * kLanes && peak.reach < ceiling; lane += kWidth) {
    const uint8_t* block = matrix + lane / kLanes * block_bytes(shape) + lane % kLanes;
    Vec seen[Size<P>::kPlanes] = {};
    for (size_t i = 0; i < secrets.count; ++i) {
      const Vec reply = score<P>(shape, block, Size<P>::record(shape, secrets, i));
      for (int plane = 0; plane * 8 < replies; ++plane) {
        const Vec index = replies <= 16 ? reply : window(reply, plane / 2 * 16);
        seen[plane] |= lookup(load_table(kTables.bit[plane % 2]), index);
      }
    }
    raised |= raise_peak(reach_of(seen, replies, peak.bonus), lane, peak);
  }
  return raised;
}

template <int P>
void matrix_tally(Shape shape, const uint8_t* block, RecordView secrets, Tally& tally) {
  const int replies = Size<P>::replies(shape);
  if (secrets.count > kByteCount) clear_wide(replies, tally);
  for (size_t start = 0; start < secrets.count; start += kByteCount) {
    const size_t end = least(start + kByteCount, secrets.count);
    std::memset(tally.narrow, 0, replies * sizeof tally.narrow[0]);
    for (int lane = 0; lane < kLanes; lane += kWidth) {
      for (size_t batch = start; batch < end; batch += kNibbleBatch) {
        const size_t count = least(kNibbleBatch, end - batch);
        Vec scored[kNibbleBatch];
        for (size_t i = 0; i < count; ++i) {
          scored[i] = score<P>(shape, block + lane, Size<P>::record(shape, secrets, batch + i));
        }
        count_replies(scored, count, replies, &tally.narrow[0][lane]);
      }
    }
    if (secrets.count > kByteCount) carry(0, replies, tally);
  }
}

size_t find(const uint8_t* bytes, size_t count, uint8_t low, uint8_t high, uint32_t* out) {
  size_t found = 0;
  for (size_t first = 0; first < count; first += kWidth) {
    uint32_t hits = bits(at_most(load(bytes + first) - splat(low), splat(high - low)));
    for (; hits != 0; hits &= hits - 1) out[found++] = first + lowest_one(hits);
  }
  return found;
}

template <int P>
LaneMask filter(Shape shape, const Tally& tally, Filter wanted) {
  const int replies = Size<P>::replies(shape);
  LaneMask kept = 0;
  for (int lane = 0; lane < kLanes; lane += kWidth) {
    Vec reach = load(tally.narrow[replies - 1] + lane);
    Vec excess{};
    Vec largest{};
    for (int reply = 0; reply < replies; ++reply) {
      const Vec size = load(tally.narrow[reply] + lane);
      reach += lesser(size, splat(1));
      excess += sub_capped(size, splat(wanted.knee));
      largest = greater(largest, size);
    }
    const Vec loss = add_capped(excess, sub_capped(splat(wanted.top), reach));
    kept |= bits(at_most(loss, splat(wanted.allowance)) & at_most(largest, splat(wanted.largest)))
            << lane;
  }
  return kept;
}

// Sizes sum to at most 255 and rates are bytes, so the sums fit in 16 bits.
template <int P>
LaneMask filter_by_weight(Shape shape, const Tally& tally, const PartWeights& part_weights,
                          uint16_t limit) {
  const int replies = Size<P>::replies(shape);
  LaneMask kept = 0;
  for (int lane = 0; lane < kLanes; lane += kWidth) {
    Vec largest{};
    for (int reply = 0; reply < replies; ++reply)
      largest = greater(largest, load(tally.narrow[reply] + lane));
    const int top = greatest(largest);
    Shorts even{};
    Shorts odd{};
    for (int reply = 0; reply < replies; ++reply) {
      const Vec size = load(tally.narrow[reply] + lane);
      Vec rate{};
      for (int first = 0; first <= top; first += 16)
        rate |= lookup(load_table(part_weights.rates + first), window(size, first));
      const auto charged = (Shorts)sub_capped(size, splat(PartWeights::kFree));
      const uint16_t surcharge = part_weights.surcharges[reply];
      even += ((Shorts)size & 255) * ((Shorts)rate & 255) + (charged & 255) * surcharge;
      odd += ((Shorts)size >> 8) * ((Shorts)rate >> 8) + (charged >> 8) * surcharge;
    }
    kept |= bits((Vec)(((Shorts)(even <= limit) & 0x00FF) | ((Shorts)(odd <= limit) & 0xFF00)))
            << lane;
  }
  return kept;
}

#define KEYPEG_QUOTE(name) #name
#define KEYPEG_NAME(name) KEYPEG_QUOTE(name)

template <int P, int M = 0>
constexpr void add_sifters(Kernels& kernels) {
  kernels.sift_bucket[M] = sift_bucket<P, M>;
  if constexpr (M < P) add_sifters<P, M + 1>(kernels);
}

template <int P>
constexpr Kernels build() {
  Kernels kernels{};
  kernels.name = KEYPEG_NAME(KEYPEG_KERNELS);
  kernels.width = kWidth;
  kernels.lay_out = lay_out<P>;
  kernels.split = split<P>;
  kernels.matrix_peak = matrix_peak<P>;
  kernels.matrix_tally = matrix_tally<P>;
  kernels.bound_by_size = bound_by_size<P>;
  kernels.next_part = next_part<P>;
  kernels.gather = gather;
  kernels.find = find;
  kernels.fill_row = fill_row;
  kernels.count_parts = count_parts;
  kernels.next_losing_at_most = next_losing_at_most;
  kernels.filter = filter<P>;
  kernels.filter_by_weight = filter_by_weight<P>;
  if constexpr (P > 0) {
    kernels.mix_peak = mix_peak<P>;
    kernels.staged_peak = staged_peak<P>;
    kernels.mix_tally = mix_tally<P>;
    kernels.ceilings = ceilings<P>;
    kernels.first_holding = first_holding<P>;
    kernels.histogram = histogram<P>;
    kernels.take = take;
    kernels.match = match<P>;
    kernels.mix_gains = mix_gains<P>;
    kernels.passing = passing;
    kernels.pick = pick;
    kernels.make_octets = make_octets;
    kernels.tally_pairs = tally_pairs<P>;
    kernels.scan_pairs = scan_pairs<P>;
    kernels.top_ceiling = top_ceiling<P>;
    add_sifters<P>(kernels);
  }
  return kernels;
}

template <int P>
constexpr Kernels build_for_slots() {
  Kernels kernels = build<0>();
  kernels.lay_out = lay_out<P, true>;
  kernels.split = split_slots<P>;
  kernels.matrix_peak = peak_slots<P>;
  kernels.matrix_tally = tally_slots<P>;
  return kernels;
}

constexpr Kernels kAnyLength = build<0>();
constexpr Kernels kFewSlots = build_for_slots<0>();
constexpr Kernels kFiveSlots = build_for_slots<kMaxSlotPegs>();
constexpr Kernels kByLength[] = {build<3>(), build<4>(), build<5>(),
                                 build<6>(), build<7>(), build<8>()};

}  // namespace

namespace KEYPEG_KERNELS {
// The kernels in kByLength are for black and white replies only.
// NOLINTNEXTLINE(misc-use-internal-linkage): see dispatch.cpp.
const Kernels& kernels(const Shape& shape) {
  const int pegs = shape.pegs;
  if (shape.scoring == Scoring::kPerSlot)
    return pegs < kMaxSlotPegs ? kFewSlots : pegs == kMaxSlotPegs ? kFiveSlots : kAnyLength;
  if (shape.scoring != Scoring::kBlackWhite || pegs < kMinMixPegs || pegs > kMaxMixPegs)
    return kAnyLength;
  return kByLength[pegs - kMinMixPegs];
}
}  // namespace KEYPEG_KERNELS

}  // namespace keypeg
