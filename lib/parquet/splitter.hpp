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

  // Takes an input's schema into that of the outputs. There is at least one, and all come before any copy.
  void survey(const ParquetInput& input);
  void copy(ParquetInput& input, protocol::InputConstants constants);
  void finish();

 private:
  // Outputs of one round that are written together, from one decoding of a row group.
  struct Wave {
    std::size_t round;
    std::vector<std::size_t> outputs = {};
  };
  class GroupCopy;

  void open_outputs();
  std::vector<Wave> plan_waves() const;

  const protocol::CopyOrder order_;
  const Descriptor parts_;
  Answers& answers_;
  std::optional<CommonSchema> inputs_;
  std::optional<OutputForm> form_;
  std::vector<std::unique_ptr<parquet::ParquetFileWriter>> writers_;  // once an input has rows
  std::shared_ptr<parquet::WriterProperties> properties_;
  std::int64_t rows_done_ = 0;

  // Of the input in hand.
  std::vector<LeafRoute> routes_;
  protocol::InputConstants constants_;
  std::int64_t first_row_ = 0;  // among those of all the inputs
  std::vector<std::shared_ptr<arrow::DictionaryArray>>
      dictionaries_;  // for each route, in the row group in hand
};

}  // namespace stratfold
