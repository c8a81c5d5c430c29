// A piece of a table's text that holds whole records, and the ways to point into one.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/diag/diagnostic.hpp"

namespace stratfold {

// So many bytes before and after a chunk's text are readable, for loads of a fixed width.
constexpr std::size_t chunk_padding = 128;

// A thread's own buffer and what it now holds.
struct Chunk {
  std::uint64_t number = 0;
  std::string_view text;        // may be empty; else it ends in a line end, unless its last record is faulty
  bool line_end_added = false;  // the input's last line had none
  std::size_t bytes_read = 0;
  std::string buffer;
};

// Where a record is, before the lines of earlier chunks are known; Table::locate names it.
struct Place {
  std::uint32_t chunk = 0;
  std::uint32_t line = 0;  // within the chunk, from 0

  auto operator<=>(const Place&) const = default;
};

// A fault of one record. The table fills in the file and the line, unless the diagnostic has them.
struct RowError : Failure {
  RowError(Place where, Diagnostic what, std::string_view text = {})
      : Failure(std::move(what)), place(where), record(text.substr(0, std::size_t{1} << 20)) {}
  Place place;
  std::string record;  // if another dialect might read it
};

// One piece of text in each record of a batch, seen through a list of separator offsets.
struct Slices {
  const char* text;
  const std::uint32_t* separators;  // the one before the first record's piece
  std::size_t stride;               // entries from one record to the next
  std::size_t length;               // entries from the separator before a piece to the one after it

  std::string_view operator[](std::size_t record) const {
    const std::uint32_t begin = separators[record * stride] + 1;
    return {text + begin, separators[record * stride + length] - begin};
  }
  // Without the records before this one.
  Slices from(std::size_t record) const { return {text, separators + record * stride, stride, length}; }
};

// Slices of text that is in no chunk, with the same padding around them.
class SliceBuffer {
 public:
  void clear() {
    text_.resize(chunk_padding);
    ends_.resize(1);
  }
  std::size_t size() const { return ends_.size() - 1; }
  void push_back(std::string_view piece) {
    text_ += piece;
    ends_.push_back(static_cast<std::uint32_t>(text_.size()));
    text_ += ' ';
  }
  // Call after the last push_back.
  void pad() { text_.append(chunk_padding, ' '); }
  // Every stride-th piece, from the one at `first`.
  Slices slices(std::size_t first = 0, std::size_t stride = 1) const {
    return {text_.data(), ends_.data() + first, stride, 1};
  }

 private:
  std::string text_ = std::string(chunk_padding, ' ');
  std::vector<std::uint32_t> ends_{chunk_padding - 1};
};

}  // namespace stratfold
