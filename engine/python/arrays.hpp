#pragma once

#include <span>

#include "engine/python/bindings.hpp"

// numpy is reached through its functions and the buffer protocol. pybind11's own arrays read
// numpy's structures, and Debian 12's pybind11 misreads those of numpy 2.
namespace tiaojia::python {

inline py::handle numpy() {
  // Kept for good. An import may give up the GIL, so it must not run under a static's own lock.
  static py::handle imported;
  if (!imported) imported = py::module_::import("numpy").release();
  return imported;
}

// A numpy array with its items in C order. Those may be used without the GIL.
template <typename T>
class Array {
 public:
  // The items are not initialised.
  template <typename... Sizes>
  static Array empty(Sizes... shape) {
    return Array(numpy().attr("empty")(py::make_tuple(shape...), dtype()));
  }
  // A copy only where the type or the order differs.
  static Array converted(const py::object& array) {
    return Array(numpy().attr("ascontiguousarray")(array, dtype()));
  }

  const py::object& object() const { return object_; }
  std::span<T> items() const {
    return {static_cast<T*>(buffer_.ptr), static_cast<std::size_t>(buffer_.size)};
  }
  T& operator[](std::size_t index) const { return items()[index]; }
  std::span<T> row(std::size_t index) const {
    const auto width = static_cast<std::size_t>(buffer_.shape.back());
    return items().subspan(index * width, width);
  }

 private:
  explicit Array(py::object array)
      : object_(std::move(array)), buffer_(py::buffer(object_).request()) {}

  static std::string dtype_name() {
    if (std::is_same_v<T, bool>) return "bool";
    return (std::is_integral_v<T> ? "int" : "float") + std::to_string(8 * sizeof(T));
  }
  static py::handle dtype() {
    static py::handle made;
    if (!made) made = numpy().attr("dtype")(dtype_name()).release();
    return made;
  }

  py::object object_;
  py::buffer_info buffer_;
};

}  // namespace tiaojia::python
