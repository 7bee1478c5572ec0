#pragma once

namespace SQLite {
class Database;
}

namespace tiaojia::arena {

inline constexpr int schema_version = 1;

/// Makes sure that the database is ours and of a version that we know, and if `create` is set
/// gives an empty one its tables. A database that is refused is left untouched. False if it
/// stays empty.
bool prepare_schema(SQLite::Database& sql, bool create);

}  // namespace tiaojia::arena
