#include "tournaments/cup.h"

#include <absl/strings/str_cat.h>

#include <stdexcept>

namespace odeon::harness {

std::string Bots(int count, const std::string& bot) {
  std::string entrants;
  for (int each = 0; each < count; ++each) {
    const std::string name(1, static_cast<char>('a' + each));
    absl::StrAppend(&entrants, "entrants {", Field("name", name), Field("bot", bot), "} ");
  }
  return entrants;
}

std::string Remote(const std::string& name, const std::string& more) {
  return absl::StrCat("entrants {", Field("name", name), Field("player", name), more, "} ");
}

Cup::Cup(const TestServer& server, const std::string& plan) : server_(server) {
  const auto created =
      server.admin().Get<v1::CreateTournamentResponse>("plan {name: 'cup' " + plan + "}");
  if (!created.has_tournament()) throw std::runtime_error(TextOf(created));
}

v1::Tournament Cup::Now() const {
  return server_.admin().Get<v1::GetTournamentResponse>("name: 'cup'").tournament();
}

v1::Tournament Cup::Await(const Condition& condition) const {
  const std::unique_ptr<Call> call =
      server_.admin().Begin<v1::WatchTournamentResponse>("name: 'cup'");
  v1::WatchTournamentResponse frame;
  while (const std::optional<std::string> bytes = call->Read()) {
    frame.ParseFromString(*bytes);
    for (const v1::Tournament& update : frame.updates()) {
      if (condition(update)) return update;
    }
  }
  throw std::runtime_error(call->Finish().ToString() + " after " + TextOf(frame));
}

v1::Tournament Cup::End() const {
  return Await([](const v1::Tournament& now) { return now.stage() == v1::STAGE_FINISHED; });
}

std::vector<v1::TournamentGame> Cup::Games() const {
  std::vector<v1::TournamentGame> games;
  std::string token;
  do {
    const auto page = server_.admin().Get<v1::ListTournamentGamesResponse>(
        "name: 'cup' " + Field("page_token", token));
    games.insert(games.end(), page.games().begin(), page.games().end());
    token = page.next_page_token();
  } while (!token.empty());
  return games;
}

std::unique_ptr<Call> Cup::Host() const {
  std::unique_ptr<Call> call =
      server_.admin().Begin<v1::WatchTournamentResponse>("name: 'cup' host: true");
  if (!call->Read()) throw std::runtime_error(call->Finish().ToString());
  return call;
}

absl::Status Cup::Control(const std::string& control) const {
  return server_.admin().StatusOf<v1::ControlTournamentResponse>("name: 'cup' control: CONTROL_" +
                                                                 control);
}

absl::Status Cup::Change(const std::string& entrant, const std::string& change) const {
  return server_.admin().StatusOf<v1::ChangeEntrantResponse>(
      "name: 'cup' " + Field("entrant", entrant) + "change: ENTRANT_CHANGE_" + change);
}

const v1::Placing& LineOf(const v1::Tournament& tournament, const std::string& name) {
  for (const v1::Placing& line : tournament.standings()) {
    if (line.name() == name) return line;
  }
  throw std::runtime_error("the standings lack " + name);
}

std::vector<std::string> Ranking(const v1::Tournament& tournament) {
  std::vector<std::string> lines;
  for (const v1::Placing& line : tournament.standings()) {
    lines.push_back(absl::StrCat(line.rank(), " ", line.name(), " ", line.points()));
  }
  return lines;
}

Contestant::Contestant(const Client& player) : stream_(player.Play()) {
  stream_->Send(Parse<v1::PlayRequest>("commands {take {player_seats: true}}"));
  stream_->Next(&v1::Notice::has_receipt);
}

void Contestant::Resign(const v1::Notice& seat) {
  stream_->Send(
      Parse<v1::PlayRequest>(absl::StrCat("commands {handle: ", seat.handle(), " resign {}}")));
  stream_->Next([&](const v1::Notice& notice) {
    return notice.has_ended() && notice.handle() == seat.handle();
  });
}

void Contestant::ResignNext(int games) {
  for (int game = 0; game < games; ++game) Resign(Sit());
}

}  // namespace odeon::harness
