// The schema, metadata and codecs of a split's outputs: those of the inputs, with the columns that it adds.
#pragma once

#include <parquet/properties.h>
#include <parquet/schema.h>

#include <memory>
#include <span>

#include "parquet/common_schema.hpp"
#include "parquet/input.hpp"

namespace stratfold {

// Throws Error if a column is of a type that cannot be written.
void check_copyable(const FileSchema& input);

struct OutputForm {
  OutputForm(const CommonSchema& inputs, const protocol::CopyOrder& order);

  std::shared_ptr<parquet::schema::GroupNode> schema;
  std::shared_ptr<const arrow::KeyValueMetadata> metadata;
};

// Each leaf's codec and encoding, as the input's first row group has them.
std::shared_ptr<parquet::WriterProperties> writer_properties(const ParquetInput& input,
                                                             const CommonSchema& inputs,
                                                             const OutputForm& form,
                                                             std::span<const LeafRoute> routes);

}  // namespace stratfold
