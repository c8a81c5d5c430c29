#include "score/report/groups.hpp"

#include <algorithm>
#include <unordered_map>

#include "base/text/spelling.hpp"
#include "quota/plan.hpp"

namespace stratfold {

Groups::Groups(Tally<Integer> segments, KeyShape shape, const ScoreRequest& request,
               const std::string& source, MissingCounts& missing)
    : segments_(std::move(segments)), shape_(shape), segment_fields_(shape.fields() + request.has_blocks()) {
  const StringList& keys = segments_.keys();
  for (std::size_t segment = 0; segment < keys.size(); ++segment) {
    if (segment == 0 || key_prefix(keys[segment], shape.names) != key_prefix(keys[segment - 1], shape.names))
      ranges_.push_back({segment, segment});
    ++ranges_.back().end;
  }
  if (shape.names == 0 && ranges_.empty()) ranges_.push_back({0, 0});
  if (request.folding != Folding::pooled) order_folds(request, source, missing);
  if (request.queries) select(request, source);
}

void Groups::order_folds(const ScoreRequest& request, const std::string& source, MissingCounts& missing) {
  if (!shape_.fold) throw Error(source, 0, "the states have no folds", {"make them with -f"});
  std::vector<Integer>& rows = segments_.cells();
  const auto fold_of = [&](std::size_t segment) { return key_suffix(without_block(segment), shape_.names); };
  std::unordered_map<std::string_view, std::uint32_t> ranks;
  fold_ranks_.resize(rows.size());
  for (std::size_t segment = 0; segment < rows.size(); ++segment) {
    if (rows[segment] == 0) continue;
    if (missing_mark(fold_of(segment)) && !request.batch) {
      missing[key_values(fold_of(segment).substr(1)).front()] += std::exchange(rows[segment], 0).to_count();
      fold_ranks_[segment] = no_fold;
    } else {
      ranks[fold_of(segment)];
    }
  }
  if (ranks.size() > max_parts && !request.batch) {
    throw Error(source, 0, concat("there are ", ranks.size(), " folds, and the limit is 10,000"),
                {"check the column of -f"});
  }
  std::vector<std::string> names;
  names.reserve(ranks.size());
  for (const auto& [name, rank] : ranks) names.emplace_back(name);
  sort_folds(names);
  for (std::uint32_t rank = 0; rank < names.size(); ++rank) ranks.at(names[rank]) = rank;
  for (std::size_t segment = 0; segment < rows.size(); ++segment) {
    if (rows[segment] > 0) fold_ranks_[segment] = ranks.at(fold_of(segment));
  }
}

void Groups::select(const ScoreRequest& request, const std::string& source) {
  if (shape_.names != 1)
    throw Error(source, 0, "--query needs exactly one group column", {"drop it", "change -g"});
  std::unordered_map<std::string, Range> known;
  for (const Range& range : ranges_) {
    const Group group = group_in(range);
    if (!group.segments.empty()) known.emplace(request.spelling.form(key_values(group.key).front()), range);
  }
  ranges_.clear();
  for (const auto& [group, line] : *request.queries) {
    const auto found = known.find(request.spelling.form(group));
    if (found == known.end()) {
      throw Error(source, line,
                  concat("the group ", quote(group), " has no row with a known actual",
                         fold_ranks_.empty() ? "" : " and a fold"),
                  {"check its name", "take it out of the query"});
    }
    ranges_.push_back(found->second);
  }
}

Group Groups::operator[](std::size_t index) const {
  return group_in(ranges_[index]);
}

Group Groups::group_in(Range range) const {
  Group group;
  if (shape_.names > 0) group.key = key_prefix(segments_.keys()[range.begin], shape_.names);
  for (std::size_t segment = range.begin; segment < range.end; ++segment) {
    if (segments_.cells()[segment] > 0) group.segments.push_back(segment);
    group.has_rows_in_no_fold |= !fold_ranks_.empty() && fold_ranks_[segment] == no_fold;
  }
  if (!fold_ranks_.empty())
    std::ranges::sort(group.segments, {}, [&](std::size_t segment) { return fold_ranks_[segment]; });
  return group;
}

std::vector<ScoredSample> Groups::folds_of(const Group& group) const {
  std::vector<ScoredSample> folds;
  for (Segments rest = group.segments; !rest.empty(); rest = rest.subspan(folds.back().segments.size())) {
    std::size_t count = 1;
    while (count < rest.size() && fold_ranks_[rest[count]] == fold_ranks_[rest.front()]) ++count;
    folds.push_back({without_block(rest.front()), rest.first(count)});
  }
  return folds;
}

}  // namespace stratfold
