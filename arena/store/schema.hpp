#pragma once

namespace SQLite {
class Database;
}

namespace tiaojia::arena {

inline constexpr int schema_version = 3;

/// Checks that the database is ours and of a known version. With `write`, it upgrades the schema
/// atomically. Without, temporary tables stand in for the missing ones. A refused database is left
/// untouched. Returns false if the database is empty and `write` is false.
bool prepare_schema(SQLite::Database& sql, bool write);

}  // namespace tiaojia::arena
