#include "table/jsonl/format.hpp"

#include <numeric>
#include <unordered_map>

#include "base/text/escapes.hpp"
#include "table/csv/scanner.hpp"
#include "table/jsonl/head.hpp"
#include "table/jsonl/object_reader.hpp"

namespace stratfold {
namespace {

std::vector<std::size_t> all_indexes(std::size_t count) {
  std::vector<std::size_t> indexes(count);
  std::iota(indexes.begin(), indexes.end(), 0);
  return indexes;
}

// The raw fields of a batch. A field is absent until it is set, so a row costs only the members that it has.
class FieldGrid {
 public:
  explicit FieldGrid(std::size_t fields) : fields_(fields) {}

  void start(std::size_t records) {
    for (const std::size_t cell : filled_) set_bounds(cell, absent_at, absent_field.size());
    filled_.clear();
    const std::size_t had = bounds_.size() / 2;
    bounds_.resize(std::max(had, records * fields_) * 2);
    for (std::size_t cell = had; cell < bounds_.size() / 2; ++cell)
      set_bounds(cell, absent_at, absent_field.size());
    size_ = absent_at + absent_field.size() + 1;
  }

  void set(std::size_t record, std::size_t field, std::string_view raw) {
    if (size_ + raw.size() + chunk_padding >= text_.size())
      text_.resize(2 * (size_ + raw.size() + chunk_padding));
    filled_.push_back(record * fields_ + field);
    set_bounds(filled_.back(), size_, raw.size());
    size_ += raw.copy(&text_[size_], raw.size());
    text_[size_++] = ' ';
  }

  Slices field(std::size_t index) const { return {text_.data(), bounds_.data() + 2 * index, 2 * fields_, 1}; }

 private:
  static constexpr std::size_t absent_at = chunk_padding;

  void set_bounds(std::size_t cell, std::size_t begin, std::size_t size) {
    bounds_[2 * cell] = static_cast<std::uint32_t>(begin - 1);
    bounds_[2 * cell + 1] = static_cast<std::uint32_t>(begin + size);
  }

  std::size_t fields_;
  std::string text_ = concat(std::string(chunk_padding, ' '), absent_field, std::string(chunk_padding, ' '));
  std::size_t size_ = 0;
  std::vector<std::uint32_t> bounds_;  // for each record and field, the separators around it
  std::vector<std::size_t> filled_;
};

class JsonRecords final : public Records, private RecordTexts {
 public:
  JsonRecords(const Layout& layout, const Layout& first, const TableRequest& request)
      : layout_(layout),
        first_(first),
        request_(request),
        lines_(layout.dialect, 1, false, {}, request.input.tuning.kernel),
        reader_(layout, request, all_indexes(layout.binding.fields.size())),
        values_(layout.binding.fields.size()) {}

  void start(const Chunk& chunk, std::uint32_t chunk_number) override { lines_.start(chunk, chunk_number); }
  std::uint32_t lines() const override { return lines_.lines(); }
  std::size_t size() const override { return lines_.size(); }
  Vector field(std::size_t index) const override { return Vector::of_texts(values_.field(index)); }
  const RecordTexts* texts() const override { return this; }
  std::string show(std::size_t record) const override { return std::string(text(record)); }
  Slices with_line_ends() const override { return lines_.records(); }
  Place place(std::size_t record) const override { return lines_.place(record); }

  bool next() override {
    if (!lines_.next()) return false;
    values_.start(size());
    outcomes_.resize(size());
    all_regular_ = true;
    const std::vector<WantedMember>& wanted = reader_.wanted().members();
    const Slices lines = with_line_ends();
    for (std::size_t record = 0; record < size(); ++record) {
      const std::string_view line = without_carriage_return(lines[record]);
      outcomes_[record] = is_no_row(line) ? std::nullopt : std::optional(reader_.read(line));
      all_regular_ &= is_regular(record);
      if (!is_regular(record)) continue;
      for (const std::size_t member : reader_.present()) {
        for (const std::size_t field : wanted[member].fields) values_.set(record, field, reader_.raw(field));
      }
    }
    return true;
  }

  // No line needs parsing for this.
  std::uint64_t count_rows(const Chunk& chunk, std::uint32_t chunk_number) override {
    std::uint64_t rows = 0;
    lines_.start(chunk, chunk_number);
    try {
      while (lines_.next()) {
        for (std::size_t record = 0; record < size(); ++record) rows += !is_no_row(text(record));
      }
    } catch (const RowError&) {
      return rows;
    }
    return rows;
  }

  bool all_regular() const override { return all_regular_; }
  bool is_regular(std::size_t record) const override { return outcomes_[record] == Outcome::sound; }

  Shape shape(std::size_t record) const override {
    if (outcomes_[record] == Outcome::has_forbidden) throw RowError(place(record), fault(record));
    return !outcomes_[record] ? Shape::blank : is_regular(record) ? Shape::sound : Shape::bad;
  }

  Diagnostic fault(std::size_t record) const override {
    reader_.read(text(record));
    return reader_.fault();
  }

  bool all_append() const override { return false; }
  Insertion insertion(std::size_t record) const override {
    if (outcomes_[record] == Outcome::no_object) return {.possible = false};
    const std::string_view line = text(record);
    const std::size_t brace = line.rfind('}');
    return {.tail = static_cast<std::uint32_t>(line.size() - brace),
            .omitted = trim(line.substr(0, brace)).ends_with('{')};
  }

  // In the order of the first file's head, as the columns of the same table would be in CSV. Any other member
  // follows with its name. Where other rows may have no say, the order is the line's own.
  const std::vector<std::string_view>& all_fields(std::size_t record) override {
    list_members(text(record), ObjectReader::Arrays::as_written);
    fields_.assign(order_.size(), {});
    std::vector<const Member*> others;
    for (const Member& member : members_) {
      if (request_.selection.rows_stand_alone) {
        fields_.push_back(member.raw);
      } else if (const auto known = order_.find(member.name);
                 known != order_.end() && fields_[known->second].empty()) {
        fields_[known->second] = member.raw;
      } else if (!member.raw.empty() && member.raw != null_field) {
        others.push_back(&member);
      }
    }
    std::ranges::sort(
        others, [](const Member* a, const Member* b) { return std::tie(a->name, a) < std::tie(b->name, b); });
    for (const Member* member : others) fields_.insert(fields_.end(), {member->name, member->raw});
    return fields_;
  }

  std::span<const Member> members(std::size_t record) override {
    list_members(text(record), ObjectReader::Arrays::canonical);
    return members_;
  }

  bool has_seen(std::size_t index) const override { return reader_.has_seen(index); }

 private:
  using Outcome = ObjectReader::Outcome;

  bool is_no_row(std::string_view line) const {
    if (line.starts_with('{')) return false;
    const std::string& comment = layout_.dialect.comment;
    return trim(line).empty() || line == utf8_bom || (!comment.empty() && line.starts_with(comment));
  }

  // All but the part.
  void list_members(std::string_view line, ObjectReader::Arrays arrays) {
    if (!knows_order_) learn_order();
    members_ = reader_.members(line, arrays).value_or(std::vector<Member>());
    std::erase_if(members_, [&](const Member& member) { return member.name == part_name_; });
  }

  void learn_order() {
    knows_order_ = true;
    if (const auto part = part_column(layout_, request_)) part_name_ = layout_.names[*part];
    if (request_.selection.rows_stand_alone) return;
    for (const std::string& name : first_.head_names()) {
      if (name != part_name_) order_.emplace(name, order_.size());
    }
  }

  const Layout& layout_;
  const Layout& first_;
  const TableRequest& request_;
  Scanner lines_;
  mutable ObjectReader reader_;

  FieldGrid values_;
  std::vector<std::optional<Outcome>> outcomes_;  // none for a line that is no row
  bool all_regular_ = true;

  bool knows_order_ = false;
  std::unordered_map<std::string_view, std::size_t> order_;
  std::optional<std::string> part_name_;
  std::vector<Member> members_;
  std::vector<std::string_view> fields_;
};

class JsonLinesFormat : public TextFormat {
 public:
  std::string_view name() const override { return "JSON Lines"; }
  bool has_fixed_columns() const override { return false; }

  // Any name may be in a later row.
  std::optional<std::size_t> find_path(Layout& layout, const std::string& name) const override {
    if (std::cmp_greater(std::ranges::count(name, '.'), max_member_depth)) {
      throw ColumnError(concat("the path ", quote(name), " is more than ", max_member_depth,
                               " members deep, which is the limit"),
                        {"bring the member nearer to the top, as with jq"});
    }
    const auto column =
        static_cast<std::size_t>(std::ranges::find(layout.names, name) - layout.names.begin());
    if (column == layout.names.size()) layout.names.push_back(name);
    return column;
  }

  std::optional<std::size_t> array_length(const Layout& layout, const std::string& name) const override {
    return first_array_length(layout, name);
  }

  std::unique_ptr<Records> records(const Layout& layout, const Layout& first,
                                   const TableRequest& request) const override {
    return std::make_unique<JsonRecords>(layout, first, request);
  }

  std::string_view extension(const Layout& /*layout*/) const override { return ".jsonl"; }

  std::string preamble(const Layout& layout, std::span<const std::string> /*new_columns*/) const override {
    return std::string(layout.form.bom ? utf8_bom : "");
  }

  std::string field_start(const Layout& layout, const std::string& column) const override {
    return concat(',', field_value(layout, column, false), ':');
  }

  std::string field_value(const Layout& /*layout*/, const std::optional<std::string>& text,
                          bool is_number) const override {
    if (!text || is_number) return text.value_or("null");
    std::string quoted;
    append_json(quoted, *text);
    return quoted;
  }

  std::string padding(const Layout& /*layout*/) const override { return {}; }
};

}  // namespace

const TextFormat& json_lines_format() {
  static const JsonLinesFormat format;
  return format;
}

}  // namespace stratfold
