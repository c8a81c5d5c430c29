// Declares the columns that a score reads, each with its type and with what it may hold, and finds the models
// among them.
#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "score/metrics/request.hpp"
#include "score/pairing/pairing.hpp"
#include "table/columns/label_sets.hpp"
#include "table/columns/text_column.hpp"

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
  std::vector<ColumnRef> predicted = {};  // a column for each model, each class or each bound
};

// The type of the actuals and of the predictions follows from the kind of prediction.
class ScoredUse {
 public:
  template <class Type>
  ScoredUse(Handle<Type> handle) : handle_(handle) {}

  Handle<Column> any() const {
    return std::visit([](auto handle) { return Handle<Column>(handle); }, handle_);
  }
  Handle<NumberColumn> numbers() const { return std::get<Handle<NumberColumn>>(handle_); }
  Handle<TextColumn> labels() const { return std::get<Handle<TextColumn>>(handle_); }
  Handle<SeparatedLabels> sets() const { return std::get<Handle<SeparatedLabels>>(handle_); }
  Handle<HotLabels> hot_labels() const { return std::get<Handle<HotLabels>>(handle_); }

 private:
  std::variant<Handle<NumberColumn>, Handle<TextColumn>, Handle<SeparatedLabels>, Handle<HotLabels>> handle_;
};

struct ScoreUses {
  std::optional<Handle<TextColumn>> groups;
  std::optional<Handle<IdentityColumn>> shown;  // the columns of -g, for a report of rows
  std::optional<ScoredUse> actual;
  std::optional<ScoredUse> predicted;  // of all the models
  std::optional<Handle<NumberColumn>> weight;
  std::optional<Handle<IdentityColumn>> cluster;
  bool groups_are_files = false;  // -g is @file alone
  bool is_gated = false;          // by --require
  bool is_compared = false;       // so there must be two models or more
};

// A table to be scored.
struct ScoredTable {
  PairingRequest pairing;
  ScoreUses uses;
};

// The row's key becomes its segment.
ScoredTable declare_scores(TableRequest reading, PredictionSources sources, const ScoreColumns& columns,
                           const ScoreRequest& request);

// Where one model's predictions are: so many of the predicted columns, from `first` on.
struct ModelColumns {
  std::string name;
  std::size_t first;
  std::size_t count;
  BoundField first_field;
  std::size_t threshold = 0;  // under --multi-hot, a model is listed once for each
  // If its columns were not named: another one, which the predictions may really be in.
  std::optional<std::string> extra_column = {};
};

// For a table that has a layout. Where each class has a column, it also sets the labels of the request.
// Throws Error if the columns do not fit the request.
std::vector<ModelColumns> find_models(const Pairing& pairing, const ScoreUses& uses, ScoreRequest& request,
                                      Observer& observer);

}  // namespace stratfold
