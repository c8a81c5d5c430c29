// The join by key whose partners are the rows of a file.
#include "table/files/members_seen.hpp"
#include "table/join/join_keys.hpp"
#include "table/join/key_join.hpp"

namespace stratfold {
namespace {

// The names of the columns that are neither scored nor in the key.
std::vector<std::string> spare_names(const Layout& layout, const TableRequest& request) {
  std::vector<bool> is_taken(layout.names.size());
  for (const Field& field : layout.fields)
    is_taken[field.column] =
        is_taken[field.column] || is_scored(field, request) || request.uses[field.use].is_join_key;
  std::vector<std::string> names;
  for (std::size_t column = 0; layout.has_names() && column < layout.head_names().size(); ++column) {
    if (!is_taken[column] && !layout.names[column].empty()) names.push_back(layout.names[column]);
  }
  return names;
}

class KeyedFile final : public KeyJoin {
 public:
  explicit KeyedFile(std::unique_ptr<JoinedFile> joined)
      : KeyJoin(first_key_field(joined->layout()), joined->request), joined_(std::move(joined)) {}

  const Layout& layout() const override { return joined_->layout(); }
  const TableFile* file() const override { return &joined_->file; }

  void prepare(Layout& own, const Layout& first, Observer& observer) override {
    if (&own != &first) return;
    const std::size_t own_keys = own.fields.size() - first_key_field(own);
    if (const std::size_t keys = layout().fields.size() - first_key_field(layout()); keys != own_keys) {
      throw Error(
          layout().file, layout().first_line,
          concat("the key has ", count_of(keys, "column"), " here, but ", own_keys, " in ", place(own.file)),
          {"give --on and --pred-on equally many"});
    }
    load(observer);
    index(cures_beside(own));
  }

  void finish(const TableFiles& own, Observer& observer) override {
    joined_->warn(notes_, observer);
    KeyJoin::finish(own, observer);
  }

 private:
  // One thread's share of the file.
  struct Share {
    std::unique_ptr<Records> records;
    JoinKeys keys;
    Loader loader;
    Notes notes = {};
  };

  std::string name() const override { return place(layout().file); }
  Diagnostic at(Diagnostic what, Place place) const override {
    return joined_->at_line(std::move(what), joined_->file.line_of(place));
  }

  void load(Observer& observer) {
    const TableRequest& request = joined_->request;
    std::vector<std::unique_ptr<Share>> shares(request.tuning.threads);
    joined_->file.bytes().watch(observer);
    try {
      joined_->file.read_chunks([&](std::size_t thread, const Chunk& chunk, Schedule& /*schedule*/) {
        if (!shares[thread]) {
          shares[thread] =
              std::make_unique<Share>(Share{layout().format->records(layout(), layout(), request),
                                            {layout(), first_key_field(layout()), request},
                                            Loader(*this)});
        }
        load_chunk(*shares[thread], chunk);
      });
    } catch (const RowError& error) {
      throw Error(joined_->locate(error));
    }
    MembersSeen members;
    for (const std::unique_ptr<Share>& share : shares) {
      if (!share) continue;
      notes_.merge(share->notes);
      members.add(*share->records, layout());
    }
    members.require(layout(), request, observer);
    joined_->file.end_pass();
    joined_->file.drop_head();
  }

  void load_chunk(Share& share, const Chunk& chunk) {
    Records& records = *share.records;
    records.start(chunk, joined_->file.number_of(chunk));
    bool all_regular = true;
    std::vector<Slices> fields(first_key_field(layout()));
    std::vector<std::string_view> texts(fields.size() + 1);
    while (records.next()) {
      all_regular &= records.all_regular();
      share.keys.start(records);
      for (std::size_t i = 0; i < fields.size(); ++i) fields[i] = records.field(i);
      for (std::size_t row = 0, size = records.size(); row < size; ++row) {
        if (!share.keys.is_sound(records, row, share.notes)) continue;
        texts[0] = share.keys.key(row);
        for (std::size_t i = 0; i < fields.size(); ++i) texts[i + 1] = fields[i][row];
        share.loader.add(records.place(row), texts);
      }
    }
    share.loader.flush();
    joined_->file.end_chunk(chunk, records, all_regular);
  }

  // A column that tells the rows apart, such as an epoch, cannot join the key if the actuals lack it.
  Cures cures_beside(const Layout& own) const {
    const std::vector<std::string> own_spare = spare_names(own, joined_->request);
    ColumnIndex among_all(own.head_names());
    ColumnIndex among_spare(own_spare);
    std::vector<std::string> lacking;
    bool any_shared = false;
    for (const std::string& column : spare_names(layout(), joined_->request)) {
      if (among_all.find(column).empty()) lacking.push_back(column);
      any_shared |= !among_spare.find(column).empty();
    }
    if (lacking.empty()) return cures_for_repeated_key();
    return {concat("if the rows differ in ", quote_some(lacking, 3), ", keep only those of one value"),
            any_shared ? "if they differ in a column that both files have, add it to --on"
                       : "put the actuals in this file, and score it alone with -g"};
  }

  std::unique_ptr<JoinedFile> joined_;
  Notes notes_;
};

}  // namespace

std::unique_ptr<Join> join_by_key(std::unique_ptr<JoinedFile> joined) {
  return std::make_unique<KeyedFile>(std::move(joined));
}

}  // namespace stratfold
