#include "odeon/cli/toml_value.h"

#include <absl/strings/match.h>
#include <absl/strings/str_split.h>
#include <fmt/core.h>
#include <toml++/toml.h>

#include <algorithm>

#include "odeon/cli/input_file.h"
#include "odeon/cli/printable.h"
#include "odeon/engine/nearest.h"

namespace odeon::cli {
namespace {

using Kind = TomlValue::Kind;

// No key of ours lies deeper, so what does is a mistake higher up.
constexpr int kMaxDepth = 8;
// The parser limits the nesting of values, but recurses for each part of a dotted key.
constexpr int kMaxDotsInLine = 4096;

TomlValue Convert(const toml::node& node, int depth) {
  TomlValue value{.line = std::max<int64_t>(1, node.source().begin.line)};
  if (const auto* text = node.as_string()) {
    value.kind = Kind::kText;
    value.text = text->get();
  } else if (const auto* whole = node.as_integer()) {
    value.kind = Kind::kWhole;
    value.whole = whole->get();
    value.real = static_cast<double>(value.whole);
    value.text = std::to_string(value.whole);
  } else if (const auto* real = node.as_floating_point()) {
    value.kind = Kind::kReal;
    value.real = real->get();
    value.text = fmt::format("{}", value.real);
  } else if (const auto* flag = node.as_boolean()) {
    value.kind = Kind::kFlag;
    value.text = flag->get() ? "true" : "false";
  } else if (const auto* list = node.as_array()) {
    value.kind = Kind::kList;
    if (depth == kMaxDepth) return value;
    for (const toml::node& item : *list) value.items.push_back(Convert(item, depth + 1));
  } else if (const auto* table = node.as_table()) {
    if (depth == kMaxDepth) return value;
    for (const auto& [key, item] : *table) {
      value.items.push_back(Convert(item, depth + 1));
      value.items.back().key = key.str();
    }
  } else {
    value.kind = Kind::kDate;
  }
  return value;
}

// For the slips that the parser's own words do not explain.
std::string HintFor(absl::string_view line) {
  for (const char* quote : {"“", "”", "„", "‘", "’"}) {
    if (absl::StrContains(line, quote)) return "; write straight quotes, not curly ones";
  }
  if (absl::StrContains(line, "\u00a0")) return "; the line has a no-break space";
  const bool bare = absl::StrContains(line, "=") && line.find_first_of("\"'") == line.npos;
  return bare ? "; text, and a time such as \"5s\", goes in quotes" : "";
}

}  // namespace

absl::StatusOr<TomlValue> TomlValue::Read(const std::string& path) {
  const absl::StatusOr<std::string> text = ReadSmallFile(path);
  if (!text.ok()) return text.status();
  const auto failure = [&](size_t line, const std::string& problem) {
    return absl::FailedPreconditionError(fmt::format("{}:{}: {}", path, line, problem));
  };
  if (text->starts_with("\xff\xfe") || text->starts_with("\xfe\xff")) {
    return failure(1, "this is UTF-16; save it as UTF-8");
  }
  const std::vector<absl::string_view> lines = absl::StrSplit(*text, '\n');
  for (size_t i = 0; i < lines.size(); ++i) {
    if (std::ranges::count(lines[i], '.') <= kMaxDotsInLine) continue;
    return failure(i + 1, fmt::format("the line has over {} dots; break it up", kMaxDotsInLine));
  }
  try {
    TomlValue table = Convert(toml::parse(*text), 0);
    table.line = 1;
    return table;
  } catch (const toml::parse_error& error) {
    const size_t line = std::clamp<size_t>(error.source().begin.line, 1, lines.size());
    return failure(line, PrintableLine(error.description()) + HintFor(lines[line - 1]));
  }
}

std::string TomlValue::Described() const {
  switch (kind) {
    case Kind::kText:
      return Quoted(text);
    case Kind::kDate:
      return "a date or a time of day";
    case Kind::kList:
      return "a list";
    case Kind::kTable:
      return "a table";
    default:
      return kind == Kind::kReal && text.find_first_of(".en") == std::string::npos ? text + ".0"
                                                                                   : text;
  }
}

}  // namespace odeon::cli
