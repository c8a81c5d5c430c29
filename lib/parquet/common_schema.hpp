// The schema that holds the rows of all of a split's inputs. They may differ in the order of their columns,
// in what may be null, in field ids, in the names of the groups around a list's items, and in the type of a
// column that has only nulls.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "parquet/schema.hpp"

namespace stratfold {

// Where one leaf of the outputs comes from in one input.
struct LeafRoute {
  int leaf = 0;
  bool is_category = false;
  bool has_same_type = true;  // else it has only nulls
  // The outputs' definition level for each of the input's. The level of a value is last, if the type is the
  // same.
  std::vector<std::int16_t> definitions = {};
};

class CommonSchema {
 public:
  explicit CommonSchema(FileSchema first);

  // Throws Error, which names the column, unless the input's rows fit.
  void add(const FileSchema& input);

  // The first input's, with the changes that the others need.
  const FileSchema& schema() const { return schema_; }
  // Whether a column has taken its type from a later input.
  bool is_retyped() const { return is_retyped_; }
  // A column that has not changed stays as the first input and its writer declare it.
  parquet::schema::NodePtr stored_column(std::size_t column) const;
  std::shared_ptr<arrow::Field> arrow_column(std::size_t column) const;
  bool is_changed() const;

  // For each leaf of an input that has been added.
  std::vector<LeafRoute> routes_from(const FileSchema& input) const;

 private:
  FileSchema schema_;
  std::vector<bool> is_changed_;  // for each column
  bool is_retyped_ = false;
};

}  // namespace stratfold
