#include "audit/audit.hpp"

#include <map>
#include <set>

#include "assign/bins.hpp"
#include "audit/leaks.hpp"
#include "emit/part_files.hpp"
#include "rows/accumulate.hpp"
#include "text/spelling.hpp"

namespace stratfold {
namespace {

// A key's cell in each file that has it. A thread meets the files in order.
template <class Cell>
struct ByFile {
  std::vector<std::pair<std::size_t, Cell>> cells;

  Cell& in(std::size_t file) {
    if (cells.empty() || cells.back().first != file) cells.emplace_back(file, Cell());
    return cells.back().second;
  }
  void merge(ByFile&& other) { std::move(other.cells.begin(), other.cells.end(), std::back_inserter(cells)); }
};

// Keys are the part and then the text labels.
template <class Cell, class Bind>
Tally<Cell> accumulate_parts(Table& table, bool part_is_file, Bind bind, const Pass& beside) {
  if (!part_is_file) return accumulate<Cell>(table, bind, beside);
  const auto bind_file = [&](const Rows& rows) {
    return [add = bind(rows), file = rows.file()](ByFile<Cell>& cell, std::size_t row) {
      add(cell.in(file), row);
    };
  };
  Tally<ByFile<Cell>> by_label = accumulate<ByFile<Cell>>(table, bind_file, beside);
  const bool has_labels = table.key_fields(IfMissing::unlabelled) > 0;
  StringList keys;
  std::vector<Cell> cells;
  for (std::size_t i = 0; i < by_label.size(); ++i) {
    for (auto& [file, cell] : by_label.cells()[i].cells) {
      const std::string part = make_key({table.request().files[file]});
      keys.push_back(has_labels ? concat(part, field_separator, by_label.keys()[i]) : part);
      cells.push_back(std::move(cell));
    }
  }
  return {keys, std::move(cells)};
}

// Keys are the part and then the class.
Tally<std::uint64_t> count_cells(Table& table, const AuditRequest& request, const Pass& beside,
                                 Observer& observer) {
  const auto review = [&](auto& tally) {
    warn_of_missing(table.notes().missing, observer);
    std::vector<NameSpace> spaces = separate_spaces("label", 1, table.key_fields(IfMissing::unlabelled));
    if (!request.part_is_file) spaces.push_back({"part", {0}});
    review_names(tally, spaces, table.request().label_checks(), observer);
  };
  Tally<std::uint64_t> cells;
  if (request.bins == 0) {
    cells = accumulate_parts<std::uint64_t>(table, request.part_is_file, bind_count, beside);
    review(cells);
    if (table.key_fields(IfMissing::unlabelled) == 0)
      cells.rekey([](std::string_view part) { return concat(part, field_separator, "all"); });
  } else {
    Tally<Histogram> values =
        accumulate_parts<Histogram>(table, request.part_is_file, bind_histogram(*request.binned), beside);
    review(values);
    const Bins bins(std::move(values), request.bins, 1 + table.key_fields(IfMissing::unlabelled), 1, cells);
  }
  if (cells.empty())
    throw Error(table.name(), 0, "no row has both a part and a known label; check the input and its columns");
  return cells;
}

std::vector<std::string> list_parts(const Table& table, const AuditRequest& request,
                                    const Tally<std::uint64_t>& cells) {
  std::set<std::string> distinct;
  if (request.part_is_file) distinct.insert(table.request().files.begin(), table.request().files.end());
  for (std::size_t i = 0; i < cells.size(); ++i)
    distinct.insert(key_values(key_prefix(cells.keys()[i], 1)).front());
  if (distinct.size() < 2) {
    throw Error(table.name(), 0,
                concat("the only part is ", quote(*distinct.begin()),
                       ", and an audit needs two; check the column of --in"));
  }
  if (distinct.size() > max_parts) {
    throw Error(
        table.name(), 0,
        concat("there are ", distinct.size(), " parts, and the limit is 10,000; check the column of --in"));
  }
  std::vector<std::string> parts(distinct.begin(), distinct.end());
  sort_folds(parts);
  return parts;
}

// Nothing is expected of a part without rows, so it would pass unseen.
void warn_of_empty_parts(const Balance& balance, const std::vector<std::string>& parts, Observer& observer) {
  std::vector<std::string> empty;
  for (std::size_t part = 0; part < parts.size(); ++part) {
    if (balance.sizes()[part] == 0) empty.push_back(parts[part]);
  }
  if (!empty.empty()) {
    observer.warn(concat("no row with a known label is in ", quote_some(empty, shown_faults),
                         "; check how the split was made"));
  }
}

// A file is in perfect balance with itself.
void warn_of_aliases(const Table& table, Observer& observer) {
  for (std::size_t later = 1; later < table.request().files.size(); ++later) {
    for (std::size_t earlier = 0; earlier < later; ++earlier) {
      if (!table.file(later).is(table.file(earlier))) continue;
      observer.warn(concat("the parts ", quote(table.file(earlier).name()), " and ",
                           quote(table.file(later).name()),
                           " are one file, so they share every row; name each part once"));
      return;
    }
  }
}

struct ClassQuotas {
  std::vector<Quota> quotas;
  void merge(ClassQuotas&& other) { quotas.insert(quotas.end(), other.quotas.begin(), other.quotas.end()); }
};

Tally<ClassQuotas> group_by_class(const Tally<std::uint64_t>& cells, const std::vector<std::string>& parts) {
  std::map<std::string, Part, std::less<>> numbers;
  for (const std::string& part : parts) numbers.emplace(make_key({part}), static_cast<Part>(numbers.size()));
  StringList labels;
  std::vector<ClassQuotas> quotas;
  for (std::size_t i = 0; i < cells.size(); ++i) {
    labels.push_back(key_suffix(cells.keys()[i], 1));
    quotas.push_back({{{numbers.find(key_prefix(cells.keys()[i], 1))->second, cells.cells()[i]}}});
  }
  return {labels, std::move(quotas)};
}

Plan plan_of(Tally<ClassQuotas>& classes) {
  Plan plan;
  for (auto& [quotas] : classes.cells()) {
    std::sort(quotas.begin(), quotas.end(), [](const Quota& a, const Quota& b) { return a.part < b.part; });
    for (const auto [part, rows] : quotas) plan.add(part, rows);
    plan.end_class();
  }
  return plan;
}

void describe(const Faults& faults, std::string_view one, std::string_view many, std::string_view what,
              std::vector<std::string>& lines) {
  if (faults.count == 0) return;
  lines.push_back(concat(count_of(faults.count, one, many), what,
                         faults.count > shown_faults ? "; the first five:" : ":"));
  for (const std::string& fault : faults.first) lines.push_back("  " + fault);
}

}  // namespace

bool is_unlabelled_file(const std::string& path) {
  const std::string name = path.substr(path.rfind('/') + 1);
  return name == unlabelled_name || name.starts_with(concat(unlabelled_name, '.'));
}

std::vector<std::string> audit_split(Table& table, const AuditRequest& request, const ReportStyle& style,
                                     Output& output, Observer& observer) {
  LeakFinder leaks(table, request.part, request.key, request.duplicates);
  const Tally<std::uint64_t> cells = count_cells(table, request, leaks.pass(), observer);
  const std::vector<std::string> parts = list_parts(table, request, cells);
  Tally<ClassQuotas> classes = group_by_class(cells, parts);
  const std::optional<LabelSet>& labels = table.request().labels;
  const std::vector<std::size_t> listed = labels ? labels->complete(classes) : std::vector<std::size_t>();
  const Plan plan = plan_of(classes);
  const Balance balance(plan, parts.size());
  warn_of_empty_parts(balance, parts, observer);
  if (request.part_is_file) warn_of_aliases(table, observer);

  std::vector<ReportColumn> columns = key_columns("label", key_values(classes.keys()[0]).size());
  columns.insert(columns.begin(), {"part", ColumnKind::key});
  columns.insert(columns.end(), {{"count", ColumnKind::main_result}, {"expected", ColumnKind::result}});
  Report report(output, style, std::move(columns));
  for (std::size_t part = 0; part < parts.size(); ++part) {
    for (std::size_t n = 0; n < classes.size(); ++n) {
      const std::size_t label = labels ? listed[n] : n;
      report.text(parts[part]);
      report.key(classes.keys()[label]);
      report.integer(balance.count(label, part));
      report.figure(balance.expected(label, part));
    }
  }
  report.finish();

  std::vector<std::string> lines;
  describe(balance.faults(request.tolerance, classes.keys(), parts), "cell is", "cells are",
           " out of balance", lines);
  describe(leaks.shared_keys(), "key is", "keys are", " in more than one part", lines);
  describe(leaks.shared_rows(), "duplicate row is", "duplicate rows are", " in more than one part", lines);
  return lines;
}

}  // namespace stratfold
