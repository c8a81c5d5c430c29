// A batch from the Parquet helper, seen as columns of raw fields.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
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
  // The same for some rows. It is valid until the next call for that column.
  Vector values(FormedColumn column, std::size_t first_row, std::size_t rows);

  // A row's nested columns as a line of JSON, so that paths, lists and keys mean just what they do in JSON
  // Lines. It is fit for an ObjectReader, and valid until the next call.
  std::string_view as_object(const std::vector<FormedColumn>& nested_columns, std::size_t row);

 private:
  struct Values {
    protocol::Content content = protocol::Content::texts;
    Slices texts{};
    std::uint32_t text_count = 0;
    const std::uint16_t* codes = nullptr;
    // Only for decimals: those of all the rows, and of the last vector.
    struct Numbers {
      Decimals all;
      Decimals some;
    };
    std::unique_ptr<Numbers> numbers;

    bool has_numbers() const {
      return content == protocol::Content::short_decimals || content == protocol::Content::decimals;
    }
  };

  const protocol::Schema& schema_;
  std::uint32_t rows_ = 0;
  std::uint64_t serial_ = 0;                                      // each batch brings its own dictionaries
  std::array<std::vector<Values>, protocol::form_count> values_;  // by form, and then by column
  std::vector<FormedColumn> present_;
  std::string object_;
};

}  // namespace stratfold
