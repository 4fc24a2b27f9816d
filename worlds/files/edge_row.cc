#include "odeon/worlds/files/edge_row.h"

#include "odeon/worlds/files/text.h"

namespace odeon::world_files {
namespace {

constexpr size_t kMaxLineBytes = 1 << 20;

// The length of the Python value that begins the text: up to an `end` outside quotes and brackets.
size_t ValueSize(std::string_view text, char end) {
  char quote = 0;
  int depth = 0;
  for (size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (quote != 0) {
      if (c == '\\') ++at;
      if (c == quote) quote = 0;
    } else if (c == end && depth == 0) {
      return at;
    } else if (c == '\'' || c == '"') {
      quote = c;
    } else {
      depth += static_cast<int>(c == '(' || c == '[' || c == '{') -
               static_cast<int>(c == ')' || c == ']' || c == '}');
    }
  }
  return text.size();
}

std::string Unquoted(std::string_view value) {
  value = Trim(value);
  if (value.size() < 2 || (value[0] != '\'' && value[0] != '"') || value.back() != value[0]) {
    return std::string(value);
  }
  std::string text;
  for (size_t at = 1; at + 1 < value.size(); ++at) {
    if (value[at] == '\\' && (value[at + 1] == '\\' || value[at + 1] == value[0])) ++at;
    text += value[at];
  }
  return text;
}

void ReadDictionary(std::string_view text, EdgeRow& row) {
  text.remove_prefix(1);
  const size_t size = ValueSize(text, '}');
  if (size == text.size()) row.mistake = "the dictionary has no closing }";
  for (text = Trim(text.substr(0, size)); !text.empty() && row.mistake.empty();) {
    const std::string_view entry = text.substr(0, ValueSize(text, ','));
    const size_t colon = ValueSize(entry, ':');
    if (colon == entry.size()) {
      row.mistake = "an entry of the dictionary has no colon";
    } else {
      row.dictionary.emplace_back(Unquoted(entry.substr(0, colon)),
                                  Unquoted(entry.substr(colon + 1)));
    }
    text.remove_prefix(std::min(entry.size() + 1, text.size()));
  }
}

// Takes a field in double quotes, where two stand for one, off the front of `rest`.
void ReadQuoted(std::string_view& rest, EdgeRow& row) {
  std::string& field = row.fields.emplace_back();
  for (size_t at = 1; at < rest.size(); ++at) {
    if (rest[at] == '"') {
      ++at;
      if (!rest.substr(at).starts_with('"')) return rest.remove_prefix(at);
    }
    field += rest[at];
  }
  row.mistake = "a quote is not closed";
  rest = {};
}

void SkipSpaces(std::string_view& rest, char separator) {
  while (!rest.empty() && IsSpace(rest[0]) && (separator == ' ' || rest[0] != separator)) {
    rest.remove_prefix(1);
  }
}

}  // namespace

EdgeRow SplitEdgeRow(std::string_view line, char separator) {
  EdgeRow row;
  const std::string_view trimmed = Trim(line);
  if (trimmed.empty() || trimmed[0] == '#' || trimmed[0] == '%') return row;
  if (line.size() > kMaxLineBytes) return {.mistake = "the line is over the limit of 1 MiB"};
  const auto separates = [&](char c) { return separator == ' ' ? IsSpace(c) : c == separator; };
  row.fields.reserve(3);
  for (SkipSpaces(line, separator); !line.empty() && row.mistake.empty();
       SkipSpaces(line, separator)) {
    if (row.fields.size() >= 2 && line[0] == '{') {
      ReadDictionary(line, row);
      break;
    }
    if (separator == ' ' && line[0] == '#' && row.fields.size() >= 2) break;
    if (line[0] == '"') {
      ReadQuoted(line, row);
      SkipSpaces(line, separator);
      if (separator != ' ' && !line.empty() && !separates(line[0])) {
        row.mistake = "text follows a closing quote";
      }
    } else {
      std::string_view field = line.substr(0, std::ranges::find_if(line, separates) - line.begin());
      line.remove_prefix(field.size());
      if (line.empty()) field = field.substr(0, field.find(" # "));
      row.fields.emplace_back(TrimEnd(field));
    }
    if (separator != ' ' && !line.empty()) line.remove_prefix(1);
  }
  while (!row.fields.empty() && row.fields.back().empty()) row.fields.pop_back();
  return row;
}

}  // namespace odeon::world_files
