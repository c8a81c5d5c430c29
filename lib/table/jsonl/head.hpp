// What the head of a file of JSON Lines says about the rest: the names of its members.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "table/records/layout.hpp"

namespace stratfold {

// The names in the first line of the layout's head; nothing if that line is not one object.
std::optional<std::vector<std::string>> first_member_names(const Layout& layout);

// Whether a use names one of these members, an object that holds one, or an element of one.
bool names_a_member(const std::vector<std::string>& names, const std::vector<ColumnUse>& uses);

// If the member's first value in the head that is not null is an array, its length.
std::optional<std::size_t> first_array_length(const Layout& layout, const std::string& name);
// Whether a use may stand for the elements of a member that has no value in the head.
bool lacks_array_to_spread(const Layout& layout, const TableRequest& request, const Layout* first);

// Makes a layout that has its head one of JSON Lines. Throws ColumnError.
void arrange_members(Layout& layout, const TableRequest& request, const Layout* first = nullptr);

}  // namespace stratfold
