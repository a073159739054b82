#include "enumerate/codes.hpp"

#include <algorithm>
#include <cstring>
#include <numeric>
#include <stdexcept>
#include <unordered_map>
#include <utility>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace keypeg {
namespace {

// If all other pegs are in place, the last cannot be misplaced. Such replies have numbers, but
// cannot occur, so they do not count as branches (lemmas 14 and 24).
Shape shape_of(int pegs, int colors, Scoring scoring) {
  const auto with = [&](int replies, int impossible) {
    const int branches = replies - 1 - impossible;
    return Shape{pegs, colors, replies, branches, scoring, branches + 2};
  };
  switch (scoring) {
    case Scoring::kBlackOnly: return with(pegs + 1, 0);
    case Scoring::kTotalOnly: return with(pegs + 2, 0);
    case Scoring::kPerSlot:
      return pegs > kMaxSlotPegs ? with(kMaxReplies, 0)
                                 : with(static_cast<int>(slot_replies(pegs)), pegs);
    default: return with(first_reply(pegs + 1), 1);
  }
}

}  // namespace

void* prefer_huge_pages(void* memory, [[maybe_unused]] size_t bytes) {
#ifdef __linux__
  constexpr size_t kHugePage = size_t{1} << 21;
  void* start = memory;
  if (std::align(kHugePage, kHugePage, start, bytes) != nullptr)
    madvise(start, bytes / kHugePage * kHugePage, MADV_HUGEPAGE);
#endif
  return memory;
}

Rules::Rules(int pegs, int colors, bool repeats, Scoring scoring, int zero,
             std::span<const uint8_t> words)
    : pegs(pegs), colors(colors), repeats(repeats), scoring(scoring), zero(zero) {
  if (pegs < 1 || pegs > kMaxPegs || colors < 1 || colors > kMaxColors ||
      (!repeats && colors < pegs) || zero >= colors || (zero >= 0 && colors == 1)) {
    throw std::invalid_argument("the core cannot play this game");
  }
  shape_ = shape_of(pegs, colors, scoring);
  if (checked_codes(*this, words).size() > 0)
    listed = std::make_shared<const std::vector<uint8_t>>(words.begin(), words.end());
}

double Rules::size() const {
  if (listed) return static_cast<double>(words().size());
  double count = zero < 0 ? colors : colors - 1;
  for (int peg = 1; peg < pegs; ++peg) count *= repeats ? colors : colors - peg;
  return count;
}

Code CodeList::operator[](size_t index) const {
  Code code{};
  for (int peg = 0; peg < pegs; ++peg) code[peg] = at(index)[peg];
  return code;
}

CodeList CodeList::slice(size_t first, size_t most) const {
  return {bytes.subspan(first * pegs, std::min(most, size() - first) * pegs), pegs};
}

CodeList checked_codes(const Rules& rules, std::span<const uint8_t> bytes) {
  uint8_t highest = 0;
  for (const uint8_t color : bytes) highest = std::max(highest, color);
  if (bytes.size() % rules.pegs != 0 || highest >= rules.colors)
    throw std::invalid_argument("these are not codes of this game");
  return {bytes, rules.pegs};
}

std::vector<Id> first_anagrams(CodeList codes, const Stop& stop) {
  const auto hash = [](const Code& code) { return static_cast<size_t>(Key::of(code, 0).low); };
  std::unordered_map<Code, Id, decltype(hash)> first_by_mix;
  std::vector<Id> firsts(codes.size());
  Poller poller(stop);
  for (Id id = 0; id < codes.size(); ++id) {
    poller.check(8 * codes.pegs);
    Code mix = codes[id];
    std::sort(mix.begin(), mix.begin() + codes.pegs);
    firsts[id] = first_by_mix.try_emplace(mix, id).first->second;
  }
  return firsts;
}

Key Key::of(const Code& code, uint64_t seed) {
  std::array<uint64_t, 3> words{};
  std::memcpy(words.data(), code.data(), code.size());
  Key key{scramble(2 * seed + 1), scramble(2 * seed + 2)};
  for (const uint64_t word : words) key = {scramble(key.low ^ word), scramble(key.high + word)};
  return key;
}

void write_record(const Shape& shape, const uint8_t* code, uint32_t* record) {
  constexpr uint32_t kEveryByte = 0x01010101;
  constexpr uint32_t kNeverMatches = 127;
  std::array<uint8_t, kMaxColors + 1> seen{};
  if (shape.scoring == Scoring::kPerSlot) {
    for (int peg = 0; peg < std::min(shape.pegs, kMaxSlotPegs); ++peg) seen[code[peg]] |= 1 << peg;
    for (int peg = 0; peg < shape.pegs; ++peg) {
      record[peg] = code[peg] * kEveryByte;
      record[shape.pegs + peg] = std::exchange(seen[code[peg]], 0) * kEveryByte;
    }
    return;
  }
  const bool black_only = shape.scoring == Scoring::kBlackOnly;
  for (int peg = 0; peg < shape.pegs; ++peg) {
    record[peg] = code[peg] * kEveryByte;
    record[shape.pegs + peg] = (black_only ? kNeverMatches : seen[code[peg]]++) * kEveryByte;
  }
}

void Records::add(const uint8_t* code, uint32_t mix) {
  words_.resize(words_.size() + stride());
  write_record(shape_, code, &words_[words_.size() - stride()]);
  words_.back() = mix;
}

void CodeMatrix::resize(Shape shape, size_t size) {
  size_ = size;
  stride_ = static_cast<size_t>(shape.pegs + shape.colors) * kLanes;
  grow_to(bytes_, blocks() * stride_);
}

void CodeMatrix::assign(const Kernels& kernels, Shape shape, RecordView codes) {
  resize(shape, codes.count);
  kernels.lay_out(shape, codes, bytes_.data());
}

void CodeMatrix::assign(const Kernels& kernels, Shape shape, CodeList codes) {
  constexpr size_t kBatch = 8 * kLanes;
  size_ = 0;
  reserve(shape, codes.size());
  Records records(shape);
  for (size_t first = 0; first < codes.size(); first += kBatch) {
    records.clear();
    for (size_t i = first; i < std::min(first + kBatch, codes.size()); ++i)
      records.add(codes.at(i));
    append(kernels, shape, records);
  }
}

void CodeMatrix::append(const Kernels& kernels, Shape shape, const Records& codes) {
  const size_t first = blocks();
  resize(shape, size_ + codes.size());
  kernels.lay_out(shape, codes.view(every_id(codes.size())), bytes_.data() + first * stride_);
}

std::vector<Id> every_id(size_t count) {
  std::vector<Id> ids(count);
  std::iota(ids.begin(), ids.end(), 0);
  return ids;
}

}  // namespace keypeg
