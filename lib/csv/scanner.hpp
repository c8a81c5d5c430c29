// Turns a chunk into batches of records.
#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "csv/record_parser.hpp"
#include "records/chunk.hpp"
#include "records/tuning.hpp"

namespace stratfold {

// A batch is a window of records that a kernel found regular, or else the plain parser's reading of it.
// Blank lines may or may not be among the records.
class Scanner {
 public:
  // Regular records have `width` fields, of which `columns` are wanted.
  Scanner(Dialect dialect, std::size_t width, std::vector<std::size_t> columns, const Kernel& kernel);

  void start(const Chunk& chunk, std::uint32_t chunk_number);
  // Moves to the next batch, which is not empty. Throws RowError after the last good record.
  bool next();
  // Lines in the chunk, once next() has returned false.
  std::uint32_t lines() const { return line_; }

  std::size_t size() const { return size_; }
  // The raw fields of columns[index]; empty where a record is too short. The last may end in a CRLF's CR.
  Slices column(std::size_t index) const;
  // Each record up to the last byte of its line end.
  Slices records() const;
  // Without the line end.
  std::string_view record_text(std::size_t record) const;
  bool all_regular() const { return field_counts_.empty(); }
  std::size_t field_count(std::size_t record) const { return all_regular() ? width_ : field_counts_[record]; }
  // Quickest when asked in ascending order.
  Place place(std::size_t record) const;

 private:
  bool index_window();
  void parse_window();
  std::uint32_t window_end() const;

  Dialect dialect_;
  std::size_t width_;
  std::vector<std::size_t> columns_;
  IndexWindow* kernel_;

  std::string_view text_;
  std::uint32_t chunk_number_ = 0;
  std::uint32_t window_bytes_;
  std::uint32_t at_ = 0;    // after the batch
  std::uint32_t line_ = 0;  // there

  std::size_t size_ = 0;
  std::vector<std::uint32_t> separators_;
  std::vector<std::uint32_t> pairs_;  // for a parsed batch: around each record, then around each wanted field
  std::vector<std::uint32_t> field_counts_;  // for a parsed batch
  Record record_;

  struct LineMark {
    std::uint32_t at;
    std::uint32_t line;
  };
  LineMark batch_start_{};
  bool line_per_record_ = false;
  mutable LineMark counted_{};
};

}  // namespace stratfold
