#include "split/write/part_files.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <set>

#include "base/io/staging_folder.hpp"
#include "base/text/ascii.hpp"
#include "split/write/parquet_writer.hpp"

namespace stratfold {
namespace {

bool is_input(const Table& table, const struct stat& status) {
  for (std::size_t i = 0; i < table.files().size(); ++i) {
    if (table.file(i).is(status)) return true;
  }
  return false;
}

bool is_input(const Table& table, const std::string& path) {
  struct stat status {};
  return stat(path.c_str(), &status) == 0 && is_input(table, status);
}

// The files are plain, so data.csv.gz gives .csv; and a JSON array gives JSON Lines.
std::string extension_of(const Table& table) {
  if (is_parquet(table)) return ".parquet";
  std::string own = data_extension(table.files().front().path);
  if (!own.empty() && !(table.layout() && table.layout()->form.is_json_array)) return own;
  return std::string(table.layout() ? table.layout()->format->extension(*table.layout()) : ".txt");
}

// Returns whether there is a file to replace.
bool check_writable(const Table& table, const std::string& path, bool force) {
  struct stat status {};
  if (lstat(path.c_str(), &status) != 0) return false;
  const Cure elsewhere = "write to another folder";
  if (is_input(table, path))
    throw Error(path, 0, "this is an input, which is never overwritten", {elsewhere});
  if (S_ISDIR(status.st_mode)) throw Error(path, 0, "this is a folder", {"move it away", elsewhere});
  if (!force) throw Error(path, 0, "the file exists", {pass("--force", " to replace it"), elsewhere});
  return true;
}

// The files that an earlier split may have left in a folder, beside those of this one.
class OldParts {
 public:
  OldParts(const Table& table, const Folder& folder)
      : table_(table), folder_(folder), extension_(extension_of(table)) {
    for (const Folder::File& file : folder.files) own_.insert(file.stem);
  }

  // Those whose numbers go on from that of a stem, without a gap.
  void add_successors(const std::string& stem, std::vector<std::string>& names) const {
    const std::string prefix = stem.substr(0, stem.rfind('-') + 1);
    for (std::uint64_t number = parse_count(stem.substr(prefix.size())).value() + 1;; ++number) {
      const std::string next = concat(prefix, number);
      if (!is_old_file(next)) return;
      if (!is_input(table_, path_of(next))) names.push_back(next + extension_);
    }
  }

  // Those that have the usual names of parts.
  std::vector<std::string> named() const {
    std::vector<std::string> stems;
    if (!folder_.numbered) stems = {"dev", "test", "train", "val", "valid"};
    if (folder_.unlabelled) stems.emplace_back(unlabelled_name);
    std::vector<std::string> names;
    for (const std::string& stem : stems) {
      if (is_old_file(stem) && !is_input(table_, path_of(stem))) names.push_back(stem + extension_);
    }
    return names;
  }

 private:
  std::string path_of(const std::string& stem) const { return concat(folder_.path, '/', stem, extension_); }
  bool is_old_file(const std::string& stem) const {
    struct stat status {};
    return !own_.contains(stem) && lstat(path_of(stem).c_str(), &status) == 0 && !S_ISDIR(status.st_mode);
  }

  const Table& table_;
  const Folder& folder_;
  std::string extension_;
  std::set<std::string> own_;
};

}  // namespace

PartFiles name_part_files(const Table& table, const Folder& folder, Observer& observer) {
  warn_of_abandoned_staging(folder.path, observer);
  const std::string extension = extension_of(table);
  const OldParts old(table, folder);
  PartFiles files;
  bool replaces_any = false;
  for (const Folder::File& file : folder.files) {
    files.names.push_back(file.stem + extension);
    if (!check_writable(table, concat(folder.path, '/', files.names.back()), folder.force)) continue;
    replaces_any = true;
    if (folder.numbered && file.part != no_part && !observer.allows(Doubt::stale))
      old.add_successors(file.stem, files.obsolete);
  }
  if (const std::vector<std::string> stale = old.named(); replaces_any && !stale.empty()) {
    observer.doubt(Doubt::stale,
                   {concat("--force would leave ", quote_some(stale, stale.size()),
                           " beside the new parts, which may share its rows"),
                    {stale.size() == 1 ? "remove it" : "remove them", "write to another folder"},
                    folder.path});
  }
  return files;
}

void check_output_is_no_input(const Table& table) {
  struct stat status {};
  if (fstat(STDOUT_FILENO, &status) == 0 && is_input(table, status)) {
    throw Error(table.name(), 0, "standard output is an input, which is never overwritten",
                {"write to another file"});
  }
}

}  // namespace stratfold
