// What every output of a split takes over from the first input: its schema, metadata and codecs.
#pragma once

#include <parquet/properties.h>
#include <parquet/schema.h>

#include <memory>
#include <vector>

#include "parquet/input.hpp"

namespace stratfold {

struct OutputForm {
  // With the order's new columns at the end.
  OutputForm(const ParquetInput& input, const protocol::CopyOrder& order);

  std::shared_ptr<parquet::schema::GroupNode> schema;
  std::shared_ptr<const arrow::KeyValueMetadata> metadata;
  std::vector<bool> is_category;  // for each of the input's leaves
};

// Each leaf's codec and encoding, as the input's first row group has them.
std::shared_ptr<parquet::WriterProperties> writer_properties(const ParquetInput& input,
                                                             const OutputForm& form);

}  // namespace stratfold
