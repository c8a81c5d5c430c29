// The share of the CPUs that a container's control groups allow.
#pragma once

#include <cstddef>
#include <optional>
#include <string>

namespace stratfold {

// In CPUs, rounded up: the tightest quota of this process's group and those above it, under version 1 or 2.
// Nothing if there is none. `root` stands before /proc and /sys.
std::optional<std::size_t> cpu_quota(const std::string& root = {});

}  // namespace stratfold
