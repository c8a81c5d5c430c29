#include "split/audit/leak_list.hpp"

#include <algorithm>
#include <tuple>

#include "split/audit/parts.hpp"

namespace stratfold {

LeakList::LeakList(std::vector<std::string> files, const AuditRequest& request)
    : sources_(std::move(files)), request_(request) {
  if (sources_.empty()) sources_ = {"-"};
  for (std::size_t place = 0; place < sources_.size(); ++place) places_.emplace(sources_[place], place);
}

void LeakList::add(Table& table, const Leaks& leaks) {
  if (request_.key) key_names_ = names_of(table.fields(*request_.key));
  const std::size_t count = (request_.key ? leaks.keys : leaks.rows).size();
  if (count == 0) return;
  std::vector<RowContent> contents(table.threads(), {table, request_, leaks.identifiers});
  std::vector<std::vector<Row>> found(table.threads());
  Pass pass;
  pass.add = [&](std::size_t thread, const Rows& rows) {
    const IdentityColumn* const key = request_.key ? &rows.column(*request_.key) : nullptr;
    const std::size_t source = places_.at(table.source_of(rows.file()));
    std::string scratch;
    for (std::size_t row = 0; row < rows.size(); ++row) {
      if (!is_in_a_part(rows, row)) continue;
      const auto leak = key ? leaks.of_key(key->identities()[row])
                            : leaks.of_row(contents[thread].digests(rows.batch(), row));
      if (!leak) continue;
      Row& leaked = found[thread].emplace_back(
          Row{source, paths_.size() + rows.file(), table.line_of(rows.batch().place(row)), leaks_ + *leak});
      if (request_.part) leaked.part = part_name(table, request_, rows, part_id(request_, rows, row));
      for (std::size_t column = 0; key && column < key->width(); ++column) {
        if (column > 0) leaked.key += field_separator;
        append_field(leaked.key, key->value(row, column, scratch));
      }
    }
  };
  table.read(pass);
  leaks_ += count;
  for (const DataFile& file : table.files()) paths_.push_back(file.path);
  for (std::vector<Row>& own : found) std::ranges::move(std::exchange(own, {}), std::back_inserter(rows_));
}

void LeakList::print(const ReportStyle& style, Output& output) {
  std::vector<ReportColumn> columns = key_columns("key", key_names_.size(), key_names_);
  columns.insert(columns.begin(), {{"leak", ColumnKind::result},
                                   {"part", ColumnKind::key},
                                   {"file", ColumnKind::key},
                                   {"line", ColumnKind::result}});
  Report report(output, style, std::move(columns));
  std::ranges::sort(rows_, {}, [](const Row& row) { return std::tie(row.source, row.file, row.line); });
  std::vector<std::size_t> numbers(leaks_);
  std::size_t numbered = 0;
  for (const Row& row : rows_) {
    if (numbers[row.leak] == 0) numbers[row.leak] = ++numbered;
    report.integer(numbers[row.leak]);
    report.text(request_.part ? row.part : part_of_source(sources_[row.source]));
    report.text(paths_[row.file]);
    report.integer(row.line);
    if (request_.key) report.key(row.key);
  }
  report.finish();
}

}  // namespace stratfold
