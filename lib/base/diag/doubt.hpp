// A doubt is input that is legal, but would probably give a wrong answer. It stops the run unless the user
// allows it by name.
#pragma once

#include <array>
#include <bitset>
#include <cstdint>
#include <string_view>

namespace stratfold {

// Of several, the first in this order is raised. The last two stop nothing: each names something that the
// tools put right unless it is allowed.
enum class Doubt : std::uint8_t {
  spelling,
  mark,
  totals,
  decimal,
  kind,
  column,
  order,
  unscored,
  direction,
  unchecked,
  parted,
  ties,
  empty,
  dates,
  zone,
  short_span,
  stale,
  id,
  verbatim,
};

// As --allow takes them, in the order of Doubt.
constexpr auto doubt_names = std::to_array<std::string_view>(
    {"spelling", "mark", "totals", "decimal", "kind", "column", "order", "unscored", "direction", "unchecked",
     "parted", "ties", "empty", "dates", "zone", "short", "stale", "id", "verbatim"});
static_assert(doubt_names.size() == static_cast<std::size_t>(Doubt::verbatim) + 1);

constexpr std::string_view name_of(Doubt doubt) {
  return doubt_names[static_cast<std::size_t>(doubt)];
}

// The doubts that the user has allowed.
class Allowed {
 public:
  // To take values as they are spelt is to have no doubt about their spelling.
  void add(Doubt doubt) {
    bits_.set(static_cast<std::size_t>(doubt));
    if (doubt == Doubt::verbatim) add(Doubt::spelling);
  }
  bool has(Doubt doubt) const { return bits_.test(static_cast<std::size_t>(doubt)); }

 private:
  std::bitset<doubt_names.size()> bits_;
};

}  // namespace stratfold
