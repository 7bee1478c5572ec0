#pragma once

namespace SQLite {
class Database;
}

namespace tiaojia::arena {

inline constexpr int schema_version = 2;

/// Makes sure that the database is ours and of a version that we know, and if `create` is set
/// gives an empty one its tables. A database that is refused is left untouched. False if it
/// stays empty.
bool prepare_schema(SQLite::Database& sql, bool create);

/// Version 2 adds the table `withdrawals`. A database gets it with its first withdrawal, which
/// release 1 would not heed, and until then stays readable by that release.
bool has_withdrawals(SQLite::Database& sql);
void add_withdrawals(SQLite::Database& sql);

}  // namespace tiaojia::arena
