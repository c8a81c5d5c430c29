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

#include "base/io/descriptor.hpp"

namespace stratfold::protocol {

// "stratfold-parquet 1.2.3\n". Every version must keep this form.
std::string greeting();

// Each comes with a descriptor: that of the Parquet file, unless another is named.
enum class Order : std::uint8_t {
  describe,    // `done` holds a Description
  read,        // with a ReadOrder; answered by batches
  begin_copy,  // with a CopyOrder, and the file of the rows' parts
  copy,        // answered by output
  end_copy,    // with no descriptor; answered by the outputs' footers
};

enum class Answer : std::uint8_t { batch, output, progress, done, failed };

struct MessageHead {
  Answer answer = Answer::done;
  std::uint32_t output = 0;    // to which the bytes of an `output` belong
  std::uint64_t progress = 0;  // bytes of the file that have been dealt with since the last message
  std::uint64_t size = 0;      // of the body, which follows
};

// The body of a batch has the number of its rows in 32 bits, and then for each column that is read:
// - a ColumnHead;
// - texts + 1 offsets of 32 bits, of the separators around the texts;
// - if it is coded, for each row the number of its text, in 16 bits; else there is a text for each row;
// - the texts: raw fields, or JSON for a nested column.
// The last two are padded to a multiple of four bytes.
struct ColumnHead {
  std::uint32_t column;
  std::uint32_t texts;
  std::uint32_t text_bytes;
  std::uint32_t coded;
};

constexpr std::size_t padded(std::size_t bytes) {
  return (bytes + 3) / 4 * 4;
}

// One step from a nested value to a value within it.
struct PathStep {
  enum class Into : std::uint8_t { member, list, map };

  Into into = Into::member;
  std::string name = {};  // of the member

  void visit(auto& each) { each(into, name); }
};

// A sequence of plain values, which is what Parquet stores. A nested column has several.
struct Leaf {
  std::size_t column = 0;
  std::vector<PathStep> path = {};  // up to the first map

  void visit(auto& each) { each(column, path); }
};

struct Description {
  std::vector<std::string> columns;
  std::vector<Leaf> leaves;
  std::string schema;  // equal for files whose rows can be copied into one
  std::uint64_t rows = 0;

  void visit(auto& each) { each(columns, leaves, schema, rows); }
};

struct ReadOrder {
  std::vector<int> leaves;  // ascending
  std::size_t threads = 1;
  std::size_t batch_bytes = 0;

  void visit(auto& each) { each(leaves, threads, batch_bytes); }
};

// The file of parts has, for one round after another, the part of each row of all the inputs.
using StoredPart = std::uint16_t;

// The rows that have one of these parts in this round.
struct OutputRows {
  std::size_t round = 0;
  std::vector<StoredPart> parts = {};

  void visit(auto& each) { each(round, parts); }
};

struct CopyOrder {
  std::size_t threads = 1;
  std::uint64_t rows = 0;
  std::vector<OutputRows> outputs = {};
  // None, or one for each round, which holds the name of the row's part; a part without a name is null.
  std::vector<std::string> new_columns = {};
  std::vector<std::string> part_names = {};
  bool names_are_numbers = false;

  void visit(auto& each) { each(threads, rows, outputs, new_columns, part_names, names_are_numbers); }
};

// The body of `failed`.
struct Trouble {
  std::string problem;
  std::string cure;

  void visit(auto& each) { each(problem, cure); }
};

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
