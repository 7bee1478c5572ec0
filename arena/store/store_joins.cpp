#include <SQLiteCpp/SQLiteCpp.h>
#include <SQLiteCpp/VariadicBind.h>

#include "arena/store/store.hpp"

namespace tiaojia::arena {

RowId Joins::operator()(RowId id) const {
  // Two merged databases may have joined a pair in opposite directions. The smallest id in a cycle
  // represents it.
  std::vector<RowId> path;
  for (; std::ranges::count(path, id) == 0; id = links.at(id).target) {
    if (!links.contains(id)) return id;
    path.push_back(id);
  }
  return *std::min_element(std::ranges::find(path, id), path.end());
}

Joins Store::joins(const char* kind) {
  Joins all;
  reading([&] {
    auto& rows = prepared(std::string("SELECT joins.id, target, time FROM joins JOIN ") + kind +
                          "s AS kept ON kept.id = target WHERE kind = ?");
    for (rows.bind(1, kind); rows.executeStep();)
      all.links[rows.getColumn(0).getInt64()] = {rows.getColumn(1).getInt64(),
                                                 rows.getColumn(2).getInt64()};
  });
  return all;
}

void Store::set_join(const char* kind, RowId id, Joins::Link link) {
  transaction([&] {
    auto& insert = prepared(
        "INSERT INTO joins VALUES (?1, ?2, ?3, ?4) ON CONFLICT (kind, id) DO UPDATE SET target = "
        "?3, time = ?4 WHERE time < ?4");
    SQLite::bind(insert, kind, id, link.target, link.time);
    insert.exec();
  });
}

}  // namespace tiaojia::arena
