#include "odeon/games/arcade/file/json_text.h"

#include <absl/strings/ascii.h>
#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "odeon/engine/nearest.h"

namespace odeon::arcade {
namespace {

using nlohmann::json;

// No sound file has a path that is nearly as long.
constexpr size_t kMostPathBytes = 400;

// The library's message ends with the text that it last read, which may be anything.
std::string Reason(std::string_view message, std::string_view before) {
  before = before.substr(0, before.find_last_not_of(" \t\r\n") + 1);
  const bool closes = message.find("unexpected '}'") != std::string_view::npos ||
                      message.find("unexpected ']'") != std::string_view::npos;
  if (closes && before.ends_with(',')) return "JSON takes no comma after the last item";
  if (message.find("UTF-8") != std::string_view::npos) return "this is not UTF-8; save it as that";
  if (message.find("overflow") != std::string_view::npos) return "this number is too large";
  if (message.find("invalid literal") != std::string_view::npos) {
    return "this is not JSON, where keys and words stand in straight double quotes";
  }
  if (const size_t dash = message.find(" - "); dash != std::string_view::npos) {
    message.remove_prefix(dash + 3);
  }
  return fmt::format("this is not JSON: {}", message.substr(0, message.find("; last read")));
}

// Goes through the text before a tree is built of it.
class Checker : public nlohmann::json_sax<json> {
 public:
  Checker(std::string_view text, Mistakes& mistakes) : text_(text), mistakes_(mistakes) {}

  bool null() override { return Item(); }
  bool boolean(bool /*value*/) override { return Item(); }
  bool number_integer(number_integer_t /*value*/) override { return Item(); }
  bool number_unsigned(number_unsigned_t /*value*/) override { return Item(); }
  bool number_float(number_float_t /*value*/, const string_t& /*text*/) override { return Item(); }
  bool string(string_t& /*value*/) override { return Item(); }
  bool binary(binary_t& /*value*/) override { return Item(); }
  bool start_object(size_t /*size*/) override { return Open(); }
  bool start_array(size_t /*size*/) override { return Open(); }
  bool end_object() override { return Close(); }
  bool end_array() override { return Close(); }

  bool key(string_t& key) override {
    const auto [place, is_new] = open_.back().keys.insert(key);
    open_.back().key = &*place;
    if (!is_new && !mistakes_.full()) mistakes_.Add(Path(), "this is given twice");
    return true;
  }

  bool parse_error(size_t position, const std::string& /*token*/,
                   const json::exception& error) override {
    const std::string_view before = text_.substr(0, std::max<size_t>(position, 1) - 1);
    mistakes_.Add(fmt::format("line {}, column {}", std::ranges::count(before, '\n') + 1,
                              before.size() - (before.rfind('\n') + 1) + 1),
                  Reason(error.what(), before));
    return false;
  }

 private:
  struct Level {
    std::set<std::string> keys;
    const std::string* key = nullptr;
    int items = 0;
  };

  bool Item() {
    if (!open_.empty()) ++open_.back().items;
    return true;
  }
  bool Open() {
    Item();
    if (open_.size() == kMostNesting) {
      mistakes_.Add(Path(), fmt::format("this is nested more than {} deep", kMostNesting));
      return false;
    }
    open_.emplace_back();
    return true;
  }
  bool Close() {
    open_.pop_back();
    return true;
  }
  std::string Path() const {
    std::string path;
    for (const Level& level : open_) {
      if (path.size() > kMostPathBytes) return path + "...";
      path = Joined(path, level.key ? KeyStep(*level.key) : fmt::format("[{}]", level.items - 1));
    }
    return path;
  }

  std::string_view text_;
  Mistakes& mistakes_;
  std::vector<Level> open_;
};

}  // namespace

bool ParseJson(std::string_view text, json& json, Mistakes& mistakes) {
  if (text.find('\0') != std::string_view::npos) {
    mistakes.Add("", "this has zero bytes, as UTF-16 does; save it as UTF-8");
    return false;
  }
  Checker checker(text, mistakes);
  if (!json::sax_parse(text, &checker, json::input_format_t::json, /*strict=*/true,
                       /*ignore_comments=*/true)) {
    return false;
  }
  json = json::parse(text, nullptr, /*allow_exceptions=*/true, /*ignore_comments=*/true);
  return true;
}

std::string KeyStep(std::string_view key) {
  const bool plain = !key.empty() && key.size() <= 40 && std::ranges::all_of(key, [](char c) {
    return absl::ascii_isalnum(c) || c == '_' || c == '$';
  });
  return plain ? fmt::format(".{}", key) : fmt::format("[{}]", Quoted(key));
}

std::string Joined(const std::string& path, const std::string& step) {
  return path.empty() && step[0] == '.' ? step.substr(1) : path + step;
}

}  // namespace odeon::arcade
