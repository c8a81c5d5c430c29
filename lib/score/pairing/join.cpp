#include "score/pairing/join.hpp"

namespace stratfold {

PartnerColumns::PartnerColumns(const Layout& own, std::span<const ColumnSource> sources,
                               std::vector<std::size_t> uses)
    : uses_(std::move(uses)) {
  Layout layout{.format = own.format,
                .parquet = own.parquet,
                .file = own.file,
                .dialect = own.dialect,
                .decimal_mark = own.decimal_mark,
                .has_header = own.has_header,
                .names = own.names,
                .width = own.head_names().size(),
                .first_line = own.first_line};
  layout.dialect.quoting = Quoting::off;
  layout.form.encoding = own.form.encoding;
  layout.binding.element_labels = own.binding.element_labels;
  layout_ = std::make_shared<Layout>(std::move(layout));
  for (const std::size_t use : uses_) {
    for (BoundField field : fields_of_use(sources, use)) {
      if (field.layout == &own) field.layout = layout_.get();
      sources_.push_back({use, sources_.size(), field});
    }
  }
}

void PartnerColumns::check_like(const Layout& layout) const {
  if (layout.decimal_mark == layout_->decimal_mark) return;
  throw Error(layout.file, 0, concat("the delimiter differs from that of ", place(layout_->file)),
              {"save the files of one model alike"});
}

PartnerColumns::Reader::Reader(const PartnerColumns& columns, const Batch& batch) : scratch_(columns.size()) {
  for (const std::size_t use : columns.uses_)
    std::ranges::copy(batch.sources_of(use), std::back_inserter(sources_));
}

PartnerFile::PartnerFile(TableRequest request, const JoinUses& uses, Observer& observer)
    : table_(std::move(request), observer) {
  if (!table_.open())
    throw Error(table_.name(), 0, "there are no predictions here", {"check that this is the right file"});
  std::vector<std::size_t> brought;
  for (const ColumnSource& source : table_.sources()) {
    if (source.use != uses.keys && (brought.empty() || brought.back() != source.use))
      brought.push_back(source.use);
  }
  columns_ = PartnerColumns(*table_.layout(), table_.sources(), std::move(brought));
}

Diagnostic PartnerFile::at(Diagnostic what, Place place) const {
  const Layout& layout = *table_.layout_of(table_.file_index(place));
  if (table_.line_of(place) == layout.first_line && !layout.has_names())
    what.cures.insert(what.cures.begin(), "if this row is a header, make it the name that -p asks for");
  return table_.at(what, place);
}

void PartnerFile::report(const Notes& notes, Observer& observer) const {
  notes.report([&](const Diagnostic& what, Place place) { return table_.at(what, place); }, observer);
}

}  // namespace stratfold
