// The hot loops, as a table of functions that is built once for each instruction set.
//
// Guesses are stored transposed, kLanes to a *block*, so that one load gets the same peg of many.
// Each guess has one *lane*, and each row of kLanes bytes is a *plane*. A block of a CodeMatrix,
// for 4 pegs and the colors 0 to 2:
//
//                  lane  0     1     2   ...  31
//                 guess  0012  0120  2221
//   plane 0: peg 0       0     0     2            A block of a mix has only these planes. Its
//   plane 1: peg 1       0     1     2            guesses all have the same matches with a secret,
//   plane 2: peg 2       1     2     2            which come from a table (see guess_list.hpp).
//   plane 3: peg 3       2     0     1
//   plane 4: color 0     2     2     0            How many pegs have each color.
//   plane 5: color 1     1     1     1
//   plane 6: color 2     1     1     3
//
// Secrets are taken one at a time, as *records* of 2 * pegs + 1 words. A value fills all four bytes
// of its word, so that one load broadcasts it to every lane. The record of 2021:
//
//   | 2222 | 0000 | 2222 | 1111 | 0000 | 0000 | 1111 | 0000 | mix |
//    \------- its colors ------/ \--- earlier pegs with ---/
//                                      the same color
//
// A peg is black where its plane equals its color, and matches where the plane of its color exceeds
// its count of earlier pegs. A reply is counted as soon as it is scored; none is ever stored.
// Per-slot games hold places instead of counts; see slot_kernels.hpp.
#pragma once

#include <cstddef>
#include <cstdint>

namespace keypeg {

constexpr int kMaxPegs = 20;  // With so many, a black and white reply still fits in a byte.
// A per-slot reply fits in a byte for up to so many pegs. For more, see long_slots.hpp.
constexpr int kMaxSlotPegs = 5;
constexpr int kMaxColors = 64;
// Five marks make so many replies. Black and white replies for twenty pegs make only 231.
constexpr int kMaxReplies = 243;
constexpr int kLanes = 32;
constexpr size_t kByteCount = 255;  // The largest set whose parts can be counted in bytes.
constexpr int kMinMixPegs = 3;      // The kernels for mixes exist for these lengths.
constexpr int kMaxMixPegs = 8;

using Id = uint32_t;        // A code's place in a list.
using Place = uint16_t;     // A secret's place in a small set.
using LaneMask = uint32_t;  // One bit a lane.

enum class Scoring : uint8_t { kBlackWhite, kBlackOnly, kTotalOnly, kPerSlot };

// Under every rule, the last reply wins. They are numbered by matches (black + white), then black:
//
//   matches   0 | 1 1 | 2 2 2 | 3 3 3 3 | ...
//   black     0 | 0 1 | 0 1 2 | 0 1 2 3 |
//   number    0 | 1 2 | 3 4 5 | 6 7 8 9 |
//
// In a black-only game nothing counts as a match, and so a reply's number is its black. In a
// total-only game it is its matches, and one more for the win.
constexpr int first_reply(int matches) { return matches * (matches + 1) / 2; }

// A per-slot reply's number has a digit in base 3 for each peg, the first peg's being the lowest.
enum Mark : uint8_t { kGray, kYellow, kGreen };
constexpr uint32_t slot_replies(int pegs) {
  uint32_t count = 1;
  for (int peg = 0; peg < pegs; ++peg) count *= 3;
  return count;
}

// What the kernels need to know of a game.
struct Shape {
  int pegs;
  int colors;
  int replies;
  int branches;  // How many replies that do not win can occur.
  Scoring scoring;
  int most_reach;  // The greatest reach that any guess could have.
};

// Some of a list of records, chosen by id.
struct RecordView {
  const uint32_t* records;
  const Id* ids;
  size_t count;
};

// The sizes of the parts that each lane's guess makes: in `narrow` for a set of up to
// kByteCount secrets, else in `wide`. A column sums to the number of secrets.
//
//             lane  0   1   2  ...  31
//   reply 0         4   0   9
//   reply 1         7  12   2
//   ...
struct Tally {
  alignas(kLanes) uint8_t narrow[kMaxReplies + 16][kLanes];  // Kernels may overrun by 16 rows.
  alignas(kLanes) uint32_t wide[kMaxReplies][kLanes];
};

using Sizes = uint32_t[kMaxReplies + 8];  // The same for one guess, with room to overrun.

// Secrets sorted by their matches with one mix: bucket m is ids[starts[m]] to ids[starts[m + 1]].
struct Buckets {
  const uint32_t* records;
  const Id* ids;
  uint32_t starts[kMaxMixPegs + 2];
};

// For each secret, a row of its matches with some mixes, padded to whole blocks. Here the lanes are
// mixes, and secrets of one mix share a row.
//
//              mix  0  1  2  ...
//   rows[0] ->      3  2  0
//   rows[1] ->      1  1  2
struct MatchRows {
  const uint8_t* const* rows;
  size_t count;
  size_t block_stride;  // From one block of a row to its next.
};

struct SomeRows {  // The same, for the secrets at some places.
  const uint8_t* const* rows;
  const Place* places;
  size_t count;
  size_t block_stride;
};

// A look through blocks of mixes for the greatest ceiling. It ends once that is known to be at most
// `floor`, or at least `enough`.
struct CeilingScan {
  const uint8_t* limits;  // By block: no mix from there on has a higher ceiling.
  size_t blocks;
  int floor;
  int enough;
  size_t done = 0;  // Counts the blocks that were looked at.
};

// The sieve's state for one block of a mix (see sieve.hpp).
struct SieveBlock {
  // Each guess's loss so far. A lane that is spare, or whose guess is already listed, has 255.
  uint8_t losses[kLanes];
  uint8_t least;  // The least of the losses.
  uint8_t stage;  // How many buckets have been counted.
};

// The size of one secret's tables, or one octet's (see sieve_kernels.hpp). They have a byte for
// each color of each peg, and are padded to whole planes.
constexpr size_t octet_bytes(int pegs, int colors) {
  return static_cast<size_t>((pegs * colors + kLanes - 1) / kLanes) * kLanes;
}

// A bucket to count. A part gains 1 + min(size, knee). The losses so far assume `old_knee`.
struct SieveJob {
  const uint8_t* octets;  // One more octet must be readable after the last.
  size_t count;           // Of secrets.
  int colors;
  uint8_t old_knee;
  uint8_t knee;
  bool again;  // Whether it has been counted before.
};

// The guess with the most reach: its number of parts, plus one if it can win.
struct Peak {
  int reach;
  uint32_t lane;      // Counted from the first block given.
  uint8_t bonus = 1;  // Added if a guess can win. With 0, the reach is the number of parts.
};

// A mix's guesses, one to a bit (see guess_list.hpp).
constexpr size_t kSlabGuesses = size_t{8} * kLanes;
constexpr size_t slab_bytes(int pegs) { return static_cast<size_t>((pegs + 1) * pegs) * kLanes; }

// A mix to look through for a higher peak.
struct MixScan {
  const uint8_t* planes;  // Its blocks; or for staged_peak, its slabs.
  size_t blocks;
  RecordView secrets;
  int ceiling;  // No guess of the mix reaches further, by its matches.
  int enough;   // The scan ends once the peak is this high.
  // The mix's matches with every mix. For staged_peak, they are its matches with each secret,
  // padded with 255.
  const uint8_t* matches;
  const uint16_t* offsets = nullptr;  // For staged_peak: where each color's planes are in a slab.
  size_t steps = 0;                   // Counts the secrets scored against a block.
};

// Lower bounds for a guess's parts, by reply, and the order in which to tighten them. See
// Kernels::bound_by_size.
struct PartBounds {
  static constexpr int kLargest = 1 << 20;  // Larger parts are taken in any order.

  int32_t bounds[kMaxReplies + 8];
  // The part with the greatest priority goes first, and one with 0 is never taken. The low byte is
  // the reply.
  int32_t priorities[kMaxReplies + 8];
};

// Keeps a guess if no part exceeds `largest` and
// (top - reach) + the sum over parts of max(0, size - knee) <= allowance.
struct Filter {
  uint8_t top;
  uint8_t knee;
  uint8_t allowance;
  uint8_t largest;
};

// A part weighs size * rates[size] + max(0, size - kFree) * surcharges[reply].
// A rate and a surcharge sum to at most 255.
struct PartWeights {
  static constexpr int kFree = 4;
  uint8_t rates[kByteCount + 1];
  uint8_t surcharges[kMaxReplies];
};

constexpr int kLabelBits = 4;  // See part_reaches.hpp.
constexpr int kLabels = 1 << kLabelBits;
// The number of replies for kMaxMixPegs pegs, rounded up to whole look-up tables.
constexpr size_t kMostMixReplies = 48;

// A set whose secrets are also its guesses. A row by guess has `stride` bytes, in whole blocks.
struct PairJob {
  const uint8_t* matrix;  // The set, laid out.
  RecordView secrets;
  size_t stride;
  uint16_t* terms;       // Scratch space, with one entry for each peg of each secret.
  uint8_t* term_planes;  // Scratch space, with first_reply(pegs) planes for each color.
  uint8_t* replies;      // Receives a row for each secret.
  uint8_t* sizes;        // Receives a row for each reply. A size stops at 255.
};

// The same set, once its pairs are scored (see part_reaches.hpp).
struct PairScanJob {
  size_t count;
  size_t stride;
  const uint8_t* rank_of;  // By reply.
  uint8_t* ranks;          // It starts as PairJob::replies.
  uint8_t* label_bits;     // Scratch space: kLabelBits planes for each secret.
  uint8_t* reaches;        // It gets a row for each label.
};

constexpr size_t kLossGroup = 4;       // Secrets that a LossScan takes at a time.
constexpr size_t kMostCompared = 128;  // The largest set of a LossScan.
constexpr size_t kRowAhead = 128;      // How many bytes ahead a row of replies is prefetched.

// A pass over a table of replies, which finds each guess's loss: the weight of the secrets that
// give it the same reply as an earlier secret. Losses stop at 255.
struct LossScan {
  const uint8_t* const* rows;  // By secret.
  const uint32_t* weights;     // By secret, a byte that fills its word.
  size_t count;                // A multiple of kLossGroup. Spare secrets weigh nothing.
  int planes;                  // The bytes of a reply.
  const LaneMask* wanted;      // By block, the guesses to look at.
  size_t block;
  size_t end;
  uint64_t steps;          // The work done.
  uint8_t losses[kLanes];  // Of the guesses found in `block`.
};

// Secrets that are next to each other in a set, and count as equally heavy.
struct Tier {
  uint32_t end;  // The place after its last secret.
  uint32_t weight;
};

struct Kernels {
  const char* name;
  int width;

  // Lays codes out as a matrix. Spare lanes repeat the last code.
  void (*lay_out)(Shape, RecordView codes, uint8_t* matrix);
  // Scores one guess against a matrix, and counts each reply. Spare lanes get no reply's number.
  void (*split)(Shape, const uint8_t* matrix, size_t count, const uint32_t* guess, uint8_t* replies,
                Sizes& sizes);
  // Bounds each part that does not win by max(2 * size - 1, 3 * size - its reach), and returns the
  // sum. Parts of over two get a priority, which is highest at the size `preferred`.
  int32_t (*bound_by_size)(Shape, const uint32_t* sizes, const uint8_t* reaches, int preferred,
                           PartBounds&);
  // Clears the highest priority and returns its reply, or -1 if there is none.
  int (*next_part)(Shape, PartBounds&);
  // The matches of one code with a matrix. Spare lanes get 255.
  void (*match)(Shape, const uint8_t* matrix, size_t count, const uint32_t* code, uint8_t* matches,
                size_t block_stride);
  // Copies the ids whose byte is `wanted`, and returns how many. It may write kLanes more.
  size_t (*gather)(const Id* ids, size_t count, const uint8_t* bytes, int wanted, Id* out);
  // The same for their places. `bytes` is padded to whole blocks, with nothing that is wanted.
  size_t (*pick)(const uint8_t* bytes, size_t count, int wanted, Place* out);

  // Raise `peak` if some guess reaches further, and say whether one did.
  bool (*matrix_peak)(Shape, const uint8_t* matrix, size_t blocks, RecordView, int ceiling,
                      Peak& peak);
  bool (*mix_peak)(MixScan&, Peak& peak);
  // Like mix_peak, but it takes one bucket at a time, from the most matches down. It gives up on a
  // slab once none of its guesses could raise the peak.
  bool (*staged_peak)(MixScan&, Peak& peak);

  // Count the parts that each guess of one block makes.
  void (*matrix_tally)(Shape, const uint8_t* block, RecordView, Tally&);
  void (*mix_tally)(Shape, const uint8_t* block, const Buckets&, size_t count, Tally&);

  // In consistent play: the sizes of all parts of all guesses, and then their reaches.
  void (*tally_pairs)(Shape, const PairJob&);
  void (*scan_pairs)(const PairScanJob&);

  // Joins the tables of the secrets at some places into octets.
  void (*make_octets)(const uint8_t* tables, size_t bytes, const Place* places, size_t count,
                      uint8_t* out);
  // Adds the losses in one bucket to a block. There is one for each number of matches.
  void (*sift_bucket[kMaxMixPegs + 1])(const SieveJob&, const uint8_t* planes, SieveBlock&);
  // Returns the lanes that have lost less than `enough`.
  LaneMask (*passing)(const SieveBlock&, int enough);
  // Like `passing`, but it also copies out all the losses, and marks the passing lanes as listed.
  LaneMask (*take)(SieveBlock&, int enough, uint8_t* losses);

  // For each of these columns, the most that a guess of its mix could reach. Returns the greatest.
  int (*ceilings)(MatchRows, size_t first, size_t end, uint8_t* out);
  // An upper bound on every column's ceiling. It is loose if the scan ends early.
  int (*top_ceiling)(const SomeRows&, CeilingScan&);
  // Adds how many of up to kByteCount secrets have each number of matches with each mix to
  // out[matches * stride + mix].
  void (*histogram)(MatchRows, size_t stride, uint32_t* out);
  // The first mix whose buckets could all be split into parts of at most `capacity`, or `mixes`.
  size_t (*first_holding)(MatchRows, size_t mixes, size_t capacity);
  // For every mix, the most that a guess of it could gain (see sieve.hpp), and its ceiling. Either
  // the set is at most kByteCount, or pegs * knee is.
  void (*mix_gains)(MatchRows, size_t stride, int knee, uint16_t* gains, uint8_t* ceilings);
  // The places where low <= bytes[i] <= high, in order. `count` is a multiple of kLanes.
  size_t (*find)(const uint8_t* bytes, size_t count, uint8_t low, uint8_t high, uint32_t* out);

  // Filters on a narrow tally.
  LaneMask (*filter)(Shape, const Tally&, Filter);
  LaneMask (*filter_by_weight)(Shape, const Tally&, const PartWeights&, uint16_t limit);

  // Writes a secret's replies to blocks of guesses that have only the planes of their pegs. A block
  // gets one plane of replies, or in a per-slot game one for every five pegs.
  void (*fill_row)(Shape, const uint8_t* guesses, size_t blocks, const uint8_t* secret,
                   uint8_t* row);
  // Goes on to the first block with guesses that lose at most `most`, which is under 255, and
  // returns them. At the end it returns none.
  LaneMask (*next_losing_at_most)(LossScan&, int most);
  // This is for a table whose replies take one byte. For each guess of a block, it adds up one
  // weight for each part, which is that of the first tier with a secret in the part. Replies of
  // `top` or more count as one reply, and `top` must be under 255.
  void (*count_parts)(const uint8_t* const* rows, const Tier* tiers, size_t count, size_t block,
                      int top, uint32_t* sums);
};

}  // namespace keypeg
