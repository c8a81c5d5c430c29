// Notices from the names of columns that the wrong one may be taken for the predictions, or for a class.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/diag/diagnostic.hpp"
#include "base/tally/listed_labels.hpp"
#include "score/statistics/amount.hpp"
#include "table/columns/column.hpp"

namespace stratfold {

// Each column is taken for the class at its own place, though it may be named after another, as prob.dog is.
std::optional<Diagnostic> doubt_order_of_classes(std::span<const BoundField> columns,
                                                 const ListedLabels& classes);

// The column is taken for the score of the positive label, though it may be named after another of `labels`.
std::optional<Diagnostic> doubt_positive_class(std::string_view column, std::string_view positive,
                                               const std::vector<std::string>& labels);

// The predictions are taken from the same place as the actuals, though their file may have that name
// elsewhere.
std::optional<Diagnostic> doubt_place_of_predictions(std::span<const BoundField> actual,
                                                     std::span<const BoundField> predicted);

// The name of a column that the file of predictions has and the actuals lack, other than its keys.
std::optional<std::string> find_extra_column(const Layout& actual, const Layout& predicted,
                                             const std::vector<ColumnRef>& predicted_keys);

// For a message: with an exponent if it is very small or large.
std::string short_text(const Amount& value);

}  // namespace stratfold
