// Puts each model's predictions beside their actuals, wherever they stand: in the same rows, in files of
// their own, or in other rows of the table.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "score/pairing/join.hpp"

namespace stratfold {

// Where the predictions are, if not in the rows of the actuals.
struct PredictionSources {
  // A file for each model, whose rows are matched with the table's by the keys, or else by position. A name
  // that the table lacks, such as that of a group, is looked for in the first.
  std::vector<std::string> files;
  std::vector<ColumnRef> keys;
  std::vector<ColumnRef> keys_in_files;  // as those files call them
  bool columns_are_inherited = false;    // the predictions' columns were given for the actuals
  bool first_file_gives_rows = false;    // it is the table too, and the table's own files are not read

  // In place of files: each value of this column is a model. The base's rows are the table, and those of each
  // other model are matched with them by the keys.
  std::vector<ColumnRef> model_column;
  // These models must occur, and come first; the others follow in byte order. The first of all is the base.
  std::vector<std::string> leading_models;

  // Whether some of the files are joined to the table.
  bool has_partner_files() const { return files.size() > (first_file_gives_rows ? 1 : 0); }
};

struct PairingRequest {
  TableRequest table;  // with all the uses, wherever their columns are
  std::optional<Handle<Column>> actuals;
  Handle<Column> predictions;
  PredictionSources sources;
};

class Pairing {
 public:
  // Reads up to the table's first row, and all the partners that are matched by key. Throws Error.
  Pairing(PairingRequest request, Observer& observer);
  ~Pairing();

  // The table of the actuals, whose rows and places a pass gives. read() needs it to have a layout.
  const Table& table() const { return table_; }
  const PredictionSources& sources() const { return request_.sources; }
  // The files as they were typed, or the base and then the other models; none if nothing is joined.
  const std::vector<std::string>& model_names() const { return model_names_; }
  // The columns of the predictions: for each of those names, or else one list in all. In a pass they are all
  // of one use, in this order.
  const std::vector<std::vector<BoundField>>& predictions() const { return predictions_; }
  std::vector<BoundField> fields(Handle<Column> handle) const {
    return fields_of_use(first_sources_, handle.use());
  }
  // Like the members of Table with these names, but they take the partners' files into account.
  std::size_t key_fields(IfMissing kind) const;
  LabelChecks label_checks() const;

  // A pass in which the listed uses take these labels. It does not call Pass::begin. Only the first raises
  // doubts and warns, and only a request that rereads allows more.
  void read(const Pass& pass, const std::optional<ListedLabels>& labels);
  // After read(): the rows that take part, but have no partner among the predictions of
  // model_names()[model].
  std::uint64_t absent_keys(std::size_t model) const;

 private:
  bool has_own_model() const { return sources().first_file_gives_rows || !sources().model_column.empty(); }
  void join_files();
  Spelling spelling() const;

  const PairingRequest request_;
  Observer& observer_;
  const JoinUses uses_;
  Table table_;
  const JoinTarget target_;
  std::vector<std::unique_ptr<Join>> joins_;
  std::vector<std::string> model_names_;
  std::vector<std::vector<BoundField>> predictions_;
  std::vector<ColumnSource> first_sources_;
  std::vector<std::uint64_t> absent_keys_;  // for each join
  bool read_before_ = false;
};

}  // namespace stratfold
