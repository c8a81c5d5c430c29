#include "split/audit/audit_summary.hpp"

#include "base/text/spelling.hpp"
#include "split/audit/parts.hpp"
#include "table/rows/workers.hpp"

namespace stratfold {

// One thread's share of the pass.
class AuditSummary::Counter {
 public:
  struct Part {
    std::string name;
    std::string form;
    Digest digest;  // of that form
    Counts counts;
  };

  Counter(const Table& table, const AuditRequest& request, const Leaks& leaks, const EarlyRows& early)
      : table_(table),
        request_(request),
        leaks_(leaks),
        early_(early),
        content_(table, request, leaks.identifiers) {}

  void add(const Rows& rows) {
    const Identity* const keys = request_.key ? rows.column(*request_.key).identities() : nullptr;
    for (std::size_t row = 0; row < rows.size(); ++row) {
      if (!is_in_a_part(rows, row)) continue;
      Part& part = find_part(rows, part_id(request_, rows, row));
      ++part.counts.rows;
      part.counts.shared_keys += keys && leaks_.of_key(keys[row]);
      part.counts.shared_rows += leaks_.rows.size() > 0 && leaks_.of_row(content_.digests(rows.batch(), row));
      part.counts.early_rows += early_.has(request_, rows, row, part.digest);
    }
  }

  std::vector<Part> parts;  // by the thread's ids

 private:
  Part& find_part(const Rows& rows, std::uint32_t id) {
    while (parts.size() <= id) {
      std::string name = part_name(table_, request_, rows, next_id(parts.size()));
      std::string form = part_form(table_, request_, name);
      const Digest digest = digest_of(form);
      parts.push_back({std::move(name), std::move(form), digest, {}});
    }
    return parts[id];
  }

  const Table& table_;
  const AuditRequest& request_;
  const Leaks& leaks_;
  const EarlyRows& early_;
  RowContent content_;
};

void AuditSummary::add(Table& table, const std::vector<std::string>& parts,
                       const std::vector<std::uint64_t>& classes_off, const Leaks& leaks,
                       const EarlyRows& early) {
  Workers<Counter> counters(table, [&] { return Counter(table, request_, leaks, early); });
  table.read(counters.pass());
  std::vector<Counter::Part> counted;
  for (Counter* counter : counters.all()) std::ranges::move(counter->parts, std::back_inserter(counted));
  std::ranges::sort(counted, {}, &Counter::Part::name);

  std::map<std::string, Counts*> by_form;
  for (std::size_t part = 0; part < parts.size(); ++part) {
    by_form[part_form(table, request_, parts[part])] =
        &(parts_[parts[part]] = {.classes_off = classes_off[part]});
  }
  for (const auto& [name, form, digest, counts] : counted) {
    if (counts.rows == 0) continue;
    Counts*& sum = by_form[form];
    if (!sum) sum = &parts_[name];
    sum->rows += counts.rows;
    sum->shared_keys += counts.shared_keys;
    sum->shared_rows += counts.shared_rows;
    sum->early_rows += counts.early_rows;
  }
}

void AuditSummary::print(const ReportStyle& style, Output& output) const {
  std::vector<std::string> names;
  names.reserve(parts_.size());
  for (const auto& [name, counts] : parts_) names.push_back(name);
  sort_folds(names);
  Report report(output, style,
                {{"check", ColumnKind::key},
                 {"part", ColumnKind::key},
                 {"n", ColumnKind::result},
                 {"faults", ColumnKind::main_result}});
  const auto print_check = [&](std::string_view check, std::uint64_t Counts::*faults) {
    for (const std::string& name : names) {
      report.text(check);
      report.text(name);
      report.integer(parts_.at(name).rows);
      report.integer(parts_.at(name).*faults);
    }
  };
  if (request_.has_classes) print_check("balance", &Counts::classes_off);
  if (request_.key) print_check("keys", &Counts::shared_keys);
  if (request_.duplicates) print_check("duplicates", &Counts::shared_rows);
  if (request_.time) print_check("time", &Counts::early_rows);
  report.finish();
}

}  // namespace stratfold
