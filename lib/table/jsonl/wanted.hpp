// The members that a reader of JSON looks for, and the paths through objects and arrays that lead to them.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "table/records/layout.hpp"
#include "table/records/nesting.hpp"

namespace stratfold {

// Several fields may read one member, each in its own way.
struct WantedMember {
  std::string name;                      // "a.b" is a member of that name, or else b within a
  std::vector<std::size_t> fields = {};  // as the reader numbers them
  const ColumnUse* refuser = nullptr;    // the first use that needs one value
  bool as_labels = false;
  bool as_text = false;
  std::optional<std::size_t> length = {};  // it must be null, or an array of so many elements

  // Else it is only watched.
  bool can_fault() const { return refuser || as_labels || as_text || length; }
};

// A name that is wanted, or that leads to one.
struct MemberPath {
  static constexpr std::size_t unwanted = ~std::size_t{0};

  std::string name;
  std::size_t wanted = unwanted;
  bool leads_on = false;
  bool forbidden = false;  // the line's own object must not have it, as it is to be added
  std::vector<std::pair<std::size_t, const MemberPath*>> elements = {};  // by ascending index
};

class WantedMembers {
 public:
  WantedMembers() = default;
  // `fields` are indexes into the layout's. The request must outlive this.
  WantedMembers(const Layout& layout, const TableRequest& request, std::span<const std::size_t> fields);

  const std::vector<WantedMember>& members() const { return members_; }
  // For the reader's field at `index`: its place among the members, and what a nested value becomes.
  std::size_t member_of(std::size_t index) const { return fields_[index].first; }
  Nesting nesting_of(std::size_t index) const { return fields_[index].second; }

  // The member `key` of the object at `parent`, or of the line's own if that is null. Null if it leads
  // nowhere.
  const MemberPath* find(const MemberPath* parent, const std::string& key) const;
  // Whether some array is read both as labels and element by element.
  bool reads_strings_twice() const { return reads_strings_twice_; }

 private:
  MemberPath& path(const std::string& name);
  std::size_t want(const std::string& name);

  std::vector<WantedMember> members_;
  std::vector<std::pair<std::size_t, Nesting>> fields_;
  std::unordered_map<std::string, MemberPath> paths_;
  bool reads_strings_twice_ = false;
};

}  // namespace stratfold
