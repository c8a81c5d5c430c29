// The last stage of reading: typed columns. A command declares each column's type and what a missing value
// does, and gets a handle by which it finds the decoded values in every batch of Rows.
#pragma once

#include <memory>
#include <span>

#include "table/lint/notes.hpp"
#include "table/records/records.hpp"

namespace stratfold {

// A column of one file. The layout is null for a name that is unbound.
struct BoundField {
  const Layout* layout = nullptr;
  std::size_t column = 0;

  // Its name, or its number where there is no header; for an element of a spread array, its label.
  std::string name() const;
  // "column 'price'" or "column 3".
  std::string describe() const;
  // If it is a member that the head of its file lacks, and so is likely mistyped: what to say when it is
  // missing.
  std::optional<Diagnostic> unknown_member() const;
  bool is_file_name() const { return layout->is_file_name; }
  bool operator==(const BoundField&) const = default;
};

// What one vector of a batch holds.
struct ColumnSource {
  std::size_t use;
  std::size_t vector;  // its index in the batch
  BoundField field = {};
};

std::vector<BoundField> fields_of_use(std::span<const ColumnSource> sources, std::size_t use);
// The text columns in the key that treat a missing value so.
std::vector<BoundField> fields_in_key(std::span<const ColumnSource> sources, std::span<const ColumnUse> uses,
                                      IfMissing kind);
// To head the columns of a report. A name is empty if its file has none.
std::vector<std::string> names_of(std::span<const BoundField> fields);

class KeyCoder;
class Rows;
using PlaceOfRow = std::function<Place(std::size_t row)>;

enum class Verdict : std::uint8_t {
  good,
  missing,
  bad,      // --skip-bad leaves the row out
  foreign,  // the same, for a label that is not listed
  fatal,    // such as a wrong encoding
};

// One thread's decoder of one column, or of several that make one value. A type of column derives from this,
// is constructed from (values, use, arguments of its own...), and has the static members `type` and
// `column_each` of ColumnUse, and maybe `spreads_array`.
class Column {
 public:
  virtual ~Column() = default;

  // For a use that is in the key. Only text can be.
  virtual void join_key(KeyCoder& /*key*/) const {}
  // For a column whose values are judged beside others of their row, which must be declared before it. It is
  // at `index` in its use, after `previous`.
  virtual void link(const Rows& /*rows*/, std::size_t /*index*/, const Column* /*previous*/) {}
  virtual void start_file(std::span<const BoundField> fields) = 0;
  // Decodes a batch, given the raw values of each field. Returns whether any row is unusual.
  virtual bool read(std::span<const Vector> fields, std::size_t rows) = 0;
  // Follows read(), for a column that keeps the places of its findings.
  virtual void note_places(const PlaceOfRow& /*place*/, std::size_t /*rows*/) {}
  // What all the batches have shown, if that may be of note.
  virtual std::optional<ColumnNotes> notes() const { return std::nullopt; }
  // Frees what only reading needs.
  virtual void end_reading() {}

  // True for every row whose verdict is not good, and for any other that needs a closer look.
  virtual bool is_unusual(std::size_t row) const = 0;
  // Whether a blank line, a row of bare delimiters and a repeated header are sure to be unusual.
  virtual bool notices_strays() const = 0;
  virtual Verdict verdict(std::size_t row) const = 0;
  // How a missing value was written.
  virtual std::string_view missing_text(std::size_t row) const = 0;
  // For a bad or fatal row.
  virtual Diagnostic fault(std::size_t row) const = 0;
};

// Names a use, and the type of its columns.
template <class Type>
class Handle {
 public:
  template <std::derived_from<Type> Derived>
  Handle(Handle<Derived> other) : use_(other.use()) {}

  std::size_t use() const { return use_; }

 private:
  template <class Declared, class... Arguments>
  friend Handle<Declared> declare(TableRequest& request, ColumnUse use, Arguments... arguments);
  explicit Handle(std::size_t use) : use_(use) {}

  std::size_t use_;
};

template <class Type, class... Arguments>
Handle<Type> declare(TableRequest& request, ColumnUse use, Arguments... arguments) {
  use.type = Type::type;
  use.column_each = Type::column_each;
  if constexpr (requires { Type::spreads_array; }) use.spreads_array = Type::spreads_array;
  use.make = [=](const ValueOptions& values, const ColumnUse& own) -> std::unique_ptr<Column> {
    return std::make_unique<Type>(values, own, arguments...);
  };
  request.selection.uses.push_back(std::move(use));
  return Handle<Type>(request.selection.uses.size() - 1);
}

// "'caf\xe9' is not UTF-8".
Diagnostic diagnose_encoding(std::string_view value, const TextForm& form);
// The listed spelling of a label, or null. Where two spellings of a value are in doubt, `least` keeps the
// least such pair.
const std::string* find_listed(std::string_view label, const ValueOptions& options, Respelling& least);
// For a label that is not among the request's.
Diagnostic diagnose_foreign(std::string_view label, const ValueOptions& options, const ColumnUse& use);

}  // namespace stratfold
