// Writes a table of results as bare numbers, TSV, JSON lines or an aligned table.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/exact/figure.hpp"
#include "base/exact/scaled.hpp"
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
  // The same cell, many times faster.
  void figure(const Scaled& value);
  // Pretty output shows one that would round to 0 as "<0.0001".
  void p_value(const Figure& value);
  // Before the row's last cell: a number that pretty output marks on the row's whisker.
  void mark(const Figure& value);
  void finish();

  // A report of the same kind that keeps its rows, so that another thread can fill it.
  Report draft() const { return {nullptr, on_terminal_, style_, columns_}; }
  // Moves a draft's rows to the end of this report.
  void take(Report& draft);

 private:
  enum class Json : std::uint8_t { string, number, null };

  Report(Output* output, bool on_terminal, const ReportStyle& style, std::vector<ReportColumn> columns);
  void cell(std::string_view value, Json type);

  Output* output_;  // null for a draft
  bool on_terminal_;
  ReportStyle style_;
  std::vector<ReportColumn> columns_;
  std::vector<std::string> json_names_;  // what stands before each value
  std::size_t column_ = 0;
  std::string lines_;  // that are not written yet
  std::size_t line_start_ = 0;
  std::optional<PrettyTable> pretty_;
};

}  // namespace stratfold
