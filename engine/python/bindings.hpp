#pragma once

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>
#include <pybind11/stl/filesystem.h>
#include <unistd.h>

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

// Pickle's protocols 0 and 1 would make pybind11 abort, so they take the route of protocol 2.
template <typename T>
py::class_<T> make_class(py::module_& module, const char* name) {
  return py::class_<T>(module, name)
      .def("__reduce_ex__", [](const py::object& self, int /*protocol*/) {
        return py::module_::import("builtins").attr("object").attr("__reduce_ex__")(self, 2);
      });
}

// Lets other threads run Python meanwhile. Unlike pybind11's, it is safe in a daemon thread.
class GilRelease {
 public:
  GilRelease() = default;
  GilRelease(const GilRelease&) = delete;
  GilRelease& operator=(const GilRelease&) = delete;
  ~GilRelease() {
    try {
      PyEval_RestoreThread(state_);
    } catch (...) {
      // Python is exiting, and ends this thread by unwinding it. That would abort here, and further
      // up would touch Python's objects without the lock, so the thread waits for the exit.
      while (true) pause();
    }
  }

 private:
  PyThreadState* state_ = PyEval_SaveThread();
};

// Every spelling gives the same object.
SharedVariant named_variant(std::string_view name);
bool same_rules(const VariantPtr& left, const VariantPtr& right);
// Throws RulesError unless a position of `given` can stand for one of `wanted`.
void require_same_rules(const VariantPtr& wanted, const VariantPtr& given);

void bind_rules(py::module_& module);
void bind_encoding(py::module_& module);
void bind_vec_env(py::module_& module);
void bind_tables(py::module_& module);
void bind_commands(py::module_& module);

}  // namespace tiaojia::python
