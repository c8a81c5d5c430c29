#include "table/jsonl/format.hpp"

#include <unordered_map>

#include "base/text/escapes.hpp"
#include "table/csv/scanner.hpp"
#include "table/jsonl/object_reader.hpp"

namespace stratfold {
namespace {

// Each name once, and then the new columns. `slots` gets each field's place among them.
std::vector<WantedMember> wanted_members(const Layout& layout, const TableRequest& request,
                                         std::vector<std::size_t>& slots) {
  std::vector<WantedMember> wanted;
  std::unordered_map<std::size_t, std::size_t> by_column;
  for (const Field& field : layout.fields) {
    const auto [slot, is_new] = by_column.emplace(field.column, wanted.size());
    if (is_new) wanted.push_back({layout.names[field.column], request.set_separator.has_value()});
    wanted[slot->second].takes_list &=
        field.use < request.uses.size() && request.uses[field.use].type == ColumnUse::Type::labels;
    slots.push_back(slot->second);
  }
  for (const std::string& name : request.new_columns) wanted.push_back({.name = name, .forbidden = true});
  return wanted;
}

class JsonRecords : public Records {
 public:
  JsonRecords(const Layout& layout, const Layout& first, const TableRequest& request)
      : layout_(layout),
        first_(first),
        request_(request),
        lines_(layout.dialect, 1, false, {}, request.tuning.kernel),
        reader_(wanted_members(layout, request, slots_)) {}

  void start(const Chunk& chunk, std::uint32_t chunk_number) override { lines_.start(chunk, chunk_number); }
  std::uint32_t lines() const override { return lines_.lines(); }
  std::size_t size() const override { return lines_.size(); }
  Slices field(std::size_t index) const override { return values_.slices(index, slots_.size()); }
  Slices texts() const override { return lines_.records(); }
  Place place(std::size_t record) const override { return lines_.place(record); }

  bool next() override {
    if (!lines_.next()) return false;
    values_.clear();
    outcomes_.resize(size());
    all_regular_ = true;
    for (std::size_t record = 0; record < size(); ++record) {
      const std::string_view line = text(record);
      outcomes_[record] = is_no_row(line) ? std::nullopt : std::optional(reader_.read(decoded(line)));
      const bool sound = is_regular(record);
      all_regular_ &= sound;
      for (const std::size_t slot : slots_) values_.push_back(sound ? reader_.raw(slot) : absent_field);
    }
    values_.pad();
    return true;
  }

  bool all_regular() const override { return all_regular_; }
  bool is_regular(std::size_t record) const override { return outcomes_[record] == Outcome::sound; }

  Shape shape(std::size_t record) const override {
    if (outcomes_[record] == Outcome::has_forbidden) throw RowError(place(record), fault(record));
    return !outcomes_[record] ? Shape::blank : is_regular(record) ? Shape::sound : Shape::bad;
  }

  Diagnostic fault(std::size_t record) const override {
    reader_.read(decoded(text(record)));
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

  const std::vector<std::string_view>& fields_in_use(std::string_view line) override {
    reader_.read(decoded(line));
    fields_.clear();
    for (const std::size_t slot : slots_) fields_.push_back(reader_.raw(slot));
    return fields_;
  }

  // In the order of the first file's head, as the columns of the same table would be in CSV. Any other member
  // follows with its name. Where other rows may have no say, the order is the line's own.
  const std::vector<std::string_view>& all_fields(std::string_view line) override {
    if (!knows_order_) learn_order();
    members_ = reader_.members(decoded(line)).value_or(std::vector<Member>());
    std::erase_if(members_, [&](const Member& member) { return member.name == part_name_; });
    fields_.assign(order_.size(), {});
    std::vector<const Member*> others;
    for (const Member& member : members_) {
      if (request_.rows_stand_alone) {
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

  bool has_seen(std::size_t index) const override { return reader_.has_seen(slots_[index]); }

 private:
  using Outcome = ObjectReader::Outcome;

  bool is_no_row(std::string_view line) const {
    if (line.starts_with('{')) return false;
    const std::string& comment = layout_.dialect.comment;
    return trim(line).empty() || line == utf8_bom || (!comment.empty() && line.starts_with(comment));
  }

  std::string_view decoded(std::string_view line) const {
    if (!layout_.form.code_page || is_ascii(line)) return line;
    decoded_ = layout_.form.to_utf8(line) + std::string(chunk_padding, ' ');
    return std::string_view(decoded_).substr(0, decoded_.size() - chunk_padding);
  }

  void learn_order() {
    knows_order_ = true;
    for (const Field& field : layout_.fields) {
      if (field.use < request_.uses.size() && request_.uses[field.use].is_part)
        part_name_ = layout_.names[field.column];
    }
    for (std::size_t i = 0; i < first_.width && !request_.rows_stand_alone; ++i) {
      if (first_.names[i] != part_name_) order_.emplace(first_.names[i], order_.size());
    }
  }

  const Layout& layout_;
  const Layout& first_;
  const TableRequest& request_;
  Scanner lines_;
  std::vector<std::size_t> slots_;
  mutable ObjectReader reader_;
  mutable std::string decoded_;

  SliceBuffer values_;
  std::vector<std::optional<Outcome>> outcomes_;  // none for a line that is no row
  bool all_regular_ = true;

  bool knows_order_ = false;
  std::unordered_map<std::string_view, std::size_t> order_;
  std::optional<std::string> part_name_;
  std::vector<Member> members_;
  std::vector<std::string_view> fields_;
};

class JsonLinesFormat : public RecordFormat {
 public:
  std::unique_ptr<Records> records(const Layout& layout, const Layout& first,
                                   const TableRequest& request) const override {
    return std::make_unique<JsonRecords>(layout, first, request);
  }

  std::string_view extension(const Layout& /*layout*/) const override { return ".jsonl"; }

  std::string preamble(const Layout& layout, const std::vector<std::string>& /*new_columns*/) const override {
    return std::string(layout.form.bom ? utf8_bom : "");
  }

  std::string field_start(const Layout& layout, const std::string& column) const override {
    return concat(',', field_value(layout, column, false), ':');
  }

  std::string field_value(const Layout& layout, const std::optional<std::string>& text,
                          bool is_number) const override {
    if (!text || is_number) return text.value_or("null");
    std::string quoted;
    append_json(quoted, *text);
    return layout.as_text(quoted);
  }

  std::string padding(const Layout& /*layout*/) const override { return {}; }
};

}  // namespace

const RecordFormat& json_lines_format() {
  static const JsonLinesFormat format;
  return format;
}

}  // namespace stratfold
