#include "split/audit/cells.hpp"

#include <unordered_map>

#include "split/audit/parts.hpp"
#include "split/methods/bins.hpp"
#include "table/lint/names.hpp"
#include "table/rows/accumulate.hpp"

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
  const bool is_labelled = table.key_fields(IfMissing::unlabelled) > 0;
  StringList keys;
  std::vector<Cell> cells;
  for (std::size_t i = 0; i < by_label.size(); ++i) {
    for (auto& [file, cell] : by_label.cells()[i].cells) {
      const std::string part = make_key({part_of_source(table.source_of(file))});
      keys.push_back(is_labelled ? concat(part, field_separator, by_label.keys()[i]) : part);
      cells.push_back(std::move(cell));
    }
  }
  return {keys, std::move(cells)};
}

AuditCells count_classes_by_part(Table& table, const AuditRequest& request, const Pass& beside,
                                 Observer& observer) {
  const auto review = [&](auto& tally) {
    std::vector<NameSpace> spaces =
        separate_spaces(NameKind::label, 1, table.key_fields(IfMissing::unlabelled));
    if (request.part) spaces.push_back({NameKind::part, 0});
    review_names(tally, spaces, table.label_checks(), observer);
  };
  AuditCells cells;
  if (request.binned) {
    Tally<Histogram> values =
        accumulate_parts<Histogram>(table, !request.part, bind_histogram(*request.binned), beside);
    review(values);
    const Bins bins(std::move(values), request.bins, 1 + table.key_fields(IfMissing::unlabelled), 1,
                    cells.classes);
  } else {
    cells.classes = accumulate_parts<std::uint64_t>(table, !request.part, bind_count, beside);
    review(cells.classes);
    if (table.key_fields(IfMissing::unlabelled) == 0)
      cells.classes.rekey(
          [](std::string_view key) { return concat(key_prefix(key, 1), field_separator, "all"); });
  }
  for (std::size_t i = 0; i < cells.classes.size(); ++i)
    cells.parts.append(key_prefix(cells.classes.keys()[i], 1), std::uint64_t{cells.classes.cells()[i]});
  return cells;
}

// One thread's counts of label sets, by its own ids.
struct alignas(64) SetCounts {
  std::vector<std::uint64_t> of_parts;
  std::unordered_map<std::uint64_t, std::uint64_t> of_cells;  // the part is the upper half of a key

  void add(const AuditRequest& request, const Rows& rows) {
    const LabelSets& sets = rows.column(*request.sets);
    for (std::size_t row = 0; row < rows.size(); ++row) {
      if (rows.status(row) != RowStatus::full) continue;
      const std::uint64_t part = part_id(request, rows, row);
      if (part >= of_parts.size()) of_parts.resize(part + 1);
      ++of_parts[part];
      for (const std::uint32_t label : sets.of(row)) ++of_cells[part << 32 | label];
    }
  }

  AuditCells named(const Table& table, const AuditRequest& request, const Rows& rows) const {
    StringList parts;
    std::vector<std::uint64_t> sizes;
    for (std::uint32_t part = 0; part < of_parts.size(); ++part) {
      if (of_parts[part] == 0) continue;
      parts.push_back(make_key({part_name(table, request, rows, part)}));
      sizes.push_back(of_parts[part]);
    }
    StringList keys;
    std::vector<std::uint64_t> counts;
    for (const auto& [cell, count] : of_cells) {
      keys.push_back(make_key({part_name(table, request, rows, static_cast<std::uint32_t>(cell >> 32)),
                               rows.column(*request.sets).labels()[static_cast<std::uint32_t>(cell)]}));
      counts.push_back(count);
    }
    return {{parts, std::move(sizes)}, {keys, std::move(counts)}};
  }
};

AuditCells count_sets_by_part(Table& table, const AuditRequest& request, const Pass& beside,
                              Observer& observer) {
  std::vector<SetCounts> counts(table.threads());
  std::vector<AuditCells> by_thread(table.threads());
  Pass pass;
  pass.add = [&](std::size_t thread, const Rows& rows) { counts[thread].add(request, rows); };
  pass.finish = [&](std::size_t thread, const Rows& rows) {
    by_thread[thread] = counts[thread].named(table, request, rows);
  };
  table.read(both(beside, pass));
  AuditCells cells;
  for (auto& [parts, classes] : by_thread) {
    cells.parts.merge(std::move(parts));
    cells.classes.merge(std::move(classes));
  }

  const LabelChecks checks = table.label_checks();
  if (request.part) {
    const Respeller respell = review_names(cells.parts, {{NameKind::part, 0}}, checks, observer);
    if (respell.renames()) {
      cells.classes.rekey([&](std::string_view key) {
        return concat(respell(key_prefix(key, 1)), field_separator, key_suffix(key, 1));
      });
    }
  }
  if (!request.sets_by_column)
    review_names(cells.classes, separate_spaces(NameKind::label, 1, 1), checks, observer);
  return cells;
}

}  // namespace

AuditCells count_cells(Table& table, const AuditRequest& request, const Pass& beside, Observer& observer) {
  AuditCells cells = request.sets ? count_sets_by_part(table, request, beside, observer)
                                  : count_classes_by_part(table, request, beside, observer);
  if (cells.parts.empty())
    throw Error(table.name(), 0, "no row has both a part and a known label",
                {"check the input and its columns"});
  return cells;
}

}  // namespace stratfold
