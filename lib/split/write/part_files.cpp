#include "split/write/part_files.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <set>

#include "base/io/staging_folder.hpp"
#include "base/text/ascii.hpp"
#include "split/write/parquet_writer.hpp"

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

// The files are plain, so data.csv.gz gives .csv.
std::string extension_of(const Table& table) {
  if (is_parquet(table)) return ".parquet";
  std::filesystem::path path = table.request().files.front();
  const std::string last = lower_ascii(path.extension().string());
  for (const std::string_view compressed : {".gz", ".gzip", ".bgz", ".bgzf", ".zst", ".zstd"}) {
    if (last == compressed) path.replace_extension();
  }
  if (path.has_extension()) return path.extension();
  return std::string(table.layout() ? table.layout()->format->extension(*table.layout()) : ".txt");
}

void check_writable(const Table& table, const std::string& path, bool force) {
  struct stat status {};
  if (lstat(path.c_str(), &status) != 0) return;
  const Cure elsewhere = "write to another folder";
  if (is_input(table, path))
    throw Error(path, 0, "this is an input, which is never overwritten", {elsewhere});
  if (S_ISDIR(status.st_mode)) throw Error(path, 0, "this is a folder", {"move it away", elsewhere});
  if (!force) throw Error(path, 0, "the file exists", {pass("--force", " to replace it"), elsewhere});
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
  observer.warn(concat(place(folder), " also holds ", quote_some(strays, 5)),
                {"remove any that is left from another split, since it would leak rows"});
}

}  // namespace

std::vector<std::string> name_part_files(const Table& table, const Folder& folder, Observer& observer) {
  warn_of_abandoned_staging(folder.path, observer);
  const std::string extension = extension_of(table);
  std::vector<std::string> names;
  for (const Folder::File& file : folder.files) {
    names.push_back(file.stem + extension);
    check_writable(table, concat(folder.path, '/', names.back()), folder.force);
  }
  warn_of_strays(table, folder.path, names, observer);
  return names;
}

void check_output_is_no_input(const Table& table) {
  struct stat status {};
  if (fstat(STDOUT_FILENO, &status) == 0 && is_input(table, status)) {
    throw Error(table.name(), 0, "standard output is an input, which is never overwritten",
                {"write to another file"});
  }
}

}  // namespace stratfold
