#include "odeon/cli/command.h"
#include "odeon/cli/printable.h"
#include "odeon/cli/tournaments/standings.h"

namespace odeon::cli {
namespace {

class TournamentControl final : public Command {
 public:
  TournamentControl(v1::Control control, std::string verb, std::string details)
      : verb_(std::move(verb)), details_(std::move(details)) {
    request_.set_control(control);
  }

  void Declare(Usage& usage) override {
    usage.Add(TournamentArgument(*request_.mutable_name()));
    usage.details = "For the admin. " + details_;
    usage.examples = {"tournament " + verb_ + " cup"};
  }

  absl::Status Run(Context& context) override {
    const absl::StatusOr<Remote> remote = Remote::Connect(context);
    if (!remote.ok()) return remote.status();
    if (const auto done = remote->Call(request_); !done.ok()) {
      return AsUsageIfUnknown(done.status());
    }
    const absl::StatusOr<v1::Tournament> tournament = FetchTournament(*remote, request_.name());
    if (!tournament.ok()) return tournament.status();
    context.output().Print(ToJson(*tournament), Headline(*tournament) + "\n");
    return absl::OkStatus();
  }

 private:
  std::string verb_;
  std::string details_;
  v1::ControlTournamentRequest request_;
};

class TournamentDelete final : public Command {
 public:
  void Declare(Usage& usage) override {
    usage.Add(TournamentArgument(*request_.mutable_name()));
    usage.details = "For the admin. Its standings are gone for good. Its matches and players stay.";
    usage.examples = {"tournament delete cup"};
  }

  absl::Status Run(Context& context) override {
    const absl::StatusOr<Remote> remote = Remote::Connect(context);
    if (!remote.ok()) return remote.status();
    if (const auto done = remote->Call(request_); !done.ok()) {
      return AsUsageIfUnknown(done.status());
    }
    context.output().Print(Json().Add("name", request_.name()),
                           PrintableLine(request_.name()) + " is deleted\n");
    return absl::OkStatus();
  }

 private:
  v1::DeleteTournamentRequest request_;
};

}  // namespace

std::unique_ptr<Command> TournamentStartCommand() {
  return std::make_unique<TournamentControl>(v1::CONTROL_START, "start",
                                             "Those who have not checked in are withdrawn.");
}

std::unique_ptr<Command> TournamentPauseCommand() {
  return std::make_unique<TournamentControl>(v1::CONTROL_PAUSE, "pause",
                                             "Games under way are played out.");
}

std::unique_ptr<Command> TournamentResumeCommand() {
  return std::make_unique<TournamentControl>(v1::CONTROL_RESUME, "resume", "It undoes a pause.");
}

std::unique_ptr<Command> TournamentStopCommand() {
  return std::make_unique<TournamentControl>(v1::CONTROL_STOP, "stop",
                                             "Games under way are aborted, and count for nothing.");
}

std::unique_ptr<Command> TournamentDeleteCommand() { return std::make_unique<TournamentDelete>(); }

}  // namespace odeon::cli
