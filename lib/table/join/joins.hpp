// All the joins of a table, and so where each of its columns is read from.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "table/columns/column.hpp"
#include "table/join/join.hpp"

namespace stratfold {

// Makes the first joined file the table's own, if the request says so.
TableRequest with_joined_files_in_place(TableRequest request);

// What to ask of one file: 0 for the table's own, or 1 + an index into joined_files. The uses keep their
// places, and those of other files take nothing. The model and the keys are further uses. `foreign` is what
// the table's own files lack.
TableRequest request_for_file(const TableRequest& request, std::size_t file,
                              std::span<const NamedField> foreign = {});

class Joins {
 public:
  // The arguments must outlive it. `own_request` is that of the files.
  Joins(const TableRequest& request, TableRequest& own_request, TableFiles& files)
      : request_(request), own_request_(own_request), files_(files) {}

  // Call once the table's first layout is known, with the index of its file. This may read all the files.
  void open(std::size_t first_file, Observer& observer);
  const std::vector<std::unique_ptr<Join>>& all() const { return joins_; }

  // The joined files as they were typed; or the base and then the other values of the model column.
  const std::vector<std::string>& model_names() const { return model_names_; }
  // None for a model whose predictions are in the table's own rows.
  std::optional<std::size_t> join_of_model(std::size_t model) const;

  // These are for one of the table's files that has a layout. The sources are in order of their uses.
  std::vector<ColumnSource> sources_of(const TableFile& file) const;
  std::unique_ptr<Records> records_of(const TableFile& file) const;
  std::vector<std::unique_ptr<Partners>> partners_of(const TableFile& file) const;

 private:
  bool has_own_model() const { return request_.first_joined_supplies_rows || !request_.model_column.empty(); }
  void settle_members(std::size_t first_file);
  void open_files(Observer& observer);

  const TableRequest& request_;
  TableRequest& own_request_;
  TableFiles& files_;
  std::vector<std::unique_ptr<Join>> joins_;
  std::vector<std::string> model_names_;
};

}  // namespace stratfold
