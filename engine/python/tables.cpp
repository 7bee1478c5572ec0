#include "engine/python/bindings.hpp"
#include "engine/rules/error.hpp"
#include "engine/solver/error.hpp"
#include "engine/solver/tablebase.hpp"

namespace tiaojia::python {
namespace {

class VariantTables {
 public:
  VariantTables(const SharedVariant& variant, const std::optional<std::filesystem::path>& folder)
      : rules_(variant.rules), tables_(rules_, folder.value_or("")) {
    // A mistyped folder would otherwise only look like a lack of tables.
    if (folder && !std::filesystem::is_directory(*folder)) {
      throw TableError("no such folder of tables: " + folder->string());
    }
  }

  std::optional<Value> probe(const VariantPosition& asked) const {
    if (!same_rules(rules_, asked.rules)) {
      throw RulesError("the tables are of " + rules_->name + ", and the position has the other " +
                       "rules of " + asked.rules->name);
    }
    // The first probe of a small table solves it, and other threads need not wait.
    const GilRelease unlocked;
    return tables_.probe(asked.position);
  }

 private:
  VariantPtr rules_;
  Tablebase tables_;
};

const char* verdict_name(Value value) {
  if (value.verdict == Verdict::draw) return "draw";
  return value.verdict == Verdict::win ? "win" : "loss";
}

}  // namespace

void bind_tables(py::module_& module) {
  py::register_exception<TableError>(module, "TableError", PyExc_RuntimeError);
  make_class<Value>(module, "Value")
      .def_property_readonly("verdict", &verdict_name)
      .def_readonly("plies", &Value::plies)
      .def(
          "__eq__", [](Value self, Value other) { return self == other; }, py::is_operator())
      .def("__hash__", &Value::merit)
      .def(py::pickle(
          [](Value self) { return std::pair(static_cast<int>(self.verdict), self.plies); },
          [](std::pair<int, int> state) {
            return Value{static_cast<Verdict>(state.first), state.second};
          }))
      .def("__str__", [](Value self) { return to_text(self); })
      .def("__repr__", [](Value self) { return "<Value " + to_text(self) + ">"; });
  make_class<VariantTables>(module, "Tablebase")
      .def(py::init<const SharedVariant&, const std::optional<std::filesystem::path>&>(),
           py::arg("variant"), py::arg("folder") = py::none())
      .def("probe", &VariantTables::probe, py::arg("position"));
}

}  // namespace tiaojia::python
