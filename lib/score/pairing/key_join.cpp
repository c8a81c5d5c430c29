#include "score/pairing/key_join.hpp"

#include "score/pairing/join_keys.hpp"
#include "table/lint/names.hpp"

namespace stratfold {
namespace {

Diagnostic diagnose_repeated(std::string_view key, Cures cures) {
  return {concat("the key ", show_join_key(key), " stands twice"), std::move(cures)};
}

}  // namespace

void KeyJoin::Loader::add(const Batch& batch, std::size_t row, std::string_view key,
                          PartnerColumns::Reader& values) {
  texts_[0] = key;
  for (std::size_t i = 1; i < texts_.size(); ++i) texts_[i] = values.value(batch, i - 1, row);
  const Place place = batch.place(row);
  chunk_ = place.chunk;
  KeyedRow::append(block_, place.line, texts_);
  ++size_;
  if (block_.size() >= KeyedRows::block_words) flush();
}

void KeyJoin::Loader::flush() {
  if (size_ > 0) rows_->add_block(chunk_, block_, std::exchange(size_, 0));
  block_.clear();
}

class KeyJoin::Finder final : public Partners {
 public:
  Finder(KeyJoin& join, const Batch& batch)
      : join_(join),
        width_(join.columns_.size()),
        keys_(batch, *join.target_.uses.keys, join.target_.table.request()) {}

  bool match(const Batch& batch) override {
    batch_ = &batch;
    keys_.start(batch);
    key_texts_.clear();
    for (std::size_t row = 0; row < batch.size(); ++row) key_texts_.push_back(keys_.key(row));
    found_.resize(batch.size());
    join_.rows_.find_all(key_texts_.slices(), found_, hashes_);

    values_.clear();
    faulty_.assign(batch.size(), false);
    bool any_faulty = false;
    std::size_t claims = 0;
    for (std::size_t row = 0; row < batch.size(); ++row) {
      const KeyedRow partner = found_[row].row;
      if (!partner || !batch.is_regular(row)) any_faulty |= look_closer(row);
      if (found_[row].row) claims += join_.claim(partner, batch.place(row));
      std::string_view text = partner ? partner.key() : absent_field;
      for (std::size_t i = 0; i < width_; ++i)
        values_.push_back(partner ? text = KeyedRow::after(text) : text);
    }
    values_.pad();
    join_.claims_ += claims;
    all_matched_ = claims == batch.size();
    return any_faulty;
  }

  bool all_matched() const override { return all_matched_; }
  bool is_matched(std::size_t row) const override { return static_cast<bool>(found_[row].row); }
  Vector values(std::size_t index) const override { return Vector::of_texts(values_.slices(index, width_)); }

  const Diagnostic* fault(std::size_t row) const override {
    if (faulty_[row]) throw RowError(batch_->place(row), keys_.fault(row).value());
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
    const Shape shape = batch_->shape(row);
    if (shape == Shape::sound && !found_[row].row) {
      faulty_[row] = keys_.fault(row).has_value();
      if (!faulty_[row]) join_.claim_unknown(key_texts_.slices()[row], batch_->place(row));
    }
    if (shape != Shape::sound) found_[row] = {};
    return faulty_[row];
  }

  KeyJoin& join_;
  const std::size_t width_;
  JoinKeys keys_;
  const Batch* batch_ = nullptr;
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
  if (const std::optional<KeyedRows::Found> repeated = rows_.index(target_.table.threads()))
    throw Error(at(diagnose_repeated(repeated->row.key(), cures), repeated->place()));
}

std::unique_ptr<Partners> KeyJoin::partners(const Batch& batch) {
  return std::make_unique<Finder>(*this, batch);
}

void KeyJoin::doubt_keys(Observer& observer) {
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
      target_.table.at(
          {concat("the key ", show_join_key(unknown_texts_[key]), " has no partner, but looks like ",
                  show_join_key(alike->row.key()), " at ", place(there.file, there.line)),
           {merging_cure(target_.table.request().values.spelling, unknown_texts_[key], alike->row.key()),
            "write the keys alike"}},
          unknown_places_[key]));
}

void KeyJoin::finish(Observer& observer) {
  if (claims_ == rows_.size()) return;
  const KeyedRows::Found first = rows_.first([](KeyedRow row) { return !row.is_claimed(); }).value();
  const Diagnostic there = at({}, first.place());
  if (claims_ == 0 && !unknown_places_.empty()) {
    const auto earliest = std::ranges::min_element(unknown_places_);
    const Place here = *earliest;
    const std::string_view key = unknown_texts_[static_cast<std::size_t>(earliest - unknown_places_.begin())];
    observer.stop_if_in_doubt();
    throw Error(target_.table.at(
        {concat("no key of ", name(), " matches: this row has ", show_join_key(key), ", and ",
                place(there.file, there.line), " has ", show_join_key(first.row.key())),
         {"write the keys alike", "check the columns of --on"}},
        here));
  }
  const std::string left_over =
      concat(count_of(rows_.size() - claims_, "prediction"), " with no matching row, the first at ",
             place(there.file, there.line), " with the key ", show_join_key(first.row.key()));
  if (target_.is_a_model) {
    observer.doubt(Doubt::unscored,
                   {concat("the first model gives the rows, and ", name(), " has ", left_over),
                    {"run the first model on all the keys"}});
  } else {
    observer.warn("left out " + left_over);
  }
}

void KeyJoin::rewind() {
  claims_ = 0;
  is_checked_ = true;
}

// Returns whether it is the row's first claim in this pass.
bool KeyJoin::claim(KeyedRow row, Place place) {
  if (is_checked_) return true;
  const std::optional<Place> later = row.claim(place);
  if (later) {
    const std::lock_guard lock(mutex_);
    note_repeated(row.key(), *later);
  }
  return !later;
}

// A key that has no prediction may not stand twice either.
void KeyJoin::claim_unknown(std::string_view key, Place place) {
  if (is_checked_) return;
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
    (forms += target_.table.request().values.spelling.with(Merging::words).form(value)) += item_end;
  return digest_of(forms);
}

}  // namespace stratfold
