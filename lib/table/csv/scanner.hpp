// Turns a chunk into batches of records.
#pragma once

#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

#include "table/csv/record_parser.hpp"
#include "table/records/chunk.hpp"
#include "table/records/tuning.hpp"

namespace stratfold {

// A batch is a window of text, in which a kernel lists the separators. If all its records have the width,
// fields are read straight from that list. Otherwise they are gathered record by record, and the plain parser
// reads just those at which the kernel stops. Comments are left out; blank lines may be, unless the dialect
// keeps them.
class Scanner {
 public:
  // Regular records have `width` fields, of which `columns` are wanted. With `spare_delimiter`, a record that
  // has one more delimiter at its very end counts as regular too.
  Scanner(Dialect dialect, std::size_t width, bool spare_delimiter, std::vector<std::size_t> columns,
          const Kernel& kernel);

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
  // Every record has the width, and none leaves a quote open. It may say no wrongly.
  bool all_regular() const { return all_regular_; }
  // The kernel found the width in every record, and met nothing that needs the plain parser.
  bool is_uniform() const { return uniform_; }
  std::size_t field_count(std::size_t record) const {
    return uniform_ ? width_ : gathered_[record * entries_ + 2];
  }
  // Quickest when asked in ascending order.
  Place place(std::size_t record) const;

 private:
  WindowIndex index_up_to(std::uint32_t end);
  bool take_uniform(const WindowIndex& index);
  void gather_window(WindowIndex index, std::uint32_t end);
  void gather_indexed(const WindowIndex& index);
  bool gather_parsed();
  std::uint32_t* room_for(std::size_t records);
  void pass_indexed(const WindowIndex& index, std::uint32_t records, std::uint32_t next);

  Dialect dialect_;
  std::size_t width_;
  bool spare_delimiter_;
  std::vector<std::size_t> columns_;
  IndexWindow* kernel_;
  Syntax syntax_;

  std::string_view text_;
  std::uint32_t chunk_number_ = 0;
  std::uint32_t window_bytes_;
  std::uint32_t at_ = 0;    // after the batch
  std::uint32_t line_ = 0;  // there

  std::size_t size_ = 0;
  bool uniform_ = false;  // the batch is in separators_, and not in gathered_
  bool all_regular_ = true;
  // The first is the one before the text. A vector would be cleared, at a twelfth of a small file's cost.
  std::unique_ptr<std::uint32_t[]> separators_;
  std::size_t separator_room_ = 0;
  std::vector<std::uint32_t> line_ends_;  // indexes into those
  // For each record: the separators around it, its number of fields, and those around each wanted field.
  std::vector<std::uint32_t> gathered_;
  std::size_t entries_;        // of one record there
  std::size_t most_gathered_;  // records
  Record record_;

  struct LineMark {
    std::uint32_t at;
    std::uint32_t line;
  };
  bool line_per_record_ = false;
  mutable LineMark counted_{};
};

}  // namespace stratfold
