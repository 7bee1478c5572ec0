#include "engine/python/bindings.hpp"

PYBIND11_MODULE(_core, module) {
  module.attr("__version__") = TIAOJIA_VERSION;
  tiaojia::python::bind_rules(module);
  tiaojia::python::bind_encoding(module);
  tiaojia::python::bind_vec_env(module);
  tiaojia::python::bind_tables(module);
  tiaojia::python::bind_commands(module);
}
