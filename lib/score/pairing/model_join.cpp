#include "score/pairing/model_join.hpp"

#include <map>
#include <set>
#include <unordered_map>

#include "base/text/unicode.hpp"
#include "score/pairing/join_keys.hpp"
#include "score/pairing/key_join.hpp"
#include "table/columns/label_sets.hpp"
#include "table/columns/written_list.hpp"
#include "table/files/dataset.hpp"

namespace stratfold {
namespace {

std::string model_in(std::string_view raw, const BoundField& field) {
  std::string scratch;
  return std::string(normal_value(raw, *field.layout, scratch));
}

bool models_are_files(const JoinTarget& target) {
  return fields_of_use(target.table.sources(), target.uses.model.value()).front().is_file_name();
}

// Files whose names look alike are still different files.
Spelling spelling_of_models(const JoinTarget& target) {
  return models_are_files(target) ? Spelling() : target.table.request().values.spelling;
}

std::optional<Diagnostic> fault_of_model(std::string_view raw, const BoundField& field) {
  const std::string name = model_in(raw, field);
  if (!is_utf8(name)) return diagnose_encoding(name, field.layout->form);
  if (!is_surely_missing(raw) && !name.empty()) return std::nullopt;
  return field.unknown_member().value_or(
      Diagnostic{concat("the model in ", field.describe(), " is missing"), {"fill it in"}});
}

// Equal for actuals that are read alike.
std::set<std::string> actual_form(std::string_view raw, const Layout& layout, const ColumnUse& use,
                                  const ValueOptions& values) {
  std::string scratch;
  bool is_list = is_list_field(raw);
  std::string text(is_list ? list_items(raw) : normal_value(raw, layout, scratch));
  const bool is_number = use.type == ColumnUse::Type::number || use.spreads_array;
  const bool is_set = use.type == ColumnUse::Type::labels && !is_number;
  const bool is_mark =
      is_number ? values.missing.in_number_column(text) : values.missing.in_text_column(text);
  if (is_surely_missing(raw) || (is_mark && !is_list && !(is_set && text.empty())))
    return {std::string(absent_field)};
  if (Decimal value; is_number && parse_decimal(text, layout.decimal_mark, value) == NumberFault::none)
    return {canonical_text(value)};
  if (!is_set) return {values.spelling.form(text)};
  if (values.set_separator->in_lists && !std::exchange(is_list, true))
    text = parse_written_list(text).value_or(text);
  std::set<std::string> labels;
  for_each_label(text, is_list, *values.set_separator,
                 [&](std::string_view label) { labels.insert(values.spelling.form(to_nfc(label))); });
  return labels;
}

// The partners of a key must have its actuals, which they bring after their predictions.
class ModelPartners final : public Partners {
 public:
  ModelPartners(std::unique_ptr<Partners> found, const PartnerColumns& columns, const JoinTarget& target,
                const Batch& batch)
      : found_(std::move(found)), columns_(columns), request_(target.table.request()) {
    if (target.uses.actuals) actuals_ = batch.sources_of(*target.uses.actuals);
  }

  bool match(const Batch& batch) override {
    const bool any_faulty = found_->match(batch);
    disagreement_.reset();
    for (std::size_t i = 0; i < actuals_.size(); ++i)
      compare(batch, actuals_[i], columns_.sources()[columns_.size() - actuals_.size() + i]);
    return any_faulty || disagreement_;
  }

  bool all_matched() const override { return found_->all_matched(); }
  bool is_matched(std::size_t row) const override { return found_->is_matched(row); }
  Vector values(std::size_t index) const override { return found_->values(index); }
  Diagnostic locate(Diagnostic what, std::size_t row) const override {
    return found_->locate(std::move(what), row);
  }

  const Diagnostic* fault(std::size_t row) const override {
    if (disagreement_ && disagreement_->first == row) throw RowError(disagreement_->second);
    return found_->fault(row);
  }

 private:
  void compare(const Batch& batch, const ColumnSource& own, const ColumnSource& brought) {
    const ColumnUse& use = request_.selection.uses[own.use];
    const Layout& own_layout = *own.field.layout;
    const Layout& other_layout = *brought.field.layout;
    const Vector here = batch.vector(own.vector);
    const Vector there = found_->values(brought.vector);
    std::string scratch;
    for (std::size_t row = 0, end = disagreement_ ? disagreement_->first : batch.size(); row < end; ++row) {
      if (!is_matched(row) || own_layout.value_of(here[row], scratch) == there[row] ||
          here[row] == there[row] ||
          actual_form(here[row], own_layout, use, request_.values) ==
              actual_form(there[row], other_layout, use, request_.values))
        continue;
      const Diagnostic other = found_->locate({}, row);
      Diagnostic what{
          concat("in ", own.field.describe(), ", the actual ", show(here[row], own_layout), " differs from ",
                 show(there[row], other_layout), " for the same key at ", place(other.file, other.line)),
          {"check that --on names one item in every model", "give its rows one actual"}};
      disagreement_.emplace(row, RowError(batch.place(row), std::move(what)));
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
  const PartnerColumns& columns_;
  const TableRequest& request_;
  std::vector<ColumnSource> actuals_;
  std::optional<std::pair<std::size_t, RowError>> disagreement_;
};

class ModelJoin final : public KeyJoin {
 public:
  ModelJoin(std::string model, PartnerColumns columns, const JoinTarget& target)
      : KeyJoin(std::move(columns), target), model_name(std::move(model)) {}

  std::unique_ptr<Partners> partners(const Batch& batch) override {
    return std::make_unique<ModelPartners>(KeyJoin::partners(batch), columns(), target(), batch);
  }

  std::string model_name;  // of its spellings, the first in byte order

 private:
  std::string name() const override { return "the model " + quote(model_name); }
  Diagnostic at(Diagnostic what, Place place) const override { return target().table.at(what, place); }
};

// The models that the threads have met so far.
class ModelsFound {
 public:
  ModelsFound(const JoinTarget& target, const std::vector<std::string>& leading)
      : target_(target), leading_(leading), spelling_(spelling_of_models(target)) {}

  // For a model that has a row in the batch. Null for the base, if that is known.
  ModelJoin* find(const std::string& name, const Batch& batch) {
    const std::lock_guard lock(mutex_);
    if (!leading_.empty() && spelling_.same(name, leading_.front())) {
      has_base_ = true;
      return nullptr;
    }
    std::unique_ptr<ModelJoin>& join = by_form_[spelling_.form(name)];
    if (!join) join = std::make_unique<ModelJoin>(name, columns_of(batch), target_);
    join->model_name = std::min(join->model_name, name);
    join->columns().check_like(batch.layout());
    return join.get();
  }

  std::vector<JoinedModel> take() {
    std::map<std::string, std::unique_ptr<ModelJoin>> by_name;
    std::vector<std::string> names;
    for (auto& [form, join] : by_form_) by_name[names.emplace_back(join->model_name)] = std::move(join);
    std::vector<JoinedModel> models;
    const auto add = [&](const std::string& name) {
      std::unique_ptr<ModelJoin> join = std::move(by_name[name]);
      if (!join && !(models.empty() && has_base_)) throw absent(name, names);
      if (models.empty()) join.reset();
      if (join) join->index(KeyJoin::cures_for_repeated_key());
      models.push_back({name, std::move(join)});
    };
    std::ranges::for_each(leading_, add);
    for (const auto& [name, join] : by_name) {
      if (join) add(name);
    }
    if (models_are_files(target_)) require_every_file(models);
    if (models.size() > 1) return models;
    const std::string& file = target_.table.layout()->file;
    if (models.empty()) throw Error(file, 0, "there are no rows to score", {"check the input"});
    const std::optional<Cure> for_folder =
        models_are_files(target_) ? cure_for_lone_folder(target_.table.request().files) : std::nullopt;
    throw Error(file, 0, concat("the only model is the base, ", quote(models.front().name)),
                {for_folder.value_or("check the column of --model")});
  }

 private:
  // Under --model @file, a FILE without rows would otherwise pass every test unseen.
  void require_every_file(const std::vector<JoinedModel>& models) const {
    std::set<std::string> names;
    for (const JoinedModel& model : models) names.insert(model.name);
    for (const std::string& file : target_.table.request().files) {
      if (!names.contains(to_nfc(file))) throw without_rows(file);
    }
  }

  static Error without_rows(const std::string& file) {
    return {file, 0, "this model has no rows", {"run it again", "leave its file out"}};
  }

  // For one of the leading models. Only FILEs make several of those.
  Error absent(const std::string& name, const std::vector<std::string>& others) const {
    if (leading_.size() > 1) return without_rows(name);
    return {target_.table.layout()->file,
            0,
            concat("the base ", quote(name), " is no model here"),
            {others.empty() ? "check that this is the right file"
                            : "give --base one of " + quote_some(others, 10)}};
  }

  // The models that start in one file share its layout.
  const PartnerColumns& columns_of(const Batch& batch) {
    if (columns_file_ != batch.file()) {
      std::vector<std::size_t> uses{target_.uses.predictions};
      if (target_.uses.actuals) uses.push_back(*target_.uses.actuals);
      columns_ = PartnerColumns(batch.layout(), batch.sources(), std::move(uses));
      columns_file_ = batch.file();
    }
    return columns_;
  }

  const JoinTarget& target_;
  const std::vector<std::string>& leading_;
  const Spelling spelling_;
  std::mutex mutex_;
  std::map<std::string, std::unique_ptr<ModelJoin>> by_form_;
  bool has_base_ = false;
  PartnerColumns columns_;
  std::optional<std::size_t> columns_file_;
};

// One thread's share of one file.
class ModelLoader {
 public:
  ModelLoader(ModelsFound& models, const JoinTarget& target, const Batch& batch)
      : models_(models),
        file_(batch.file()),
        model_(batch.sources_of(*target.uses.model).front()),
        keys_(batch, *target.uses.keys, target.table.request()) {}

  std::size_t file() const { return file_; }

  void add(const Batch& batch) {
    keys_.start(batch);
    Notes noted_again_later;
    for (std::size_t row = 0; row < batch.size(); ++row) {
      if (!keys_.is_sound(batch, row, noted_again_later)) continue;
      std::optional<KeyJoin::Loader>& loader = loader_of(batch, row);
      if (!loader) continue;
      if (loader->is_empty()) filled_.push_back(&*loader);
      loader->add(batch, row, keys_.key(row), *values_);
    }
  }

  void end_chunk() {
    for (KeyJoin::Loader* loader : std::exchange(filled_, {})) loader->flush();
  }

 private:
  // Empty for the base.
  std::optional<KeyJoin::Loader>& loader_of(const Batch& batch, std::size_t row) {
    const std::string_view raw = batch.vector(model_.vector)[row];
    const auto [entry, is_new] = loaders_.try_emplace(std::string(raw));
    if (!is_new) return entry->second;
    if (std::optional<Diagnostic> what = fault_of_model(raw, model_.field))
      throw RowError(batch.place(row), std::move(*what));
    if (ModelJoin* const join = models_.find(model_in(raw, model_.field), batch)) {
      entry->second.emplace(*join);
      if (!values_) values_.emplace(join->columns(), batch);
    }
    return entry->second;
  }

  ModelsFound& models_;
  std::size_t file_;
  ColumnSource model_;
  JoinKeys keys_;
  std::optional<PartnerColumns::Reader> values_;
  std::unordered_map<std::string, std::optional<KeyJoin::Loader>> loaders_;  // by raw field
  std::vector<KeyJoin::Loader*> filled_;                                     // in this chunk
};

class KeyCheck final : public KeyJoin {
 public:
  explicit KeyCheck(const JoinTarget& target) : KeyJoin({}, target) { index({}); }

 private:
  std::string name() const override { return {}; }
  Diagnostic at(Diagnostic what, Place /*place*/) const override { return what; }
};

}  // namespace

std::vector<JoinedModel> join_models(const JoinTarget& target, const std::vector<std::string>& leading) {
  ModelsFound models(target, leading);
  std::vector<std::optional<ModelLoader>> loaders(target.table.threads());
  Scan scan{.is_preliminary = true};
  scan.add = [&](std::size_t thread, const Batch& batch) {
    std::optional<ModelLoader>& loader = loaders[thread];
    if (!loader || loader->file() != batch.file()) loader.emplace(models, target, batch);
    loader->add(batch);
  };
  scan.end_chunk = [&](std::size_t thread, const ChunkEnd& /*end*/) {
    if (loaders[thread]) loaders[thread]->end_chunk();
  };
  target.table.scan(scan);
  return models.take();
}

std::optional<Cure> cure_for_lone_folder(const std::vector<std::string>& files) {
  if (files.size() != 1 || files.front() == "-" || !is_folder(files.front())) return std::nullopt;
  return concat("write ", place(files.front()), files.front().ends_with('/') ? "*" : "/*",
                " if each file in the folder is a model");
}

RowFilter only_base_rows(const JoinTarget& target, const std::string& base, std::size_t other_models) {
  // Each model keeps room for a whole batch, so many models get short batches.
  constexpr std::size_t most_predictions = 16'384;
  constexpr std::size_t fewest_rows = 8;
  std::unordered_map<std::string, bool> is_base;  // by raw field
  const auto keep = [&target, &base, is_base](const Batch& batch, std::vector<std::uint32_t>& rows) mutable {
    const ColumnSource model = batch.sources_of(*target.uses.model).front();
    for (std::uint32_t row = 0; row < batch.size(); ++row) {
      if (batch.shape(row) == Shape::sound) {
        const std::string_view raw = batch.vector(model.vector)[row];
        const auto [known, is_new] = is_base.try_emplace(std::string(raw));
        if (is_new) known->second = spelling_of_models(target).same(model_in(raw, model.field), base);
        if (!known->second) continue;
      }
      rows.push_back(row);
    }
  };
  return {keep, std::max(most_predictions / other_models, fewest_rows)};
}

std::unique_ptr<Join> check_keys(const JoinTarget& target) {
  return std::make_unique<KeyCheck>(target);
}

}  // namespace stratfold
