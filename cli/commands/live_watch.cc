#include <fmt/format.h>
#include <google/protobuf/util/time_util.h>

#include <string>
#include <vector>

#include "odeon/cli/command.h"
#include "odeon/cli/match_report.h"
#include "odeon/cli/quantities.h"
#include "odeon/cli/remote.h"
#include "odeon/cli/sights.h"
#include "odeon/engine/viewer.h"
#include "odeon/sdk/cpp/match_messages.h"

namespace odeon::cli {
namespace {

void Show(const v1::Update& update, Output& output) {
  std::vector<std::string> events;
  std::string text;
  for (const v1::Event& event : update.events()) {
    text += "* " + events.emplace_back(EventText(event)) + "\n";
  }
  output.Print(Json().Add("events", events).Add("text", update.view().text()),
               text + update.view().text() + "\n");
}

void Show(const v1::Ended& ended, Output& output) {
  const MatchReport report{.result = sdk::ResultOf(sdk::ResultAsTold(ended))};
  const MatchResult& result = report.result;
  output.Print(Json()
                   .Add("end", NameOf(result.end))
                   .Add("reason", result.reason)
                   .Add("returns", result.returns),
               fmt::format("Returns {}, {}\n", fmt::join(result.returns, " "), report.EndText()));
}

class LiveWatch final : public Command {
 public:
  void Declare(Usage& usage) override {
    usage.Add({.name = "ID",
               .help = "From \"live list\".",
               .read = MatchIds([this](const std::string& id) { request_.set_match_id(id); }),
               .required = true});
    usage.Add(ViewerFlag(who_));
    usage.Add({.name = "--delay",
               .value = "TIME",
               .help = "Show everything this much later.",
               .read = Time(delay_, {}, std::chrono::hours(1))});
    usage.details = "A seat's view needs its token or its player's, and the referee's the admin's.";
    usage.examples = {"live watch ID", "live watch ID --as referee --delay 30s"};
  }

  absl::Status Run(Context& context) override {
    const absl::StatusOr<Remote> remote = Remote::Connect(context);
    if (!remote.ok()) return remote.status();
    if (who_ == Viewer::kReferee) request_.set_referee(true);
    if (who_ >= 0) request_.set_seat(who_);
    *request_.mutable_delay() =
        google::protobuf::util::TimeUtil::MicrosecondsToDuration(delay_.count());
    return remote->Watch(request_, [&](const v1::Notice& notice) {
      if (notice.has_update()) Show(notice.update(), context.output());
      if (notice.has_ended()) Show(notice.ended(), context.output());
      context.output().Flush();
    });
  }

 private:
  v1::WatchRequest request_;
  int who_ = Viewer::kPublic;
  std::chrono::microseconds delay_{};
};

}  // namespace

std::unique_ptr<Command> LiveWatchCommand() { return std::make_unique<LiveWatch>(); }

}  // namespace odeon::cli
