// Assignment by the rank of each row's key. Users keep seeds: no result may change.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "assign/strata.hpp"
#include "quota/plan.hpp"

namespace stratfold {

class KeyedRows {
 public:
  // Makes a pass over the table.
  KeyedRows(Table& table, const Strata& strata, Handle<IdentityColumn> key);

  // Equal keys rank by position, so a key that most rows share leaves little to the seed.
  void warn_of_common_key(Observer& observer) const;

  // Mixes the salt into every row's hash. Then, within each class, the parts take the rows in order of hash,
  // and of position for equal hashes. Returns each labelled row's part.
  std::vector<Part> assign(const Plan& plan, std::uint64_t salt);

 private:
  // Three words, so that there is no padding.
  struct Entry {
    std::uint32_t high;
    std::uint32_t low;
    std::uint32_t row;

    auto operator<=>(const Entry&) const = default;
  };

  static void deal(std::span<Entry> entries, std::span<const Quota> quotas, std::vector<Part>& parts);

  std::span<const std::uint64_t> counts_;
  std::vector<Entry> entries_;  // class by class
};

}  // namespace stratfold
