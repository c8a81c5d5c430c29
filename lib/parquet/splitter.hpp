// Writing: copies the rows of each input to the outputs that their parts select, and sends the outputs' bytes
// to the tool, which alone touches the file system.
#pragma once

#include <parquet/file_writer.h>

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "parquet/answers.hpp"
#include "parquet/leaf_copier.hpp"
#include "parquet/output_form.hpp"

namespace stratfold {

class Splitter {
 public:
  Splitter(protocol::CopyOrder order, Descriptor parts, Answers& answers)
      : order_(std::move(order)), parts_(std::move(parts)), answers_(answers) {}

  // The inputs have one schema, and there is at least one.
  void copy(ParquetInput& input);
  void finish();

 private:
  // Outputs of one round that are written together, from one decoding of a row group.
  struct Wave {
    std::size_t round;
    std::vector<std::size_t> outputs = {};
  };
  class GroupCopy;

  void open_outputs();
  std::vector<Wave> plan_waves(std::size_t leaves) const;

  const protocol::CopyOrder order_;
  const Descriptor parts_;
  Answers& answers_;
  std::optional<OutputForm> form_;
  std::vector<std::unique_ptr<parquet::ParquetFileWriter>> writers_;  // once an input has rows
  std::shared_ptr<parquet::WriterProperties> properties_;
  std::int64_t rows_done_ = 0;
};

}  // namespace stratfold
