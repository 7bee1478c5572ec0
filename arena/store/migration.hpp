#pragma once

namespace SQLite {
class Database;
}

namespace tiaojia::arena {

/// Fills the tables of schema 3 from `events.settings`, which held each event as its flags.
void convert_stored_flags(SQLite::Database& sql);

}  // namespace tiaojia::arena
