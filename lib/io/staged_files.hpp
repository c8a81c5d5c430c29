// Output files that take their names together, once all are complete.
#pragma once

#include <csignal>
#include <memory>
#include <string>
#include <vector>

#include "io/output.hpp"

namespace stratfold {

// Until commit, the files grow in a hidden folder inside their own. An exception or a fatal signal removes
// that, and any folders made for it. Only one StagedFiles may exist at a time.
class StagedFiles {
 public:
  StagedFiles(const std::string& folder, const std::vector<std::string>& names);
  ~StagedFiles();

  Output& operator[](std::size_t index);
  // Gives every file its name, or none: if one cannot have it, the files replaced so far come back.
  // No other thread may be running.
  void commit(bool replace);

 private:
  class File;

  void stage(const std::string& folder, const std::vector<std::string>& names);
  void remove_staged() const;
  void release();
  static void on_signal(int signal);

  std::vector<std::string> made_folders_;  // outermost first; the hidden one is last
  std::vector<std::unique_ptr<File>> files_;
  std::vector<std::pair<int, struct sigaction>> old_actions_;
};

}  // namespace stratfold
