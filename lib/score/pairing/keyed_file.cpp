// The join by key whose partners are the rows of a file.
#include "score/pairing/join_keys.hpp"
#include "score/pairing/key_join.hpp"

namespace stratfold {
namespace {

// The names of the columns that are neither scored nor in the key.
std::vector<std::string> spare_names(const Layout& layout, const JoinUses& uses) {
  std::vector<bool> is_taken(layout.names.size());
  for (const Field& field : layout.binding.fields) {
    if (uses.is_scored(field.use) || field.use == uses.keys) is_taken[field.column] = true;
  }
  std::vector<std::string> names;
  for (std::size_t column = 0; layout.has_names() && column < layout.head_names().size(); ++column) {
    if (!is_taken[column] && !layout.names[column].empty()) names.push_back(layout.names[column]);
  }
  return names;
}

class KeyedFile final : public KeyJoin {
 public:
  KeyedFile(std::unique_ptr<PartnerFile> file, const JoinTarget& target)
      : KeyJoin(file->columns(), target), file_(std::move(file)) {
    const Layout& own = *target.table.layout();
    const Layout& other = *file_->table().layout();
    const std::size_t own_keys = fields_of_use(target.table.sources(), *target.uses.keys).size();
    if (const std::size_t keys = fields_of_use(file_->table().sources(), *target.uses.keys).size();
        keys != own_keys) {
      throw Error(
          other.file, other.first_line,
          concat("the key has ", count_of(keys, "column"), " here, but ", own_keys, " in ", place(own.file)),
          {"give --on and --pred-on equally many"});
    }
    load(*target.uses.keys);
    index(cures_for_twins(own, other, target.uses));
  }

  void finish(Observer& observer) override {
    file_->report(notes_, observer);
    KeyJoin::finish(observer);
  }

 private:
  // One thread's share of one file.
  struct Share {
    std::size_t file;
    JoinKeys keys;
    PartnerColumns::Reader values;
    Loader loader;
  };

  std::string name() const override { return place(file_->table().name()); }
  Diagnostic at(Diagnostic what, Place place) const override { return file_->at(std::move(what), place); }

  void load(std::size_t key_use) {
    Table& table = file_->table();
    std::vector<std::optional<Share>> shares(table.threads());
    std::vector<Notes> notes(table.threads());
    Scan scan;
    scan.add = [&](std::size_t thread, const Batch& batch) {
      std::optional<Share>& share = shares[thread];
      if (!share || share->file != batch.file()) {
        columns().check_like(batch.layout());
        share.emplace(
            Share{batch.file(), {batch, key_use, table.request()}, {columns(), batch}, Loader(*this)});
      }
      share->keys.start(batch);
      for (std::size_t row = 0; row < batch.size(); ++row) {
        if (share->keys.is_sound(batch, row, notes[thread]))
          share->loader.add(batch, row, share->keys.key(row), share->values);
      }
    };
    scan.end_chunk = [&](std::size_t thread, const ChunkEnd& /*end*/) {
      if (shares[thread]) shares[thread]->loader.flush();
    };
    table.scan(scan);
    for (const Notes& own : notes) notes_.merge(own);
  }

  // A column that tells the rows apart, such as an epoch, cannot join the key if the actuals lack it.
  static Cures cures_for_twins(const Layout& own, const Layout& other, const JoinUses& uses) {
    const std::vector<std::string> own_spare = spare_names(own, uses);
    ColumnIndex among_all(own.head_names());
    ColumnIndex among_spare(own_spare);
    std::vector<std::string> lacking;
    bool any_shared = false;
    for (const std::string& column : spare_names(other, uses)) {
      if (among_all.find(column).empty()) lacking.push_back(column);
      any_shared |= !among_spare.find(column).empty();
    }
    if (lacking.empty()) return cures_for_repeated_key();
    return {concat("if the rows differ in ", quote_some(lacking, 3), ", keep only those of one value"),
            any_shared ? "if they differ in a column that both files have, add it to --on"
                       : "put the actuals in this file, and score it alone with -g"};
  }

  std::unique_ptr<PartnerFile> file_;
  Notes notes_;
};

}  // namespace

std::unique_ptr<Join> join_by_key(std::unique_ptr<PartnerFile> file, const JoinTarget& target) {
  return std::make_unique<KeyedFile>(std::move(file), target);
}

}  // namespace stratfold
