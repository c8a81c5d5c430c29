#include "emit/part_files.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <set>

namespace stratfold {
namespace {

bool is_input(const Table& table, const struct stat& status) {
  for (std::size_t i = 0; i < table.request().files.size(); ++i) {
    if (table.file(i).is(status)) return true;
  }
  return false;
}

bool is_input(const Table& table, const std::string& path) {
  struct stat status {};
  return stat(path.c_str(), &status) == 0 && is_input(table, status);
}

std::string extension_of(const Table& table) {
  const std::string& path = table.request().files.front();
  if (path != "-") {
    if (std::string own = std::filesystem::path(path).extension(); !own.empty()) return own;
  }
  return std::string(table.layout()->format->extension(*table.layout()));
}

void check_writable(const Table& table, const std::string& path, bool force) {
  struct stat status {};
  if (lstat(path.c_str(), &status) != 0) return;
  if (is_input(table, path))
    throw Error(path, 0, "this is an input, which is never overwritten; write to another folder");
  if (S_ISDIR(status.st_mode)) throw Error(path, 0, "this is a folder; move it away, or write elsewhere");
  if (!force) throw Error(path, 0, "the file exists; pass --force to replace it");
}

void warn_of_strays(const Table& table, const std::string& folder, const std::vector<std::string>& names,
                    Observer& observer) {
  const std::set<std::string> own(names.begin(), names.end());
  const std::string extension = lower_ascii(extension_of(table));
  std::vector<std::string> strays;
  std::error_code no_folder_yet;
  for (const auto& entry : std::filesystem::directory_iterator(folder, no_folder_yet)) {
    const std::string name = entry.path().filename();
    if (lower_ascii(name).ends_with(extension) && !own.contains(name) && !is_input(table, entry.path()))
      strays.push_back(name);
  }
  std::sort(strays.begin(), strays.end());
  if (strays.empty()) return;
  observer.warn(concat(place(folder), " also holds ", quote_some(strays, 5),
                       "; a part left from another split leaks rows, so remove any that is one"));
}

}  // namespace

std::vector<std::string> name_part_files(const Table& table, const SplitRequest& request,
                                         Observer& observer) {
  const std::string& folder = *request.destination.folder;
  const std::string extension = extension_of(table);
  std::vector<std::string> names;
  names.reserve(request.parts.size() + 1);
  for (const std::string& part : request.parts)
    names.push_back(concat(request.folds ? "fold-" : "", part, extension));
  if (table.notes().idle_rows > 0) names.push_back(concat(unlabelled_name, extension));
  for (const std::string& name : names)
    check_writable(table, concat(folder, '/', name), request.destination.force);
  warn_of_strays(table, folder, names, observer);
  return names;
}

void check_output_is_no_input(const Table& table) {
  struct stat status {};
  if (fstat(STDOUT_FILENO, &status) == 0 && is_input(table, status)) {
    throw Error(table.name(), 0,
                "standard output is an input, which is never overwritten; write to another file");
  }
}

}  // namespace stratfold
