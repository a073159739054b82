// The constants, and the classes that only hold data.
#pragma once

#include "python/convert.hpp"
#include "search/engine.hpp"

namespace keypeg::python {

inline RowConstraints with_row(RowConstraints constraints, const nb::bytes& guess, uint32_t reply) {
  const auto pegs = span_of(guess);
  if (constraints.hard) constraints.rows.emplace_back(std::vector(pegs.begin(), pegs.end()), reply);
  return constraints;
}

inline RowConstraints a_turn_later(const RowConstraints& constraints) {
  return {constraints.next(), constraints.hard, constraints.rows};
}

inline void bind_constraints(nb::module_& module) {
  using Rows = std::vector<std::pair<nb::bytes, uint32_t>>;
  nb::class_<RowConstraints>(module, "Constraints")
      .def(
          "__init__",
          [](RowConstraints* made, int left, int free, int width, bool hard, const Rows& rows) {
            RowConstraints constraints{{left, free, width}, hard, {}};
            for (const auto& [guess, reply] : rows)
              constraints = with_row(constraints, guess, reply);
            new (made) RowConstraints(std::move(constraints));
          },
          "left"_a = kUnlimited, "free"_a = kUnlimited, "width"_a = kEveryGuess, "hard"_a = false,
          "rows"_a = nb::tuple())
      .def_ro("left", &RowConstraints::left)
      .def_ro("free", &RowConstraints::free)
      .def_ro("width", &RowConstraints::width)
      .def_ro("fitting", &RowConstraints::fitting)
      .def_ro("hard", &RowConstraints::hard)
      .def_prop_ro("rows",
                   [](const RowConstraints& constraints) {
                     Rows rows;
                     for (const auto& [guess, reply] : constraints.rows)
                       rows.emplace_back(to_bytes(guess), reply);
                     return rows;
                   })
      .def("next",
           [](const RowConstraints& constraints) {
             if (constraints.hard)
               throw std::invalid_argument("hard mode needs the row: use after");
             return a_turn_later(constraints);
           })
      .def("after",
           [](const RowConstraints& constraints, const nb::bytes& guess, uint32_t reply) {
             return with_row(a_turn_later(constraints), guess, reply);
           })
      .def("with_left",
           [](RowConstraints constraints, int left) {
             constraints.left = left;
             return constraints;
           })
      .def("with_free",
           [](RowConstraints constraints, int free) {
             constraints.free = free;
             return constraints;
           })
      .def("to_fit",
           [](const RowConstraints& constraints) {
             return RowConstraints{constraints.to_fit(), constraints.hard, constraints.rows};
           })
      .def("with_width", [](RowConstraints constraints, int width) {
        constraints.width = width;
        constraints.fitting = false;
        return constraints;
      });
}

inline void bind_values(nb::module_& module) {
  module.attr("SOURCE") = KEYPEG_SOURCE;
  module.attr("ASSERTIONS") = kAssertions;
  module.attr("MAX_PEGS") = kMaxPegs;
  module.attr("MAX_SLOT_PEGS") = kMaxSlotPegs;
  module.attr("BLANK") = kBlank;
  module.attr("NEVER") = kNever;
  module.attr("UNLIMITED") = kUnlimited;
  module.attr("ALL_PRUNING") = static_cast<int>(kAllPruning);
  static_assert(unsigned{kEverywhere} == table::kEverywhere);  // One number serves both engines.
  module.attr("EVERYWHERE") = static_cast<int>(kEverywhere);
  module.attr("ALL_TABLE_PRUNING") = static_cast<int>(table::kAllRules);
  module.attr("TABLE_SYMMETRY") = static_cast<int>(table::kSymmetry);
  module.attr("MAX_REPLY_TABLE_BYTES") = static_cast<int64_t>(table::kMostBytes);
  module.attr("MAX_TABLE_SECRETS") = table::kMostSecrets;
  module.attr("MAX_WEIGHT") = table::kMostWeight;
  const nb::exception<Stopped> stopped(module, "Stopped");

  nb::enum_<Scoring>(module, "Scoring")
      .value("BLACK_WHITE", Scoring::kBlackWhite)
      .value("BLACK_ONLY", Scoring::kBlackOnly)
      .value("TOTAL_ONLY", Scoring::kTotalOnly)
      .value("PER_SLOT", Scoring::kPerSlot);
  nb::class_<Rules>(module, "Rules")
      .def(
          "__init__",
          [](Rules* rules, int pegs, int colors, bool repeats, Scoring scoring, int zero,
             const nb::bytes& words) {
            new (rules) Rules(pegs, colors, repeats, scoring, zero, span_of(words));
          },
          "pegs"_a, "colors"_a, "repeats"_a, "scoring"_a = Scoring::kBlackWhite, "zero"_a = -1,
          "words"_a = nb::bytes(""));
  nb::class_<Estimate>(module, "Estimate")
      .def(nb::init<const Rules&>())
      .def("__call__", [](const Estimate& estimate, size_t size, uint32_t reply) {
        return static_cast<double>(
                   estimate(size, static_cast<int>(std::min<uint32_t>(reply, kMaxReplies - 1)))) /
               Estimate::kUnit;
      });
  nb::class_<Stop>(module, "Stop")
      .def(nb::init<double>(), "seconds"_a)
      .def("request", &Stop::request)
      .def("due", &Stop::due);

  nb::enum_<Measure::Kind>(module, "Kind")
      .value("NONE", Measure::Kind::kNone)
      .value("LARGEST_PART", Measure::Kind::kLargestPart)
      .value("SQUARES", Measure::Kind::kSquares)
      .value("ENTROPY", Measure::Kind::kEntropy)
      .value("PARTS", Measure::Kind::kParts)
      .value("WEIGHTED_ENTROPY", Measure::Kind::kWeightedEntropy);

  nb::class_<Plan>(module, "Plan")
      .def(
          "__init__",
          [](Plan* plan, const Rules& rules, const nb::bytes& guess, bool wins,
             std::vector<Plan::Branch> branches, uint32_t won) {
            new (plan) Plan(code_of(rules, guess), rules.pegs, wins, std::move(branches), won);
          },
          "rules"_a, "guess"_a, "wins"_a, "branches"_a, "won"_a = 1)
      .def_prop_ro("guess", [](const Plan& plan) { return to_bytes(plan.guess, plan.pegs); })
      .def_ro("wins", &Plan::wins)
      .def_ro("size", &Plan::size)
      .def_ro("weight", &Plan::weight)
      .def_ro("total", &Plan::total)
      .def_ro("branches", &Plan::branches)
      .def("distribution", &Plan::distribution, "weighted"_a = false);
}

}  // namespace keypeg::python
