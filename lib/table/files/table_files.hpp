// The files of one table, in order. A file's faults are reported only once it is reached.
#pragma once

#include <string>

#include "table/files/file_loader.hpp"
#include "table/files/table_file.hpp"
#include "table/parquet/meanings.hpp"

namespace stratfold {

class TableFiles {
 public:
  // The arguments must outlive it.
  TableFiles(std::span<const DataFile> paths, const TableRequest& request, Observer& observer)
      : paths_(paths), request_(request), observer_(observer) {}

  std::size_t size() const { return paths_.size(); }
  // Opens the file unless it is open; every earlier one must have been read. Throws Error if its columns do
  // not agree with those of the others.
  TableFile& open(std::size_t index);
  // Lets other threads load the files to come, if there is a first layout. That and the request may then
  // change no more.
  void load_ahead();
  // For a file that has been opened.
  const TableFile& operator[](std::size_t index) const { return *files_[index]; }
  TableFile& operator[](std::size_t index) { return *files_[index]; }
  std::size_t opened() const { return files_.size(); }
  // Of the first file that has any rows or a header; null if none so far has.
  const Layout* first_layout() const { return first_; }

  // Once all the files are open: binds their columns anew, now that some row is known to have these members.
  void bind_again(const std::vector<std::string>& late_members);

  std::size_t index_of(Place place) const;
  std::uint64_t line_of(Place place) const { return files_[index_of(place)]->line_of(place); }
  // "file:line".
  std::string locate(Place place) const;
  Diagnostic at(const Diagnostic& diagnostic, Place place) const;

 private:
  std::span<const DataFile> paths_;
  const TableRequest& request_;
  Observer& observer_;
  std::vector<std::unique_ptr<TableFile>> files_;
  DistinctFiles distinct_;
  const Layout* first_ = nullptr;
  TableMeanings meanings_;
  const Layout* first_with_columns_ = nullptr;  // JSON Lines has only members
  std::optional<FileLoader> loader_;
};

}  // namespace stratfold
