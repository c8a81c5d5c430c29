// Writes a table of results as bare numbers, TSV, JSON lines or an aligned table.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/exact/figure.hpp"
#include "base/io/output.hpp"
#include "base/report/pretty.hpp"

namespace stratfold {

enum class Format : std::uint8_t { plain, tsv, json, pretty };

struct ReportStyle {
  Format format = Format::tsv;
  bool header = true;
  int digits = 4;
  bool exact = false;
};

enum class ColumnKind : std::uint8_t {
  key,
  detail,  // a number that plain output leaves out
  result,
  main_result,  // pretty output draws it as a bar too
};

struct ReportColumn {
  std::string name;
  ColumnKind kind;
};

// "label", or "label1", "label2" and so on for several.
std::vector<ReportColumn> key_columns(std::string_view name, std::size_t count);

// Cells are given left to right, and a row ends with its last one.
class Report {
 public:
  Report(Output& output, const ReportStyle& style, std::vector<ReportColumn> columns);

  void text(std::string_view value) { cell(value, Json::string); }
  // A cell for each of the key's fields.
  void key(std::string_view key);
  // A number in JSON too.
  void number(std::string_view digits) { cell(digits, Json::number); }
  void integer(const Integer& value);
  void figure(const Figure& value);
  void finish();

 private:
  enum class Json : std::uint8_t { string, number, null };
  void cell(std::string_view value, Json type);
  bool wants_bar() const { return pretty_ && columns_[column_].kind == ColumnKind::main_result; }

  Output& output_;
  bool on_terminal_;
  ReportStyle style_;
  std::vector<ReportColumn> columns_;
  std::size_t column_ = 0;
  std::string line_;
  std::optional<PrettyTable> pretty_;
};

}  // namespace stratfold
