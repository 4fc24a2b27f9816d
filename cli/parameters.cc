#include "odeon/cli/parameters.h"

#include <fmt/core.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>

#include "odeon/cli/layout.h"
#include "odeon/cli/settings.h"
#include "odeon/engine/nearest.h"

namespace odeon::cli {
namespace {

bool IsFlag(const Parameter& parameter) { return parameter.name.starts_with('-'); }

std::string Spelling(const Parameter& parameter) {
  if (!IsFlag(parameter)) return parameter.name + (parameter.repeated ? "..." : "");
  return parameter.value.empty() ? parameter.name : parameter.name + " " + parameter.value;
}

absl::Status NeedsAValue(const Parameter& flag) {
  return absl::InvalidArgumentError(fmt::format("{} needs a value: {}", flag.name, Spelling(flag)));
}

const CLI::Option* AddTo(CLI::App& app, const Parameter& parameter) {
  if (IsFlag(parameter) && parameter.value.empty()) {
    return app.add_flag(parameter.name);
  }
  CLI::Option* option = app.add_option(parameter.name);
  if (!IsFlag(parameter) && parameter.repeated) option->expected(1, -1)->allow_extra_args();
  return option->take_all()->envname(parameter.environment);
}

}  // namespace

std::string Parameters::Synopsis() const {
  std::string synopsis = fmt::format("{} {}", program_, command_);
  for (const Parameter& parameter : usage_.parameters) {
    if (parameter.required) {
      synopsis += " " + Spelling(parameter);
    } else if (!IsFlag(parameter)) {
      synopsis += " [" + Spelling(parameter) + "]";
    }
  }
  return synopsis + " [OPTIONS]";
}

std::string Parameters::Help() const {
  Table rows;
  for (const Parameter& parameter : usage_.parameters) {
    if (parameter.help.empty()) continue;
    rows.push_back({Spelling(parameter), parameter.help});
    if (!parameter.environment.empty()) rows.back()[1] += " [$" + parameter.environment + "]";
  }
  std::string help =
      fmt::format("{}\n\nUsage: {}\n\n{}", summary_, Synopsis(), Aligned(rows, /*indent=*/2));
  if (!usage_.details.empty()) help += "\n" + usage_.details + "\n";
  help += "\nExamples:\n";
  for (const std::string& example : usage_.examples) {
    help += fmt::format("  {} {}\n", program_, example);
  }
  return help;
}

absl::Status Parameters::Unexpected(const std::string& word) const {
  if (!word.starts_with('-')) {
    return absl::InvalidArgumentError(
        fmt::format("unexpected {}; usage: {}", Quoted(word), Synopsis()));
  }
  return absl::InvalidArgumentError(
      UnknownName("flag", word.substr(0, word.find('=')), usage_.Flags()));
}

absl::Status Parameters::Take(const Parameter& parameter,
                              const std::vector<std::string>& words) const {
  if (words.empty() && parameter.required) {
    return absl::InvalidArgumentError(
        fmt::format("{} is missing; usage: {}", parameter.name, Synopsis()));
  }
  for (const std::string& word : words) {
    if (IsFlag(parameter) && word.starts_with("--")) return NeedsAValue(parameter);
    const absl::Status read = parameter.read(word);
    if (read.ok()) continue;
    const std::string also = parameter.environment.empty() ? "" : " or " + parameter.environment;
    return absl::InvalidArgumentError(parameter.name + also + " " + std::string(read.message()));
  }
  return absl::OkStatus();
}

absl::Status Parameters::Read(std::vector<std::string> words) const {
  CLI::App app;
  app.allow_extras();
  std::vector<const CLI::Option*> options;
  options.reserve(usage_.parameters.size());
  for (const Parameter& parameter : usage_.parameters) options.push_back(AddTo(app, parameter));

  const std::string last = words.empty() ? "" : words.back();
  try {
    // CLI11 takes its words from the back.
    std::ranges::reverse(words);
    app.parse(words);
  } catch (const CLI::ParseError& error) {
    const auto bare = std::ranges::find(usage_.parameters, last, &Parameter::name);
    if (bare == usage_.parameters.end() || bare->value.empty()) {
      return absl::InvalidArgumentError(error.what());
    }
    return NeedsAValue(*bare);
  }
  for (const std::string& word : app.remaining()) {
    if (word != "--") return Unexpected(word);
  }
  std::set<std::string> given;
  for (size_t i = 0; i < options.size(); ++i) {
    if (absl::Status taken = Take(usage_.parameters[i], options[i]->results()); !taken.ok()) {
      return taken;
    }
    if (!options[i]->results().empty()) given.insert(usage_.parameters[i].name);
  }
  if (usage_.settings_file == nullptr) return absl::OkStatus();
  return ReadSettings(usage_, given, *usage_.settings_file);
}

}  // namespace odeon::cli
