// Reads a set of labels for each row: from one column that lists them, or from a column for each label.
#pragma once

#include <unordered_map>

#include "base/tally/interner.hpp"
#include "table/columns/column.hpp"

namespace stratfold {

// Calls take(label) for each that is not empty, in a field's value or in the items of a list.
template <class Take>
void for_each_label(std::string_view text, bool is_list, const Delimiter& separator, Take take) {
  const bool blanks = !is_list && separator.separation == Separation::blanks;
  const std::string_view between = is_list  ? std::string_view(&item_end, 1)
                                   : blanks ? " "
                                            : std::string_view(separator.character);
  while (!text.empty()) {
    const std::size_t end = std::min(blanks ? text.find_first_of(" \t") : text.find(between), text.size());
    if (const std::string_view label = trim(text.substr(0, end)); !label.empty()) take(label);
    text.remove_prefix(std::min(end + between.size(), text.size()));
  }
}

// What SeparatedLabels and HotLabels both give. The selection should keep all empty rows.
class LabelSets : public Column {
 public:
  static constexpr ColumnUse::Type type = ColumnUse::Type::labels;

  // A row's labels, distinct and in ascending order of id. Ids are dense, and this column's and thread's own.
  std::span<const std::uint32_t> of(std::size_t row) const {
    return std::span(ids_).subspan(starts_[row], starts_[row + 1] - starts_[row]);
  }
  // For IfMissing::keep. Such a row has no labels.
  bool is_missing(std::size_t row) const { return judged_[row].missing; }
  // Each id's label, not escaped. Spellings that --loose takes for one share an id, and the label is the
  // first in byte order so far; so a label may change until reading ends, but its Spelling::form does not.
  const std::vector<std::string>& labels() const { return labels_; }

  bool is_unusual(std::size_t row) const override { return judged_[row].unusual; }
  Verdict verdict(std::size_t row) const override { return judged_[row].verdict; }

 protected:
  struct Judged {
    Verdict verdict = Verdict::good;
    bool unusual = false;
    bool missing = false;
  };

  std::vector<std::uint32_t> ids_;
  std::vector<std::uint32_t> starts_;
  std::vector<Judged> judged_;
  std::vector<std::string> labels_;
};

// Labels between the request's set_separator, in a printed list, or in an array. An empty field is the empty
// set.
class SeparatedLabels final : public LabelSets {
 public:
  static constexpr bool column_each = true;

  // Whether those that --loose takes for one label share an id.
  enum class Spellings : std::uint8_t { merged, apart };

  SeparatedLabels(const ValueOptions& options, const ColumnUse& use, Spellings spellings = Spellings::merged)
      : options_(options), use_(use), merges_(spellings == Spellings::merged) {}

  void start_file(std::span<const BoundField> fields) override { layout_ = fields.front().layout; }
  bool read(std::span<const Vector> fields, std::size_t rows) override;
  void note_places(const PlaceOfRow& place, std::size_t rows) override;
  std::optional<ColumnNotes> notes() const override { return notes_; }
  bool notices_strays() const override { return true; }
  std::string_view missing_text(std::size_t row) const override;
  Diagnostic fault(std::size_t row) const override;

 private:
  static constexpr std::uint32_t faulty = std::uint32_t{1} << 31;  // with an index into faults_

  // A value in the batch that may not mean what it is read as.
  struct Oddity {
    Occurrences ColumnNotes::*kind;
    std::size_t row;
    std::string text;
  };

  void cut(std::size_t row);
  std::uint32_t add(std::string_view spelling);

  const ValueOptions& options_;
  const ColumnUse& use_;
  bool merges_;
  const Layout* layout_ = nullptr;
  Vector raw_;
  SliceBuffer pieces_;
  Interner spellings_;
  std::unordered_map<std::string, std::uint32_t> forms_;
  std::vector<std::string> faults_;  // the labels that are foreign or not UTF-8
  std::vector<Oddity> oddities_;
  ColumnNotes notes_;
  mutable std::string scratch_;
};

// Each column is a label, named as the column is, and present where it holds 1 or true.
class HotLabels final : public LabelSets {
 public:
  static constexpr bool column_each = false;
  static constexpr bool spreads_array = true;

  // A missing value means that the label is absent; or else the row's set is missing if all its values are,
  // and if only some are, the row is bad or those labels are masked.
  enum class Missing : std::uint8_t { absent, all_or_none, masked };

  HotLabels(const ValueOptions& options, const ColumnUse& use, Missing missing = Missing::absent)
      : options_(options), use_(use), missing_(missing) {}

  void start_file(std::span<const BoundField> fields) override;
  bool read(std::span<const Vector> fields, std::size_t rows) override;
  bool is_masked(std::size_t row, std::size_t column) const {
    return !masked_.empty() && masked_[row * fields_.size() + column];
  }
  bool notices_strays() const override { return false; }
  std::string_view missing_text(std::size_t row) const override;
  Diagnostic fault(std::size_t row) const override;

 private:
  enum class Cell : std::uint8_t { absent, present, missing, other };
  Cell cell(std::size_t row, std::size_t column) const;

  const ValueOptions& options_;
  const ColumnUse& use_;
  Missing missing_;
  std::vector<bool> masked_;  // row after row
  std::vector<BoundField> fields_;
  std::vector<Vector> raw_;
  mutable std::string scratch_;
};

// The labels of HotLabels. Throws Error if two columns have one name.
std::vector<std::string> distinct_label_names(std::span<const BoundField> fields);

}  // namespace stratfold
