// A batch from the Parquet helper, seen as columns of text.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "table/parquet/paths.hpp"
#include "table/records/vector.hpp"

namespace stratfold {

class ColumnBatch {
 public:
  explicit ColumnBatch(const protocol::Schema& schema) : schema_(schema) {}

  // The body of the helper's message, which must outlive its use.
  void start(std::string_view body);
  std::uint32_t rows() const { return rows_; }
  // What the batch has, in ascending order.
  const std::vector<FormedColumn>& columns() const { return present_; }

  // A raw field, or JSON if the column is nested.
  std::string_view value(FormedColumn column, std::size_t row) const;
  // The same for the rows from this one on.
  Vector values(FormedColumn column, std::size_t first_row) const;

  // A row's nested columns as a line of JSON, so that paths, lists and keys mean just what they do in JSON
  // Lines. It is fit for an ObjectReader, and valid until the next call.
  std::string_view as_object(const std::vector<FormedColumn>& nested_columns, std::size_t row);

 private:
  struct Texts {
    const char* text = nullptr;
    const std::uint32_t* separators = nullptr;
    const std::uint16_t* codes = nullptr;  // null if there is a text for each row
    std::uint32_t count = 0;
  };

  const protocol::Schema& schema_;
  std::uint32_t rows_ = 0;
  std::uint64_t serial_ = 0;                                    // each batch brings its own dictionaries
  std::array<std::vector<Texts>, protocol::form_count> texts_;  // by form, and then by column
  std::vector<FormedColumn> present_;
  std::string object_;
};

}  // namespace stratfold
