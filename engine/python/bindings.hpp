#pragma once

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>
#include <pybind11/stl/filesystem.h>

#include "engine/rules/variant.hpp"

// The extension module tiaojia._core. Its types and documentation are in tiaojia/_core.pyi.
namespace tiaojia::python {

namespace py = pybind11;

// Python objects keep their variant alive, and carry it so that no call can pair the wrong two.
struct SharedVariant {
  VariantPtr rules;
};
struct VariantPosition {
  VariantPtr rules;
  Position position;
};

bool same_rules(const VariantPtr& left, const VariantPtr& right);

void bind_rules(py::module_& module);
void bind_tables(py::module_& module);
void bind_commands(py::module_& module);

}  // namespace tiaojia::python
