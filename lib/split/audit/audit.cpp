#include "split/audit/audit.hpp"

#include <deque>
#include <numeric>

#include "base/tally/summary.hpp"
#include "split/audit/audit_summary.hpp"
#include "split/audit/cells.hpp"
#include "split/audit/key_coverage.hpp"
#include "split/audit/leak_list.hpp"
#include "split/audit/leaks.hpp"
#include "split/audit/parts.hpp"
#include "split/audit/time_order.hpp"
#include "table/rows/key_watch.hpp"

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
  if (const std::optional<ListedLabels>& labels = table.values().labels) return labels->complete(classes);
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

// The counts of one split, or of one backtest.
struct SplitCounts {
  SplitCounts(std::vector<std::string> names, CountedSplit split, std::vector<std::size_t> class_order)
      : parts(std::move(names)),
        plan(plan_of(split.classes)),
        balance(plan, std::move(split.sizes)),
        labels(split.classes.keys()),
        order(std::move(class_order)) {}
  SplitCounts(const SplitCounts&) = delete;
  SplitCounts& operator=(const SplitCounts&) = delete;

  std::vector<std::string> parts;
  Plan plan;
  Balance balance;
  StringList labels;
  std::vector<std::size_t> order;  // of the labels in the report
};

void print_counts(const std::deque<SplitCounts>& splits, const std::vector<std::string>& label_names,
                  const ReportStyle& style, Output& output) {
  const SplitCounts& first = splits.front();
  std::vector<ReportColumn> columns =
      key_columns("label", first.order.empty() ? 1 : key_values(first.labels[0]).size(), label_names);
  columns.insert(columns.begin(), {"part", ColumnKind::key});
  columns.insert(columns.end(), {{"count", ColumnKind::main_result}, {"expected", ColumnKind::result}});
  std::vector<std::pair<const SplitCounts*, std::size_t>> parts;
  for (const SplitCounts& split : splits) {
    for (std::size_t part = 0; part < split.parts.size(); ++part) parts.emplace_back(&split, part);
  }
  if (splits.size() > 1)
    std::ranges::sort(parts, {}, [](const auto& part) { return part.first->parts[part.second]; });

  Report report(output, style, std::move(columns));
  for (const auto& [split, part] : parts) {
    for (const std::size_t label : split->order) {
      report.text(split->parts[part]);
      report.key(split->labels[label]);
      report.integer(split->balance.count(label, part));
      report.figure(split->balance.expected(label, part));
    }
  }
  report.finish();
}

// Takes in one split after another, and prints nothing until all are read.
class Audit {
 public:
  Audit(const TableRequest& reading, const AuditRequest& request, Observer& observer)
      : request_(request), observer_(observer), leak_list_(reading.files, request), summary_(request) {}

  void add(Table& table) {
    LeakFinder leaks(table, request_, observer_);
    TimeOrder times(table, request_);
    Workers<KeyCoverage> coverage(table, [&] { return KeyCoverage(table, request_); });
    std::optional<KeyWatch> files;
    Pass beside = both(leaks.work(), times.work());
    if (request_.key)
      beside = both(beside, both(coverage.pass(), files.emplace(table, *request_.key, 0).pass()));
    const AuditCells cells = count_cells(table, request_, beside, observer_);
    if (request_.key) require_members(table, request_, *request_.key, observer_);
    if (request_.time) require_members(table, request_, *request_.time, observer_);
    if (request_.group) require_members(table, request_, *request_.group, observer_);

    std::vector<std::string> parts = list_parts(table, request_, cells.parts.keys());
    CountedSplit split = group_by_class(cells, parts);
    std::vector<std::size_t> order = complete_classes(table, request_, split.classes);
    doubt_empty_parts(request_, parts, split.sizes, observer_);
    const TimeOrder::Verdicts verdicts = times.judge(parts, observer_);
    if (files) {
      coverage.merged()->doubt_keyless_parts(observer_);
      files->doubt_keyless_files(observer_);
    }
    leaks.review();
    warn_of_missing(table.notes().missing, observer_);

    const SplitCounts& counts = counts_.emplace_back(std::move(parts), std::move(split), std::move(order));
    label_names_ = table.key_names(IfMissing::unlabelled);
    std::vector<std::uint64_t> classes_off(counts.parts.size());
    imbalance_.add(counts.balance.faults(request_.tolerance, counts.labels, counts.parts, classes_off));
    shared_keys_.add(leaks.shared_keys());
    shared_rows_.add(leaks.shared_rows());
    overlapping_.add(verdicts.overlapping);
    misordered_.add(verdicts.misordered);
    if (request_.lists_leaks) leak_list_.add(table, leaks.take_leaks());
    if (request_.summarises)
      summary_.add(table, counts.parts, classes_off, leaks.take_leaks(), verdicts.early);
  }

  void print(const ReportStyle& style, Output& output) {
    if (request_.summarises) return summary_.print(style, output);
    request_.lists_leaks ? leak_list_.print(style, output)
                         : print_counts(counts_, label_names_, style, output);
  }

  std::vector<Finding> findings() const {
    std::vector<Finding> findings;
    const auto note = [&](const Faults& faults, std::string_view one, std::string_view many,
                          std::string_view what) {
      if (faults.count > 0)
        findings.push_back({concat(count_of(faults.count, one, many), ' ', what), faults});
    };
    note(imbalance_, "cell is", "cells are", "out of balance");
    note(shared_keys_, "key is", "keys are", "in more than one part");
    note(shared_rows_, "duplicate row is", "duplicate rows are", "in more than one part");
    note(overlapping_, "part starts", "parts start",
         request_.gap ? concat("no more than ", request_.gap->text, " after the one before ends")
                      : "no later than the one before ends");
    note(misordered_, "part is", "parts are", "out of the order train, val, test");
    return findings;
  }

 private:
  const AuditRequest& request_;
  Observer& observer_;
  std::deque<SplitCounts> counts_;
  std::vector<std::string> label_names_;
  LeakList leak_list_;
  AuditSummary summary_;
  Faults imbalance_;
  Faults shared_keys_;
  Faults shared_rows_;
  Faults overlapping_;
  Faults misordered_;
};

}  // namespace

std::vector<Finding> audit_split(const TableRequest& reading, const AuditRequest& request,
                                 const ReportStyle& style, Output& output, Observer& observer) {
  Audit audit(reading, request, observer);
  TableRequest of_split = reading;
  using Splits = std::vector<std::vector<std::string>>;
  for (std::vector<std::string>& files :
       request.time && !request.part ? pair_backtests(reading.files) : Splits{reading.files}) {
    of_split.files = std::move(files);
    Table table(of_split, observer);
    audit.add(table);
  }
  observer.stop_if_in_doubt();
  audit.print(style, output);
  return audit.findings();
}

}  // namespace stratfold
