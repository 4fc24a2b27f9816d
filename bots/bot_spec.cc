#include "odeon/bots/bot_spec.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_split.h>
#include <fmt/core.h>

#include <span>
#include <tuple>

#include "odeon/engine/nearest.h"

namespace odeon {
namespace {

std::pair<std::string, std::string> SplitAt(char mark, const std::string& text) {
  std::pair<std::string, std::string> halves = absl::StrSplit(text, absl::MaxSplits(mark, 1));
  absl::StripAsciiWhitespace(&halves.first);
  absl::StripAsciiWhitespace(&halves.second);
  return halves;
}

}  // namespace

absl::StatusOr<BotSpec> ParseBotSpec(std::string_view text) {
  BotSpec spec{.text = std::string(text)};
  const std::vector<std::string> parts = absl::StrSplit(spec.text, ',');
  std::tie(spec.name, spec.argument) = SplitAt(':', parts[0]);
  for (const std::string& part : std::span(parts).subspan(1)) {
    spec.parameters.push_back(SplitAt('=', part));
    if (spec.parameters.back().first.empty() || part.find('=') == std::string::npos) {
      return absl::InvalidArgumentError(fmt::format(
          "the bot {} has {} where a parameter is KEY=VALUE", Quoted(text), Quoted(part)));
    }
  }
  return spec;
}

}  // namespace odeon
