// Declares the columns that a score reads, each with its type and with what it may hold, and finds the models
// among them.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "score/metrics/request.hpp"
#include "table/columns/identity.hpp"
#include "table/columns/number_column.hpp"
#include "table/rows/table.hpp"

namespace stratfold {

// For every error that asks for actuals.
inline constexpr const char* graded_cure = "average a column that is already graded with fold-score -m mean";

// As the user names them. With no actual or no predicted column, it is the file's only one; but grades have
// no actual at all.
struct ScoreColumns {
  std::vector<ColumnRef> groups = {};
  std::vector<ColumnRef> fold = {};
  std::vector<ColumnRef> weight = {};
  std::vector<ColumnRef> cluster = {};
  std::vector<ColumnRef> actual = {};
  std::vector<ColumnRef> predicted = {};  // a column for each model, or for each class
  bool predicted_is_inherited = false;    // from the actuals, in another file
};

// Indexes into a request's uses. Their types follow from the kind of prediction.
struct ScoreUses {
  std::optional<std::size_t> groups;
  std::optional<std::size_t> actual;
  std::vector<std::size_t> predicted;  // one for each joined file, or else one in all
  std::optional<Handle<NumberColumn>> weight;
  std::optional<Handle<IdentityColumn>> cluster;
  bool predicted_is_inherited = false;
  bool groups_are_files = false;  // -g is @file alone
  bool is_gated = false;          // by --require
};

// The predictions are in the joined files, if `reading` has any. The row's key becomes its segment.
ScoreUses declare_scores(TableRequest& reading, const ScoreColumns& columns, const ScoreRequest& request);

// Where one model's predictions are: so many of a use's columns, from `first` on.
struct ModelColumns {
  std::string name;
  std::size_t use;
  std::size_t first;
  std::size_t count;
  BoundField first_field;
  std::size_t threshold = 0;  // under --multi-hot, a model is listed once for each
  // If its columns were not named: another one, which the predictions may really be in.
  std::optional<std::string> extra_column = {};
};

// For Pass::begin. Where each class has a column, it also sets the labels of the request and of the table.
// Throws Error if the columns do not fit the request.
std::vector<ModelColumns> find_models(Table& table, const ScoreUses& uses, ScoreRequest& request,
                                      Observer& observer);

}  // namespace stratfold
