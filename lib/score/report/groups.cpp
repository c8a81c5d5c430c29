#include "score/report/groups.hpp"

#include <algorithm>
#include <unordered_map>

#include "base/text/spelling.hpp"
#include "quota/plan.hpp"

namespace stratfold {

Groups::Groups(Tally<Integer> segments, KeyShape shape, const ScoreRequest& request,
               const std::string& source, MissingCounts& missing)
    : segments_(std::move(segments)), shape_(shape) {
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
  std::unordered_map<std::string_view, std::uint32_t> ranks;
  for (std::size_t segment = 0; segment < rows.size(); ++segment) {
    if (rows[segment] == 0) continue;
    if (missing_mark(fold_of(segment)) && !request.batch) {
      missing[key_values(fold_of(segment).substr(1)).front()] += std::exchange(rows[segment], 0).to_count();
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
  fold_ranks_.resize(rows.size());
  for (std::size_t segment = 0; segment < rows.size(); ++segment) {
    if (rows[segment] > 0) fold_ranks_[segment] = ranks.at(fold_of(segment));
  }
}

void Groups::select(const ScoreRequest& request, const std::string& source) {
  if (shape_.names != 1)
    throw Error(source, 0, "--query needs exactly one group column", {"drop it", "change -g"});
  std::unordered_map<std::string, Range> known;
  for (const Range& range : ranges_) {
    const auto rows = std::span(segments_.cells()).subspan(range.begin, range.end - range.begin);
    if (std::ranges::any_of(rows, [](const Integer& count) { return count > 0; }))
      known.emplace(request.spelling.form(key_values(segments_.keys()[range.begin]).front()), range);
  }
  ranges_.clear();
  for (const auto& [group, line] : *request.queries) {
    const auto found = known.find(request.spelling.form(group));
    if (found == known.end()) {
      throw Error(source, line, concat("the group ", quote(group), " has no row with a known actual"),
                  {"check its name", "take it out of the query"});
    }
    ranges_.push_back(found->second);
  }
}

Group Groups::operator[](std::size_t index) const {
  const auto [begin, end] = ranges_[index];
  Group group;
  if (shape_.names > 0) group.key = key_prefix(segments_.keys()[begin], shape_.names);
  for (std::size_t segment = begin; segment < end; ++segment) {
    if (segments_.cells()[segment] > 0) group.segments.push_back(segment);
  }
  if (!fold_ranks_.empty())
    std::ranges::sort(group.segments, {}, [&](std::size_t segment) { return fold_ranks_[segment]; });
  return group;
}

}  // namespace stratfold
