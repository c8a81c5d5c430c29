#include "score/metrics/groups.hpp"

#include <algorithm>
#include <unordered_map>

#include "base/text/spelling.hpp"
#include "quota/plan.hpp"

namespace stratfold {

Groups::Groups(Tally<Integer> blocks, KeyShape shape, const ScoreRequest& request, const std::string& source,
               MissingCounts& missing)
    : blocks_(std::move(blocks)), shape_(shape) {
  const StringList& keys = blocks_.keys();
  for (std::size_t block = 0; block < keys.size(); ++block) {
    if (block == 0 || key_prefix(keys[block], shape.names) != key_prefix(keys[block - 1], shape.names))
      ranges_.push_back({block, block});
    ++ranges_.back().end;
  }
  if (shape.names == 0 && ranges_.empty()) ranges_.push_back({0, 0});
  if (request.folding != Folding::pooled) order_folds(request, source, missing);
  if (request.queries) select(request, source);
}

void Groups::order_folds(const ScoreRequest& request, const std::string& source, MissingCounts& missing) {
  if (!shape_.fold) throw Error(source, 0, "the states have no folds", {"make them with -f"});
  std::vector<Integer>& rows = blocks_.cells();
  std::unordered_map<std::string_view, std::uint32_t> ranks;
  for (std::size_t block = 0; block < rows.size(); ++block) {
    if (rows[block] == 0) continue;
    if (missing_mark(fold_of(block)) && !request.batch) {
      missing[key_values(fold_of(block).substr(1)).front()] += std::exchange(rows[block], 0).to_count();
    } else {
      ranks[fold_of(block)];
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
  for (std::size_t block = 0; block < rows.size(); ++block) {
    if (rows[block] > 0) fold_ranks_[block] = ranks.at(fold_of(block));
  }
}

void Groups::select(const ScoreRequest& request, const std::string& source) {
  if (shape_.names != 1)
    throw Error(source, 0, "--query needs exactly one group column", {"drop it", "change -g"});
  std::unordered_map<std::string, Range> known;
  for (const Range& range : ranges_) {
    const auto rows = std::span(blocks_.cells()).subspan(range.begin, range.end - range.begin);
    if (std::ranges::any_of(rows, [](const Integer& count) { return count > 0; }))
      known.emplace(request.spelling.form(key_values(blocks_.keys()[range.begin]).front()), range);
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
  if (shape_.names > 0) group.key = key_prefix(blocks_.keys()[begin], shape_.names);
  for (std::size_t block = begin; block < end; ++block) {
    if (blocks_.cells()[block] > 0) group.blocks.push_back(block);
  }
  if (!fold_ranks_.empty())
    std::ranges::sort(group.blocks, {}, [&](std::size_t block) { return fold_ranks_[block]; });
  return group;
}

}  // namespace stratfold
