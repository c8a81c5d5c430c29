// The hidden folder in which output files grow, inside the folder that they are meant for.
#pragma once

#include <string>
#include <vector>

#include "base/diag/diagnostic.hpp"
#include "base/io/descriptor.hpp"

namespace stratfold {

// A run holds a lock on its own, which tells it from one that a killed run left.
class StagingFolder {
 public:
  // Makes `folder` and its parents as needed, even while other runs do the same.
  void create(const std::string& folder);

  // For new files, and for the old ones that they replace.
  const std::string& path() const { return path_; }
  const std::string& old_path() const { return old_path_; }

  // Removes it, and the folders that were made for it, as far as they are empty. Safe in a signal handler.
  void remove() const;

 private:
  bool try_to_create(const std::string& folder, bool last_try);

  std::string path_;
  std::string old_path_;
  std::vector<std::string> made_;  // outermost first
  Descriptor lock_;
};

// Not open if that fails.
Descriptor open_folder(const std::string& path);

// Warns of each staging folder in `folder` that no run holds.
void warn_of_abandoned_staging(const std::string& folder, Observer& observer);

}  // namespace stratfold
