#pragma once

namespace SQLite {
class Database;
}

namespace tiaojia::arena {

inline constexpr int schema_version = 3;

/// Makes sure that the database is ours and of a version that we know. With `write` it gets the
/// newest tables, all or nothing; without, it is only read as if it had them. A database that is
/// refused is left untouched. False if it stays empty.
bool prepare_schema(SQLite::Database& sql, bool write);

}  // namespace tiaojia::arena
