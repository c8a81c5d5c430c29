#include "table/join/joins.hpp"

#include "base/text/nearest.hpp"
#include "table/files/members_seen.hpp"
#include "table/join/model_join.hpp"

namespace stratfold {
namespace {

std::vector<Field> scored_fields(const Layout& layout, const TableRequest& request) {
  std::vector<Field> fields = layout.fields;
  std::erase_if(fields, [&](const Field& field) { return !is_scored(field, request); });
  return fields;
}

}  // namespace

TableRequest with_joined_files_in_place(TableRequest request) {
  for (ColumnUse& use : request.uses) use.is_prediction = use.file > 0 || use.by_model;
  if (!request.first_joined_supplies_rows) return request;
  request.files = {request.joined_files.front()};
  request.joined_files.erase(request.joined_files.begin());
  if (!request.joined_keys.empty()) request.join_keys = request.joined_keys;
  for (ColumnUse& use : request.uses) use.file -= use.file > 0;
  return request;
}

TableRequest request_for_file(const TableRequest& request, std::size_t file,
                              std::span<const NamedField> foreign) {
  TableRequest own = request;
  for (std::size_t index = 0; index < own.uses.size(); ++index) {
    ColumnUse& use = own.uses[index];
    use.or_joined &= !request.joined_files.empty();
    if (use.file == file) continue;
    use.columns.clear();
    for (const NamedField& field : foreign) {
      if (field.use == index) use.columns.push_back({field.name});
    }
    if (use.columns.empty()) use.take = ColumnUse::Take::none;
  }
  if (!request.model_column.empty()) {
    own.uses.push_back(
        {.columns = request.model_column, .noun = "model", .flag = "--model", .type = ColumnUse::Type::text});
    own.rereads = true;
  }
  if (request.join_keys.empty()) {
    own.blank_lines_count = file > 0 || request.first_joined_supplies_rows;
    return own;
  }
  const bool renamed = file > 0 && !request.joined_keys.empty();
  own.uses.push_back({.columns = renamed ? request.joined_keys : request.join_keys,
                      .noun = "key",
                      .flag = "--on",
                      .is_join_key = true,
                      .type = ColumnUse::Type::identity});
  if (file > 0) own.uses.back().name_cures = {pass("--pred-on", " if this file calls the key otherwise")};
  return own;
}

void Joins::open(std::size_t first_file, Observer& observer) {
  if (!request_.model_column.empty()) {
    model_names_ = {request_.base_model};
    for (auto& [name, join] : join_models(files_, own_request_)) {
      model_names_.push_back(name);
      joins_.push_back(std::move(join));
    }
    return;
  }
  if (request_.first_joined_supplies_rows) model_names_ = request_.files;
  model_names_.insert(model_names_.end(), request_.joined_files.begin(), request_.joined_files.end());
  if (!request_.joined_files.empty()) {
    if (!files_.first_layout()->has_fixed_columns()) settle_members(first_file);
    open_files(observer);
  } else if (!request_.join_keys.empty()) {
    joins_.push_back(check_keys(own_request_));
  }
}

// A name that may be in a joined file is the table's own member if any row of any of its files has it.
void Joins::settle_members(std::size_t first_file) {
  const Layout& first = *files_.first_layout();
  if (!first.foreign_fields.empty()) {
    own_request_.seeks_members = true;
    own_request_.late_members = find_late_members(files_, first_file);
  }
  for (const Field& field : first.fields) own_request_.late_members.push_back(first.names[field.column]);
  for (std::size_t index = first_file; index < files_.opened(); ++index) {
    if (Layout* const layout = files_[index].layout()) resolve_columns(*layout, own_request_);
  }
}

void Joins::open_files(Observer& observer) {
  const Layout& own = *files_.first_layout();
  for (const std::string& path : request_.joined_files) {
    TableRequest request = joins_.empty() ? request_for_file(request_, 1, own.foreign_fields)
                                          : request_for_file(request_, joins_.size() + 1);
    request.beside = own.dialect;
    auto joined = std::make_unique<JoinedFile>(path, std::move(request), observer);
    if (const Layout& other = joined->layout(); !other.foreign_fields.empty()) {
      std::vector<std::string> names = own.names;
      names.insert(names.end(), other.names.begin(), other.names.end());
      const std::string& name = other.foreign_fields.front().name;
      throw Error(own.file, own.first_line,
                  concat("no column is called ", quote(name), ", here or in ", place(other.file)),
                  {did_you_mean(name, names).value_or("pick one of " + quote_some(names, 30))});
    }
    check_meanings(own, scored_fields(own, own_request_), joined->layout(),
                   scored_fields(joined->layout(), joined->request));
    joins_.push_back((request_.join_keys.empty() ? join_by_position : join_by_key)(std::move(joined)));
  }
}

std::optional<std::size_t> Joins::join_of_model(std::size_t model) const {
  if (!has_own_model()) return model;
  return model == 0 ? std::nullopt : std::optional(model - 1);
}

std::vector<ColumnSource> Joins::sources_of(const TableFile& file) const {
  const Layout& layout = *file.layout();
  std::vector<ColumnSource> sources;
  const auto add = [&](const Layout& from, std::size_t number, std::size_t index) {
    sources.push_back({from.fields[index].use, number, index, {&from, from.fields[index].column}});
  };
  auto foreign = layout.foreign_fields.begin();
  auto constant = layout.file_fields.begin();
  for (std::size_t index = 0, joined = 0, rank = 0; index <= layout.fields.size(); ++index) {
    const auto is_next = [&](auto field, auto end) {
      return field != end && field->before == index && field->rank == rank;
    };
    for (;; ++rank) {
      if (is_next(constant, layout.file_fields.end())) {
        sources.push_back(
            {(constant++)->use, 0, 0, {&file.name_column().layout, 0}, &file.name_column().field});
      } else if (is_next(foreign, layout.foreign_fields.end())) {
        // The first joined file has the foreign fields in the same order, among its own.
        while (joins_[0]->layout().fields[joined].use != foreign->use) ++joined;
        add(joins_[0]->layout(), 1, joined++);
        ++foreign;
      } else {
        break;
      }
    }
    if (index < layout.fields.size()) add(layout, 0, index);
  }
  for (std::size_t number = 1; number <= joins_.size(); ++number) {
    const Layout& joined = joins_[number - 1]->layout();
    for (std::size_t index = 0; index < joined.fields.size(); ++index) {
      const std::size_t use = joined.fields[index].use;
      if (use < request_.uses.size() && request_.uses[use].is_prediction) add(joined, number, index);
    }
  }
  std::erase_if(sources, [&](const ColumnSource& source) { return source.use >= request_.uses.size(); });
  if (!joins_.empty()) std::ranges::stable_sort(sources, {}, &ColumnSource::use);
  return sources;
}

std::unique_ptr<Records> Joins::records_of(const TableFile& file) const {
  const Layout& layout = *file.layout();
  std::unique_ptr<Records> all = layout.format->records(layout, *files_.first_layout(), own_request_);
  return request_.model_column.empty() ? std::move(all)
                                       : only_base_records(std::move(all), file, own_request_, joins_.size());
}

std::vector<std::unique_ptr<Partners>> Joins::partners_of(const TableFile& file) const {
  std::vector<std::unique_ptr<Partners>> partners;
  partners.reserve(joins_.size());
  for (const auto& join : joins_) partners.push_back(join->partners(*file.layout()));
  return partners;
}

}  // namespace stratfold
