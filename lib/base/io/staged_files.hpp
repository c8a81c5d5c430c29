// Output files that take their names together, once all are complete.
#pragma once

#include <csignal>
#include <memory>
#include <string>
#include <vector>

#include "base/io/output.hpp"
#include "base/io/staging_folder.hpp"

namespace stratfold {

// Until commit, the files grow in a hidden folder inside their own. An exception or a fatal signal removes
// that, and any folders made for it. Only one StagedFiles may exist at a time.
class StagedFiles {
 public:
  StagedFiles(const std::string& folder, const std::vector<std::string>& names);
  ~StagedFiles();

  Output& operator[](std::size_t index);
  // Gives every file its name, or none: if one cannot have it, the old files come back. The files are on disk
  // before they are named, and all old ones leave before the first new one comes, so that not even a crash
  // leaves the two together. No other thread may be writing. If they `replace` old files, those named in
  // `obsolete` leave with them.
  void commit(bool replace, const std::vector<std::string>& obsolete = {});

 private:
  class File;

  void stage(const std::vector<std::string>& names);
  void move_old_aside(const std::vector<std::string>& obsolete);
  void sync_folder() const;
  void undo() const;
  void remove_staged() const;
  void release();
  static void on_signal(int signal);

  std::string folder_;
  StagingFolder staging_;
  std::vector<std::unique_ptr<File>> files_;
  std::vector<std::pair<std::string, std::string>> moved_aside_;  // each old file's path, and its backup's
  std::vector<std::pair<int, struct sigaction>> old_actions_;
};

}  // namespace stratfold
