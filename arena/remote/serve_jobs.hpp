#pragma once

namespace tiaojia::arena {

/// The worker's side of the wire: plays the jobs that come on standard input, until that ends or
/// falls silent. Returns the exit status.
int serve_jobs();

}  // namespace tiaojia::arena
