#include "split/audit/parts.hpp"

#include <filesystem>
#include <map>
#include <set>
#include <string_view>

#include "base/text/ascii.hpp"
#include "base/text/spelling.hpp"
#include "split/write/destination.hpp"

namespace stratfold {

std::string base_name(const std::string& path) {
  std::error_code unknown;
  const std::filesystem::path whole = std::filesystem::absolute(path, unknown).lexically_normal();
  return (whole.has_filename() ? whole : whole.parent_path()).filename();
}

bool is_unlabelled_file(const std::string& path) {
  const std::string name = base_name(path);
  return name == unlabelled_name || name.starts_with(concat(unlabelled_name, '.'));
}

std::string part_of_source(const std::string& path) {
  const std::string name = base_name(path);
  const std::vector<std::string_view> words = split_at(name, '-');
  for (std::size_t i = 1; i + 2 < words.size(); ++i) {
    if (is_digits(words[i]) && words[i + 1] == "of" &&
        is_digits(words[i + 2].substr(0, words[i + 2].find('.'))) && !words[0].empty())
      return concat(path.substr(0, path.rfind(name)), std::string_view(name.data(), words[i].data() - 1));
  }
  return path;
}

std::vector<std::vector<std::string>> pair_backtests(const std::vector<std::string>& files) {
  std::map<std::uint64_t, std::vector<std::string>> by_fold;
  for (const std::string& path : files) {
    std::string stem = base_name(path);
    stem = stem.substr(0, stem.find('.'));
    const bool is_valid = stem.starts_with("valid-");
    const std::optional<std::uint64_t> fold =
        is_valid || stem.starts_with("train-") ? parse_count(stem.substr(stem.find('-') + 1)) : std::nullopt;
    if (!fold) return {files};
    by_fold.try_emplace(*fold, 2).first->second[is_valid] = path;
  }
  std::vector<std::vector<std::string>> pairs;
  for (auto& [fold, pair] : by_fold) {
    if (pair[0].empty() || pair[1].empty()) return {files};
    pairs.push_back(std::move(pair));
  }
  return pairs.size() >= 2 && 2 * pairs.size() == files.size() ? pairs
                                                               : std::vector<std::vector<std::string>>{files};
}

void require_members(const Table& table, const AuditRequest& request, Handle<Column> columns,
                     Observer& observer) {
  for (std::size_t file = 0; file < table.files().size(); ++file) {
    const std::optional<Diagnostic> absent = table.absent_member(columns, file);
    if (!absent) continue;
    if (!request.part && part_of_source(table.source_of(file)) == table.files()[file].path)
      throw Error(*absent);
    return observer.doubt(Doubt::unchecked, *absent);
  }
}

std::string part_name(const Table& table, const AuditRequest& request, const Rows& rows, std::uint32_t id) {
  return request.part ? key_values(rows.column(*request.part).values()[id]).front()
                      : part_of_source(table.source_of(id));
}

std::vector<std::string> list_parts(const Table& table, const AuditRequest& request, const StringList& keys) {
  std::set<std::string> distinct;
  if (!request.part)
    std::ranges::transform(table.request().files, std::inserter(distinct, distinct.end()), part_of_source);
  for (std::size_t i = 0; i < keys.size(); ++i) {
    const std::string_view part = key_prefix(keys[i], 1);
    if (i == 0 || part != key_prefix(keys[i - 1], 1)) distinct.insert(key_values(part).front());
  }
  if (distinct.size() < 2 || distinct.size() > max_parts) {
    throw Error(table.name(), 0,
                distinct.size() < 2
                    ? concat("the only part is ", quote(*distinct.begin()), ", and an audit needs two")
                    : concat("there are ", distinct.size(), " parts, and the limit is 10,000"),
                {"check the column of --in"});
  }
  std::vector<std::string> parts(distinct.begin(), distinct.end());
  sort_folds(parts);
  return parts;
}

void doubt_empty_parts(const AuditRequest& request, const std::vector<std::string>& parts,
                       const std::vector<std::uint64_t>& sizes, Observer& observer) {
  std::vector<std::string> empty;
  for (std::size_t part = 0; part < parts.size(); ++part) {
    if (sizes[part] == 0) empty.push_back(parts[part]);
  }
  if (empty.empty()) return;
  observer.doubt(Doubt::unchecked, {concat("no row ", request.has_classes ? "with a known label " : "",
                                           "is in ", quote_some(empty, shown_faults)),
                                    {"check how the split was made"}});
}

}  // namespace stratfold
