#include "base/io/cpu_quota.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <string_view>

#include "base/io/descriptor.hpp"
#include "base/text/ascii.hpp"
#include "base/text/message.hpp"

namespace stratfold {
namespace {

// Without its last line end; empty if it cannot be read.
std::string read_kernel_file(const std::string& path) {
  const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  std::array<char, 8192> bytes;
  const ssize_t count = file.is_open() ? read(file.get(), bytes.data(), bytes.size()) : 0;
  std::string text(bytes.data(), static_cast<std::size_t>(std::max<ssize_t>(count, 0)));
  if (text.ends_with('\n')) text.pop_back();
  return text;
}

// Where there is no quota, version 2 writes "max" and version 1 writes -1.
std::optional<std::size_t> quota_of_folder(const std::string& folder, bool unified) {
  const std::string limit = read_kernel_file(folder + (unified ? "/cpu.max" : "/cpu.cfs_quota_us"));
  const std::vector<std::string_view> words = split_at(limit, ' ');
  const std::uint64_t time = parse_count(words.front()).value_or(0);
  if (time == 0) return std::nullopt;
  const std::uint64_t period =
      parse_count(unified ? std::string(words.back()) : read_kernel_file(folder + "/cpu.cfs_period_us"))
          .value_or(0);
  return period == 0 ? std::nullopt : std::optional<std::size_t>((time - 1) / period + 1);
}

}  // namespace

std::optional<std::size_t> cpu_quota(const std::string& root) {
  std::optional<std::size_t> tightest;
  const std::string memberships = read_kernel_file(root + "/proc/self/cgroup");
  for (const std::string_view line : split_at(memberships, '\n')) {
    const std::vector<std::string_view> fields = split_at(line, ':');  // number:controllers:path
    if (fields.size() < 3) continue;
    const bool unified = fields[1].empty();
    if (!unified && concat(',', fields[1], ',').find(",cpu,") == std::string::npos) continue;
    // A container may see its own group at the top, under a path that is the host's.
    std::string_view path = line.substr(fields[0].size() + fields[1].size() + 2);
    for (path = path == "/" ? "" : path;; path = path.substr(0, path.rfind('/'))) {
      const auto quota =
          quota_of_folder(concat(root, "/sys/fs/cgroup", unified ? "" : "/cpu", path), unified);
      if (quota) tightest = std::min(*quota, tightest.value_or(*quota));
      if (!path.starts_with('/')) break;
    }
  }
  return tightest;
}

}  // namespace stratfold
