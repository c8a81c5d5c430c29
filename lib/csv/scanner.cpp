#include "csv/scanner.hpp"

#include <algorithm>

namespace stratfold {
namespace {

// A window and its index stay in the L1 cache. It grows for wide tables, where the record cut off at its end,
// which is scanned twice, would be a large part of it.
constexpr std::uint32_t first_window_bytes = 16 << 10;
constexpr std::uint32_t max_window_bytes = 512 << 10;
constexpr std::uint32_t enough_records = 16;

}  // namespace

Scanner::Scanner(Dialect dialect, std::size_t width, std::vector<std::size_t> columns, const Kernel& kernel)
    : dialect_(std::move(dialect)),
      width_(width),
      columns_(std::move(columns)),
      kernel_(dialect_.separation == Separation::counted || dialect_.character.size() > 1 ? nullptr
                                                                                          : kernel.index),
      window_bytes_(first_window_bytes) {}

void Scanner::start(const Chunk& chunk, std::uint32_t chunk_number) {
  text_ = chunk.text;
  chunk_number_ = chunk_number;
  at_ = line_ = 0;
}

bool Scanner::next() {
  size_ = 0;
  while (size_ == 0 && at_ < text_.size()) {
    counted_ = batch_start_ = {at_, line_};
    field_counts_.clear();
    if (!kernel_ || !index_window()) parse_window();
  }
  return size_ > 0;
}

std::uint32_t Scanner::window_end() const {
  return std::min(at_ + window_bytes_, static_cast<std::uint32_t>(text_.size()));
}

bool Scanner::index_window() {
  const std::uint32_t end = window_end();
  separators_.resize(std::max<std::size_t>(separators_.size(), 1 + end - at_ + block_bytes));
  separators_[0] = at_ - 1;
  const Syntax syntax{dialect_.separation == Separation::blanks,
                      dialect_.character.empty() ? '\n' : dialect_.character[0],
                      dialect_.quoting != Quoting::off};
  const WindowIndex index = kernel_(text_.data(), at_, end, syntax, separators_.data() + 1);
  if (index.records < enough_records && end < text_.size())
    window_bytes_ = std::min(window_bytes_ * 2, max_window_bytes);
  if (!index.regular || index.records == 0 || index.records * width_ > index.separators ||
      (index.quoted_line_ends && dialect_.quoting != Quoting::rfc)) {
    return false;
  }
  // If every width-th separator is a line end, that accounts for them all, and every record has the width.
  const std::size_t last = index.records * width_;
  for (std::size_t i = width_; i <= last; i += width_) {
    const char separator = text_[separators_[i]];
    if (separator != '\n' && separator != '\r') return false;
  }
  size_ = index.records;
  const std::uint32_t next = separators_[last] + 1;
  line_per_record_ = !index.quoted_line_ends;
  line_ += line_per_record_ ? index.records : count_lines(text_.substr(at_, next - at_));
  at_ = next;
  return true;
}

void Scanner::parse_window() {
  pairs_.clear();
  line_per_record_ = false;
  const auto offset_of = [&](std::string_view piece) {
    return static_cast<std::uint32_t>(piece.data() - text_.data());
  };
  for (const std::uint32_t end = window_end(); at_ < end; at_ = static_cast<std::uint32_t>(record_.next)) {
    parse_record(text_, at_, dialect_, record_);
    if (record_.fault != RecordFault::none) {
      if (size_ > 0) break;  // an earlier record may hold an earlier error
      const std::uint32_t line =
          line_ + count_lines(text_.substr(batch_start_.at, record_.fault_at - batch_start_.at));
      throw RowError({chunk_number_, line}, record_.diagnose(),
                     text_.substr(at_, text_.find_first_of("\r\n", at_) - at_));
    }
    if (is_blank_record(record_.text, dialect_)) continue;
    pairs_.insert(pairs_.end(), {at_ - 1, static_cast<std::uint32_t>(record_.next - 1)});
    for (const std::size_t column : columns_) {
      const std::string_view field =
          column < record_.fields.size() ? record_.fields[column] : record_.text.substr(0, 0);
      pairs_.insert(pairs_.end(),
                    {offset_of(field) - 1, offset_of(field) + static_cast<std::uint32_t>(field.size())});
    }
    field_counts_.push_back(static_cast<std::uint32_t>(record_.fields.size()));
    ++size_;
  }
  line_ += count_lines(text_.substr(batch_start_.at, at_ - batch_start_.at));
}

Slices Scanner::column(std::size_t index) const {
  if (all_regular()) return {text_.data(), separators_.data() + columns_[index], width_, 1};
  return {text_.data(), pairs_.data() + 2 + 2 * index, 2 + 2 * columns_.size(), 1};
}

Slices Scanner::records() const {
  if (all_regular()) return {text_.data(), separators_.data(), width_, width_};
  return {text_.data(), pairs_.data(), 2 + 2 * columns_.size(), 1};
}

std::string_view Scanner::record_text(std::size_t record) const {
  const std::string_view text = records()[record];
  return text.substr(0, text.size() - text.ends_with('\r'));
}

Place Scanner::place(std::size_t record) const {
  if (line_per_record_) return {chunk_number_, batch_start_.line + static_cast<std::uint32_t>(record)};
  const auto at = static_cast<std::uint32_t>(records()[record].data() - text_.data());
  if (at < counted_.at) counted_ = batch_start_;
  counted_ = {at, counted_.line + count_lines(text_.substr(counted_.at, at - counted_.at))};
  return {chunk_number_, counted_.line};
}

}  // namespace stratfold
