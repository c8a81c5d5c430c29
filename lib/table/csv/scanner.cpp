#include "table/csv/scanner.hpp"

#include <algorithm>
#include <span>
#include <utility>

namespace stratfold {
namespace {

// A window and its index stay in the L1 cache. It grows for wide tables, where the record cut off at its end,
// which is scanned twice, would be a large part of it.
constexpr std::uint32_t first_window_bytes = 16 << 10;
constexpr std::uint32_t max_window_bytes = 512 << 10;
constexpr std::uint32_t enough_records = 16;

// Short records among very many wanted columns would otherwise take far more room than their text.
constexpr std::size_t max_gathered_entries = std::size_t{1} << 20;
constexpr std::size_t entries_before_fields = 3;

Syntax syntax_of(const Dialect& dialect) {
  return {.blanks = dialect.separation == Separation::blanks,
          .delimiter = dialect.character.empty() ? '\n' : dialect.character[0],
          .quotes = dialect.quoting != Quoting::off,
          .quotes_span_lines = dialect.quoting == Quoting::rfc,
          .comment = dialect.comment.empty() ? '\0' : dialect.comment[0]};
}

}  // namespace

Scanner::Scanner(Dialect dialect, std::size_t width, bool spare_delimiter, std::vector<std::size_t> columns,
                 const Kernel& kernel)
    : dialect_(std::move(dialect)),
      width_(width),
      spare_delimiter_(spare_delimiter),
      columns_(std::move(columns)),
      kernel_(dialect_.separation == Separation::counted || dialect_.character.size() > 1 ? nullptr
                                                                                          : kernel.index),
      syntax_(syntax_of(dialect_)),
      window_bytes_(first_window_bytes),
      entries_(entries_before_fields + 2 * columns_.size()),
      most_gathered_(max_gathered_entries / entries_ + 1) {}

void Scanner::start(const Chunk& chunk, std::uint32_t chunk_number) {
  text_ = chunk.text;
  chunk_number_ = chunk_number;
  at_ = line_ = 0;
}

bool Scanner::next() {
  size_ = 0;
  while (size_ == 0 && at_ < text_.size()) {
    const std::uint32_t end = std::min(at_ + window_bytes_, static_cast<std::uint32_t>(text_.size()));
    const WindowIndex index = index_up_to(end);
    if (index.end == end && index.records < enough_records && end < text_.size())
      window_bytes_ = std::min(window_bytes_ * 2, max_window_bytes);
    all_regular_ = true;
    uniform_ = index.end == end && take_uniform(index);
    line_per_record_ = uniform_ && index.quoted_line_ends == 0;
    if (!uniform_) gather_window(index, end);
  }
  counted_ = {at_, line_};
  return size_ > 0;
}

WindowIndex Scanner::index_up_to(std::uint32_t end) {
  if (!kernel_) return {0, 0, 0, at_};
  if (const std::size_t most = 1 + end - at_ + block_bytes; most > separator_room_) {
    separators_ = std::make_unique_for_overwrite<std::uint32_t[]>(most);
    separator_room_ = most;
  }
  separators_[0] = at_ - 1;
  return kernel_(text_.data(), at_, end, syntax_, separators_.get() + 1);
}

// If every width-th separator is a line end, that accounts for them all, and every record has the width.
bool Scanner::take_uniform(const WindowIndex& index) {
  const std::size_t last = index.records * width_;
  if (last == 0 || last > index.separators) return false;
  for (std::size_t i = width_; i <= last; i += width_) {
    if (!is_line_end(text_[separators_[i]])) return false;
  }
  size_ = index.records;
  pass_indexed(index, index.records, separators_[last] + 1);
  return true;
}

// Moves past the first records of the index, to `next`.
void Scanner::pass_indexed(const WindowIndex& index, std::uint32_t records, std::uint32_t next) {
  at_ = next;
  if (index.quoted_line_ends == 0) {
    line_ += records;
    return;
  }
  std::string_view rest = text_.substr(next, index.end - next);
  if (rest.ends_with('\r') && text_.substr(index.end).starts_with('\n')) rest.remove_suffix(1);
  line_ += index.records + index.quoted_line_ends - count_lines(rest);
}

void Scanner::gather_window(WindowIndex index, std::uint32_t end) {
  // Where most records need the parser, the kernel is asked ever less often.
  for (std::size_t parsed_run = 1;; index = index_up_to(end)) {
    if (index.records > 0) gather_indexed(index);
    if (index.end == end && (index.records > 0 || size_ > 0)) return;
    parsed_run = index.records > 0 ? 1 : parsed_run * 2;
    for (std::size_t i = 0; i < parsed_run; ++i) {
      if (size_ == most_gathered_ || !gather_parsed() || at_ >= end) return;
    }
  }
}

std::uint32_t* Scanner::room_for(std::size_t records) {
  gathered_.resize(std::max(gathered_.size(), (size_ + records) * entries_));
  return gathered_.data() + size_ * entries_;
}

void Scanner::gather_indexed(const WindowIndex& index) {
  const char* const text = text_.data();
  const std::uint32_t* const separators = separators_.get();
  line_ends_.resize(std::max<std::size_t>(line_ends_.size(), index.records + 1));
  std::uint32_t* found = line_ends_.data();
  for (std::uint32_t i = 1, last = index.separators; i <= last; ++i) {
    *found = i;
    const char separator = text[separators[i]];
    found += (separator == '\n') | (separator == '\r');
  }

  const auto records =
      static_cast<std::uint32_t>(std::min<std::size_t>(index.records, most_gathered_ - size_));
  std::uint32_t* out = room_for(records);
  const std::uint32_t* before = separators;
  for (const std::uint32_t line_end : std::span(line_ends_).first(records)) {
    const std::uint32_t* const fields = std::exchange(before, separators + line_end);
    auto count = static_cast<std::size_t>(before - fields);
    if (count != width_) {
      std::string_view last(text + (before[-1] + 1), text + *before);
      if (last.ends_with('\r')) last.remove_suffix(1);
      if (count == 1 && !dialect_.keeps_blank_lines && (last.empty() || is_blank_record(last, dialect_)))
        continue;
      count -= spare_delimiter_ && count == width_ + 1 && last.empty();
      all_regular_ &= count == width_;
    }
    *out++ = *fields;
    *out++ = *before;
    *out++ = static_cast<std::uint32_t>(count);
    for (const std::size_t column : columns_) {
      *out++ = column < count ? fields[column] : *fields;
      *out++ = column < count ? fields[column + 1] : *fields + 1;
    }
    ++size_;
  }
  pass_indexed(index, records, *before + 1);
}

// False if the record is faulty, and must wait since an earlier one may hold an earlier error.
bool Scanner::gather_parsed() {
  parse_record(text_, at_, dialect_, record_);
  if (record_.fault != RecordFault::none) {
    if (size_ > 0) return false;
    throw RowError({chunk_number_, line_ + count_lines(text_.substr(at_, record_.fault_at - at_))},
                   record_.diagnose(), text_.substr(at_, text_.find_first_of("\r\n", at_) - at_));
  }
  const std::uint32_t begin = std::exchange(at_, static_cast<std::uint32_t>(record_.next));
  line_ += count_lines(text_.substr(begin, at_ - begin));
  if (is_comment_record(record_.text, dialect_) ||
      (!dialect_.keeps_blank_lines && is_blank_record(record_.text, dialect_)))
    return true;

  const std::vector<std::string_view>& fields = record_.fields;
  const std::size_t count =
      fields.size() - (spare_delimiter_ && fields.size() == width_ + 1 && fields.back().empty());
  all_regular_ &= count == width_ && dialect_.quoting != Quoting::in_line;
  std::uint32_t* out = room_for(1);
  *out++ = begin - 1;
  *out++ = at_ - 1;
  *out++ = static_cast<std::uint32_t>(count);
  for (const std::size_t column : columns_) {
    const std::string_view field = column < count ? fields[column] : record_.text.substr(0, 0);
    const auto offset = static_cast<std::uint32_t>(field.data() - text_.data());
    *out++ = offset - 1;
    *out++ = offset + static_cast<std::uint32_t>(field.size());
  }
  ++size_;
  return true;
}

Slices Scanner::column(std::size_t index) const {
  if (uniform_) return {text_.data(), separators_.get() + columns_[index], width_, 1};
  return {text_.data(), gathered_.data() + entries_before_fields + 2 * index, entries_, 1};
}

Slices Scanner::records() const {
  if (uniform_) return {text_.data(), separators_.get(), width_, width_};
  return {text_.data(), gathered_.data(), entries_, 1};
}

Place Scanner::place(std::size_t record) const {
  if (line_per_record_) return {chunk_number_, line_ - static_cast<std::uint32_t>(size_ - record)};
  const auto at = static_cast<std::uint32_t>(records()[record].data() - text_.data());
  const auto [from, to] = std::minmax(at, counted_.at);
  const std::uint32_t lines = count_lines(text_.substr(from, to - from));
  counted_ = {at, at < counted_.at ? counted_.line - lines : counted_.line + lines};
  return {chunk_number_, counted_.line};
}

}  // namespace stratfold
