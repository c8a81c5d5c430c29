// The classes of a table that is to be split, and the class of each row on a later pass.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "base/tally/digest_index.hpp"
#include "base/tally/summary.hpp"
#include "split/methods/bins.hpp"
#include "split/methods/methods.hpp"
#include "table/lint/names.hpp"

namespace stratfold {

// After the first pass: warns of missing labels, merges spellings if asked to, and doubts odd ones.
// `may_merge` says whether --loose and --words are cures.
template <class Cell>
Respeller review_classes(const Job& job, Tally<Cell>& classes, std::size_t label_columns,
                         bool may_merge = true) {
  LabelChecks checks = job.table.label_checks();
  checks.may_merge = may_merge;
  Respeller respeller =
      review_names(classes, separate_spaces(NameKind::label, 0, label_columns), checks, job.observer);
  warn_of_missing(job.table.notes().missing, job.observer);
  return respeller;
}

class Strata {
 public:
  // Makes the table's first pass. It may find no rows.
  explicit Strata(const Job& job);

  // In byte order of their keys.
  const Tally<std::uint64_t>& classes() const { return classes_; }
  std::span<const std::uint64_t> counts() const { return classes_.cells(); }
  std::uint64_t rows() const { return rows_; }

  // Tags each row with the index of its class. The strata must outlive it.
  Tagger tagger() const;

 private:
  class Classifier;

  Job job_;
  Tally<std::uint64_t> classes_;
  std::uint64_t rows_ = 0;
  DigestIndex class_numbers_;
  Respeller respeller_;
  std::optional<Bins> bins_;
};

}  // namespace stratfold
