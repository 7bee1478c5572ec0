#include <chrono>

#include "engine/python/batch.hpp"
#include "engine/python/labeller.hpp"
#include "engine/python/sampler.hpp"
#include "engine/solver/error.hpp"
#include "engine/solver/held_out.hpp"
#include "engine/support/text.hpp"

namespace tiaojia::python {
namespace {

constexpr std::size_t positions_per_job = 32;

// Calls job(first, size) for groups of the indices below `total`. Other threads run meanwhile, and
// Ctrl-C is heard.
template <typename Job>
void for_groups_without_gil(std::size_t total, Job job) {
  using Clock = std::chrono::steady_clock;
  for (std::size_t first = 0; first < total;) {
    if (PyErr_CheckSignals() != 0) throw py::error_already_set();
    const GilRelease unlocked;
    const auto pause_at = Clock::now() + std::chrono::milliseconds(100);
    do {
      const std::size_t size = std::min(positions_per_job, total - first);
      job(first, size);
      first += size;
    } while (first < total && Clock::now() < pause_at);
  }
}

struct ValueArrays {
  explicit ValueArrays(std::size_t size)
      : verdicts(Array<std::int8_t>::empty(size)), plies(Array<std::int32_t>::empty(size)) {}

  void set(std::size_t index, Value value) const {
    verdicts[index] = static_cast<std::int8_t>(value.verdict);
    plies[index] = value.plies;
  }

  Array<std::int8_t> verdicts;
  Array<std::int32_t> plies;
};

std::optional<bool> is_held_out_part(std::string_view part) {
  if (part == "all") return std::nullopt;
  if (part == "training" || part == "held-out") return part == "held-out";
  throw py::value_error("part is training, held-out or all, not " + excerpt(part));
}

class VariantTables {
 public:
  VariantTables(const SharedVariant& variant, const std::optional<std::filesystem::path>& folder,
                bool in_memory)
      : rules_(variant.rules), layout_(*rules_), prober_(rules_, folder.value_or(""), in_memory) {
    // A mistyped folder would otherwise only look like a lack of tables.
    if (folder && !std::filesystem::is_directory(*folder)) {
      throw TableError("no such folder of tables: " + folder->string());
    }
  }

  std::optional<Value> probe(const VariantPosition& asked) const {
    require_same_rules(rules_, asked.rules);
    // The first probe of a small table solves it, and other threads need not wait.
    const GilRelease unlocked;
    return prober_.blocks().probe(asked.position);
  }

  py::tuple probe_batch(const py::object& batch) {
    const std::vector<Position> positions = positions_in(rules_, batch);
    const ValueArrays values(positions.size());
    for_groups_without_gil(positions.size(), [&](std::size_t first, std::size_t size) {
      std::array<Value, positions_per_job> found;
      prober_.probe(std::span(positions).subspan(first, size), found);
      for (std::size_t index = 0; index < size; ++index) values.set(first + index, found[index]);
    });
    return py::make_tuple(values.verdicts.object(), values.plies.object());
  }

  py::object held_out(const py::object& batch) const {
    const std::vector<Position> positions = positions_in(rules_, batch);
    const auto flags = Array<bool>::empty(positions.size());
    std::ranges::transform(positions, flags.items().begin(), [&](const Position& position) {
      return is_held_out(layout_, position);
    });
    return flags.object();
  }

  py::object label(const py::object& batch) {
    const std::vector<Position> positions = positions_in(rules_, batch);
    return labels(positions.size(), [&](std::size_t index) { return positions[index]; });
  }

  py::object sample(std::int64_t size, const Seed& seed, std::string_view part,
                    std::optional<int> pieces, std::optional<int> own) {
    if (size < 0) throw py::value_error("n must be at least 0, not " + std::to_string(size));
    const Position& start = rules_->start;
    // No other split can arise in a game without captures.
    if (!pieces && !own && !rules_->switches.captures() && count(start.own) == count(start.enemy))
      own = count(start.own);
    const SampleRequest request{pieces.value_or(count(start.occupied())), own,
                                is_held_out_part(part)};
    Sampler sampler(*rules_, layout_, request, seeded(seed));
    return labels(size, [&](std::size_t /*index*/) { return sampler.next(); });
  }

 private:
  py::object labels(std::size_t total, const std::function<Position(std::size_t)>& position_at) {
    const Encoding& encoding = encoding_of(rules_);
    const Views views(total, encoding);
    const ValueArrays values(total);
    const auto best = Array<bool>::empty(total, encoding.actions());
    Labeller labeller(*rules_, encoding, prober_);
    std::vector<Position> group;
    for_groups_without_gil(total, [&](std::size_t first, std::size_t size) {
      group.clear();
      while (group.size() < size) group.push_back(position_at(first + group.size()));
      labeller.label(group, [&](std::size_t index, const Label& label) {
        views.set(first + index, group[index], label.legal);
        values.set(first + index, label.value);
        write_mask(label.best, best.row(first + index));
      });
    });
    return py::module_::import("tiaojia._core")
        .attr("Labels")(views.observations.object(), views.masks.object(), values.verdicts.object(),
                        values.plies.object(), best.object());
  }

  VariantPtr rules_;
  Layout layout_;
  BatchProber prober_;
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
  module.attr("Labels") = py::module_::import("collections")
                              .attr("namedtuple")("Labels", "observations masks values plies best",
                                                  py::arg("module") = module.attr("__name__"));
  make_class<VariantTables>(module, "Tablebase")
      .def(py::init<const SharedVariant&, const std::optional<std::filesystem::path>&, bool>(),
           py::arg("variant"), py::arg("folder") = py::none(), py::kw_only(),
           py::arg("in_memory") = true)
      .def("probe", &VariantTables::probe, py::arg("position"))
      .def("probe_batch", &VariantTables::probe_batch, py::arg("positions"))
      .def("held_out", &VariantTables::held_out, py::arg("positions"))
      .def("label", &VariantTables::label, py::arg("positions"))
      .def("sample", &VariantTables::sample, py::arg("n"), py::arg("seed") = py::none(),
           py::kw_only(), py::arg("part") = "training", py::arg("pieces") = py::none(),
           py::arg("own") = py::none());
}

}  // namespace tiaojia::python
