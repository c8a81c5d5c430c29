#include "table/csv/record_parser.hpp"

#include <algorithm>

#include "base/io/text_source.hpp"

namespace stratfold {
namespace {

class Parser {
 public:
  Parser(std::string_view text, std::size_t begin, const Dialect& dialect, Record& record)
      : text_(text), dialect_(dialect), record_(record), at_(begin) {}

  // Returns where the record's text ends.
  std::size_t parse() {
    if (const std::size_t begin = at_; is_comment_record(text_.substr(begin), dialect_)) {
      while (!at_line_end()) ++at_;
      record_.fields.push_back(text_.substr(begin, at_ - begin));
      return at_;
    }
    const bool blank_runs =
        dialect_.separation == Separation::blanks || dialect_.separation == Separation::counted;
    if (blank_runs) skip_padding();
    for (;;) {
      const std::size_t begin = at_;
      if (!skip_quoted() && record_.fault == RecordFault::none) skip_unquoted();
      if (record_.fields.size() == max_columns) fail(RecordFault::too_wide, begin);
      if (record_.fault != RecordFault::none) return at_;
      record_.fields.push_back(text_.substr(begin, at_ - begin));
      if (blank_runs) skip_padding();
      const bool label_follows =
          dialect_.separation == Separation::counted && record_.fields.size() == 1;  // if only an empty one
      if (at_line_end() && !label_follows) return at_;
      at_ += dialect_.character.size();
    }
  }

 private:
  bool at_line_end() const { return at_ == text_.size() || is_line_end(text_[at_]); }

  bool at_field_end() const {
    if (at_line_end()) return true;
    switch (dialect_.separation) {
      case Separation::character:
        return text_[at_] == dialect_.character[0] &&
               (dialect_.character.size() == 1 || text_.substr(at_).starts_with(dialect_.character));
      case Separation::blanks:
        return is_blank(text_[at_]);
      case Separation::counted:
        return record_.fields.empty() && is_blank(text_[at_]);
      case Separation::none:
        break;
    }
    return false;
  }

  void skip_padding() {
    while (at_ < text_.size() && dialect_.is_padding(text_[at_])) ++at_;
  }

  void skip_unquoted() {
    const char delimiter = dialect_.character.empty() ? ' ' : dialect_.character[0];
    const auto may_end = [delimiter](char c) {
      return c == delimiter || static_cast<unsigned char>(c) <= '\r';
    };
    for (;; ++at_) {
      at_ = static_cast<std::size_t>(std::find_if(text_.begin() + at_, text_.end(), may_end) - text_.begin());
      if (at_field_end()) return;
    }
  }

  // Steps over a well-formed quoted field, if one starts here.
  bool skip_quoted() {
    if (dialect_.quoting == Quoting::off) return false;
    const std::size_t begin = at_;
    skip_padding();
    if (at_ < text_.size() && text_[at_] == '"') {
      const std::size_t opening = at_;
      const bool closed = skip_past_closing_quote();
      if (closed && !at_field_end()) skip_padding();
      if (closed && at_field_end()) return true;
      if (dialect_.quoting == Quoting::rfc) {
        fail(closed ? RecordFault::text_after_quote : RecordFault::unclosed_quote, opening);
        return false;
      }
    }
    at_ = begin;
    return false;
  }

  bool skip_past_closing_quote() {
    for (++at_; at_ < text_.size(); ++at_) {
      if (dialect_.quoting == Quoting::in_line && is_line_end(text_[at_])) return false;
      if (text_[at_] == '"' && (++at_ == text_.size() || text_[at_] != '"')) return true;
    }
    return false;
  }

  void fail(RecordFault fault, std::size_t where) {
    record_.fault = fault;
    record_.fault_at = where;
  }

  std::string_view text_;
  const Dialect& dialect_;
  Record& record_;
  std::size_t at_;
};

}  // namespace

Diagnostic Record::diagnose() const {
  switch (fault) {
    case RecordFault::unclosed_quote:
      return {concat("the quote that opens here is ",
                     text.size() > max_record_bytes ? "not closed within 64 MiB" : "never closed"),
              {"close it"}};
    case RecordFault::text_after_quote:
      return {"the quoted field that opens here has text after its closing quote",
              {"close it in the right place, and double any quote inside it"}};
    case RecordFault::too_long:
      return {"the record is longer than 64 MiB", {"check that this is the right file"}};
    case RecordFault::too_wide:
      return {"the record has over 1,000,000 columns", {"check the delimiter and the line ends"}};
    case RecordFault::none:
      break;
  }
  return {};
}

void parse_record(std::string_view text, std::size_t begin, const Dialect& dialect, Record& record) {
  record.fields.clear();
  record.fault = RecordFault::none;
  text =
      text.substr(0, begin + max_record_bytes + 2);  // however much more is at hand, the verdict is the same
  const std::size_t end = Parser(text, begin, dialect, record).parse();
  record.text = text.substr(begin, end - begin);
  record.next = end + (text.substr(end, 2) == "\r\n" ? 2 : 1);
  if (record.fault == RecordFault::none && record.text.size() > max_record_bytes) {
    record.fault = RecordFault::too_long;
    record.fault_at = begin;
  }
}

std::uint32_t count_lines(std::string_view text) {
  auto lines = static_cast<std::uint32_t>(std::count(text.begin(), text.end(), '\n'));
  for (std::size_t at = text.find('\r'); at != text.npos; at = text.find('\r', at + 1)) {
    lines += at + 1 == text.size() || text[at + 1] != '\n';
  }
  return lines;
}

bool is_blank_record(std::string_view text, const Dialect& dialect) {
  return std::all_of(text.begin(), text.end(), [&](char c) { return dialect.is_padding(c); });
}

bool is_bare_record(std::string_view text, const Dialect& dialect) {
  if (dialect.separation != Separation::character) return false;
  const auto could_be = [&](char c) {
    return is_blank(c) || c == '"' || dialect.character.find(c) != text.npos;
  };
  if (!std::all_of(text.begin(), text.end(), could_be)) return false;
  Record record;
  parse_record(text, 0, dialect, record);
  std::string scratch;
  return record.fields.size() > 1 && std::all_of(record.fields.begin(), record.fields.end(), [&](auto field) {
           return field_value(field, dialect.quoting, scratch).empty();
         });
}

}  // namespace stratfold
