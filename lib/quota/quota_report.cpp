#include "quota/quota_report.hpp"

#include "quota/apportion.hpp"

namespace stratfold {
namespace {

std::vector<Integer> checked_sizes(const Summary<Integer>& classes, const QuotaRequest& request,
                                   const Bounds& bounds) {
  const Integer rows = total(classes.tally.cells());
  if (rows == 0) {
    if (classes.tally.empty() || request.labels)
      throw Error(classes.source, 0, "no row has a known label", {"check the input and --na"});
    throw Error(classes.source, 0, "every weight is 0", {"check the weights"});
  }
  const Integer least = total(bounds.lower);
  const Integer most = total(bounds.upper);
  std::vector<Integer> sizes;
  for (const auto& [asked, line] : request.queries) {
    const Integer& size = sizes.emplace_back(asked.rows(rows, request.rounding));
    if (size > rows) {
      throw Error(
          classes.source, line,
          concat("a hold-out of ", size, " is more than the ", count_of(rows, "row"), " with a known label"),
          {concat("ask for 0 to ", rows)});
    }
    if (request.at_least > 0 && (size < least || size > most)) {
      throw Error(classes.source, line,
                  concat("a hold-out of ", count_of(size, "row"), " cannot keep ", request.at_least,
                         " of each class on both sides"),
                  {"ask for " + range_of(least, most, "row"), "lower --at-least"});
    }
  }
  return sizes;
}

std::vector<ReportColumn> columns_of(const QuotaRequest& request, std::size_t label_fields) {
  std::vector<ReportColumn> columns = key_columns("label", label_fields, request.label_names);
  columns.insert(columns.begin(), {request.by_percent ? "percent" : "size", ColumnKind::detail});
  columns.insert(columns.end(), {{"count", ColumnKind::detail}, {"quota", ColumnKind::main_result}});
  if (request.explain)
    columns.insert(columns.end(), {{"exact", ColumnKind::detail}, {"extra", ColumnKind::detail}});
  return columns;
}

}  // namespace

void report_quotas(Summary<Integer> classes, const QuotaRequest& request, const ReportStyle& style,
                   Output& output) {
  const std::vector<std::size_t> listed =
      request.labels ? request.labels->complete(classes.tally) : std::vector<std::size_t>();
  const std::span<const Integer> counts = classes.tally.cells();
  const Bounds bounds = request.at_least > 0 ? at_least_bounds(counts, request.at_least) : Bounds();
  const std::vector<Integer> sizes = checked_sizes(classes, request, bounds);
  const Integer rows = total(counts);

  Report report(output, style, columns_of(request, classes.shape->names));
  for (std::size_t query = 0; query < sizes.size(); ++query) {
    const Integer& size = sizes[query];
    const std::vector<Integer> quotas =
        request.at_least > 0 ? apportion(counts, size, bounds) : apportion(counts, size);
    const std::string asked = request.queries[query].size.text();
    for (std::size_t n = 0, shown = request.labels ? listed.size() : counts.size(); n < shown; ++n) {
      const std::size_t i = request.labels ? listed[n] : n;
      if (style.format == Format::plain) {
        output.write(quotas[i].to_string() + (n + 1 < shown ? ' ' : '\n'));
        continue;
      }
      asked.ends_with('%') ? report.text(asked) : report.number(asked);
      report.key(classes.tally.keys()[i]);
      report.integer(counts[i]);
      report.integer(quotas[i]);
      if (!request.explain) continue;
      report.text(fraction_text({counts[i] * size, rows}));
      report.integer(quotas[i] - counts[i] * size / rows);
    }
  }
  report.finish();
}

}  // namespace stratfold
