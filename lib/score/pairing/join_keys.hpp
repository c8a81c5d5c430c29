// Reads the values by which the rows of two tables are matched. They compare as labels do.
#pragma once

#include <string>
#include <vector>

#include "table/rows/table.hpp"

namespace stratfold {

// One thread's, for one file.
class JoinKeys {
 public:
  // The key is the columns of `use` in the batches of that file. The request must outlive this.
  JoinKeys(const Batch& batch, std::size_t use, const TableRequest& request)
      : sources_(batch.sources_of(use)), raw_(sources_.size()), request_(request) {}

  // Call for each batch.
  void start(const Batch& batch);
  // Equal for keys that are one. Valid until the next call.
  std::string_view key(std::size_t row);
  // What is wrong with the key, if it is missing or not UTF-8.
  std::optional<Diagnostic> fault(std::size_t row) const;
  // Whether the row can be a partner. Notes or throws for one that is bad, and throws for a faulty key.
  bool is_sound(const Batch& batch, std::size_t row, Notes& notes) const;
  // As it is written, in quotes.
  std::string show(std::size_t row) const;

 private:
  const Layout& layout_of(std::size_t column) const { return *sources_[column].field.layout; }

  std::vector<ColumnSource> sources_;
  std::vector<Vector> raw_;
  const TableRequest& request_;
  std::string key_;
  std::string form_;
  mutable std::string scratch_;
};

// A key's values in quotes, as they are compared.
std::string show_join_key(std::string_view key);

}  // namespace stratfold
