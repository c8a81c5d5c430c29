// Joins by key: the partners are read into memory first, and then any thread may look them up.
#pragma once

#include <atomic>
#include <mutex>

#include "base/tally/digest_index.hpp"
#include "score/pairing/join.hpp"
#include "score/pairing/keyed_rows.hpp"

namespace stratfold {

// A derived class says where the partners come from, and loads them.
class KeyJoin : public Join {
 public:
  // One thread's share of the partners.
  class Loader {
   public:
    explicit Loader(KeyJoin& join) : rows_(&join.rows_), texts_(join.columns_.size() + 1) {}

    void add(const Batch& batch, std::size_t row, std::string_view key, PartnerColumns::Reader& values);
    bool is_empty() const { return size_ == 0; }
    // Call at the end of each chunk.
    void flush();

   private:
    KeyedRows* rows_;
    std::vector<std::string_view> texts_;  // a row's key and values
    std::vector<std::uint64_t> block_;
    std::uint32_t chunk_ = 0;
    std::size_t size_ = 0;
  };

  // Call once all the partners are loaded. Throws Error if two have one key.
  void index(const Cures& cures);

  const PartnerColumns& columns() const override { return columns_; }
  std::unique_ptr<Partners> partners(const Batch& batch) override;
  std::optional<RowError> repeated_key() const override { return repeated_; }
  void doubt_keys(Observer& observer) override;
  void finish(Observer& observer) override;
  void rewind() override;

  static Cures cures_for_repeated_key();

 protected:
  // The target must outlive the join.
  KeyJoin(PartnerColumns columns, const JoinTarget& target)
      : target_(target), columns_(std::move(columns)), rows_(columns_.size() + 1) {}

  const JoinTarget& target() const { return target_; }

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

  const JoinTarget& target_;
  const PartnerColumns columns_;
  KeyedRows rows_;
  std::atomic<std::size_t> claims_ = 0;
  bool is_checked_ = false;  // an earlier pass has shown that no key stands twice

  // Of the table's keys that have no partner.
  std::mutex mutex_;
  DigestIndex unknown_keys_;
  std::vector<Place> unknown_places_;
  StringList unknown_texts_;  // none unless there are partners
  std::optional<RowError> repeated_;
};

}  // namespace stratfold
