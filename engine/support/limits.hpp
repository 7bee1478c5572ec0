#pragma once

#include <cstdint>

// What this process may use, which under Slurm, systemd or a container is less than the machine
// has. Only Linux is asked for all of these limits.
namespace tiaojia {

// The cores that its CPU affinity and its cgroup's quota allow.
int all_cores();

// In bytes: the least of the machine's memory, `ulimit -v`, and the limits of its cgroup and of
// those above it. The variable TIAOJIA_SYSTEM_ROOT names another folder to find /proc and /sys in.
std::uint64_t usable_memory();

}  // namespace tiaojia
