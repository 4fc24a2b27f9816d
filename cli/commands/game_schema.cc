#include <absl/strings/ascii.h>
#include <absl/strings/str_split.h>

#include "odeon/cli/command.h"
#include "odeon/games/arcade/game_file.h"

namespace odeon::cli {
namespace {

// No string in JSON holds the end of a line.
std::string OnOneLine(const std::string& json) {
  std::string joined;
  for (const absl::string_view line : absl::StrSplit(json, '\n')) {
    joined += std::string(absl::StripAsciiWhitespace(line));
  }
  return joined;
}

class GameSchema final : public Command {
 public:
  void Declare(Usage& usage) override {
    usage.details = "With it an editor completes and checks a game's file as you type.";
    usage.examples = {"game schema"};
  }

  absl::Status Run(Context& context) override {
    std::string schema = arcade::GameFileSchema();
    absl::StripTrailingAsciiWhitespace(&schema);
    context.output().Pass((context.output().json() ? OnOneLine(schema) : schema) + "\n");
    return absl::OkStatus();
  }
};

}  // namespace

std::unique_ptr<Command> GameSchemaCommand() { return std::make_unique<GameSchema>(); }

}  // namespace odeon::cli
