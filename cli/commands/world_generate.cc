#include <optional>

#include "odeon/cli/command.h"
#include "odeon/cli/remote.h"
#include "odeon/cli/world_report.h"

namespace odeon::cli {
namespace {

class WorldGenerate final : public Command {
 public:
  void Declare(Usage& usage) override {
    usage.Add({.name = "KIND",
               .help = R"(A name from "world generators".)",
               .read = Utf8(Text(*request_.mutable_generator())),
               .required = true});
    usage.Add(SeedFlag(seed_, "0 unless given."));
    usage.Add({.name = "--set",
               .value = "KEY=VALUE",
               .help = R"(A setting from "world generators". May repeat.)",
               .read = Utf8(KeyAndValue(settings_))});
    usage.Add(StemFlag(*request_.mutable_stem(), "The start of its name. KIND unless given."));
    usage.details = "The same seed and settings give the same world.";
    usage.examples = {"world generate maze --seed 7",
                      "world generate planet --set width=512 --set height=256"};
  }

  absl::Status Run(Context& context) override {
    const absl::StatusOr<Remote> remote = Remote::Connect(context);
    if (!remote.ok()) return remote.status();
    request_.set_seed(seed_.value_or(0));
    request_.mutable_settings()->insert(settings_.begin(), settings_.end());
    const absl::StatusOr<v1::StoredWorld> world =
        remote->GenerateWorld(request_, ProgressOfWorld(context.output()));
    if (world.ok()) PrintWorld(*world, context.output());
    return AsUsageIfUnknown(world.status());
  }

 private:
  v1::GenerateWorldRequest request_;
  std::optional<uint64_t> seed_;
  Settings settings_;
};

}  // namespace

std::unique_ptr<Command> WorldGenerateCommand() { return std::make_unique<WorldGenerate>(); }

}  // namespace odeon::cli
