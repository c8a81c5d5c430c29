// From the FILEs that a user names to the real files of a table, where a folder stands for all below it.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "table/records/request.hpp"

namespace stratfold {

struct DataFile {
  std::string path;
  std::size_t source;  // the index of its FILE
  bool is_regular;     // unlike a pipe, it can be opened twice, and without waiting
};

bool is_folder(const std::string& path);
// The paths of what is directly in a folder, in byte order, but for names that start with . or _.
std::vector<std::string> folder_entries(const std::string& folder);

// Throws Error for a folder that is not one table, and for a file that only a log can say is live.
std::vector<DataFile> list_files(std::span<const std::string> sources);

// Without that of a compression, so data.csv.gz has .csv.
std::string data_extension(const std::string& path);

// The request as it applies to these files: it knows which of its names may be those of folders, and which of
// the folders' columns a copy must write.
TableRequest with_folder_columns(TableRequest request, std::span<const DataFile> files);

}  // namespace stratfold
