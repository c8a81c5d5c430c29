#include "table/join/model_join.hpp"

#include <set>
#include <unordered_map>

#include "base/text/unicode.hpp"
#include "table/columns/identity.hpp"
#include "table/columns/label_sets.hpp"
#include "table/join/join_keys.hpp"
#include "table/join/key_join.hpp"
#include "table/records/selection.hpp"

namespace stratfold {
namespace {

// Reads each record's model.
class ModelColumn {
 public:
  ModelColumn(const TableFile& file, const TableRequest& request)
      : layout_(file.layout()), request_(request) {
    const std::vector<Field>& fields = layout_->fields;
    const auto field = std::ranges::find(fields, request.uses.size() - 2, &Field::use);
    index_ = static_cast<std::size_t>(field - fields.begin());
    if (field != fields.end()) return;
    constant_ = &file.name_column().field;
    layout_ = &file.name_column().layout;
  }

  Slices raw(const Records& records) const {
    return constant_ ? constant_->slices(0, 0) : records.field(index_);
  }
  std::string name(std::string_view raw) const {
    std::string scratch;
    return std::string(normal_value(raw, *layout_, scratch));
  }
  bool is_base(std::string_view raw) const {
    return request_.spelling.form(name(raw)) == request_.spelling.form(request_.base_model);
  }

  std::optional<Diagnostic> fault(std::string_view raw) const {
    if (!is_utf8(name(raw))) return diagnose_encoding(name(raw), layout_->form);
    if (!is_surely_missing(raw) && !name(raw).empty()) return std::nullopt;
    const BoundField field{layout_, constant_ ? 0 : layout_->fields[index_].column};
    return field.unknown_member().value_or(
        Diagnostic{concat("the model in ", field.describe(), " is missing"), {"fill it in"}});
  }

 private:
  const Layout* layout_;
  const TableRequest& request_;
  std::size_t index_ = 0;
  const SliceBuffer* constant_ = nullptr;
};

// What a partner keeps of its row: the predictions, and then the actuals. These index the layout's fields.
std::vector<std::size_t> kept_fields(const Layout& layout, const TableRequest& request) {
  std::vector<std::size_t> kept;
  for (const bool predictions : {true, false}) {
    for (std::size_t index = 0; index < layout.fields.size(); ++index) {
      const ColumnUse& use = request.uses[layout.fields[index].use];
      if (predictions ? use.by_model : use.if_missing == IfMissing::unknown) kept.push_back(index);
    }
  }
  return kept;
}

// A model's rows may come from files of different dialects, so its values are kept without their quotes.
Layout layout_of_values(const Layout& own, const TableRequest& request) {
  Layout values;
  values.format = own.format;
  values.file = own.file;
  values.dialect = own.dialect;
  values.dialect.quoting = Quoting::off;
  values.decimal_mark = own.decimal_mark;
  values.has_header = own.has_header;
  values.names = own.names;
  values.width = own.head_names().size();
  values.element_labels = own.element_labels;
  values.first_line = own.first_line;
  for (const Field& field : own.fields) {
    if (request.uses[field.use].by_model) values.fields.push_back(field);
  }
  return values;
}

// Equal for actuals that are read alike.
std::set<std::string> actual_form(std::string_view raw, const Layout& layout, const ColumnUse& use,
                                  const TableRequest& request) {
  std::string scratch;
  const bool is_list = is_list_field(raw);
  const std::string text(is_list ? list_items(raw) : normal_value(raw, layout, scratch));
  const bool is_number = use.type == ColumnUse::Type::number || use.spreads_array;
  const bool is_set = use.type == ColumnUse::Type::labels && !is_number;
  const bool is_mark =
      is_number ? request.missing.in_number_column(text) : request.missing.in_text_column(text);
  if (is_surely_missing(raw) || (is_mark && !is_list && !(is_set && text.empty())))
    return {std::string(absent_field)};
  if (Decimal value; is_number && parse_decimal(text, layout.decimal_mark, value) == NumberFault::none)
    return {canonical_text(value)};
  if (!is_set) return {request.spelling.form(text)};
  std::set<std::string> labels;
  for_each_label(text, is_list, request.set_separator.value(),
                 [&](std::string_view label) { labels.insert(request.spelling.form(to_nfc(label))); });
  return labels;
}

// The partners of a key must have its actuals.
class ModelPartners final : public Partners {
 public:
  ModelPartners(std::unique_ptr<Partners> found, const Layout& values, const Layout& own,
                const TableRequest& request)
      : found_(std::move(found)),
        values_(values),
        own_(own),
        request_(request),
        kept_(kept_fields(own, request)) {}

  bool match(const Records& records) override {
    const bool any_faulty = found_->match(records);
    disagreement_.reset();
    for (std::size_t value = values_.fields.size(); value < kept_.size(); ++value) compare(records, value);
    return any_faulty || disagreement_;
  }

  bool all_matched() const override { return found_->all_matched(); }
  bool is_matched(std::size_t row) const override { return found_->is_matched(row); }
  Slices field(std::size_t index) const override { return found_->field(index); }
  Diagnostic locate(Diagnostic what, std::size_t row) const override {
    return found_->locate(std::move(what), row);
  }

  const Diagnostic* fault(std::size_t row) const override {
    if (disagreement_ && disagreement_->first == row) throw RowError(disagreement_->second);
    return found_->fault(row);
  }

 private:
  void compare(const Records& records, std::size_t value) {
    const Field& field = own_.fields[kept_[value]];
    const ColumnUse& use = request_.uses[field.use];
    const Slices here = records.field(kept_[value]);
    const Slices there = found_->field(value);
    std::string scratch;
    for (std::size_t row = 0, end = disagreement_ ? disagreement_->first : records.size(); row < end; ++row) {
      if (!is_matched(row) || own_.value_of(here[row], scratch) == there[row] || here[row] == there[row] ||
          actual_form(here[row], own_, use, request_) == actual_form(there[row], values_, use, request_))
        continue;
      const Diagnostic other = found_->locate({}, row);
      Diagnostic what{concat("in ", BoundField{&own_, field.column}.describe(), ", the actual ",
                             show(here[row], own_), " differs from ", show(there[row], values_),
                             " for the same key at ", place(other.file, other.line)),
                      {"check that --on names one item in every model", "give its rows one actual"}};
      disagreement_.emplace(row, RowError(records.place(row), std::move(what)));
      return;
    }
  }

  static std::string show(std::string_view raw, const Layout& layout) {
    std::string scratch;
    if (!is_list_field(raw)) return quote(layout.value_of(raw, scratch));
    std::string items(list_items(raw).substr(0, list_items(raw).size() - 1));
    std::ranges::replace(items, item_end, ',');
    return quote(items);
  }

  std::unique_ptr<Partners> found_;
  const Layout& values_;
  const Layout& own_;
  const TableRequest& request_;
  std::vector<std::size_t> kept_;
  std::optional<std::pair<std::size_t, RowError>> disagreement_;
};

class ModelJoin final : public KeyJoin {
 public:
  ModelJoin(std::string model, const Layout& own, const TableFiles& files, const TableRequest& request)
      : KeyJoin(kept_fields(own, request).size(), request),
        model_name(std::move(model)),
        values_(layout_of_values(own, request)),
        files_(files),
        request_(request) {}

  const Layout& layout() const override { return values_; }
  std::unique_ptr<Partners> partners(const Layout& own) override {
    return std::make_unique<ModelPartners>(KeyJoin::partners(own), values_, own, request_);
  }

  std::string model_name;  // of its spellings, the first in byte order

 private:
  std::string name() const override { return "the model " + quote(model_name); }
  Diagnostic at(Diagnostic what, Place place) const override { return files_.at(what, place); }

  Layout values_;
  const TableFiles& files_;
  const TableRequest& request_;
};

// The models that the threads have met so far.
class ModelsFound {
 public:
  ModelsFound(const TableFiles& files, const TableRequest& request) : files_(files), request_(request) {}

  // Null for the base.
  ModelJoin* find(const std::string& name, const Layout& own) {
    const std::lock_guard lock(mutex_);
    const std::string form = request_.spelling.form(name);
    if (form == request_.spelling.form(request_.base_model)) {
      has_base_ = true;
      return nullptr;
    }
    std::unique_ptr<ModelJoin>& join = by_form_[form];
    if (!join) join = std::make_unique<ModelJoin>(name, own, files_, request_);
    join->model_name = std::min(join->model_name, name);
    if (join->layout().decimal_mark != own.decimal_mark) {
      throw Error(own.file, 0, concat("the delimiter differs from that of ", place(join->layout().file)),
                  {"save the files of one model alike"});
    }
    return join.get();
  }

  std::map<std::string, std::unique_ptr<Join>> take() {
    std::map<std::string, std::unique_ptr<ModelJoin>> by_name;
    std::vector<std::string> names;
    for (auto& [form, join] : by_form_) by_name[names.emplace_back(join->model_name)] = std::move(join);
    const std::string& file = files_.first_layout()->file;
    if (!has_base_) {
      throw Error(file, 0, concat("the base ", quote(request_.base_model), " is no model here"),
                  {names.empty() ? "check that this is the right file"
                                 : "give --base one of " + quote_some(names, 10)});
    }
    if (names.empty()) {
      throw Error(file, 0, concat("the only model is the base, ", quote(request_.base_model)),
                  {"check the column of --model"});
    }
    std::map<std::string, std::unique_ptr<Join>> joins;
    for (auto& [name, join] : by_name) {
      join->index(KeyJoin::cures_for_repeated_key());
      joins[name] = std::move(join);
    }
    return joins;
  }

 private:
  const TableFiles& files_;
  const TableRequest& request_;
  std::mutex mutex_;
  std::map<std::string, std::unique_ptr<ModelJoin>> by_form_;
  bool has_base_ = false;
};

// One thread's share of one file.
class ModelLoader {
 public:
  ModelLoader(ModelsFound& models, const TableFile& file, const TableRequest& request)
      : models_(models),
        layout_(*file.layout()),
        column_(file, request),
        keys_(layout_, first_key_field(layout_), request),
        kept_(kept_fields(layout_, request)),
        fields_(kept_.size()),
        scratches_(kept_.size()),
        texts_(kept_.size() + 1) {}

  void operator()(const Records* batch) {
    if (batch) return add(*batch);
    for (KeyJoin::Loader* loader : std::exchange(filled_, {})) loader->flush();
  }

 private:
  void add(const Records& records) {
    keys_.start(records);
    for (std::size_t i = 0; i < kept_.size(); ++i) fields_[i] = records.field(kept_[i]);
    const Slices models = column_.raw(records);
    Notes noted_again_later;
    for (std::size_t row = 0, size = records.size(); row < size; ++row) {
      if (!keys_.is_sound(records, row, noted_again_later)) continue;
      std::optional<KeyJoin::Loader>& loader = loader_of(models[row], records, row);
      if (!loader) continue;
      texts_[0] = keys_.key(row);
      for (std::size_t i = 0; i < kept_.size(); ++i) {
        const std::string_view raw = fields_[i][row];
        texts_[i + 1] =
            layout_.is_delimited() ? text_field(layout_.value_of(raw, scratches_[i]), scratches_[i]) : raw;
      }
      if (loader->is_empty()) filled_.push_back(&*loader);
      loader->add(records.place(row), texts_);
    }
  }

  // Empty for the base.
  std::optional<KeyJoin::Loader>& loader_of(std::string_view raw, const Records& records, std::size_t row) {
    const auto [entry, is_new] = loaders_.try_emplace(std::string(raw));
    if (!is_new) return entry->second;
    if (std::optional<Diagnostic> what = column_.fault(raw))
      throw RowError(records.place(row), std::move(*what));
    if (ModelJoin* const join = models_.find(column_.name(raw), layout_)) entry->second.emplace(*join);
    return entry->second;
  }

  ModelsFound& models_;
  const Layout& layout_;
  ModelColumn column_;
  JoinKeys keys_;
  std::vector<std::size_t> kept_;
  std::vector<Slices> fields_;
  std::vector<std::string> scratches_;
  std::vector<std::string_view> texts_;
  std::unordered_map<std::string, std::optional<KeyJoin::Loader>> loaders_;  // by raw field
  std::vector<KeyJoin::Loader*> filled_;                                     // in this chunk
};

class KeyCheck final : public KeyJoin {
 public:
  explicit KeyCheck(const TableRequest& request) : KeyJoin(0, request) { index({}); }
  const Layout& layout() const override { return no_values_; }

 private:
  std::string name() const override { return {}; }
  Diagnostic at(Diagnostic what, Place /*place*/) const override { return what; }

  Layout no_values_;
};

}  // namespace

std::map<std::string, std::unique_ptr<Join>> join_models(TableFiles& files, const TableRequest& request) {
  ModelsFound models(files, request);
  for (std::size_t index = 0; index < files.size(); ++index) {
    TableFile& file = files.open(index);
    if (!file.layout()) continue;
    files.scan(file, *file.layout(), [&] { return ModelLoader(models, file, request); });
  }
  return models.take();
}

std::unique_ptr<Records> only_base_records(std::unique_ptr<Records> all, const TableFile& file,
                                           const TableRequest& request, std::size_t other_models) {
  // Each model keeps room for a whole batch, so many models get short batches.
  constexpr std::size_t most_predictions = 16'384;
  constexpr std::size_t fewest_rows = 8;
  std::unordered_map<std::string, bool> is_base;  // by raw field
  const auto select = [column = ModelColumn(file, request), is_base](
                          const Records& records, std::vector<std::uint32_t>& rows) mutable {
    const Slices models = column.raw(records);
    for (std::uint32_t row = 0; row < records.size(); ++row) {
      if (records.shape(row) == Shape::sound) {
        const auto [known, is_new] = is_base.try_emplace(std::string(models[row]));
        if (is_new) known->second = column.is_base(models[row]);
        if (!known->second) continue;
      }
      rows.push_back(row);
    }
  };
  return select_records(std::move(all), file.layout()->fields.size(), select,
                        std::max(most_predictions / other_models, fewest_rows));
}

std::unique_ptr<Join> check_keys(const TableRequest& request) {
  return std::make_unique<KeyCheck>(request);
}

}  // namespace stratfold
