#include "score/pairing/pairing.hpp"

#include "score/pairing/matcher.hpp"
#include "score/pairing/model_join.hpp"
#include "table/parquet/meanings.hpp"

namespace stratfold {
namespace {

// The keys and the model are further uses, after those that are decoded.
JoinUses join_uses(const PairingRequest& request) {
  JoinUses uses{.predictions = request.predictions.use()};
  std::size_t next = request.table.selection.uses.size();
  if (request.actuals) uses.actuals = request.actuals->use();
  if (!request.sources.keys.empty()) uses.keys = next++;
  if (!request.sources.model_column.empty()) uses.model = next;
  return uses;
}

ColumnUse use_of_keys(const std::vector<ColumnRef>& columns) {
  return {.columns = columns,
          .noun = "key",
          .flag = "--on",
          .refuses_file_name = true,
          .type = ColumnUse::Type::identity};
}

void leave_unread(ColumnUse& use) {
  use.columns.clear();
  use.take = ColumnUse::Take::none;
}

// A file of predictions that are matched by position may be a list, in which a blank line is a missing one.
void allow_list(Selection& selection) {
  selection.may_be_list = true;
  selection.empty_rows = std::max(selection.empty_rows, EmptyRows::blank_lines);
}

TableRequest request_of_table(const PairingRequest& pairing, const JoinUses& uses) {
  const PredictionSources& sources = pairing.sources;
  if (std::ranges::count(sources.files, "-") +
          (!sources.first_file_gives_rows &&
           (pairing.table.files.empty() || std::ranges::count(pairing.table.files, "-") > 0)) >
      1)
    throw UsageError("standard input can be only one of the files", {"name a file for the other"});

  TableRequest request = pairing.table;
  Selection& selection = request.selection;
  const bool has_partner_files = sources.has_partner_files();
  for (std::size_t use = 0; use < selection.uses.size(); ++use)
    selection.uses[use].is_optional = has_partner_files && !uses.is_scored(use);
  if (sources.first_file_gives_rows) {
    request.files = {sources.files.front()};
    if (!uses.keys) allow_list(selection);
  } else if (has_partner_files) {
    leave_unread(selection.uses[uses.predictions]);
  }
  if (has_partner_files && !uses.keys) {
    request.input.tuning.threads = 1;
    selection.empty_rows = std::max(selection.empty_rows, EmptyRows::seen);
  }
  if (uses.keys)
    selection.uses.push_back(
        use_of_keys(sources.first_file_gives_rows ? sources.keys_in_files : sources.keys));
  if (uses.model) {
    selection.uses.push_back(
        {.columns = sources.model_column, .noun = "model", .flag = "--model", .type = ColumnUse::Type::text});
    selection.rereads = true;
  }
  return request;
}

// The uses keep their places. The first file of partners is also asked for the names that the table lacks.
TableRequest request_of_partners(const PairingRequest& pairing, const JoinUses& uses, const Table& table,
                                 const std::string& path, bool is_first) {
  const Layout& own = *table.layout();
  TableRequest request = pairing.table;
  request.files = {path};
  request.input.tuning = table.request().input.tuning;
  Selection& selection = request.selection;
  selection.numbers_rows = false;
  if (uses.keys) selection.rereads = false;
  for (std::size_t index = 0; index < selection.uses.size(); ++index) {
    ColumnUse& use = selection.uses[index];
    use.refuses_file_name = true;
    if (index != uses.predictions) leave_unread(use);
  }
  if (pairing.sources.columns_are_inherited) selection.uses[uses.predictions].meant_for = own.dialect;
  for (const BoundColumn& column : own.binding.columns) {
    if (!is_first || column.origin != Origin::unbound) continue;
    ColumnUse& use = selection.uses[column.use];
    use.columns.push_back({own.binding.unbound_names[column.index]});
    use.take = ColumnUse::Take::all;
    use.looked_in = &own;
  }
  if (!uses.keys) allow_list(selection);
  if (uses.keys) {
    selection.uses.push_back(use_of_keys(pairing.sources.keys_in_files));
    selection.uses.back().name_cures = {pass("--pred-on", " if this file calls the key otherwise")};
  }
  return request;
}

std::vector<Field> scored_fields(const Layout& layout, const JoinUses& uses) {
  std::vector<Field> fields = layout.binding.fields;
  std::erase_if(fields, [&](const Field& field) { return !uses.is_scored(field.use); });
  return fields;
}

// For a later pass, which finds nothing that the first has not reported.
class DeafObserver final : public Observer {
  void on_warning(const Diagnostic& /*warning*/) override {}
};

}  // namespace

Pairing::Pairing(PairingRequest request, Observer& observer)
    : request_(std::move(request)),
      observer_(observer),
      uses_(join_uses(request_)),
      table_(request_of_table(request_, uses_), observer),
      target_{table_, uses_, has_own_model()},
      model_names_(sources().files) {
  if (!table_.open()) return;
  if (uses_.model) {
    for (auto& [name, join] : join_models(target_, sources().leading_models)) {
      model_names_.push_back(name);
      if (join) joins_.push_back(std::move(join));
    }
  } else {
    join_files();
  }
  if (model_names_.empty() || has_own_model())
    predictions_.push_back(fields_of_use(table_.sources(), uses_.predictions));
  for (const std::unique_ptr<Join>& join : joins_)
    predictions_.push_back(fields_of_use(join->columns().sources(), uses_.predictions));
  if (joins_.empty() && uses_.keys) joins_.push_back(check_keys(target_));
  first_sources_ = paired_sources(table_.sources(), joins_, uses_);
}

Pairing::~Pairing() = default;

// All are opened before any is read, so that a fault in a header shows at once.
void Pairing::join_files() {
  const Layout& own = *table_.layout();
  std::vector<std::unique_ptr<PartnerFile>> files;
  for (const std::string& path : std::span(sources().files).subspan(sources().first_file_gives_rows)) {
    files.push_back(std::make_unique<PartnerFile>(
        request_of_partners(request_, uses_, table_, path, files.empty()), uses_, observer_));
    const Layout& other = *files.back()->table().layout();
    check_meanings(own, scored_fields(own, uses_), other, scored_fields(other, uses_));
  }
  for (std::unique_ptr<PartnerFile>& file : files)
    joins_.push_back((uses_.keys ? join_by_key : join_by_position)(std::move(file), target_));
}

std::size_t Pairing::key_fields(IfMissing kind) const {
  return fields_in_key(first_sources_, request_.table.selection.uses, kind).size();
}

// Whatever the format of the actuals, a file of predictions may be delimited text.
Spelling Pairing::spelling() const {
  return sources().has_partner_files() ? request_.table.values.spelling : table_.values().spelling;
}

LabelChecks Pairing::label_checks() const {
  return table_.request().label_checks(spelling());
}

void Pairing::read(const Pass& pass, const std::optional<ListedLabels>& labels) {
  const bool is_first = !std::exchange(read_before_, true);
  DeafObserver deaf;
  Observer& observer = is_first ? observer_ : deaf;
  for (std::size_t join = 0; !is_first && join < joins_.size(); ++join) joins_[join]->rewind();
  ValueOptions values = request_.table.values;
  values.spelling = spelling();
  values.labels = labels;
  Decoders decoders(values, request_.table);
  std::vector<Matcher> matchers;
  matchers.reserve(table_.threads());
  while (matchers.size() < table_.threads()) matchers.emplace_back(joins_, target_);

  Scan scan{.end_chunk = pass.end_chunk};
  scan.add = [&](std::size_t thread, Batch& batch) {
    matchers[thread].decode(batch, decoders[thread]);
    pass.add(thread, decoders[thread]);
  };
  // A repeated key does not stop the threads, since one of them may yet meet an earlier repetition.
  scan.end_file = [&](std::optional<RowError>& fault) {
    for (const std::unique_ptr<Join>& join : joins_) {
      if (std::optional<RowError> repeated = join->repeated_key();
          repeated && (!fault || repeated->place <= fault->place))
        fault = std::move(repeated);
    }
    const UnmatchedRow* const unmatched = first_unmatched(matchers);
    if (fault && unmatched && unmatched->error.place < fault->place) fault = unmatched->error;
  };
  if (uses_.model)
    scan.make_filter = [&] { return only_base_rows(target_, model_names_.front(), joins_.size()); };
  table_.scan(scan);

  for (const std::unique_ptr<Join>& join : joins_) join->doubt_keys(observer);
  if (const UnmatchedRow* const row = first_unmatched(matchers)) {
    observer.stop_if_in_doubt();
    throw Error(table_.at(diagnose_unmatched(*row, matchers), row->error.place));
  }
  for (const std::unique_ptr<Join>& join : joins_) join->finish(observer);
  absent_keys_.assign(joins_.size(), 0);
  for (const Matcher& matcher : matchers) {
    for (std::size_t join = 0; join < joins_.size(); ++join) absent_keys_[join] += matcher.absent_keys(join);
  }
  if (is_first) table_.report(decoders.notes());
  matchers.clear();
  decoders.finish(pass);
}

std::uint64_t Pairing::absent_keys(std::size_t model) const {
  return model == 0 && has_own_model() ? 0 : absent_keys_[model - has_own_model()];
}

}  // namespace stratfold
