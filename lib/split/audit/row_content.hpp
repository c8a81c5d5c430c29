// What a row holds, for finding its copies. No assignment depends on these digests, so unlike digest_of_row
// they see through the format, the order of the columns and the spelling of the values.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "split/audit/request.hpp"
#include "table/rows/table.hpp"

namespace stratfold {

// The columns that number or name the rows, and so would hide their copies.
class Identifiers {
 public:
  Identifiers() = default;
  // A column is one if it is so in any FILE, so that their order makes no difference.
  explicit Identifiers(const Table& table);

  // For a column's name in folded case. `otherwise` holds for a column that none of those heads has.
  bool has(const std::string& key, bool otherwise) const {
    const auto column = columns_.find(key);
    return column == columns_.end() ? otherwise : column->second;
  }
  // Whether such a column is known, and is neither an identifier nor a class.
  bool keeps(const std::string& key) const { return !has(key, true) && !classes_.contains(key); }
  // Whether the first file has no other columns than the part and the classes.
  bool leave_only_classes() const { return leave_only_classes_; }
  // If it has just one other column than the part: that one's name, in folded case.
  const std::optional<std::string>& only_other() const { return only_other_; }

 private:
  std::map<std::string, bool> columns_;  // whether each is an identifier
  std::set<std::string> classes_;
  std::optional<std::string> only_other_;
  bool leave_only_classes_ = false;
};

struct RowDigests {
  Digest with_identifiers;
  Digest without_identifiers;
};

// One thread's. A value counts under its column's name, and a missing one counts as absent.
class RowContent {
 public:
  struct Column {
    std::string name;  // as the file spells it, or its number
    std::string key;   // equal for the columns that are compared
    Digest salt;
    bool is_identifier = false;
    bool has_value = false;
    bool is_missed_identifier = false;  // only a pipe, which cannot be read ahead, shows that it is one
  };
  using Columns = std::unordered_map<std::string, Column>;

  // All three must outlive it.
  RowContent(const Table& table, const AuditRequest& request, const Identifiers& identifiers)
      : table_(table), request_(request), identifiers_(identifiers) {}

  // These two take a sound row.
  RowDigests digests(const Batch& batch, std::size_t row);
  void visit_values(const Batch& batch, std::size_t row,
                    const std::function<void(const Column&, std::string_view value)>& visit);

  // By file: the columns that this thread has met there.
  const std::map<std::size_t, Columns>& files() const { return files_; }

 private:
  template <class Visit>
  void for_each_value(const Batch& batch, std::size_t row, Visit visit);
  void start_file(std::size_t file);
  Column& add_column(std::string key, const std::string& name, bool identifies);

  const Table& table_;
  const AuditRequest& request_;
  const Identifiers& identifiers_;
  std::map<std::size_t, Columns> files_;

  // Of the file in hand.
  std::optional<std::size_t> file_;
  const Layout* layout_ = nullptr;
  Columns* columns_ = nullptr;
  std::vector<Column*> by_position_;                  // if its columns are fixed
  std::unordered_map<std::string, Column*> by_name_;  // if not
  std::string value_scratch_;
  std::string form_scratch_;
};

// Raises `unchecked` for a column that has values in one file, but that another lacks; and for an identifier
// that was found too late. Returns the names of the identifiers.
std::vector<std::string> review_columns(const Table& table, const std::vector<const RowContent*>& by_thread,
                                        bool compares_identifiers, Observer& observer);

}  // namespace stratfold
