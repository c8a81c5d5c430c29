#include "split/methods/balance.hpp"

#include <algorithm>
#include <numeric>

#include "base/text/message.hpp"

namespace stratfold {
namespace {

std::vector<std::uint64_t> rows_of_parts(const Plan& plan, std::size_t parts) {
  std::vector<std::uint64_t> sizes(parts);
  for (std::size_t label = 0; label < plan.classes(); ++label) {
    for (const auto [part, rows] : plan.of(label)) sizes[part] += rows;
  }
  return sizes;
}

}  // namespace

Balance::Balance(const Plan& plan, std::size_t parts) : Balance(plan, rows_of_parts(plan, parts)) {}

Balance::Balance(const Plan& plan, std::vector<std::uint64_t> sizes)
    : plan_(plan),
      counts_(plan.classes()),
      sizes_(std::move(sizes)),
      rows_(std::reduce(sizes_.begin(), sizes_.end())) {
  for (std::size_t label = 0; label < plan.classes(); ++label) {
    for (const Quota& quota : plan.of(label)) counts_[label] += quota.rows;
  }
}

std::uint64_t Balance::count(std::size_t label, std::size_t part) const {
  const std::span<const Quota> quotas = plan_.of(label);
  const auto found = std::partition_point(quotas.begin(), quotas.end(),
                                          [&](const Quota& quota) { return quota.part < part; });
  return found != quotas.end() && found->part == part ? found->rows : 0;
}

Faults Balance::faults(const Fraction& tolerance, const StringList& labels,
                       const std::vector<std::string>& parts, std::span<std::uint64_t> by_part) const {
  Faults faults;
  const auto judge = [&](std::size_t label, std::size_t part) {
    const std::uint64_t rows = count(label, part);
    const Fraction share = expected(label, part);
    const Fraction off{abs(share.denominator * rows - share.numerator), share.denominator};
    if (off < Fraction{2} || off <= tolerance * share) return;
    if (!by_part.empty()) ++by_part[part];
    if (faults.count++ < shown_faults) {
      faults.first.push_back(concat(quote_key(labels[label]), " has ", count_of(rows, "row"), " in part ",
                                    quote(parts[part]), ", where ", decimal_text(share, 1), " are expected"));
    }
  };
  const std::uint64_t largest = *std::max_element(sizes_.begin(), sizes_.end());
  for (std::size_t label = 0; label < counts_.size(); ++label) {
    // A class that is nowhere expected to have 2 rows can only be off where it has some.
    if (Uint128{counts_[label]} * largest < Uint128{rows_} * 2) {
      for (const Quota& quota : plan_.of(label)) judge(label, quota.part);
    } else {
      for (std::size_t part = 0; part < sizes_.size(); ++part) judge(label, part);
    }
  }
  return faults;
}

}  // namespace stratfold
