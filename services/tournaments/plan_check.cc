#include "odeon/services/tournaments/plan_check.h"

#include <absl/container/flat_hash_set.h>
#include <absl/strings/ascii.h>
#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <string>
#include <string_view>
#include <utility>

#include "odeon/engine/nearest.h"
#include "odeon/services/runner/clock_message.h"
#include "odeon/services/tournaments/pairing/balanced_tables.h"

namespace odeon::tournaments {
namespace {

constexpr size_t kMostMistakes = 100;
constexpr int kNameBytes = 64;
constexpr int kMostOpenings = 20'000;
constexpr uint32_t kMostConcurrency = 16'384;
constexpr uint32_t kMostRounds = 1'000;
constexpr uint32_t kMostExtraPairs = 100;
constexpr std::chrono::hours kLongestCheckIn(24 * 365);

// The most that a tournament with that many entrants can come to. One that has no schedule stops
// at the limit by itself, and needs room for one pairing.
uint64_t GamesAtMost(const Terms& terms, int entrants) {
  const uint64_t each = terms.games_per_pairing();
  const uint64_t field = std::max(entrants, terms.seats());
  const int others = static_cast<int>(field) - 1;
  if (terms.plan().has_sprt()) return 2;
  if (terms.solo()) return field * each;
  switch (terms.format()) {
    case v1::FORMAT_LADDER:
      return each;
    case v1::FORMAT_SWISS:
      return field / 2 * each *
             (terms.plan().rounds() == 0 ? std::bit_width(field) : terms.plan().rounds());
    case v1::FORMAT_KNOCKOUT:
      return others * (each + 2 * uint64_t{terms.extra_pairs()});
    case v1::FORMAT_GAUNTLET:
      return each *
             pairing::CountBalancedTables(others, terms.seats() - 1, terms.most_tables_each());
    default:
      if (terms.seats() == 2) return field * others / 2 * each;
      return each *
             pairing::CountBalancedTables(others + 1, terms.seats(), terms.most_tables_each());
  }
}

class Examiner {
 public:
  Examiner(const Grounds& grounds, bool players_exist)
      : grounds_(grounds), players_exist_(players_exist) {}

  std::vector<v1::Mistake>& mistakes() { return mistakes_; }

  // What can be told without the game.
  void CheckFields(const v1::TournamentPlan& plan) {
    CheckName("name", plan.name(), kNameBytes);
    if (plan.name().find('/') != std::string::npos)
      Note("name", "a tournament's name has no slash");
    if (!v1::Format_IsValid(plan.format())) Note("format", "this server knows no such format");
    if (!v1::Scoring_IsValid(plan.scoring())) Note("scoring", "score by rank or by score");
    if (!v1::TieBreak_IsValid(plan.tie_break()))
      Note("tie_break", "break ties by seeding or by lot");
    CheckAtMost("entrants", plan.entrants_size(), Terms::kMostEntrants);
    CheckAtMost("openings", plan.openings_size(), kMostOpenings);
    CheckAtMost("games_per_pairing", plan.games_per_pairing(), Terms::kMostGames);
    CheckAtMost("max_games", plan.max_games(), Terms::kMostGames);
    CheckAtMost("rounds", plan.rounds(), kMostRounds);
    CheckAtMost("concurrency", plan.concurrency(), kMostConcurrency);
    CheckAtMost("extra_pairs", plan.extra_pairs(), kMostExtraPairs);
    Check("check_in", hosting::ReadDuration(plan.check_in(), "check_in", kLongestCheckIn).status());
  }

  log::v1::Founding Found(const v1::TournamentPlan& plan) {
    const Settings settings(plan.settings().begin(), plan.settings().end());
    const auto game = grounds_.games.Get(plan.game(), plan.version(), settings, plan.world());
    log::v1::Founding founding;
    if (!Check(game.ok() ? "" : CulpritIn(plan), game.status())) return founding;
    const v1::Game& schema = (*game)->schema;
    *founding.mutable_plan() = plan;
    founding.set_unix_ms(hosting::UnixMillisNow());
    founding.set_version(schema.version());
    if (!plan.world().empty()) founding.set_world(schema.world().digest());
    founding.mutable_teams()->Add(schema.teams().begin(), schema.teams().end());
    founding.set_key(KeyFor(plan, grounds_.store.secret()));
    founding.set_has_chance((*game)->rules->rules().has_chance);
    founding.set_min_return(static_cast<int32_t>(schema.min_return()));
    founding.set_max_return(static_cast<int32_t>(schema.max_return()));
    return founding;
  }

  void CheckFormat(const Terms& terms) {
    const v1::TournamentPlan& plan = terms.plan();
    const bool swiss = terms.format() == v1::FORMAT_SWISS;
    const bool knockout = terms.format() == v1::FORMAT_KNOCKOUT;
    const bool ladder = terms.format() == v1::FORMAT_LADDER;
    if (terms.solo() && terms.format() != v1::FORMAT_ROUND_ROBIN) {
      Note("format", "a game for one seat is played as a round robin, on common seeds");
    } else if ((swiss || knockout) && terms.seats() != 2) {
      Note("format",
           fmt::format("this format is for two seats, and the game has {}", terms.seats()));
    }
    if (!terms.solo() && OneTeam(terms) && !terms.by_score()) {
      Note("scoring", "the game's seats are one team, so only scores can tell entrants apart");
    }
    if (plan.rounds() != 0 && !swiss && (ladder || terms.seats() <= 2)) {
      Note("rounds",
           "rounds are for a Swiss and for tables of three or more; set games_per_pairing");
    }
    if (plan.max_games() != 0 && !ladder && !plan.has_sprt()) {
      Note("max_games", "max_games is for a ladder or a sequential test; set games_per_pairing");
    }
    if (!knockout && plan.has_extra_pairs()) Note("extra_pairs", "extra pairs are for a knockout");
    if (!knockout && plan.tie_break() != v1::TIE_BREAK_UNSPECIFIED) {
      Note("tie_break", "a tie-break is for a knockout");
    }
    if (const int least = std::max(terms.seats(), 2);
        plan.entrants_size() < least && !terms.open()) {
      Note("entrants",
           fmt::format("it needs at least {} entrants, and has {}", least, plan.entrants_size()));
    }
    if (plan.has_sprt()) CheckTest(terms);
    CheckSize(terms, plan.entrants_size());
  }

  void CheckSize(const Terms& terms, int entrants) {
    const uint64_t games = GamesAtMost(terms, entrants);
    if (games <= terms.most_games()) return;
    Note(terms.plan().max_games() == 0 ? "games_per_pairing" : "max_games",
         fmt::format("it can come to {} games, which is over the limit of {}", games,
                     terms.most_games()));
  }

  // False if no match could be played on these terms. Each part is tried on those before it.
  bool CheckMatches(const Terms& terms) {
    const v1::CreateMatchesRequest whole = terms.Request();
    v1::CreateMatchesRequest request = whole;
    request.clear_clock();
    request.clear_adjudication();
    request.clear_watch_delay();
    if (!Check("game", grounds_.runner.Check(request))) return false;
    if (whole.has_clock()) *request.mutable_clock() = whole.clock();
    if (!Check("clock", grounds_.runner.Check(request))) return false;
    if (whole.has_adjudication()) *request.mutable_adjudication() = whole.adjudication();
    return Check("adjudication", grounds_.runner.Check(request)) &&
           Check("watch_delay", grounds_.runner.Check(whole));
  }

  // Call it for each entrant, so that none shares a name or a player.
  void Enrol(const v1::Entrant& entrant, const std::string& path) {
    if (!names_.insert(entrant.name()).second) {
      Note(path + ".name", "another entrant has the name " + Quoted(entrant.name()));
    } else if (!entrant.player().empty() && !players_.insert(entrant.player()).second) {
      Note(path + ".player", "another entrant has the player " + Quoted(entrant.player()));
    }
  }

  void CheckEntrant(const Terms& terms, const v1::Entrant& entrant, const std::string& path) {
    Enrol(entrant, path);
    if (!CheckName(path + ".name", entrant.name(), grounds_.limits.name_bytes)) return;
    CheckAtMost(path + ".concurrency", entrant.concurrency(), kMostConcurrency);
    const bool bot = !entrant.bot().empty();
    if (bot == !entrant.player().empty()) return Note(path, "give either a bot or a player");
    if (bot && entrant.hosted()) return Note(path + ".hosted", "the server runs a built-in bot");
    if (!bot && !entrant.hosted() && players_exist_) {
      Check(path + ".player", grounds_.players.CheckActive(entrant.player()));
    }
    v1::Entrant untimed = entrant;
    untimed.clear_clock();
    if (Check(path + (bot ? ".bot" : ".player"), Try(terms, untimed)) && entrant.has_clock()) {
      Check(path + ".clock", Try(terms, entrant));
    }
  }

  void CheckOpening(const Terms& terms, const v1::Opening& opening, const std::string& path) {
    v1::CreateMatchesRequest request = terms.Request();
    BeginWith(opening, request);
    for (int seat = 0; seat < terms.seats(); ++seat) request.add_seats();
    Check(path, grounds_.runner.Check(request));
  }

  bool full() const { return mistakes_.size() >= kMostMistakes; }

 private:
  static bool OneTeam(const Terms& terms) {
    const auto& teams = terms.founding().teams();
    return std::ranges::count(teams, teams[0]) == teams.size();
  }

  void Note(const std::string& path, std::string_view problem) {
    if (full()) return;
    v1::Mistake& mistake = mistakes_.emplace_back();
    mistake.set_path(path);
    mistake.set_problem(std::string(problem));
  }

  bool Check(const std::string& path, const absl::Status& status) {
    if (!status.ok()) Note(path, std::string(status.message()));
    return status.ok();
  }

  void CheckAtMost(const std::string& path, int64_t value, int64_t most) {
    if (value > most) Note(path, fmt::format("{} is over the limit of {}", value, most));
  }

  bool CheckName(const std::string& path, const std::string& name, int64_t most) {
    const bool fits = !name.empty() && std::ssize(name) <= most &&
                      absl::StripAsciiWhitespace(name) == name &&
                      std::ranges::none_of(name, absl::ascii_iscntrl);
    if (!fits) {
      Note(path, fmt::format("a name has 1 to {} bytes, no control character, and no space at "
                             "either end",
                             most));
    }
    return fits;
  }

  void CheckTest(const Terms& terms) {
    const v1::TournamentPlan& plan = terms.plan();
    if (plan.entrants_size() != 2 || plan.open()) {
      Note("sprt", "a sequential test is between two entrants");
    }
    if (terms.seats() > 2 || (!terms.solo() && OneTeam(terms))) {
      Note("sprt", "a sequential test needs a game for one seat or for two opponents");
    }
    if (terms.format() != v1::FORMAT_ROUND_ROBIN && terms.format() != v1::FORMAT_GAUNTLET) {
      Note("format", "a sequential test is a round robin or a gauntlet");
    }
    if (plan.games_per_pairing() != 0 && plan.games_per_pairing() != 2) {
      Note("games_per_pairing", "a sequential test plays until it is decided; set max_games");
    }
    if (!v1::EloModel_IsValid(plan.sprt().model())) Note("sprt.model", "there is no such model");
    Check("sprt", terms.sprt().Check(terms.sprt_counts()));
  }

  // The field for which the game cannot be built.
  std::string CulpritIn(const v1::TournamentPlan& plan) const {
    const auto build = [&](uint32_t version, const std::string& world) {
      return grounds_.games.Get(plan.game(), version, {}, world).status();
    };
    if (absl::IsNotFound(build(0, ""))) return "game";
    if (absl::IsNotFound(build(plan.version(), ""))) return "version";
    if (!plan.settings().empty() && build(plan.version(), plan.world()).ok()) return "settings";
    return plan.world().empty() ? "game" : "world";
  }

  absl::Status Try(const Terms& terms, const v1::Entrant& entrant) const {
    v1::CreateMatchesRequest request = terms.Request();
    AddSeat(entrant, request);
    while (request.seats_size() < terms.seats()) request.add_seats();
    return grounds_.runner.Check(request);
  }

  const Grounds& grounds_;
  const bool players_exist_;
  std::vector<v1::Mistake> mistakes_;
  absl::flat_hash_set<std::string> names_;
  absl::flat_hash_set<std::string> players_;
};

}  // namespace

Examination Examine(const v1::TournamentPlan& plan, const Grounds& grounds, bool players_exist) {
  Examiner examiner(grounds, players_exist);
  examiner.CheckFields(plan);
  const Terms terms(examiner.Found(plan));
  if (!examiner.mistakes().empty()) return {std::move(examiner.mistakes())};

  examiner.CheckFormat(terms);
  if (!examiner.CheckMatches(terms)) return {std::move(examiner.mistakes())};
  for (int each = 0; each < plan.entrants_size() && !examiner.full(); ++each) {
    examiner.CheckEntrant(terms, plan.entrants(each), fmt::format("entrants[{}]", each));
  }
  for (int each = 0; each < plan.openings_size() && !examiner.full(); ++each) {
    examiner.CheckOpening(terms, plan.openings(each), fmt::format("openings[{}]", each));
  }
  return {std::move(examiner.mistakes()), terms.founding()};
}

absl::Status CheckNewcomer(const Ledger& ledger, const v1::Entrant& entrant,
                           const Grounds& grounds) {
  const auto entrants = static_cast<int>(ledger.entrants().size());
  if (entrants >= Terms::kMostEntrants) {
    return absl::ResourceExhaustedError(
        fmt::format("the tournament has reached the limit of {} entrants", Terms::kMostEntrants));
  }
  Examiner examiner(grounds, /*players_exist=*/true);
  for (const Ledger::Entrant& other : ledger.entrants()) examiner.Enrol(other.plan, "");
  examiner.CheckEntrant(ledger.terms(), entrant, "");
  examiner.CheckSize(ledger.terms(), entrants + 1);
  if (examiner.mistakes().empty()) return absl::OkStatus();
  return absl::InvalidArgumentError(examiner.mistakes().front().problem());
}

}  // namespace odeon::tournaments
