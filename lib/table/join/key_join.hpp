// Joins by key: the partners are read into memory first, and then any thread may look them up.
#pragma once

#include <atomic>
#include <mutex>

#include "base/tally/digest_index.hpp"
#include "table/join/join.hpp"
#include "table/join/keyed_rows.hpp"

namespace stratfold {

// The keys are a request's last use, and so a layout's last fields.
std::size_t first_key_field(const Layout& layout);

// A derived class says where the partners come from, and loads them.
class KeyJoin : public Join {
 public:
  // One thread's share of the partners.
  class Loader {
   public:
    explicit Loader(KeyJoin& join) : rows_(&join.rows_) {}

    // The texts are the key and the raw values.
    void add(Place place, std::span<const std::string_view> texts);
    bool is_empty() const { return size_ == 0; }
    // Call at the end of each chunk.
    void flush();

   private:
    KeyedRows* rows_;
    std::vector<std::uint64_t> block_;
    std::uint32_t chunk_ = 0;
    std::size_t size_ = 0;
  };

  // Call once all the partners are loaded. Throws Error if two have one key.
  void index(const Cures& cures);

  std::unique_ptr<Partners> partners(const Layout& own) override;
  std::optional<RowError> repeated_key() const override { return repeated_; }
  void doubt_keys(const TableFiles& own, Observer& observer) override;
  void finish(const TableFiles& own, Observer& observer) override;

  static Cures cures_for_repeated_key();

 protected:
  // Each partner has so many values. The request must outlive the join.
  KeyJoin(std::size_t values, const TableRequest& request)
      : request_(request), values_(values), rows_(values + 1) {}

  // For messages: whose the partners are, and where one of them stands.
  virtual std::string name() const = 0;
  virtual Diagnostic at(Diagnostic what, Place place) const = 0;

 private:
  class Finder;

  bool claim(KeyedRow row, Place place);
  void claim_unknown(std::string_view key, Place place);
  void note_repeated(std::string_view key, Place place);
  std::string first_key();
  Digest digest_of_words(std::string_view key) const;

  const TableRequest& request_;
  const std::size_t values_;
  KeyedRows rows_;
  std::atomic<std::size_t> claims_ = 0;

  // Of the table's keys that have no partner.
  std::mutex mutex_;
  DigestIndex unknown_keys_;
  std::vector<Place> unknown_places_;
  StringList unknown_texts_;  // none unless there are partners
  std::optional<RowError> repeated_;
};

}  // namespace stratfold
