// Reads the values by which the rows of two files are matched. They compare as labels do.
#pragma once

#include <string>
#include <vector>

#include "table/lint/notes.hpp"
#include "table/records/records.hpp"

namespace stratfold {

class JoinKeys {
 public:
  // The key is the layout's fields from `first` on.
  JoinKeys(const Layout& layout, std::size_t first, const TableRequest& request)
      : layout_(layout), first_(first), request_(request) {}

  // Call for each batch.
  void start(const Records& records);
  // Equal for keys that are one. Valid until the next call.
  std::string_view key(std::size_t row);
  // What is wrong with the key, if it is missing or not UTF-8.
  std::optional<Diagnostic> fault(std::size_t row) const;
  // Whether the record can be a partner. Notes or throws for one that is bad, and throws for a faulty key.
  bool is_sound(const Records& records, std::size_t row, Notes& notes) const;
  // As it is written, in quotes.
  std::string show(std::size_t row) const;

 private:
  const Layout& layout_;
  std::size_t first_;
  const TableRequest& request_;
  std::vector<Slices> raw_;
  std::string key_;
  std::string form_;
  mutable std::string scratch_;
};

// A key's values in quotes, as they are compared.
std::string show_join_key(std::string_view key);

}  // namespace stratfold
