#include <fmt/core.h>

#include <functional>
#include <vector>

#include "odeon/cli/command.h"
#include "odeon/cli/layout.h"
#include "odeon/cli/remote.h"
#include "odeon/cli/world_choice.h"
#include "odeon/engine/nearest.h"
#include "odeon/services/worlds/ways.h"

namespace odeon::cli {
namespace {

class WorldPath final : public Command {
 public:
  void Declare(Usage& usage) override {
    usage.Add(world_.Argument());
    usage.Add({.name = "FROM",
               .help = "X,Y, a column and a row from 0,0 at the top left; or a node's id.",
               .read = Utf8(Text(*request_.mutable_start())),
               .required = true});
    usage.Add({.name = "TO",
               .help = "The same.",
               .read = Utf8(Text(*request_.mutable_goal())),
               .required = true});
    usage.Add({.name = "--diagonal",
               .help = "Allow diagonal steps that cut no corner.",
               .read = Switch(diagonal_)});
    usage.Add(world_.LevelFlag("Counted from 1. The first unless given."));
    usage.details =
        "On a network it counts hops, in either direction. It fails if there is no way.";
    usage.examples = {"world path arena.map 1,11 47,30 --diagonal",
                      "world path karate.graphml 0 33"};
  }

  absl::Status Run(Context& context) override {
    request_.set_diagonal(diagonal_);
    if (!world_.is_file()) {
      const absl::StatusOr<Remote> remote = Remote::Connect(context);
      if (!remote.ok()) return remote.status();
      request_.set_world(world_.word);
      request_.set_level(world_.level);
      return Follow([&] { return remote->Call(request_); }, context.output());
    }
    const absl::StatusOr<WorldFile> file = WorldFile::Read(world_.word);
    if (!file.ok()) return file.status();
    const auto level = world_.LevelOf(*file);
    if (!level.ok()) return level.status();
    const auto find = [&]() -> Page {
      v1::FindPathResponse page;
      absl::Status status = hosting::WritePath(**level, request_, {}, page);
      return status.ok() ? Page(std::move(page)) : status;
    };
    return Follow(find, context.output());
  }

 private:
  using Page = absl::StatusOr<v1::FindPathResponse>;

  absl::Status Follow(const std::function<Page()>& find, Output& output) {
    std::vector<std::string> places;
    Page page;
    do {
      page = find();
      if (!page.ok()) return AsUsageIfUnknown(page.status());
      places.insert(places.end(), page->places().begin(), page->places().end());
      request_.set_page_token(page->next_page_token());
    } while (!request_.page_token().empty());
    if (!page->found()) {
      return absl::FailedPreconditionError(fmt::format(
          "there is no way from {} to {}", Quoted(request_.start()), Quoted(request_.goal())));
    }
    output.Print(
        Json().Add("length", page->length()).Add("steps", page->steps()).Add("places", places),
        fmt::format("Length {:.10g}, in {}\n{}", page->length(),
                    Counted(page->steps(), "step", "steps"), Wrapped("By:", places)));
    return absl::OkStatus();
  }

  WorldChoice world_;
  v1::FindPathRequest request_;
  bool diagonal_ = false;
};

}  // namespace

std::unique_ptr<Command> WorldPathCommand() { return std::make_unique<WorldPath>(); }

}  // namespace odeon::cli
