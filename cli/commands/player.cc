#include <google/protobuf/util/time_util.h>

#include <string>

#include "odeon/cli/command.h"
#include "odeon/cli/listing.h"
#include "odeon/cli/printable.h"
#include "odeon/cli/remote.h"
#include "odeon/cli/usage.h"

namespace odeon::cli {
namespace {

Parameter NameArgument(std::string& name) {
  return {.name = "NAME", .help = "The player's.", .read = Utf8(Text(name)), .required = true};
}

std::string AddedText(const v1::Player& player) {
  return google::protobuf::util::TimeUtil::ToString(player.create_time());
}

Json PlayerJson(const v1::Player& player) {
  return Json()
      .Add("name", player.name())
      .Add("created", AddedText(player))
      .Add("revoked", player.revoked());
}

class PlayerAdd final : public Command {
 public:
  void Declare(Usage& usage) override {
    usage.Add(NameArgument(*request_.mutable_name()));
    usage.details = "For the admin. A player that was revoked gets a new token.";
    usage.examples = {"player add alice"};
  }

  absl::Status Run(Context& context) override {
    const absl::StatusOr<Remote> remote = Remote::Connect(context);
    if (!remote.ok()) return remote.status();
    const absl::StatusOr<v1::AddPlayerResponse> added = remote->Call(request_);
    if (!added.ok()) return added.status();
    context.output().Print(PlayerJson(added->player()).Add("token", added->token()),
                           "The token of " + PrintableLine(request_.name()) +
                               ", which is shown only now:\n" + added->token() + "\n");
    return absl::OkStatus();
  }

 private:
  v1::AddPlayerRequest request_;
};

class PlayerList final : public Command {
 public:
  void Declare(Usage& usage) override { usage.examples = {"player list"}; }

  absl::Status Run(Context& context) override {
    const absl::StatusOr<Remote> remote = Remote::Connect(context);
    if (!remote.ok()) return remote.status();
    Listing listing(context.output(), {"NAME", "CREATED", "TOKEN"});
    absl::Status listed =
        remote->ForEachPage(v1::ListPlayersRequest(), [&](const v1::ListPlayersResponse& page) {
          for (const v1::Player& player : page.players()) {
            listing.Add(PlayerJson(player),
                        {player.name(), AddedText(player), player.revoked() ? "revoked" : "valid"});
          }
          return absl::OkStatus();
        });
    listing.Flush();
    if (listed.ok()) listing.NoteIfEmpty("There is no player yet.");
    return listed;
  }
};

class PlayerRevoke final : public Command {
 public:
  void Declare(Usage& usage) override {
    usage.Add(NameArgument(*request_.mutable_name()));
    usage.details = "For the admin. The player's streams end at once, and its clocks run on.";
    usage.examples = {"player revoke alice"};
  }

  absl::Status Run(Context& context) override {
    const absl::StatusOr<Remote> remote = Remote::Connect(context);
    if (!remote.ok()) return remote.status();
    const absl::StatusOr<v1::RevokePlayerResponse> revoked = remote->Call(request_);
    if (!revoked.ok()) return AsUsageIfUnknown(revoked.status());
    context.output().Print(PlayerJson(revoked->player()),
                           PrintableLine(request_.name()) + " is revoked\n");
    return absl::OkStatus();
  }

 private:
  v1::RevokePlayerRequest request_;
};

}  // namespace

std::unique_ptr<Command> PlayerAddCommand() { return std::make_unique<PlayerAdd>(); }
std::unique_ptr<Command> PlayerListCommand() { return std::make_unique<PlayerList>(); }
std::unique_ptr<Command> PlayerRevokeCommand() { return std::make_unique<PlayerRevoke>(); }

}  // namespace odeon::cli
