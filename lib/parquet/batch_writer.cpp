#include "parquet/batch_writer.hpp"

#include <algorithm>
#include <array>

#include "parquet/scalars.hpp"

namespace stratfold {

// Offsets have 32 bits.
BatchWriter::BatchWriter(ParquetInput& input)
    : input_(input),
      most_bytes_(static_cast<std::size_t>(std::min<std::int64_t>(input.memory().limit(), INT32_MAX))) {}

void BatchWriter::append(const auto& items) {
  const std::span bytes = std::as_bytes(std::span(items));
  body_->append(reinterpret_cast<const char*>(bytes.data()), bytes.size());
  body_->resize(protocol::padded(body_->size()));
}

void BatchWriter::end_column(protocol::Content content, const auto&... arrays) {
  input_.budget().spend((text_.size() + ... + arrays.size_bytes()));
  head_.content = content;
  head_.texts = static_cast<std::uint32_t>(ends_.size() - 1);
  head_.text_bytes = static_cast<std::uint32_t>(text_.size());
  append(std::span(&head_, 1));
  append(ends_);
  append(text_);
  (append(arrays), ...);
}

void BatchWriter::start(std::string& body, std::size_t rows) {
  body_ = &body;
  body.clear();
  append(std::array{static_cast<std::uint32_t>(rows)});
}

void BatchWriter::start_column(const protocol::ColumnOrder& column) {
  head_ = {column.column, column.form};
  text_.assign(1, ' ');
  ends_.assign(1, 0);
}

// In one loop, without a speller's call and an append for each.
void BatchWriter::add_texts(std::span<const double> numbers) {
  text_.resize(1 + numbers.size() * (most_float_bytes + 1));
  char* end = text_.data() + 1;
  for (const double number : numbers) {
    end = write_float(end, number);
    ends_.push_back(static_cast<std::uint32_t>(end - text_.data()));
    *end++ = ' ';
  }
  text_.resize(ends_.back());
  check_size();
  text_ += ' ';
}

void BatchWriter::end_with_texts() {
  end_column(protocol::Content::texts);
}

void BatchWriter::end_with_codes(std::span<const std::uint16_t> codes, std::uint64_t expanded_bytes) {
  input_.budget().spend(expanded_bytes);
  end_column(protocol::Content::codes, codes);
}

void BatchWriter::end_with_decimals(std::span<const std::int32_t> units, int scale, bool are_floats) {
  head_.scale = static_cast<std::uint16_t>(scale);
  head_.are_floats = are_floats;
  end_column(protocol::Content::short_decimals, units);
}

void BatchWriter::end_with_decimals(std::span<const std::int64_t> units, std::span<const std::int8_t> scales,
                                    bool are_floats) {
  head_.are_floats = are_floats;
  end_column(protocol::Content::decimals, units, scales);
}

}  // namespace stratfold
