#include "score/groups.hpp"

#include <algorithm>
#include <set>
#include <unordered_map>

#include "quota/plan.hpp"
#include "text/spelling.hpp"

namespace stratfold {

Groups::Groups(const StringList& keys, std::vector<Integer> rows, KeyShape shape, const ScoreRequest& request,
               const std::string& source, MissingCounts& missing)
    : keys_(keys), rows_(std::move(rows)), shape_(shape) {
  for (std::size_t cell = 0; cell < keys.size(); ++cell) {
    if (cell == 0 || key_prefix(keys[cell], shape.names) != key_prefix(keys[cell - 1], shape.names))
      ranges_.push_back({cell, cell});
    ++ranges_.back().end;
  }
  if (shape.names == 0 && ranges_.empty()) ranges_.push_back({0, 0});
  if (request.folding != Folding::pooled) order_folds(request, source, missing);
  if (request.queries) select(request, source);
}

std::string Groups::fold_of(std::size_t cell) const {
  return key_values(keys_[cell])[shape_.names];
}

void Groups::order_folds(const ScoreRequest& request, const std::string& source, MissingCounts& missing) {
  if (!shape_.fold) throw Error(source, 0, "the states have no folds; make them with -f");
  std::set<std::string> distinct;
  for (std::size_t cell = 0; cell < keys_.size(); ++cell) {
    if (rows_[cell] == 0) continue;
    const std::string fold = fold_of(cell);
    if (const auto mark = missing_mark(fold); mark && !request.batch) {
      missing[std::string(*mark)] += std::exchange(rows_[cell], 0).to_count();
    } else {
      distinct.insert(fold);
    }
  }
  if (distinct.size() > max_parts && !request.batch) {
    throw Error(
        source, 0,
        concat("there are ", distinct.size(), " folds, and the limit is 10,000; check the column of -f"));
  }
  std::vector<std::string> names(distinct.begin(), distinct.end());
  sort_folds(names);
  for (const std::string& name : names) fold_ranks_.emplace(name, fold_ranks_.size());
}

void Groups::select(const ScoreRequest& request, const std::string& source) {
  if (shape_.names != 1)
    throw Error(source, 0, "--query needs exactly one group column; drop it, or change -g");
  std::unordered_map<std::string, Range> known;
  for (const Range& range : ranges_) {
    const auto first = rows_.begin() + static_cast<std::ptrdiff_t>(range.begin);
    if (std::any_of(first, first + static_cast<std::ptrdiff_t>(range.end - range.begin),
                    [](const Integer& rows) { return rows > 0; })) {
      known.emplace(request.spelling.form(key_values(keys_[range.begin]).front()), range);
    }
  }
  ranges_.clear();
  for (const auto& [group, line] : *request.queries) {
    const auto found = known.find(request.spelling.form(group));
    if (found == known.end()) {
      throw Error(source, line,
                  concat("the group ", quote(group),
                         " has no row with a known actual; check its name, or take it out of the query"));
    }
    ranges_.push_back(found->second);
  }
}

Group Groups::operator[](std::size_t index) const {
  const auto [begin, end] = ranges_[index];
  Group group;
  if (shape_.names > 0) group.key = key_prefix(keys_[begin], shape_.names);
  for (std::size_t cell = begin; cell < end; ++cell) {
    if (rows_[cell] == 0) continue;
    group.cells.push_back(cell);
    if (fold_ranks_.empty()) continue;
    std::string fold = fold_of(cell);
    if (group.folds.empty() || group.folds.back().name != fold) group.folds.push_back({std::move(fold), {}});
    group.folds.back().cells.push_back(cell);
  }
  std::sort(group.folds.begin(), group.folds.end(),
            [&](const Fold& a, const Fold& b) { return fold_ranks_.at(a.name) < fold_ranks_.at(b.name); });
  return group;
}

}  // namespace stratfold
