// Which part of an audited split a row is in: that of its FILE, or the value of a column.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "split/audit/request.hpp"
#include "table/rows/table.hpp"

namespace stratfold {

// The own name of a file or folder, also where the path ends in a slash or a dot.
std::string base_name(const std::string& path);

// Whether a file is, by its name, the rows that a split put in no part.
bool is_unlabelled_file(const std::string& path);

// The FILE itself; or for a shard, NAME-00000-of-00004, its path up to the end of NAME.
std::string part_of_source(const std::string& path);

// The files in the groups that are audited together: each train-I with its valid-I, if they are all such and
// have two values of I or more; or else all in one.
std::vector<std::vector<std::string>> pair_backtests(const std::vector<std::string>& files);

// A row without a label is not counted, but it can leak.
inline bool is_in_a_part(const Rows& rows, std::size_t row) {
  return rows.status(row) == RowStatus::full || rows.status(row) == RowStatus::unlabelled;
}

// Such ids are dense and one thread's own, and several may stand for one part.
inline std::uint32_t part_id(const AuditRequest& request, const Rows& rows, std::size_t row) {
  return request.part ? rows.column(*request.part).ids()[row] : static_cast<std::uint32_t>(rows.file());
}
std::string part_name(const Table& table, const AuditRequest& request, const Rows& rows, std::uint32_t id);
// Equal for the names of one part.
inline std::string part_form(const Table& table, const AuditRequest& request, const std::string& name) {
  return request.part ? table.values().spelling.form(name) : name;
}

// The parts in the order of the report, from a tally whose keys start with them. Throws Error unless there
// are from two to max_parts.
std::vector<std::string> list_parts(const Table& table, const AuditRequest& request, const StringList& keys);

// Throws Error for a part that is a file of JSON Lines in which no row has one of these members. Where
// files are mere pieces of parts, it raises `unchecked`.
void require_members(const Table& table, const AuditRequest& request, Handle<Column> columns,
                     Observer& observer);

// A part without rows would pass any audit.
void doubt_empty_parts(const AuditRequest& request, const std::vector<std::string>& parts,
                       const std::vector<std::uint64_t>& sizes, Observer& observer);

}  // namespace stratfold
