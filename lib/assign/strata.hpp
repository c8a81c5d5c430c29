// The classes of a table that is to be split, and the class of each row on a later pass.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "assign/bins.hpp"
#include "lint/names.hpp"
#include "rows/table.hpp"
#include "tally/digest_index.hpp"

namespace stratfold {

using ClassIndex = std::uint32_t;
constexpr ClassIndex no_class = ~ClassIndex{0};

class Strata {
 public:
  // Makes the table's first pass. `bins` is 0 unless the first label is a number.
  Strata(Table& table, std::uint64_t bins, std::optional<Handle<NumberColumn>> binned, Observer& observer);

  // In byte order of their keys.
  const Tally<std::uint64_t>& classes() const { return classes_; }
  std::span<const std::uint64_t> counts() const { return classes_.cells(); }
  std::uint64_t rows() const { return rows_; }

  // One for each thread of a pass.
  class Classifier {
   public:
    Classifier(const Strata& strata, const Table& table) : strata_(&strata), table_(&table) {}
    // Each row's class, or no_class. Valid until the next call.
    std::span<const ClassIndex> classify(const Rows& rows);

   private:
    ClassIndex find(const Rows& rows, std::uint32_t id, std::uint64_t bin) const;

    const Strata* strata_;
    const Table* table_;
    std::vector<ClassIndex> by_key_;
    Interner by_key_and_bin_;
    std::vector<ClassIndex> classes_;
  };

 private:
  Tally<std::uint64_t> classes_;
  std::uint64_t rows_ = 0;
  DigestIndex class_numbers_;
  Respeller respeller_;
  std::optional<Bins> bins_;
  std::optional<Handle<NumberColumn>> binned_;
};

}  // namespace stratfold
