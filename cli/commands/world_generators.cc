#include <vector>

#include "odeon/cli/command.h"
#include "odeon/cli/layout.h"
#include "odeon/cli/remote.h"
#include "odeon/services/worlds/worlds.h"

namespace odeon::cli {
namespace {

void Print(const v1::WorldGenerator& generator, Output& output) {
  std::vector<Json> settings;
  Table rows;
  for (const v1::Setting& setting : generator.settings()) {
    settings.emplace_back()
        .Add("name", setting.name())
        .Add("default", setting.default_value())
        .Add("allowed", setting.allowed())
        .Add("help", setting.help());
    rows.push_back(
        {setting.name() + "=" + setting.default_value(), setting.allowed(), setting.help()});
  }
  output.Print(Json()
                   .Add("name", generator.name())
                   .Add("summary", generator.summary())
                   .Add("settings", settings),
               generator.name() + ": " + generator.summary() + "\n" + Aligned(rows, /*indent=*/2));
}

class WorldGenerators final : public Command {
 public:
  void Declare(Usage& usage) override {
    usage.details = "These are the program's own, or with --server, that server's.";
    usage.examples = {"world generators"};
  }

  absl::Status Run(Context& context) override {
    const absl::StatusOr<v1::ListGeneratorsResponse> list = List(context);
    if (!list.ok()) return list.status();
    for (const v1::WorldGenerator& each : list->generators()) Print(each, context.output());
    return absl::OkStatus();
  }

 private:
  static absl::StatusOr<v1::ListGeneratorsResponse> List(Context& context) {
    if (context.flags().server.empty()) {
      v1::ListGeneratorsResponse own;
      hosting::WriteGenerators(context.catalogue(), own);
      return own;
    }
    const absl::StatusOr<Remote> remote = Remote::Connect(context);
    if (!remote.ok()) return remote.status();
    return remote->Call(v1::ListGeneratorsRequest());
  }
};

}  // namespace

std::unique_ptr<Command> WorldGeneratorsCommand() { return std::make_unique<WorldGenerators>(); }

}  // namespace odeon::cli
