// Reads a set of labels for each row: from one column that lists them, or from a column for each label.
#pragma once

#include <unordered_map>

#include "base/tally/interner.hpp"
#include "table/columns/column.hpp"

namespace stratfold {

// What the two kinds give. The request's empty_rows_count should be set.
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

  // The batch's first row that holds a list in brackets as text, and that text.
  const std::optional<std::pair<std::size_t, std::string>>& written_list() const { return written_list_; }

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
  std::optional<std::pair<std::size_t, std::string>> written_list_;
};

// Labels between the request's set_separator, or a JSON array. An empty field is the empty set.
class SeparatedLabels final : public LabelSets {
 public:
  static constexpr bool column_each = true;

  // Whether those that --loose takes for one label share an id.
  enum class Spellings : std::uint8_t { merged, apart };

  SeparatedLabels(const TableRequest& request, const ColumnUse& use, Spellings spellings = Spellings::merged)
      : request_(request), use_(use), merges_(spellings == Spellings::merged) {}

  void start_file(std::span<const BoundField> fields) override { layout_ = fields.front().layout; }
  bool read(std::span<const Slices> fields, std::size_t rows) override;
  bool notices_strays() const override { return true; }
  std::string_view mark(std::size_t row) const override;
  Diagnostic fault(std::size_t row) const override;

 private:
  static constexpr std::uint32_t faulty = std::uint32_t{1} << 31;  // with an index into faults_

  void cut(std::size_t row);
  std::uint32_t add(std::string_view spelling);

  const TableRequest& request_;
  const ColumnUse& use_;
  bool merges_;
  const Layout* layout_ = nullptr;
  Slices raw_{};
  SliceBuffer pieces_;
  Interner spellings_;
  std::unordered_map<std::string, std::uint32_t> forms_;
  std::vector<std::string> faults_;  // the labels that are foreign or not UTF-8
  mutable std::string scratch_;
};

// Each column is a label, named as the column is, and present where it holds 1 or true.
class HotLabels final : public LabelSets {
 public:
  static constexpr bool column_each = false;

  HotLabels(const TableRequest& request, const ColumnUse& /*use*/) : request_(request) {}

  void start_file(std::span<const BoundField> fields) override;
  bool read(std::span<const Slices> fields, std::size_t rows) override;
  bool notices_strays() const override { return false; }
  std::string_view mark(std::size_t /*row*/) const override { return {}; }
  Diagnostic fault(std::size_t row) const override;

 private:
  // Empty for a value that is neither.
  std::optional<bool> is_present(std::size_t row, std::size_t column) const;

  const TableRequest& request_;
  std::vector<BoundField> fields_;
  std::vector<Slices> raw_;
  mutable std::string scratch_;
};

// The labels of HotLabels. Throws Error if two columns have one name.
std::vector<std::string> distinct_label_names(std::span<const BoundField> fields);

}  // namespace stratfold
