#include "table/files/dataset.hpp"

#include <sys/stat.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <set>

#include "base/io/descriptor.hpp"
#include "base/text/ascii.hpp"
#include "base/text/unicode.hpp"
#include "table/records/column_names.hpp"

namespace stratfold {
namespace {

namespace fs = std::filesystem;

// The folders that have been entered, by device and inode.
using EnteredFolders = std::map<std::pair<dev_t, ino_t>, std::string>;

void for_each_entry(const std::string& folder, const auto& visit) {
  std::error_code error;
  for (fs::directory_iterator entry(folder, error); entry != fs::end(entry); entry.increment(error)) {
    const std::string& path = entry->path().native();
    if (const char first = path[path.rfind('/') + 1]; first != '.' && first != '_') visit(*entry);
  }
  errno = error.value();
  if (error) throw_system_error(folder, "open");
}

void add_files_below(const std::string& path, EnteredFolders& entered, std::vector<std::string>& files) {
  struct stat status {};
  if (stat(path.c_str(), &status) != 0) throw_system_error(path, "open");
  if (!S_ISDIR(status.st_mode))
    throw Error(path, 0, "this is neither a regular file nor a folder",
                {"move it out of the table's folder"});
  if (const auto [earlier, is_new] = entered.try_emplace({status.st_dev, status.st_ino}, path); !is_new)
    throw Error(path, 0, concat("a link leads to the folder ", place(earlier->second), " again"),
                {"remove the link"});
  std::vector<std::string> others;
  for_each_entry(path, [&](const fs::directory_entry& entry) {
    std::error_code absent;
    (entry.is_regular_file(absent) ? files : others).push_back(entry.path());
  });
  std::ranges::sort(others);
  for (const std::string& other : others) add_files_below(other, entered, files);
}

std::vector<std::string> files_below(const std::string& folder) {
  std::vector<std::string> files;
  EnteredFolders entered;
  add_files_below(folder, entered, files);
  if (files.empty()) {
    throw Error(folder, 0, "the folder has no files, but for any whose names start with . or _",
                {"check that this is the right folder"});
  }
  std::ranges::sort(files);
  const std::string extension = lower_ascii(data_extension(files.front()));
  for (const std::string& file : files) {
    if (lower_ascii(data_extension(file)) == extension) continue;
    throw Error(folder, 0,
                concat("a folder is one table, but ", place(files.front()), " and ", place(file),
                       " differ in their extensions"),
                {"name the files of the table with a pattern", "move the others away"});
  }
  return files;
}

// The format of the table whose log is in this folder, if there is one.
std::optional<std::string_view> logged_format(const fs::path& folder) {
  std::error_code absent;
  if (fs::exists(folder / "_delta_log", absent)) return "Delta";
  if (fs::exists(folder / ".hoodie", absent)) return "Hudi";
  for (fs::directory_iterator entry(folder / "metadata", absent); entry != fs::end(entry);
       entry.increment(absent)) {
    if (entry->path().native().ends_with(".metadata.json")) return "Iceberg";
  }
  return std::nullopt;
}

void refuse_logged_tables(std::span<const DataFile> files) {
  std::set<fs::path> checked;
  std::optional<std::string_view> last_parent;
  for (const DataFile& file : files) {
    const std::string_view parent = std::string_view(file.path).substr(0, file.path.rfind('/') + 1);
    if (file.path == "-" || std::exchange(last_parent, parent) == parent) continue;
    std::error_code absent;  // opening the file will say so
    fs::path folder = fs::canonical(fs::path(parent) / ".", absent);
    for (; !absent && checked.insert(folder).second; folder = folder.parent_path()) {
      const std::optional<std::string_view> format = logged_format(folder);
      if (!format) continue;
      throw Error(file.path, 0,
                  concat("this is part of the ", *format, " table ", place(folder.native()),
                         ", and only its log says which files are live"),
                  {"export the table as plain Parquet or CSV",
                   "give the file on standard input if it is meant alone"});
    }
  }
}

// Those that lie below a named folder, or that differ among the files.
std::vector<std::string> folder_columns_to_copy(const TableRequest& request,
                                                std::span<const DataFile> files) {
  struct Seen {
    FolderColumn first;
    std::size_t equal_files = 0;
    bool is_below = false;
  };
  std::vector<Seen> seen;
  for (const DataFile& file : files) {
    const std::string& source = request.files[file.source];
    const std::vector<FolderColumn> below = folder_columns(file.path.substr(source.size()));
    for (const FolderColumn& column : folder_columns(file.path)) {
      auto known =
          std::ranges::find_if(seen, [&](const Seen& other) { return other.first.is_called(column.name); });
      if (known == seen.end()) known = seen.insert(known, {column});
      known->equal_files += known->first.value == column.value;
      known->is_below |= find_folder_column(below, column.name).has_value();
    }
  }
  std::vector<std::string> names;
  for (const auto& [column, equal_files, is_below] : seen) {
    if ((is_below || equal_files < files.size()) &&
        find_columns(request.copying->new_columns, column.name).empty())
      names.push_back(column.name);
  }
  return names;
}

}  // namespace

bool is_folder(const std::string& path) {
  std::error_code absent;
  return path != "-" && fs::is_directory(path, absent);
}

std::vector<std::string> folder_entries(const std::string& folder) {
  std::vector<std::string> paths;
  for_each_entry(folder, [&](const fs::directory_entry& entry) { paths.push_back(entry.path()); });
  std::ranges::sort(paths);
  return paths;
}

std::vector<DataFile> list_files(std::span<const std::string> sources) {
  std::vector<DataFile> files;
  for (std::size_t source = 0; source < sources.size(); ++source) {
    const std::string& named = sources[source];
    std::error_code absent;  // opening the file will say so
    const fs::file_type type = named == "-" ? fs::file_type::unknown : fs::status(named, absent).type();
    if (type == fs::file_type::directory) {
      for (std::string& path : files_below(named)) files.push_back({std::move(path), source, true});
    } else {
      files.push_back({named, source, type == fs::file_type::regular});
    }
  }
  refuse_logged_tables(files);
  return files;
}

std::string data_extension(const std::string& path) {
  fs::path plain = path.substr(path.rfind('/') + 1);
  const std::string last = lower_ascii(plain.extension().string());
  for (const std::string_view compressed : {".gz", ".gzip", ".bgz", ".bgzf", ".zst", ".zstd"}) {
    if (last == compressed) plain.replace_extension();
  }
  return plain.extension();
}

TableRequest with_folder_columns(TableRequest request, std::span<const DataFile> files) {
  std::set<std::string> names;
  for (const DataFile& file : files) {
    for (const FolderColumn& column : folder_columns(file.path)) names.insert(fold_case(column.name));
  }
  if (names.empty()) return request;
  const auto is_of_folder = [&](const NameReading& reading) {
    return names.contains(fold_case(trim(reading.column)));
  };
  for (ColumnUse& use : request.selection.uses) {
    for (ColumnRef& ref : use.columns)
      ref.or_folder = ref.name && std::ranges::any_of(readings_of(*ref.name), is_of_folder);
  }
  if (request.copying) request.copying->folder_columns = folder_columns_to_copy(request, files);
  return request;
}

}  // namespace stratfold
