#include <fmt/core.h>

#include <algorithm>

#include "odeon/cli/command.h"
#include "odeon/cli/printable.h"
#include "odeon/cli/tournaments/standings.h"
#include "odeon/cli/tournaments/tokens.h"

namespace odeon::cli {
namespace {

Parameter EntrantArgument(std::string& name, bool required) {
  return {.name = "ENTRANT",
          .help = required ? "The entrant's name." : "Its name. With its own token, it needs none.",
          .read = Utf8(Text(name)),
          .required = required};
}

void Confirm(Output& output, const std::string& tournament, const std::string& entrant,
             const std::string& deed, const std::string& token = "") {
  Json record;
  record.Add("tournament", tournament);
  if (!entrant.empty()) record.Add("name", entrant);
  std::string text = fmt::format("{}: {} {}\n", PrintableLine(tournament),
                                 entrant.empty() ? "this player" : PrintableLine(entrant), deed);
  if (!token.empty()) {
    record.Add("token", token);
    text += "Its token, which is shown only now:\n" + token + "\n";
  }
  output.Print(record, text);
}

class TournamentEnter final : public Command {
 public:
  void Declare(Usage& usage) override {
    usage.Add(TournamentArgument(*request_.mutable_name()));
    usage.Add(EntrantArgument(*entrant_.mutable_name(), /*required=*/false));
    usage.Add({.name = "--bot",
               .value = "BOT",
               .help = "A built-in bot, which the server runs.",
               .read = Utf8(Text(*entrant_.mutable_bot()))});
    usage.Add({.name = "--player",
               .value = "PLAYER",
               .help = "Who plays for it. The one of its name unless given.",
               .read = Utf8(Text(*entrant_.mutable_player()))});
    usage.details =
        "A player can enter a tournament that is open. The admin can enter anyone, or bring back\n"
        "one that has withdrawn; a player that is new gets a token.";
    usage.examples = {"tournament enter cup alice", "tournament enter cup strong --bot mcts:2000",
                      "tournament enter ladder --token TOKEN"};
  }

  absl::Status Run(Context& context) override {
    if (entrant_.name().empty() && entrant_.ByteSizeLong() > 0) {
      return absl::InvalidArgumentError("--bot and --player need an ENTRANT");
    }
    if (!entrant_.bot().empty() && !entrant_.player().empty()) {
      return absl::InvalidArgumentError("give --bot or --player, not both");
    }
    const absl::StatusOr<Remote> remote = Remote::Connect(context);
    if (!remote.ok()) return remote.status();
    const absl::StatusOr<std::string> token =
        entrant_.name().empty() ? std::string() : Describe(*remote);
    if (!token.ok()) return token.status();
    if (const auto entered = remote->Call(request_); !entered.ok()) {
      // Nobody has seen that token, so the next attempt must issue another.
      if (!token->empty()) RevokePlayer(*remote, entrant_.player()).IgnoreError();
      return AsUsageIfUnknown(entered.status());
    }
    Confirm(context.output(), request_.name(), entrant_.name(), "has entered", *token);
    return absl::OkStatus();
  }

 private:
  // Puts the entrant in the request, and gives its player's token if that is new.
  absl::StatusOr<std::string> Describe(const Remote& remote) {
    const absl::StatusOr<v1::Tournament> tournament = FetchTournament(remote, request_.name());
    if (!tournament.ok()) return tournament.status();
    const auto& standings = tournament->standings();
    const bool is_new =
        std::ranges::find(standings, entrant_.name(), &v1::Placing::name) == standings.end();
    const bool needs_player = is_new && entrant_.bot().empty();
    if (needs_player && entrant_.player().empty()) entrant_.set_player(entrant_.name());
    *request_.mutable_entrant() = entrant_;
    return needs_player ? AddPlayer(remote, entrant_.player()) : std::string();
  }

  v1::Entrant entrant_;
  v1::EnterTournamentRequest request_;
};

class TournamentChange final : public Command {
 public:
  struct Words {
    std::string verb;
    std::string details;
    std::string deed;
  };

  TournamentChange(v1::EntrantChange change, Words words) : words_(std::move(words)) {
    request_.set_change(change);
  }

  void Declare(Usage& usage) override {
    const bool is_admins = request_.change() == v1::ENTRANT_CHANGE_DISQUALIFY ||
                           request_.change() == v1::ENTRANT_CHANGE_PLAY_AGAIN;
    usage.Add(TournamentArgument(*request_.mutable_name()));
    usage.Add(EntrantArgument(*request_.mutable_entrant(), is_admins));
    usage.details = (is_admins ? "For the admin. " : "") + words_.details;
    usage.examples = {"tournament " + words_.verb + " cup alice"};
    if (!is_admins) usage.examples.push_back("tournament " + words_.verb + " cup --token TOKEN");
  }

  absl::Status Run(Context& context) override {
    const absl::StatusOr<Remote> remote = Remote::Connect(context);
    if (!remote.ok()) return remote.status();
    if (const auto done = remote->Call(request_); !done.ok()) {
      return AsUsageIfUnknown(done.status());
    }
    Confirm(context.output(), request_.name(), request_.entrant(), words_.deed);
    return absl::OkStatus();
  }

 private:
  Words words_;
  v1::ChangeEntrantRequest request_;
};

std::unique_ptr<Command> Change(v1::EntrantChange change, TournamentChange::Words words) {
  return std::make_unique<TournamentChange>(change, std::move(words));
}

}  // namespace

std::unique_ptr<Command> TournamentEnterCommand() { return std::make_unique<TournamentEnter>(); }

std::unique_ptr<Command> TournamentCheckInCommand() {
  return Change(v1::ENTRANT_CHANGE_CHECK_IN,
                {"check-in", "A player also checks in by connecting.", "has checked in"});
}

std::unique_ptr<Command> TournamentWithdrawCommand() {
  return Change(v1::ENTRANT_CHANGE_WITHDRAW,
                {"withdraw", "It keeps its points, and loses the games that are still to come.",
                 "has withdrawn"});
}

std::unique_ptr<Command> TournamentDisqualifyCommand() {
  return Change(
      v1::ENTRANT_CHANGE_DISQUALIFY,
      {"disqualify", "It loses all its games, also those that it has played.", "is disqualified"});
}

std::unique_ptr<Command> TournamentPlayAgainCommand() {
  return Change(v1::ENTRANT_CHANGE_PLAY_AGAIN,
                {"play-again",
                 "The entrant takes part again, and the pairings stand. A tournament that had\n"
                 "finished goes on; run its file again if it has commands or no server is running.",
                 "plays its games again"});
}

}  // namespace odeon::cli
