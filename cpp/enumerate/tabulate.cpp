#include "enumerate/tabulate.hpp"

#include <memory>

#include "enumerate/symmetry.hpp"
#include "simd/dispatch.hpp"
#include "simd/long_slots.hpp"
#include "threads/thread_pool.hpp"

namespace keypeg {
namespace {

// Secrets are taken this many at a time, to stay in the cache.
constexpr size_t kChunk = 16 * kByteCount;

class ClassLister {
 public:
  ClassLister(const Rules& rules, CodeList secrets, size_t most, const Stop& stop)
      : rules_(rules), secrets_(secrets), most_(most), stop_(stop) {
    symmetry_.find(rules, secrets, ids_, {}, stop);
  }

  // False once there are too many.
  bool offer(const Code& code) {
    if (++offered_ % 64 == 0) stop_.check();
    const double size = symmetry_.class_size(code, orbit_);
    if (size == 0) return true;
    if (const size_t index = class_of_anagrams(code); index < classes.sizes.size()) {
      classes.sizes[index] += size;
      return true;
    }
    classes.lowest.insert(classes.lowest.end(), code.begin(), code.begin() + rules_.pegs);
    classes.sizes.push_back(size);
    return classes.sizes.size() <= most_;
  }

  bool offer_all(Code& code, int peg, Colors used) {
    if (peg == rules_.pegs) return offer(code);
    for (int color = 0; color < rules_.colors; ++color) {
      const Colors bit = Colors{1} << color;
      if ((!rules_.repeats && (used & bit) != 0) || (peg == 0 && color == rules_.zero) ||
          !symmetry_.allows_next(used, color))
        continue;
      code[peg] = color;
      if (!offer_all(code, peg + 1, used | bit)) return false;
    }
    return true;
  }

  Classes classes;

 private:
  // In a total-only game, anagrams are alike if both are candidates or neither is (see
  // anagrams.hpp). Returns the class of an earlier one, or else the number of a new class.
  size_t class_of_anagrams(const Code& code) {
    if (!rules_.total_only()) return classes.sizes.size();
    const bool wins =
        std::ranges::binary_search(ids_, code, {}, [&](Id id) { return secrets_[id]; });
    Code mix = code;
    std::sort(mix.begin(), mix.begin() + rules_.pegs);
    return by_mix_.try_emplace({mix, wins}, classes.sizes.size()).first->second;
  }

  const Rules& rules_;
  CodeList secrets_;
  std::vector<Id> ids_ = every_id(secrets_.size());
  std::map<std::pair<Code, bool>, size_t> by_mix_;
  size_t most_;
  const Stop& stop_;
  Symmetry symmetry_;
  Orbit orbit_;
  size_t offered_ = 0;
};

SlotScorer scorer_of(CodeList secrets) {
  SlotScorer scorer;
  scorer.clear(secrets.pegs);
  for (size_t i = 0; i < secrets.size(); ++i) scorer.add(secrets.at(i));
  return scorer;
}

std::vector<uint32_t> tabulate_long_slots(CodeList secrets, CodeList guesses, const Stop& stop) {
  SlotScorer scorer = scorer_of(secrets);
  std::vector<uint32_t> table;
  for (size_t i = 0; i < guesses.size(); ++i) {
    stop.check();
    scorer.split(guesses.at(i));
    table.push_back(scorer.sizes().size());
    for (const auto row : {scorer.replies(), scorer.sizes()})
      table.insert(table.end(), row.begin(), row.end());
  }
  return table;
}

Parts partition_long_slots(CodeList secrets, const Code& guess, const Stop& stop) {
  Parts parts;
  for (size_t first = 0; first < secrets.size(); first += kChunk) {
    stop.check();
    const CodeList chunk = secrets.slice(first, kChunk);
    SlotScorer scorer = scorer_of(chunk);
    scorer.split(guess.data());
    std::vector<std::vector<uint8_t>*> by_part;
    for (const uint32_t reply : scorer.replies()) by_part.push_back(&parts[reply]);
    for (size_t i = 0; i < chunk.size(); ++i) {
      std::vector<uint8_t>& part = *by_part[scorer.parts()[i]];
      part.insert(part.end(), chunk.at(i), chunk.at(i + 1));
    }
  }
  return parts;
}

}  // namespace

size_t most_anagrams(CodeList codes, const Stop& stop) {
  std::vector<size_t> counts(codes.size() + 1);
  for (const Id first : first_anagrams(codes, stop)) ++counts[first];
  return std::ranges::max(counts);
}

std::optional<Classes> distinct_guesses(const Rules& rules, CodeList secrets, bool probes,
                                        size_t most, const Stop& stop) {
  ClassLister lister(rules, secrets, most, stop);
  Code code{};
  if (probes && !rules.listed) {
    if (!lister.offer_all(code, 0, 0)) return std::nullopt;
  } else {
    const CodeList guesses = probes ? rules.words() : secrets;
    for (size_t i = 0; i < guesses.size(); ++i) {
      if (!lister.offer(guesses[i])) return std::nullopt;
    }
  }
  return std::move(lister.classes);
}

std::vector<uint32_t> tabulate(const Rules& rules, CodeList secrets, CodeList guesses, int threads,
                               const Stop& stop) {
  constexpr size_t kGuessesAtOnce = 64 * kLanes;
  if (rules.long_slots()) return tabulate_long_slots(secrets, guesses, stop);
  const Shape shape = rules.shape();
  const Kernels& kernels = kernels_for(shape);
  std::vector<uint32_t> sizes(guesses.size() * shape.replies);
  const std::vector<Id> ids = every_id(kChunk);
  ThreadPool(threads).parallel_for(
      0, (guesses.size() + kGuessesAtOnce - 1) / kGuessesAtOnce, [&](int /*thread*/, size_t item) {
        const size_t first_guess = item * kGuessesAtOnce;
        CodeMatrix matrix;
        matrix.assign(kernels, shape, guesses.slice(first_guess, kGuessesAtOnce));
        const auto tally = std::make_unique<Tally>();
        Records records(shape);
        for (size_t first = 0; first < secrets.size(); first += kChunk) {
          const CodeList chunk = secrets.slice(first, kChunk);
          records.clear();
          for (size_t i = 0; i < chunk.size(); ++i) records.add(chunk.at(i));
          for (size_t block = 0; block < matrix.blocks(); ++block) {
            stop.check();
            kernels.matrix_tally(shape, matrix.block(block),
                                 records.view({ids.data(), chunk.size()}), *tally);
            for (size_t lane = 0; lane < kLanes && block * kLanes + lane < matrix.size(); ++lane) {
              uint32_t* row = &sizes[(first_guess + block * kLanes + lane) * shape.replies];
              for (int reply = 0; reply < shape.replies; ++reply) {
                row[reply] += chunk.size() <= kByteCount ? tally->narrow[reply][lane]
                                                         : tally->wide[reply][lane];
              }
            }
          }
        }
      });
  return sizes;
}

Parts partition(const Rules& rules, CodeList secrets, const Code& guess, const Stop& stop) {
  if (rules.long_slots()) return partition_long_slots(secrets, guess, stop);
  Shape shape = rules.shape();
  const Kernels& kernels = kernels_for(shape);
  Code colored = guess;  // A blank is one more color, which no secret has.
  std::ranges::replace(colored, kBlank, static_cast<uint8_t>(shape.colors++));
  std::array<uint32_t, kMaxRecord> record{};
  write_record(shape, colored.data(), record.data());
  std::vector<std::vector<uint8_t>> parts(shape.replies);
  Bytes replies(blocks_for(std::min(kChunk, secrets.size())) * kLanes);
  Sizes sizes{};
  CodeMatrix matrix;
  for (size_t first = 0; first < secrets.size(); first += kChunk) {
    stop.check();
    const CodeList chunk = secrets.slice(first, kChunk);
    matrix.assign(kernels, shape, chunk);
    kernels.split(shape, matrix.block(0), chunk.size(), record.data(), replies.data(), sizes);
    for (size_t i = 0; i < chunk.size(); ++i)
      parts[replies[i]].insert(parts[replies[i]].end(), chunk.at(i), chunk.at(i + 1));
  }
  Parts found;
  for (size_t reply = 0; reply < parts.size(); ++reply) {
    if (!parts[reply].empty()) found[reply] = std::move(parts[reply]);
  }
  return found;
}

}  // namespace keypeg
