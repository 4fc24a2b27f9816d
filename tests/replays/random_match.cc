#include "replays/random_match.h"

#include "games/test_games.h"
#include "odeon/services/runner/log_packing.h"
#include "odeon/services/runner/match_record.h"

namespace odeon::hosting {
namespace {

void Annotate(Match& match, FastChance& dice, log::v1::Note& note) {
  note.set_seat(dice.Below(match.seats().size()));
  note.set_key(std::to_string(dice.Below(3)));
  note.set_value(std::string(dice.Below(4) * 10, 'v'));
  note.set_public_(dice.Below(2) == 0);
  match.Annotate(note);
}

bool Answer(Match& match, FastChance& dice, log::v1::Answer& answer, News& news) {
  int seat = 0;
  do {
    seat = static_cast<int>(dice.Below(match.seats().size()));
  } while (!match.seats()[seat].prompted);
  std::vector<Move> moves;
  match.seats()[seat].viewer.LegalMoves(match.state(), moves);
  answer.set_seat(seat);
  if (match.game().schema().step_rule != StepRule::kFirstAnswer || dice.Below(3) != 0) {
    answer.set_move(moves[dice.Below(moves.size())].index);
  }
  answer.set_charged_micros(uint64_t{1} << dice.Below(40));
  return match.Answer(answer, news);
}

// True if it completed a step.
bool PlayOne(Match& match, FastChance& dice, bool may_forfeit, log::v1::Entry& entry) {
  if (dice.Below(5) == 0) {
    Annotate(match, dice, *entry.mutable_note());
    return false;
  }
  News news;
  match.ShowNotes(news);
  if (const std::optional<WorldRequest> request = match.AwaitedWorld()) {
    const std::shared_ptr<const World> world = match.MakeWorld(*request);
    entry.set_world(world->digest().data(), world->digest().size());
    match.EnterWorld(world, news);
    return true;
  }
  if (!may_forfeit || dice.Below(10) != 0)
    return Answer(match, dice, *entry.mutable_answer(), news);
  entry.mutable_forfeit()->add_seats(0);
  match.Forfeit(entry.forfeit());
  return false;
}

}  // namespace

GameCache& TestGameCache() {
  static GameCache games(TestGames());
  return games;
}

std::vector<std::string> ListedGames() {
  std::vector<std::string> names;
  for (const GameDefinition* game : TestGameCache().catalogue().Latest()) {
    if (TestGameCache().Get(game->name, 0, {}).value()->rules->schema().flat())
      names.push_back(game->name);
  }
  return names;
}

std::string BytesOf(const log::v1::Entry& entry) {
  log::v1::Log log;
  *log.add_entries() = entry;
  return log.SerializeAsString();
}

RandomMatch::RandomMatch(const std::string& game, uint64_t seed, const Settings& settings) {
  const Seed deal = DeriveSeed(seed, "test", 0);
  log::v1::Start& start = *log.add_entries()->mutable_start();
  start.set_game(game);
  start.set_version(1);
  start.mutable_settings()->insert(settings.begin(), settings.end());
  start.set_seed(deal.data(), deal.size());
  start.set_salt(std::string(16, 's'));
  const std::shared_ptr<const Fixture> fixture = FixtureOf(start, TestGameCache()).value();
  Match match(*fixture->game->rules, deal);
  News news;
  match.Start(news);
  FastChance dice(seed);
  // Some tests go on from every entry, and a random game of chess has a thousand.
  const auto may_forfeit = [&] {
    return seed % 4 == 3 || (settings.empty() && log.entries_size() > 120);
  };
  for (bool stepped = true;; stepped = PlayOne(match, dice, may_forfeit(), *log.add_entries())) {
    if (stepped) log.mutable_entries()->rbegin()->set_digest(static_cast<uint32_t>(match.digest()));
    if (match.ended()) break;
  }
  fixture->Describe(summary);
  match.WriteResult(*summary.mutable_result());
  Identify(MatchId::After({}, 1'700'000'000'000 + static_cast<int64_t>(seed), 0, 0), summary);
}

log::v1::Page RandomMatch::Page() const {
  log::v1::Page page;
  *page.add_parts()->mutable_match() = summary;
  page.add_parts()->set_log(Packed(log.SerializeAsString()));
  page.add_parts()->set_end(true);
  return page;
}

}  // namespace odeon::hosting
