// This binds the core to Python, and src/keypeg/_core.pyi documents the result. The bindings are in
// headers, so that nanobind is parsed only once. No heavy loop belongs in them, because nanobind
// compiles this file for size.
#include "python/engine.hpp"
#include "python/functions.hpp"
#include "python/table_engine.hpp"
#include "python/values.hpp"

NB_MODULE(_core, module) {             // NOLINT
  nanobind::set_leak_warnings(false);  // A daemon thread may still hold an engine at exit.
  keypeg::python::bind_values(module);
  keypeg::python::bind_constraints(module);
  keypeg::python::bind_functions(module);
  keypeg::python::bind_engine(module);
  keypeg::python::bind_table_engine(module);
}
