#include "odeon/games/arcade/file/read_look.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_join.h>
#include <absl/strings/str_split.h>
#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace odeon::arcade {
namespace {

constexpr std::array<std::pair<std::string_view, std::string_view>, 14> kColors = {
    {{"black", "#000000"},
     {"white", "#ffffff"},
     {"gray", "#8a8f98"},
     {"grey", "#8a8f98"},
     {"red", "#e5484d"},
     {"orange", "#f7862b"},
     {"yellow", "#f5d90a"},
     {"green", "#46b75f"},
     {"cyan", "#2cc7e0"},
     {"blue", "#3e63dd"},
     {"purple", "#9a5cd0"},
     {"pink", "#f08bc4"},
     {"brown", "#a1704a"},
     {"navy", "#101a3c"}}};

std::string ReadFrame(const Value& value) {
  std::string frame = value.Text();
  const std::vector<std::string> rows = absl::StrSplit(frame, '/');
  const auto is_sound = [&](const std::string& row) {
    return !row.empty() && row.size() == rows[0].size() &&
           row.find_first_not_of("#.") == std::string::npos;
  };
  if (!std::ranges::all_of(rows, is_sound)) {
    value.Complain(
        R"(a frame is rows of "#" and "." of one length, parted by "/", as in "#.#/.#.")");
  }
  return frame;
}

// The name of a number that the object has or can see.
std::string ReadShown(const Value& value, const Scope& scope) {
  std::vector<std::string> known = {"seat"};
  ForEachBit(scope.sort().variables,
             [&](int each) { known.push_back(scope.game.variables[each]); });
  for (const Counter& counter : scope.game.counters) known.push_back(counter.name);
  std::string name = value.Name();
  if (!name.empty() && std::ranges::count(known, name) == 0) {
    value.ComplainOfWord(name, "variable, counter or meter", known);
  }
  return name;
}

template <class Read>
std::string ReadEach(const Value& list, const Read& read) {
  return absl::StrJoin(list.Items(), " ",
                       [&](std::string* out, const Value& item) { *out += read(item); });
}

}  // namespace

std::string ReadColor(const Value& value) {
  std::string text = absl::AsciiStrToLower(value.Text());
  if (text.starts_with('#') && std::all_of(text.begin() + 1, text.end(), absl::ascii_isxdigit)) {
    if (text.size() == 4) return {'#', text[1], text[1], text[2], text[2], text[3], text[3]};
    if (text.size() == 7) return text;
  }
  std::vector<std::string> known = {"#rrggbb"};
  for (const auto& [name, color] : kColors) {
    if (text == name) return std::string(color);
    known.emplace_back(name);
  }
  if (value.AsText() != nullptr) value.ComplainOfWord(*value.AsText(), "color", known);
  return "";
}

Hints ReadLook(const Record& look, const Scope& scope) {
  std::string glyph = look["glyph"].Text();
  if (!std::ranges::all_of(glyph, absl::ascii_isprint)) {
    look["glyph"].Complain("a glyph is an ASCII character");
  }
  if (glyph.empty()) glyph = scope.sort().name.substr(0, 1);
  Hints hints = {{"color", ReadEach(look["color"], ReadColor)}, {"glyph", glyph}};
  if (look.Has("frames")) hints.emplace_back("frames", ReadEach(look["frames"], ReadFrame));
  hints.emplace_back("frame_time", FixedText(look["frame_time"].Number()));
  for (const char* key : {"color_by", "show"}) {
    if (look.Has(key)) hints.emplace_back(key, ReadShown(look[key], scope));
  }
  if (look["hidden"].Flag()) hints.emplace_back("bookkeeping", "true");
  return hints;
}

std::string ReadSound(const Record& sound) {
  const Value wave = sound["wave"];
  const int pitch = sound["pitch"].Whole();
  return fmt::format("{} {} {} {}", wave.rule().words[wave.Word()], pitch,
                     sound.Has("to") ? sound["to"].Whole() : pitch,
                     FixedText(sound["time"].Number()));
}

std::string FixedText(Fixed value) {
  return fmt::format("{}", static_cast<double>(Scaled(value, 1000, kOne)) / 1000);
}

}  // namespace odeon::arcade
