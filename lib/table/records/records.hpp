// The middle stage of reading: a format turns a chunk into batches of records, with a vector for each field
// in use. A format of text also knows how to write a record back with fields added.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "table/records/layout.hpp"
#include "table/records/vector.hpp"

namespace stratfold {

enum class Shape : std::uint8_t {
  sound,
  blank,   // no row at all
  header,  // the header again, where cat leaves one
  bare,    // nothing but delimiters
  bad,
};

// A field of a record that names its own.
struct Member {
  std::string name;  // with those of the objects around it: "a.b"
  std::string raw;
};

// How to add fields to a record.
struct Insertion {
  std::uint32_t tail = 0;     // so many bytes of its text follow them
  std::uint32_t lacking = 0;  // so many fields must be padded first
  std::uint32_t omitted = 0;  // so many bytes of the first field_start are left out
  bool possible = true;       // else the record is copied as it is
};

inline std::string_view without_carriage_return(std::string_view record) {
  return record.substr(0, record.size() - record.ends_with('\r'));
}

// The records of a batch as they stand in a file of text.
class RecordTexts {
 public:
  virtual ~RecordTexts() = default;

  // Each record up to the last byte of its line end, in the chunk.
  virtual Slices with_line_ends() const = 0;
  std::string_view text(std::size_t record) const {
    return without_carriage_return(with_line_ends()[record]);
  }
  // Whether every record takes new fields at its very end.
  virtual bool all_append() const = 0;
  virtual Insertion insertion(std::size_t record) const = 0;
};

// One thread's reader of one file. It is called once a batch, and for single records only if they are odd.
class Records {
 public:
  virtual ~Records() = default;

  virtual void start(const Chunk& chunk, std::uint32_t chunk_number) = 0;
  // Moves to the next batch, which is not empty. Throws RowError after the last good record.
  virtual bool next() = 0;
  // Lines in the chunk, once next() has returned false.
  virtual std::uint32_t lines() const = 0;
  // The records of a chunk that are neither blank nor a header, as far as any fault. Call start() after it.
  virtual std::uint64_t count_rows(const Chunk& chunk, std::uint32_t chunk_number) = 0;

  virtual std::size_t size() const = 0;
  // The raw values of the binding's fields[index].
  virtual Vector field(std::size_t index) const = 0;
  // Quickest when asked in ascending order.
  virtual Place place(std::size_t record) const = 0;
  // Null unless the format is one of text.
  virtual const RecordTexts* texts() const { return nullptr; }
  // For a message: the record's text or its values.
  virtual std::string show(std::size_t record) const = 0;

  // A regular record is sound, unless its values give it away as blank, bare or a header.
  virtual bool all_regular() const = 0;
  virtual bool is_regular(std::size_t record) const = 0;
  // Throws RowError for a fault that may not be skipped.
  virtual Shape shape(std::size_t record) const = 0;
  // For a bad record.
  virtual Diagnostic fault(std::size_t record) const = 0;

  // For a sound record: the raw values of all its columns but a row name and the part. Valid until the next
  // call.
  virtual const std::vector<std::string_view>& all_fields(std::size_t record) = 0;
  // In a format without fixed columns: all the record's members, with arrays in their canonical text.
  virtual std::span<const Member> members(std::size_t /*record*/) { return {}; }
  // Whether any record so far has had the binding's fields[index].
  virtual bool has_seen(std::size_t /*index*/) const { return true; }
};

class RecordFormat {
 public:
  virtual ~RecordFormat() = default;

  // For messages: "JSON Lines".
  virtual std::string_view name() const = 0;
  // For input that has no name to go by: ".csv".
  virtual std::string_view extension(const Layout& layout) const = 0;
  // Delimited text has a dialect, and may hold lines that are no rows, such as a header again
  // or totals. The columns of any other format always have names.
  virtual bool is_delimited() const { return false; }
  // Else each record names its own fields, so a name may first show late, and columns have no numbers.
  virtual bool has_fixed_columns() const { return true; }
  // For a name that the head lacks, such as a.b: its place among the layout's names, to which it is added.
  virtual std::optional<std::size_t> find_path(Layout& /*layout*/, const std::string& /*name*/) const {
    return std::nullopt;
  }
  // If the column's first value that is not null is an array, its length.
  virtual std::optional<std::size_t> array_length(const Layout& /*layout*/,
                                                  const std::string& /*name*/) const {
    return std::nullopt;
  }

  // `first` is the layout of the table's first file.
  virtual std::unique_ptr<Records> records(const Layout& layout, const Layout& first,
                                           const TableRequest& request) const = 0;
};

// A format whose rows are copied as text. What it writes is text of the table, as a TextSource gives it. A
// new field is its start and its value.
class TextFormat : public RecordFormat {
 public:
  // What comes before the records, such as a byte order mark and the header.
  virtual std::string preamble(const Layout& layout, std::span<const std::string> new_columns) const = 0;
  virtual std::string field_start(const Layout& layout, const std::string& column) const = 0;
  // No text is the missing value.
  virtual std::string field_value(const Layout& layout, const std::optional<std::string>& text,
                                  bool is_number) const = 0;
  // A whole field that a short record lacks.
  virtual std::string padding(const Layout& layout) const = 0;
};

}  // namespace stratfold
