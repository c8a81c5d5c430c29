#include "split/methods/bundles.hpp"

#include <algorithm>
#include <numeric>

namespace stratfold {
namespace {

// Each digest's position in ascending order.
std::vector<std::uint32_t> ranks_of(LargeVector<Digest> digests) {
  std::vector<std::uint32_t> order(digests.size());
  std::iota(order.begin(), order.end(), 0U);
  std::sort(order.begin(), order.end(),
            [&](std::uint32_t a, std::uint32_t b) { return digests[a] < digests[b]; });
  digests = LargeVector<Digest>();
  std::vector<std::uint32_t> ranks(order.size());
  for (std::uint32_t rank = 0; rank < order.size(); ++rank) ranks[order[rank]] = rank;
  return ranks;
}

// Lists value_of(row) bundle by bundle, and leaves in `ends` where each bundle's values end.
template <class ValueOf>
std::vector<std::uint32_t> list_by_bundle(std::span<const std::uint32_t> bundle_of_row,
                                          std::vector<std::uint32_t>& ends, ValueOf value_of) {
  for (const std::uint32_t bundle : bundle_of_row) ++ends[bundle];
  std::exclusive_scan(ends.begin(), ends.end(), ends.begin(), std::uint32_t{0});
  std::vector<std::uint32_t> values(bundle_of_row.size());
  for (std::uint32_t row = 0; row < values.size(); ++row) values[ends[bundle_of_row[row]]++] = value_of(row);
  return values;
}

}  // namespace

std::vector<Part> Bundles::parts_of_rows(std::span<const Part> parts) const {
  std::vector<Part> by_row(of_row.size());
  for (std::size_t row = 0; row < of_row.size(); ++row) by_row[row] = parts[of_row[row]];
  return by_row;
}

std::vector<std::uint32_t> Bundles::rows_in_order() const {
  std::vector<std::uint32_t> ends(bundle_count(counts));
  return list_by_bundle(of_row, ends, std::identity());
}

Digest Bundler::digest_of_lone(Digest row) {
  const std::uint32_t number = lone_rows_.add(row);
  copies_.resize(lone_rows_.size());
  row.low += ++copies_[number];
  return row;
}

void Bundler::add(std::span<const IdentifiedRow> rows) {
  key_of_row_.reserve(rows_);
  class_of_row_.reserve(rows_);
  for (std::size_t i = 0; i < rows.size(); ++i) {
    keys_.prefetch(rows[std::min(i + 16, rows.size() - 1)].digest);
    key_of_row_.push_back(keys_.add(rows[i].alone ? digest_of_lone(rows[i].digest) : rows[i].digest));
    class_of_row_.push_back(rows[i].label);
  }
}

Bundles Bundler::finish(std::size_t classes, const Job& job) && {
  if (const std::size_t parts = job.request.parts.size(); keys_.size() < parts) {
    const Cure finer = "give --keep-together a finer key, if these groups need not stay whole";
    throw Error(job.table.name(), 0,
                concat(count_of(keys_.size(), "group"), " cannot fill ", parts,
                       job.request.has_folds() ? " folds" : " parts"),
                keys_.size() > 1 ? Cures{"ask for fewer", finer} : Cures{finer});
  }
  lone_rows_ = {};
  std::vector<std::uint32_t> ends = ranks_of(keys_.take_digests());
  Bundles bundles{std::move(key_of_row_), {.classes = static_cast<std::uint32_t>(classes), .cells = {}}};
  for (std::uint32_t& bundle : bundles.of_row) bundle = ends[bundle];

  std::ranges::fill(ends, 0);
  std::vector<std::uint32_t> labels = list_by_bundle(
      bundles.of_row, ends, [of_row = std::move(class_of_row_)](std::uint32_t row) { return of_row[row]; });
  BundleCounts& counts = bundles.counts;
  counts.cells.reserve(labels.size());  // pages that stay unused cost nothing
  counts.starts.reserve(ends.size() + 1);
  auto label = labels.begin();
  for (const std::uint32_t bundle_end : ends) {
    const auto end = labels.begin() + bundle_end;
    std::sort(label, end);
    while (label != end) {
      const auto next = std::upper_bound(label, end, *label);
      counts.cells.push_back({*label, static_cast<std::uint32_t>(next - label)});
      label = next;
    }
    counts.starts.push_back(static_cast<std::uint32_t>(counts.cells.size()));
  }
  return bundles;
}

DriftAdvice bundle_drift_advice() {
  return {"with whole groups",
          {"use fewer parts", "accept that and audit with a wider --tolerance"},
          {"use fewer or larger parts", "add groups"}};
}

}  // namespace stratfold
