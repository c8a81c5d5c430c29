// What a tool and the Parquet helper say to each other. Both are of one version and run on one machine, so
// nothing here is a stored format.
//
// The helper first prints its greeting. It then takes orders from its standard input, a socket, and answers
// each on its standard output with messages, the last of which is `done` or `failed`. After `failed` it ends.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/diag/diagnostic.hpp"
#include "base/io/descriptor.hpp"

namespace stratfold::protocol {

// "stratfold-parquet 1.2.3\n". Every version must keep this form.
std::string greeting();

// Each comes with a descriptor: that of the Parquet file, unless another is named.
enum class Order : std::uint8_t {
  describe,    // `done` holds a Description
  read,        // with a ReadOrder; answered by batches
  begin_copy,  // with a CopyOrder, and the file of the rows' parts
  survey,      // before any `copy`: for each input, or for the first alone if their schemas are equal
  copy,        // with an InputConstants; answered by output
  end_copy,    // with no descriptor; answered by the outputs' footers
};

enum class Answer : std::uint8_t { batch, output, progress, done, failed };

struct MessageHead {
  Answer answer = Answer::done;
  std::uint32_t output = 0;    // to which the bytes of an `output` belong
  std::uint64_t progress = 0;  // bytes of the file that have been dealt with since the last message
  std::uint64_t size = 0;      // of the body, which follows
};

// How values are spelt: as they are stored, or by any of these flags that together make a form. Assignments
// follow from the stored form, so it may never change.
using Form = std::uint32_t;
constexpr Form as_stored = 0;
constexpr Form in_units = 1;       // a duration as its seconds, and a period as the time at which it starts
constexpr Form on_own_clock = 2;   // a timestamp with the offset that its column's zone then had
constexpr Form by_class_name = 4;  // a class as its name
constexpr std::size_t form_count = 8;

// What a column of a batch has besides its texts.
enum class Content : std::uint8_t {
  texts,           // nothing: there is a text for each row
  codes,           // for each row the number of its text, in 16 bits
  short_decimals,  // for each row its units, in 32 bits
  decimals,        // for each row its units in 64 bits, and then for each its scale in 8: see Decimals
};

// The body of a batch has the number of its rows in 32 bits, and then for each ColumnOrder:
// - a ColumnHead;
// - texts + 1 offsets of 32 bits, of the separators around the texts;
// - the texts: raw fields, or JSON for a nested column;
// - its other content.
// Each of these is padded.
struct ColumnHead {
  std::uint32_t column;
  Form form;
  std::uint32_t texts;
  std::uint32_t text_bytes;
  Content content;
  bool are_floats;
  std::uint16_t scale;  // of short decimals
};

constexpr std::size_t padded(std::size_t bytes) {
  return (bytes + 7) / 8 * 8;
}

// One step from a nested value to a value within it.
struct PathStep {
  enum class Into : std::uint8_t { member, list, map };

  Into into = Into::member;
  std::string name = {};  // of the member

  void visit(auto& each) { each(into, name); }
  bool operator==(const PathStep&) const = default;
};

// What a leaf's values stand for, which its writer kept outside Parquet's schema. Each is empty if the writer
// said nothing.
struct Meaning {
  std::string units;  // for messages: "durations in ms"
  std::string enum_members;
  std::vector<std::string> class_names;

  void visit(auto& each) { each(units, enum_members, class_names); }
  bool operator==(const Meaning&) const = default;
};

// A sequence of plain values, which is what Parquet stores. A nested column has several.
struct Leaf {
  std::size_t column = 0;
  std::vector<PathStep> path = {};  // up to the first map
  int number = 0;                   // in the file
  Form forms = as_stored;           // the flags that change its texts
  bool is_wide_integer = false;     // of 128 bits, which Arrow takes for bytes
  Meaning meaning = {};

  void visit(auto& each) { each(column, path, number, forms, is_wide_integer, meaning); }
  bool operator==(const Leaf&) const = default;
};

struct Schema {
  std::vector<std::string> columns;
  std::vector<Leaf> leaves;                // in the order of their columns
  std::vector<std::string> index_columns;  // those that pandas reads as its index
  std::string declarations;                // of the columns, as Arrow prints them

  void visit(auto& each) { each(columns, leaves, index_columns, declarations); }
  bool operator==(const Schema&) const = default;
};

// What pandas calls a stored index that has no name.
constexpr std::string_view unnamed_index = "__index_level_0__";

// An index that pandas stores as no column, but as its first value and its step.
struct RangeIndex {
  std::string name;  // may be empty
  std::int64_t start = 0;
  std::int64_t step = 1;

  // Whether it is more than the numbers that pandas gives to the rows of any table.
  bool identifies_rows() const { return !name.empty() || start != 0 || step != 1; }
  std::string_view column_name() const { return name.empty() ? unnamed_index : name; }
  std::int64_t at(std::int64_t row) const { return start + row * step; }
  void visit(auto& each) { each(name, start, step); }
};

struct Description {
  Schema schema;
  std::uint64_t rows = 0;
  std::optional<RangeIndex> range_index;

  void visit(auto& each) { each(schema, rows, range_index); }
};

// Asks for the values of one column in one form. A column may be asked for in several.
struct ColumnOrder {
  std::uint32_t column = 0;  // the tool's number for it, which the ColumnHead repeats
  Form form = as_stored;
  std::optional<int> leaf = {};  // any of its leaves that are read; none for the range index
  bool as_decimals = false;      // if it holds numbers: their texts will seldom be needed

  void visit(auto& each) { each(column, form, leaf, as_decimals); }
};

struct ReadOrder {
  std::vector<int> leaves;  // to be decoded, in ascending order
  std::vector<ColumnOrder> columns;
  std::size_t threads = 1;
  std::size_t batch_bytes = 0;

  void visit(auto& each) { each(leaves, columns, threads, batch_bytes); }
};

// The file of parts has, for one round after another, the part of each row of all the inputs.
using StoredPart = std::uint16_t;

// The rows that have one of these parts in this round.
struct OutputRows {
  std::size_t round = 0;
  std::vector<StoredPart> parts = {};

  void visit(auto& each) { each(round, parts); }
};

// The outputs have the inputs' columns, and then the index, the constant columns and the part columns.
struct CopyOrder {
  std::size_t threads = 1;
  std::uint64_t rows = 0;
  std::vector<OutputRows> outputs = {};
  // The name, which may be empty, of the range indexes that become a column. It is null in other inputs.
  std::optional<std::string> index = {};
  std::vector<std::string> constant_columns = {};
  // None, or one for each round, which holds the name of the row's part; a part without a name is null.
  std::vector<std::string> part_columns = {};
  std::vector<std::string> part_names = {};
  bool names_are_numbers = false;

  void visit(auto& each) {
    each(threads, rows, outputs, index, constant_columns, part_columns, part_names, names_are_numbers);
  }
};

// For each constant column, its text or null in all the rows of one input.
using InputConstants = std::vector<std::optional<std::string>>;

// For a column whose leaf is_wide_integer.
Diagnostic diagnose_wide_integers(std::string_view column);

// The body of `failed`.
struct Trouble {
  std::string problem;
  std::string cure;

  void visit(auto& each) { each(problem, cure); }
};

template <class Value>
concept Optional = std::is_same_v<Value, std::optional<typename Value::value_type>>;

// Writes and reads the structs above, member by member.
class Packer {
 public:
  void operator()(auto&... values) { (put(values), ...); }
  std::string bytes;

 private:
  template <class Value>
  void put(Value& value) {
    if constexpr (std::is_scalar_v<Value>) {
      bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
    } else if constexpr (Optional<Value>) {
      bool is_present = value.has_value();
      put(is_present);
      if (value) put(*value);
    } else if constexpr (std::ranges::range<Value>) {
      std::size_t size = value.size();
      put(size);
      for (auto& item : value) put(item);
    } else {
      value.visit(*this);
    }
  }
};

class Unpacker {
 public:
  explicit Unpacker(std::string_view bytes) : rest_(bytes) {}
  void operator()(auto&... values) { (take(values), ...); }

 private:
  template <class Value>
  void take(Value& value) {
    if constexpr (std::is_scalar_v<Value>) {
      rest_.copy(reinterpret_cast<char*>(&value), sizeof value);
      rest_ = rest_.substr(sizeof value);
    } else if constexpr (Optional<Value>) {
      bool is_present = false;
      take(is_present);
      if (is_present) take(value.emplace());
    } else if constexpr (std::ranges::range<Value>) {
      std::size_t size = 0;
      take(size);
      value.resize(size);
      for (auto& item : value) take(item);
    } else {
      value.visit(*this);
    }
  }

  std::string_view rest_;
};

std::string pack(auto value) {
  Packer packer;
  packer(value);
  return std::move(packer.bytes);
}

template <class Value>
Value unpack(std::string_view bytes) {
  Value value;
  Unpacker{bytes}(value);
  return value;
}

// `file` is -1 for none. False if the other end is gone.
bool send_order(int socket, Order order, std::string_view body, int file);

struct ReceivedOrder {
  Order order;
  std::string body;
  Descriptor file;
};
// Empty if the other end is gone.
std::optional<ReceivedOrder> receive_order(int socket);

}  // namespace stratfold::protocol
