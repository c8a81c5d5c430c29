#include "split/audit/audit.hpp"

#include <numeric>

#include "split/audit/cells.hpp"
#include "split/audit/leaks.hpp"
#include "split/audit/parts.hpp"
#include "split/audit/time_order.hpp"

namespace stratfold {
namespace {

struct ClassQuotas {
  std::vector<Quota> quotas;
  void merge(ClassQuotas&& other) { quotas.insert(quotas.end(), other.quotas.begin(), other.quotas.end()); }
};

// The counts by class, and by the parts' numbers.
struct CountedSplit {
  Tally<ClassQuotas> classes;
  std::vector<std::uint64_t> sizes;
};

CountedSplit group_by_class(const AuditCells& cells, const std::vector<std::string>& parts) {
  std::vector<std::uint64_t> sizes(parts.size());
  std::vector<Part> numbers(cells.parts.size());
  for (std::size_t part = 0; part < parts.size(); ++part) {
    const std::optional<std::size_t> index = cells.parts.keys().find(make_key({parts[part]}));
    if (!index) continue;
    numbers[*index] = static_cast<Part>(part);
    sizes[part] = cells.parts.cells()[*index];
  }
  StringList labels;
  std::vector<ClassQuotas> quotas;
  for (std::size_t i = 0, index = 0; i < cells.classes.size(); ++i) {
    const std::string_view key = cells.classes.keys()[i];
    while (cells.parts.keys()[index] != key_prefix(key, 1)) ++index;
    labels.push_back(key_suffix(key, 1));
    quotas.push_back({{{numbers[index], cells.classes.cells()[i]}}});
  }
  return {{labels, std::move(quotas)}, std::move(sizes)};
}

// A column of --multi-hot is a class even if no row has its label.
void add_label_columns(const Table& table, Handle<LabelSets> sets, Tally<ClassQuotas>& classes) {
  StringList names;
  for (const std::string& name : distinct_label_names(table.fields(sets))) names.push_back(make_key({name}));
  classes.merge({names, std::vector<ClassQuotas>(names.size())});
}

// Adds the classes that are asked for but have no rows. Returns the indexes of all, in the order of the
// report.
std::vector<std::size_t> complete_classes(const Table& table, const AuditRequest& request,
                                          Tally<ClassQuotas>& classes) {
  if (const std::optional<LabelSet>& labels = table.request().labels) return labels->complete(classes);
  if (request.sets_by_column) add_label_columns(table, *request.sets, classes);
  std::vector<std::size_t> order(classes.size());
  std::iota(order.begin(), order.end(), 0);
  return order;
}

Plan plan_of(Tally<ClassQuotas>& classes) {
  Plan plan;
  for (auto& [quotas] : classes.cells()) {
    std::ranges::sort(quotas, {}, &Quota::part);
    for (const auto [part, rows] : quotas) plan.add(part, rows);
    plan.end_class();
  }
  return plan;
}

void print_balance(const Balance& balance, const std::vector<std::string>& parts, const StringList& labels,
                   const std::vector<std::size_t>& order, const ReportStyle& style, Output& output) {
  std::vector<ReportColumn> columns = key_columns("label", order.empty() ? 1 : key_values(labels[0]).size());
  columns.insert(columns.begin(), {"part", ColumnKind::key});
  columns.insert(columns.end(), {{"count", ColumnKind::main_result}, {"expected", ColumnKind::result}});
  Report report(output, style, std::move(columns));
  for (std::size_t part = 0; part < parts.size(); ++part) {
    for (const std::size_t label : order) {
      report.text(parts[part]);
      report.key(labels[label]);
      report.integer(balance.count(label, part));
      report.figure(balance.expected(label, part));
    }
  }
  report.finish();
}

}  // namespace

std::vector<Finding> audit_split(Table& table, const AuditRequest& request, const ReportStyle& style,
                                 Output& output, Observer& observer) {
  LeakFinder leaks(table, request);
  TimeOrder times(table, request);
  Pass beside;
  beside.add = [&](std::size_t thread, const Rows& rows) {
    leaks.add(thread, rows);
    times.add(thread, rows);
  };
  beside.end_chunk = [&](std::size_t thread, const ChunkEnd& end) { leaks.end_chunk(thread, end); };
  beside.finish = [&](std::size_t thread, const Rows& rows) { times.finish(thread, rows); };
  const AuditCells cells = count_cells(table, request, beside, observer);

  const std::vector<std::string> parts = list_parts(table, request, cells.parts.keys());
  auto [classes, sizes] = group_by_class(cells, parts);
  const std::vector<std::size_t> order = complete_classes(table, request, classes);
  const auto [overlapping, misordered] = times.judge(parts, observer);
  warn_of_empty_or_aliased_parts(table, request, parts, sizes, observer);
  leaks.warn_of_blind_spots(observer);

  const Plan plan = plan_of(classes);
  const Balance balance(plan, std::move(sizes));
  print_balance(balance, parts, classes.keys(), order, style, output);

  std::vector<Finding> findings;
  const auto note = [&](const Faults& faults, std::string_view one, std::string_view many,
                        std::string_view what) {
    if (faults.count > 0) findings.push_back({concat(count_of(faults.count, one, many), ' ', what), faults});
  };
  note(balance.faults(request.tolerance, classes.keys(), parts), "cell is", "cells are", "out of balance");
  note(leaks.shared_keys(), "key is", "keys are", "in more than one part");
  note(leaks.shared_rows(), "duplicate row is", "duplicate rows are", "in more than one part");
  note(overlapping, "part starts", "parts start",
       request.gap ? concat("no more than ", request.gap->text, " after the one before ends")
                   : "no later than the one before ends");
  note(misordered, "part is", "parts are", "out of the order train, val, test");
  return findings;
}

}  // namespace stratfold
