// Writes the body of a batch, a column at a time, as table/parquet/protocol.hpp describes it.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "parquet/input.hpp"

namespace stratfold {

// A code has 16 bits, and one more is needed for a value that has none yet.
constexpr std::size_t most_batch_rows = 32'768;

// A column is some texts, and then one call of a function that ends it.
class BatchWriter {
 public:
  explicit BatchWriter(ParquetInput& input);

  // The body must outlive the batch.
  void start(std::string& body, std::size_t rows);
  void start_column(const protocol::ColumnOrder& column);

  // Returns the number of the text that spell(text) appends.
  std::size_t add_text(const auto& spell) {
    spell(text_);
    check_size();
    ends_.push_back(static_cast<std::uint32_t>(text_.size()));
    text_ += ' ';
    return ends_.size() - 2;
  }
  // The column's only texts. They must be finite.
  void add_texts(std::span<const double> numbers);

  void end_with_texts();
  // `expanded_bytes` is what the codes stand for.
  void end_with_codes(std::span<const std::uint16_t> codes, std::uint64_t expanded_bytes);
  void end_with_decimals(std::span<const std::int32_t> units, int scale, bool are_floats);
  void end_with_decimals(std::span<const std::int64_t> units, std::span<const std::int8_t> scales,
                         bool are_floats);

 private:
  void check_size() const {
    if (body_->size() + text_.size() > most_bytes_) throw Error(input_.memory().refusal());
  }
  void append(const auto& items);
  void end_column(protocol::Content content, const auto&... arrays);

  ParquetInput& input_;
  const std::size_t most_bytes_;
  std::string* body_ = nullptr;
  protocol::ColumnHead head_{};
  std::string text_;
  std::vector<std::uint32_t> ends_;
};

}  // namespace stratfold
