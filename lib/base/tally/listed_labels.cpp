#include "base/tally/listed_labels.hpp"

#include "base/diag/diagnostic.hpp"

namespace stratfold {

ListedLabels::ListedLabels(std::vector<std::string> labels, Spelling spelling)
    : labels_(std::move(labels)), spelling_(spelling) {
  for (std::size_t i = 0; i < labels_.size(); ++i) {
    if (!indexes_.emplace(spelling.with(SameValues::apart).form(labels_[i]), i).second)
      throw UsageError(concat("the label ", quote(labels_[i]), " is listed twice"), {"list each label once"});
    if (spelling.values == SameValues::apart) continue;
    const auto [entry, is_new] = by_value_.emplace(spelling.with(SameValues::merged).form(labels_[i]), i);
    if (!is_new) entry->second.reset();
  }
}

std::optional<std::size_t> ListedLabels::index_of(std::string_view label) const {
  std::string scratch;
  if (const auto found = indexes_.find(spelling_.with(SameValues::apart).form(label, scratch));
      found != indexes_.end())
    return found->second;
  const auto found = by_value_.find(spelling_.with(SameValues::merged).form(label, scratch));
  return found != by_value_.end() ? found->second : std::nullopt;
}

const std::string* ListedLabels::find(std::string_view label) const {
  const std::optional<std::size_t> index = index_of(label);
  return index ? &labels_[*index] : nullptr;
}

void ListedLabels::accept_truth_values() {
  if (!spelling_.merges_any()) return;
  std::map<std::string, std::optional<std::size_t>, std::less<>> twins;
  for (std::size_t i = 0; i < labels_.size(); ++i) {
    const std::optional<std::string_view> twin = truth_twin(spelling_.form(labels_[i]));
    if (!twin || find(*twin) || !twins.emplace(*twin, i).second) return;
  }
  by_value_.merge(twins);
}

std::string ListedLabels::describe_foreign(std::string_view label) const {
  return concat("label ", quote(label), " is not one of ", quote_some(labels_, 6));
}

}  // namespace stratfold
