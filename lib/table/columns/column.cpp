#include "table/columns/column.hpp"

#include "base/text/unicode.hpp"

namespace stratfold {

std::string BoundField::name() const {
  if (const auto label = layout->binding.element_labels.find(column);
      label != layout->binding.element_labels.end())
    return label->second;
  return layout->has_names() ? to_nfc(layout->names[column]) : concat(column + 1);
}

std::string BoundField::describe() const {
  return layout->has_names() ? "column " + quote(layout->names[column]) : concat("column ", column + 1);
}

std::optional<Diagnostic> BoundField::unknown_member() const {
  const auto leads_to_it = [&](const std::string& name) {
    return layout->names[column].starts_with(name + '.');
  };
  if (layout->has_fixed_columns() || column < layout->width ||
      std::ranges::any_of(layout->head_names(), leads_to_it))
    return std::nullopt;
  Diagnostic unknown = diagnose_unknown_member(*layout, layout->names[column]);
  unknown.problem = concat("the row has no value for ", quote(layout->names[column]));
  return unknown;
}

std::vector<BoundField> fields_of_use(std::span<const ColumnSource> sources, std::size_t use) {
  std::vector<BoundField> fields;
  for (const ColumnSource& source : sources) {
    if (source.use == use) fields.push_back(source.field);
  }
  return fields;
}

std::vector<BoundField> fields_in_key(std::span<const ColumnSource> sources, std::span<const ColumnUse> uses,
                                      IfMissing kind) {
  std::vector<BoundField> fields;
  for (const auto& [use, vector, field] : sources) {
    if (use < uses.size() && uses[use].in_key && uses[use].if_missing == kind) fields.push_back(field);
  }
  return fields;
}

std::vector<std::string> names_of(std::span<const BoundField> fields) {
  std::vector<std::string> names;
  for (const BoundField& field : fields) names.push_back(field.layout->has_names() ? field.name() : "");
  return names;
}

Diagnostic diagnose_encoding(std::string_view value, const TextForm& form) {
  if (!form.encoding.empty()) return {concat("a value is not valid ", form.encoding), {"check --encoding"}};
  return {concat(quote(value), " is not UTF-8"),
          {"pass --encoding with the file's own, such as cp1251 or cp1252"}};
}

const std::string* find_listed(std::string_view label, const ValueOptions& options, Respelling& least) {
  const std::string* const listed = options.labels->find(label);
  if (listed && options.spelling.values == SameValues::doubted && !options.spelling.same(label, *listed) &&
      (!least || label < least->first))
    least.emplace(label, *listed);
  return listed;
}

Diagnostic diagnose_foreign(std::string_view label, const ValueOptions& options, const ColumnUse& use) {
  if (!use.foreign_cures.empty()) return {options.labels->describe_foreign(label), use.foreign_cures};
  return {options.labels->describe_foreign(label),
          {use.if_missing == IfMissing::bad ? "add it to the labels"
                                            : "add it to the labels (to --na if it means missing)"}};
}

}  // namespace stratfold
