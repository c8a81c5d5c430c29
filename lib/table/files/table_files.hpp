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
  // Lets other threads load the files to come, if there is a first layout, of text. That and the request may
  // then change no more.
  void load_ahead();
  // For a file that has been opened, and is still kept.
  const TableFile& operator[](std::size_t index) const { return *files_[index].kept; }
  TableFile& operator[](std::size_t index) { return *files_[index].kept; }
  bool is_kept(std::size_t index) const { return files_[index].kept != nullptr; }
  // A table may have very many small files. Given those that the threads are in, this forgets all but the
  // name and the lines of any earlier one that has nothing more to tell.
  void forget_finished(std::span<const std::size_t> in_use);
  std::size_t opened() const { return files_.size(); }
  // Of the first file that has any rows or a header; null if none so far has.
  const Layout* first_layout() const { return first_; }

  // Once all the files are open: binds their columns anew, now that some row is known to have these members.
  void bind_again(const std::vector<std::string>& late_members);

  std::size_t index_of(Place place) const;
  const std::string& name_of(std::size_t index) const {
    return is_kept(index) ? (*this)[index].name() : paths_[index].path;
  }
  std::uint64_t line_of(Place place) const;
  // "file:line".
  std::string locate(Place place) const;
  Diagnostic at(const Diagnostic& diagnostic, Place place) const;

 private:
  struct Opened {
    std::unique_ptr<TableFile> kept;
    std::uint32_t first_chunk;
    std::uint64_t data_line = 0;  // once it is forgotten
  };

  std::span<const DataFile> paths_;
  const TableRequest& request_;
  Observer& observer_;
  std::vector<Opened> files_;
  std::vector<std::size_t> forgettable_;  // once no thread is in them
  std::size_t judged_ = 0;                // files that forget_finished has seen
  DistinctFiles distinct_;
  const Layout* first_ = nullptr;
  TableMeanings meanings_;
  const Layout* first_with_columns_ = nullptr;  // JSON Lines has only members
  std::optional<FileLoader> loader_;
};

}  // namespace stratfold
