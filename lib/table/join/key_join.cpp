#include "table/join/key_join.hpp"

#include "table/join/join_keys.hpp"
#include "table/lint/names.hpp"

namespace stratfold {
namespace {

Diagnostic diagnose_repeated(std::string_view key, Cures cures) {
  return {concat("the key ", show_join_key(key), " stands twice"), std::move(cures)};
}

}  // namespace

std::size_t first_key_field(const Layout& layout) {
  const auto key = std::ranges::find(layout.fields, layout.fields.back().use, &Field::use);
  return static_cast<std::size_t>(key - layout.fields.begin());
}

void KeyJoin::Loader::add(Place place, std::span<const std::string_view> texts) {
  chunk_ = place.chunk;
  KeyedRow::append(block_, place.line, texts);
  ++size_;
  if (block_.size() >= KeyedRows::block_words) flush();
}

void KeyJoin::Loader::flush() {
  if (size_ > 0) rows_->add_block(chunk_, block_, std::exchange(size_, 0));
  block_.clear();
}

class KeyJoin::Finder final : public Partners {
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
    all_matched_ = claims == records.size();
    return any_faulty;
  }

  bool all_matched() const override { return all_matched_; }
  bool is_matched(std::size_t row) const override { return static_cast<bool>(found_[row].row); }
  Slices field(std::size_t index) const override { return values_.slices(index, join_.values_); }

  const Diagnostic* fault(std::size_t row) const override {
    if (faulty_[row]) throw RowError(records_->place(row), keys_.fault(row).value());
    return nullptr;
  }

  // It shows a key of each side, since the two may be spelt so that none matches.
  Diagnostic locate(Diagnostic what, std::size_t row) const override {
    if (found_[row].row) return join_.at(std::move(what), found_[row].place());
    what.problem = concat(join_.name(), " has no prediction for the key ", keys_.show(row));
    if (join_.rows_.size() > 0)
      what.problem += concat(" (its first key is ", show_join_key(join_.first_key()), ')');
    std::erase_if(what.cures, [](const Cure& cure) { return cure.flag.empty(); });
    what.cures.emplace_back("add one");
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
  bool all_matched_ = true;
  SliceBuffer values_;
};

Cures KeyJoin::cures_for_repeated_key() {
  return {"give --on all the columns that tell the rows apart", "remove one of the rows"};
}

void KeyJoin::index(const Cures& cures) {
  if (const std::optional<KeyedRows::Found> repeated = rows_.index(request_.tuning.threads))
    throw Error(at(diagnose_repeated(repeated->row.key(), cures), repeated->place()));
}

std::unique_ptr<Partners> KeyJoin::partners(const Layout& own) {
  return std::make_unique<Finder>(*this, own);
}

void KeyJoin::doubt_keys(const TableFiles& own, Observer& observer) {
  if (claims_ == rows_.size() || unknown_places_.empty()) return;
  DigestIndex words;
  std::vector<std::size_t> earliest;  // for each of those, the unknown key that comes first
  for (std::size_t key = 0; key < unknown_texts_.size(); ++key) {
    const std::uint32_t number = words.add(digest_of_words(unknown_texts_[key]));
    if (number == earliest.size()) earliest.push_back(key);
    if (unknown_places_[key] < unknown_places_[earliest[number]]) earliest[number] = key;
  }
  const auto alike =
      rows_.first([&](KeyedRow row) { return !row.is_claimed() && words.find(digest_of_words(row.key())); });
  if (!alike) return;
  const std::size_t key = earliest[words.find(digest_of_words(alike->row.key())).value()];
  const Diagnostic there = at({}, alike->place());
  observer.doubt(
      Doubt::spelling,
      own.at(
          {concat("the key ", show_join_key(unknown_texts_[key]), " has no partner, but looks like ",
                  show_join_key(alike->row.key()), " at ", place(there.file, there.line)),
           {merging_cure(request_.spelling, unknown_texts_[key], alike->row.key()), "write the keys alike"}},
          unknown_places_[key]));
}

void KeyJoin::finish(const TableFiles& own, Observer& observer) {
  if (claims_ == rows_.size()) return;
  const KeyedRows::Found first = rows_.first([](KeyedRow row) { return !row.is_claimed(); }).value();
  const Diagnostic there = at({}, first.place());
  if (claims_ == 0 && !unknown_places_.empty()) {
    const auto earliest = std::ranges::min_element(unknown_places_);
    const Place here = *earliest;
    const std::string_view key = unknown_texts_[static_cast<std::size_t>(earliest - unknown_places_.begin())];
    observer.stop_if_in_doubt();
    throw Error(own.at({concat("no key of ", name(), " matches: this row has ", show_join_key(key), ", and ",
                               place(there.file, there.line), " has ", show_join_key(first.row.key())),
                        {"write the keys alike", "check the columns of --on"}},
                       here));
  }
  const std::string left_over =
      concat(count_of(rows_.size() - claims_, "prediction"), " with no matching row, the first at ",
             place(there.file, there.line), " with the key ", show_join_key(first.row.key()));
  if (request_.first_joined_supplies_rows || !request_.model_column.empty()) {
    observer.doubt(Doubt::unscored,
                   {concat("the first model gives the rows, and ", name(), " has ", left_over),
                    {"run the first model on all the keys"}});
  } else {
    observer.warn("left out " + left_over);
  }
}

// Returns whether it is the row's first claim.
bool KeyJoin::claim(KeyedRow row, Place place) {
  const std::optional<Place> later = row.claim(place);
  if (later) {
    const std::lock_guard lock(mutex_);
    note_repeated(row.key(), *later);
  }
  return !later;
}

// A key that has no prediction may not stand twice either.
void KeyJoin::claim_unknown(std::string_view key, Place place) {
  const std::lock_guard lock(mutex_);
  const std::uint32_t number = unknown_keys_.add(digest_of(key));
  if (number == unknown_places_.size()) {
    if (rows_.size() > 0) unknown_texts_.push_back(key);
    return unknown_places_.push_back(place);
  }
  note_repeated(key, std::max(place, unknown_places_[number]));
  unknown_places_[number] = std::min(place, unknown_places_[number]);
}

void KeyJoin::note_repeated(std::string_view key, Place place) {
  if (!repeated_ || place < repeated_->place)
    repeated_.emplace(place, diagnose_repeated(key, cures_for_repeated_key()));
}

std::string KeyJoin::first_key() {
  return std::string(rows_.first([](KeyedRow /*row*/) { return true; }).value().row.key());
}

Digest KeyJoin::digest_of_words(std::string_view key) const {
  std::string forms;
  for (const std::string_view value : split_at(key, item_end))
    (forms += request_.spelling.with(Merging::words).form(value)) += item_end;
  return digest_of(forms);
}

}  // namespace stratfold
