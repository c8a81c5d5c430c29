// Joins by key: the joined file is read into memory first, and then any thread may look its rows up.
#include <atomic>

#include "base/tally/digest_index.hpp"
#include "table/files/members_seen.hpp"
#include "table/join/join.hpp"
#include "table/join/join_keys.hpp"
#include "table/join/keyed_rows.hpp"

namespace stratfold {
namespace {

// The keys are the last use, and so the last fields.
std::size_t first_key_field(const Layout& layout) {
  const auto is_key = [&](const Field& field) { return field.use == layout.fields.back().use; };
  return static_cast<std::size_t>(std::ranges::find_if(layout.fields, is_key) - layout.fields.begin());
}

Diagnostic diagnose_repeated(std::string_view key) {
  return {concat("the key ", show_join_key(key), " stands twice"),
          {"give --on all the columns that tell the rows apart", "remove one of the rows"}};
}

class KeyJoin final : public Join {
 public:
  using Join::Join;

  void prepare(Layout& own, const Layout& first, Observer& observer) override {
    if (&own != &first) return;
    const std::size_t own_keys = own.fields.size() - first_key_field(own);
    if (const std::size_t keys = layout().fields.size() - values_; keys != own_keys) {
      throw Error(
          file_.name(), layout().first_line,
          concat("the key has ", count_of(keys, "column"), " here, but ", own_keys, " in ", place(own.file)),
          {"give --on and --pred-on equally many"});
    }
    load(observer);
  }

  std::unique_ptr<Partners> partners(const Layout& own) override {
    return std::make_unique<Finder>(*this, own);
  }
  std::optional<RowError> repeated_key() const override { return repeated_; }

  void finish(Observer& observer) override {
    notes_.warn([&](Place at) { return place(file_.name(), file_.line_of(at)); }, false, observer);
    if (claims_ == rows_.size()) return;
    const KeyedRows::Found first = rows_.first([](KeyedRow row) { return !row.is_claimed(); }).value();
    observer.warn(concat("left out ", count_of(rows_.size() - claims_, "prediction"),
                         " with no actual, the first at ", place(file_.name(), file_.line_of(first.place())),
                         " with the key ", show_join_key(first.row.key())));
  }

 private:
  // One thread's share of the joined file.
  struct alignas(64) Loader {
    Loader(const Layout& layout, const TableRequest& request, std::size_t values)
        : records(layout.format->records(layout, layout, request)),
          keys(layout, values, request),
          texts(values + 1) {}

    std::unique_ptr<Records> records;
    JoinKeys keys;
    std::vector<std::string_view> texts;
    std::vector<std::uint64_t> block = {};
    std::size_t rows = 0;
    Notes notes = {};
  };

  class Finder final : public Partners {
   public:
    Finder(KeyJoin& join, const Layout& own) : join_(join), keys_(own, first_key_field(own), join.request_) {}

    bool match(const Records& records) override {
      records_ = &records;
      keys_.start(records);
      key_texts_.clear();
      for (std::size_t row = 0; row < records.size(); ++row) key_texts_.push_back(keys_.key(row));
      found_.resize(records.size());
      join_.rows_.find_all(key_texts_.slices(), found_, hashes_);

      values_.clear();
      faulty_.assign(records.size(), false);
      bool any_faulty = false;
      std::size_t claims = 0;
      for (std::size_t row = 0; row < records.size(); ++row) {
        const KeyedRow partner = found_[row].row;
        if (!partner || !(records.all_regular() || records.is_regular(row))) any_faulty |= look_closer(row);
        if (found_[row].row) claims += join_.claim(partner, records.place(row));
        std::string_view text = partner ? partner.key() : absent_field;
        for (std::size_t i = 0; i < join_.values_; ++i)
          values_.push_back(partner ? text = KeyedRow::after(text) : text);
      }
      values_.pad();
      join_.claims_ += claims;
      return any_faulty;
    }

    bool is_matched(std::size_t row) const override { return static_cast<bool>(found_[row].row); }
    Slices field(std::size_t index) const override { return values_.slices(index, join_.values_); }

    const Diagnostic* fault(std::size_t row) const override {
      if (faulty_[row]) throw RowError(records_->place(row), keys_.fault(row).value());
      return nullptr;
    }

    Diagnostic locate(Diagnostic what, std::size_t row) const override {
      if (found_[row].row) return join_.at_line(std::move(what), join_.file_.line_of(found_[row].place()));
      what.problem = concat(place(join_.file_.name()), " has no prediction for the key ", keys_.show(row));
      std::erase_if(what.cures, [](const Cure& cure) { return cure.flag.empty(); });
      what.cures.emplace_back("add one");
      if (const Cures loose = join_.request_.skip_bad ? Cures() : join_.loose_cure(key_texts_.slices()[row]);
          !loose.empty())
        what.cures = {loose.front(), "write the keys alike"};
      return what;
    }

   private:
    // For a record that is irregular or has no partner. Returns whether its key is faulty.
    bool look_closer(std::size_t row) {
      const Shape shape = records_->shape(row);
      if (shape == Shape::sound && !found_[row].row) {
        faulty_[row] = keys_.fault(row).has_value();
        if (!faulty_[row]) join_.claim_unknown(key_texts_.slices()[row], records_->place(row));
      }
      if (shape != Shape::sound) found_[row] = {};
      return faulty_[row];
    }

    KeyJoin& join_;
    JoinKeys keys_;
    const Records* records_ = nullptr;
    SliceBuffer key_texts_;
    std::vector<std::uint64_t> hashes_;
    std::vector<KeyedRows::Found> found_;
    std::vector<bool> faulty_;
    SliceBuffer values_;
  };

  void load(Observer& observer) {
    std::vector<std::unique_ptr<Loader>> loaders(request_.tuning.threads);
    file_.bytes().watch(observer);
    try {
      file_.read_chunks([&](std::size_t thread, const Chunk& chunk, Schedule& /*schedule*/) {
        if (!loaders[thread]) loaders[thread] = std::make_unique<Loader>(layout(), request_, values_);
        load_chunk(*loaders[thread], chunk);
      });
    } catch (const RowError& error) {
      throw Error(locate(error));
    }
    MembersSeen members;
    for (const std::unique_ptr<Loader>& loader : loaders) {
      if (!loader) continue;
      notes_.merge(loader->notes);
      members.add(*loader->records, layout());
    }
    members.require(layout());
    file_.close();
    if (const std::optional<KeyedRows::Found> repeated = rows_.index(request_.tuning.threads))
      throw Error(diagnose_repeated(repeated->row.key()).at(file_.name(), file_.line_of(repeated->place())));
  }

  void load_chunk(Loader& loader, const Chunk& chunk) {
    Records& records = *loader.records;
    const auto end_block = [&] {
      rows_.add_block(file_.number_of(chunk), loader.block, std::exchange(loader.rows, 0));
      loader.block.clear();
    };
    records.start(chunk, file_.number_of(chunk));
    bool all_regular = true;
    std::vector<Slices> fields(values_);
    while (records.next()) {
      all_regular &= records.all_regular();
      loader.keys.start(records);
      for (std::size_t i = 0; i < values_; ++i) fields[i] = records.field(i);
      for (std::size_t row = 0, size = records.size(); row < size; ++row) {
        if (!is_wanted(loader, row)) continue;
        loader.texts[0] = loader.keys.key(row);
        for (std::size_t i = 0; i < values_; ++i) loader.texts[i + 1] = fields[i][row];
        KeyedRow::append(loader.block, records.place(row).line, loader.texts);
        ++loader.rows;
        if (loader.block.size() >= KeyedRows::block_words) end_block();
      }
    }
    end_block();
    file_.end_chunk(chunk, records, all_regular);
  }

  bool is_wanted(Loader& loader, std::size_t row) const {
    const Records& records = *loader.records;
    const Shape shape = records.shape(row);
    if (shape == Shape::header) loader.notes.repeated_headers.merge({1, records.place(row), {}});
    if (shape == Shape::bad)
      loader.notes.reject(records.fault(row), records.place(row), records.text(row), request_.skip_bad);
    if (shape != Shape::sound) return false;
    if (std::optional<Diagnostic> what = loader.keys.fault(row))
      throw RowError(records.place(row), std::move(*what));
    return true;
  }

  // Returns whether it is the row's first claim.
  bool claim(KeyedRow row, Place place) {
    const std::optional<Place> later = row.claim(place);
    if (later) {
      const std::lock_guard lock(mutex_);
      note_repeated(row.key(), *later);
    }
    return !later;
  }

  // A key that has no prediction may not stand twice either.
  void claim_unknown(std::string_view key, Place place) {
    const std::lock_guard lock(mutex_);
    const std::uint32_t number = unknown_keys_.add(digest_of(key));
    if (number == unknown_places_.size()) return unknown_places_.push_back(place);
    note_repeated(key, std::max(place, unknown_places_[number]));
    unknown_places_[number] = std::min(place, unknown_places_[number]);
  }

  void note_repeated(std::string_view key, Place place) {
    if (!repeated_ || place < repeated_->place) repeated_.emplace(place, diagnose_repeated(key));
  }

  // If a prediction has that key in another spelling.
  Cures loose_cure(std::string_view key) {
    const auto form = [&](std::string_view text) {
      std::string forms;
      for (const std::string_view value : split_at(text, item_end))
        (forms += request_.spelling.loose_form(value)) += item_end;
      return forms;
    };
    const std::string wanted = form(key);
    const auto alike = request_.spelling.loose
                           ? std::nullopt
                           : rows_.first([&](KeyedRow row) { return form(row.key()) == wanted; });
    return alike ? Cures{pass("--loose", concat(" if ", show_join_key(alike->row.key()), " is the same"))}
                 : Cures();
  }

  const std::size_t values_ = first_key_field(layout());
  KeyedRows rows_{values_ + 1};
  Notes notes_;
  std::atomic<std::size_t> claims_ = 0;

  std::mutex mutex_;
  DigestIndex unknown_keys_;
  std::vector<Place> unknown_places_;
  std::optional<RowError> repeated_;
};

}  // namespace

std::unique_ptr<Join> join_by_key(const std::string& path, TableRequest request, Observer& observer) {
  return std::make_unique<KeyJoin>(path, std::move(request), observer);
}

}  // namespace stratfold
