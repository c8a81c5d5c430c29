#include "table/jsonl/object_reader.hpp"

#include <simdjson.h>

#include <unordered_map>

#include "base/text/unicode.hpp"
#include "table/records/chunk.hpp"
#include "table/records/layout.hpp"

namespace stratfold {
namespace {

namespace json = simdjson::ondemand;

static_assert(simdjson::SIMDJSON_PADDING <= chunk_padding);

// A name that is wanted, or that leads to one.
struct MemberPath {
  static constexpr std::size_t unwanted = ~std::size_t{0};

  std::string prefix;  // of the names within it
  std::size_t wanted = unwanted;
  bool leads_on = false;
  bool forbidden = false;
};

// Lines tend to have the same keys in the same order, so each key is first compared with the last in its
// place.
struct RecentKey {
  const MemberPath* parent = nullptr;
  std::string text;  // up to its closing quote
  const MemberPath* path = nullptr;
};

struct FoundMember {
  static constexpr std::size_t nowhere = ~std::size_t{0};

  std::string_view raw = absent_field;
  std::size_t depth = nowhere;
  std::string_view problem;
  std::string storage;
  bool seen = false;
};

std::string_view token_of(json::value& value) {
  std::string_view token = value.raw_json_token();
  while (!token.empty() && is_blank(token.back())) token.remove_suffix(1);
  return token;
}

// Python writes the infinities so.
bool stands_for_itself(std::string_view token) {
  const auto in_number = [](char c) {
    return is_digit(c) || c == '.' || c == '-' || c == '+' || to_lower(c) == 'e';
  };
  return token == "true" || token == "false" || token == "Infinity" || token == "-Infinity" ||
         std::all_of(token.begin(), token.end(), in_number);
}

}  // namespace

class ObjectReader::Parser {
 public:
  explicit Parser(std::vector<WantedMember> wanted) : found(wanted.size()), wanted_(std::move(wanted)) {
    for (std::size_t i = 0; i < wanted_.size(); ++i) {
      const std::string& name = wanted_[i].name;
      if (wanted_[i].forbidden) {
        paths_[name].forbidden = true;
        continue;
      }
      paths_[name].wanted = i;
      for (std::size_t dot = name.find('.'); dot != name.npos; dot = name.find('.', dot + 1)) {
        MemberPath& path = paths_[name.substr(0, dot)];
        path.leads_on = true;
        path.prefix = name.substr(0, dot + 1);
      }
    }
  }

  Outcome read(std::string_view line) {
    for (FoundMember& member : found) {
      member.raw = absent_field;
      member.depth = FoundMember::nowhere;
      member.problem = {};
    }
    next_key_ = 0;
    forbidden_ = nullptr;
    json::object object;
    if (!open(line, object) || !find_wanted(object, root_, 0) || !is_finished()) {
      fault = {concat(quote(line), " is not one whole JSON object"), {"write one object on each line"}};
      return Outcome::no_object;
    }
    if (forbidden_) {
      const auto named =
          std::ranges::find_if(paths_, [&](const auto& path) { return &path.second == forbidden_; });
      fault = {concat("the row has a member ", quote(named->first), " already"),
               {{"name the new one with --into", "--into"}, "rename that member"}};
      return Outcome::has_forbidden;
    }
    for (std::size_t i = 0; i < found.size(); ++i) {
      if (!found[i].problem.empty()) return refuse(i);
    }
    return Outcome::sound;
  }

  std::optional<std::vector<Member>> members(std::string_view line) {
    std::vector<Member> all;
    json::object object;
    if (open(line, object) && list_members(object, {}, 0, all) && is_finished()) return all;
    return std::nullopt;
  }

  std::vector<FoundMember> found;
  Diagnostic fault;

 private:
  static constexpr std::string_view is_object = "is an object";
  static constexpr std::string_view is_array = "is an array";

  // simdjson refuses a whole line for a byte that is not UTF-8, which matters only in a member in use. So it
  // is given a copy without such bytes.
  bool open(std::string_view line, json::object& object) {
    if (line.starts_with(utf8_bom)) line.remove_prefix(utf8_bom.size());
    original_ = parsed_ = line;
    simdjson::error_code error = iterate();
    if (error == simdjson::UTF8_ERROR) {
      mended_.clear();
      while (!line.empty()) {
        const auto [code, bytes] = take_character(line);
        mended_ += code == not_a_character ? "?" : bytes;
      }
      mended_.append(chunk_padding, ' ');
      parsed_ = {mended_.data(), original_.size()};
      error = iterate();
    }
    if (error == simdjson::MEMALLOC) throw std::bad_alloc();
    return !error && !document_.get_object().get(object);
  }

  simdjson::error_code iterate() {
    return parser_.iterate(parsed_.data(), parsed_.size(), parsed_.size() + chunk_padding).get(document_);
  }

  bool is_finished() { return document_.current_location().error() == simdjson::OUT_OF_BOUNDS; }

  // These two return whether the object is whole.
  bool find_wanted(json::object& object, const MemberPath& parent, std::size_t depth) {
    for (auto next : object) {
      json::field field;
      if (std::move(next).get(field)) return false;
      const MemberPath* const path = path_of(field, parent);
      if (!path) continue;
      if (path->forbidden && depth == 0) forbidden_ = path;
      json::value& value = field.value();
      const std::string_view token = token_of(value);
      if (path->wanted != MemberPath::unwanted && !take(path->wanted, value, token, depth)) return false;
      if (!path->leads_on || !token.starts_with('{') || depth == max_member_depth) continue;
      json::object inner;
      if (value.get_object().get(inner) || !find_wanted(inner, *path, depth + 1)) return false;
    }
    return true;
  }

  bool list_members(json::object& object, const std::string& prefix, std::size_t depth,
                    std::vector<Member>& all) {
    for (auto next : object) {
      json::field field;
      if (std::move(next).get(field)) return false;
      Member member{prefix + name_of(field), {}};
      json::value& value = field.value();
      std::string_view text = token_of(value);
      json::object inner;
      json::array array;
      if (text.starts_with('{') && depth < max_member_depth) {
        if (value.get_object().get(inner) || !list_members(inner, member.name + '.', depth + 1, all))
          return false;
        continue;
      }
      if (text.starts_with('{') && (value.get_object().get(inner) || inner.raw_json().get(text)))
        return false;
      if (text.starts_with('[') && (value.get_array().get(array) || array.raw_json().get(text))) return false;
      std::string storage;
      member.raw = scalar(value, text, storage).value_or(as_written(text));
      all.push_back(std::move(member));
    }
    return true;
  }

  const MemberPath* path_of(json::field& field, const MemberPath& parent) {
    if (next_key_ == recent_keys_.size()) recent_keys_.emplace_back();
    RecentKey& recent = recent_keys_[next_key_++];
    const std::string_view rest(field.key().raw(), parsed_.data() + parsed_.size());
    if (recent.parent == &parent && rest.starts_with(recent.text)) return recent.path;
    const auto known = paths_.find(parent.prefix + name_of(field));
    std::size_t end = 0;
    while (rest[end] != '"') end += rest[end] == '\\' ? 2U : 1U;
    recent = {&parent, std::string(rest.substr(0, end + 1)),
              known == paths_.end() ? nullptr : &known->second};
    return recent.path;
  }

  // A key with a bad escape is no name that can be asked for.
  static std::string name_of(json::field& field) {
    std::string_view key;
    return field.unescaped_key().get(key) ? "\xff" : to_nfc(key);
  }

  // Of two members with one name, the one that is less deep counts. Returns whether the value is whole.
  bool take(std::size_t index, json::value& value, std::string_view token, std::size_t depth) {
    FoundMember& member = found[index];
    member.seen = true;
    if (depth == member.depth) member.problem = "stands twice";
    if (depth >= member.depth) return true;
    member.depth = depth;
    member.problem = token.starts_with('{') ? is_object : token.starts_with('[') ? is_array : "";
    if (member.problem == is_array && wanted_[index].takes_list) return take_list(member, value);
    if (!member.problem.empty()) return true;
    const std::optional<std::string_view> raw = scalar(value, token, member.storage);
    member.raw = raw.value_or(absent_field);
    if (!raw) member.problem = token.starts_with('"') ? "has a bad escape" : "is no JSON value";
    return true;
  }

  bool take_list(FoundMember& member, json::value& value) {
    json::array array;
    if (value.get_array().get(array)) return false;
    member.problem = {};
    member.storage = list_start;
    std::string storage;
    for (auto next : array) {
      json::value item;
      if (next.get(item)) return false;
      const std::optional<std::string_view> raw = scalar(item, token_of(item), storage);
      if (!raw || is_surely_missing(*raw) || raw->find(item_end) != raw->npos) {
        member.problem = "has an item that is no label";
      } else {
        (member.storage += *raw) += item_end;
      }
    }
    member.raw = member.storage;
    return true;
  }

  // The raw field for a value; nothing if it is no good scalar. Text that is not UTF-8 stays so, for its
  // column to refuse.
  std::optional<std::string_view> scalar(json::value& value, std::string_view token, std::string& storage) {
    if (!token.starts_with('"')) {
      if (token == "null" || token == "NaN") return token == "null" ? null_field : nan_field;
      return stands_for_itself(token) ? std::optional(token) : std::nullopt;
    }
    if (parsed_.data() != original_.data() && as_written(token) != token)
      return as_written(token).substr(1, token.size() - 2);
    std::string_view text;
    if (value.get_string().get(text)) return std::nullopt;
    // At the ends of a raw field these bytes have a meaning, and blanks have none.
    return text.starts_with('\n') || text.ends_with('\r') ? storage = concat(' ', text, ' ') : text;
  }

  std::string_view as_written(std::string_view token) const {
    return trim(original_.substr(static_cast<std::size_t>(token.data() - parsed_.data()), token.size()));
  }

  Outcome refuse(std::size_t index) {
    const std::string& name = wanted_[index].name;
    const std::string_view problem = found[index].problem;
    fault = {concat("the member ", quote(name), ' ', problem), {"fix the row"}};
    if (problem == is_object)
      fault.cures = {concat("name a value within it, as in ", printable(name, 40), ".NAME")};
    if (problem == is_array)
      fault.cures = {pass("--multi", " , if it is a set of labels"), "name a member that holds one value"};
    return Outcome::bad_value;
  }

  std::vector<WantedMember> wanted_;
  MemberPath root_;
  std::unordered_map<std::string, MemberPath> paths_;
  std::vector<RecentKey> recent_keys_;

  json::parser parser_;
  json::document document_;
  std::string_view original_;
  std::string_view parsed_;
  std::string mended_;
  std::size_t next_key_ = 0;
  const MemberPath* forbidden_ = nullptr;
};

ObjectReader::ObjectReader(std::vector<WantedMember> wanted)
    : parser_(std::make_unique<Parser>(std::move(wanted))) {}
ObjectReader::~ObjectReader() = default;

ObjectReader::Outcome ObjectReader::read(std::string_view line) {
  return parser_->read(line);
}

std::string_view ObjectReader::raw(std::size_t index) const {
  return parser_->found[index].raw;
}

const Diagnostic& ObjectReader::fault() const {
  return parser_->fault;
}

bool ObjectReader::has_seen(std::size_t index) const {
  return parser_->found[index].seen;
}

std::optional<std::vector<Member>> ObjectReader::members(std::string_view line) {
  return parser_->members(line);
}

}  // namespace stratfold
