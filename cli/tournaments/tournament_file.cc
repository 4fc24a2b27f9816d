#include "odeon/cli/tournaments/tournament_file.h"

#include <fmt/core.h>

#include <algorithm>
#include <limits>

#include "odeon/cli/quantities.h"
#include "odeon/cli/tournaments/clocks.h"
#include "odeon/cli/tournaments/lineup.h"
#include "odeon/cli/tournaments/roster.h"
#include "odeon/cli/tournaments/section.h"
#include "odeon/engine/nearest.h"

namespace odeon::cli {
namespace {

namespace fs = std::filesystem;
using Kind = TomlValue::Kind;

// Each list of words below is in the order of its enum in the protocol, from 1.
class FileReader {
 public:
  FileReader(const TomlValue& root, TournamentSetup& setup, const Context& context)
      : setup_(setup),
        plan_(setup.plan),
        context_(context),
        path_(setup.mistakes.file()),
        file_(root, "", setup.mistakes) {}

  void Read() {
    ReadGame();
    ReadRules();
    ReadHosting();
    const std::optional<std::string> roster = file_.Text("roster");
    ReadOpenings();
    if (const auto clock = ReadClock(file_, file_.known())) *plan_.mutable_clock() = *clock;
    ReadAdjudication();
    ReadTest();
    ReadParameters();
    ReadEntrants();
    if (roster) {
      Hide(Beside(*roster));
      AddRoster(setup_, Beside(*roster), parameters_, context_.output());
    }
    file_.Finish();
  }

 private:
  // Paths are relative to the file.
  std::string Beside(const std::string& name) const { return path_.parent_path() / name; }

  void Hide(const fs::path& path) {
    std::error_code ignored;
    setup_.stable.hidden.push_back(fs::absolute(path, ignored));
  }

  void ReadGame() {
    file_.Require("name", R"("cup")");
    file_.Require("game", R"("connect_four")");
    plan_.set_name(file_.Text("name").value_or(""));
    GameChoice& game = setup_.game;
    game.word = file_.Text("game").value_or("");
    if (game.IsFile(context_)) game.word = Beside(game.word);
    game.settings = file_.Pairs("settings");
    const std::string world = file_.Text("world").value_or("");
    if (world.find_first_of("./") == std::string::npos) {
      plan_.set_world(world);
    } else {
      game.world.word = Beside(world);
    }
  }

  void ReadRules() {
    const auto choice = [&](const std::string& key, const std::vector<std::string>& words) {
      // The first is the default, which is sent alike whether it is written or not.
      return file_.Choice(key, words).value_or(0) + 1;
    };
    plan_.set_format(static_cast<v1::Format>(
        choice("format", {"round_robin", "swiss", "knockout", "gauntlet", "ladder"})));
    plan_.set_scoring(static_cast<v1::Scoring>(choice("scoring", {"rank", "score"})));
    if (const auto tie_break = file_.Choice("tie_break", {"seeding", "lot"})) {
      plan_.set_tie_break(static_cast<v1::TieBreak>(*tie_break + 1));
    }
    if (const auto pairs = file_.Count("extra_pairs", 0)) plan_.set_extra_pairs(*pairs);
    plan_.set_games_per_pairing(file_.Count("games_per_pairing").value_or(0));
    plan_.set_rounds(file_.Count("rounds").value_or(0));
    plan_.set_max_games(file_.Count("max_games").value_or(0));
    plan_.set_concurrency(file_.Count("concurrency").value_or(0));
    plan_.set_no_shows(file_.Count("no_shows").value_or(0));
    if (const auto seed = file_.Whole("seed", 0, std::numeric_limits<int64_t>::max())) {
      plan_.set_seed(*seed);
    }
    plan_.set_shared_deals(file_.Flag("shared_deals").value_or(false));
    plan_.set_open(file_.Flag("open").value_or(false));
    if (const auto time = file_.Time("check_in")) *plan_.mutable_check_in() = DurationOf(*time);
    if (const auto delay = file_.Time("watch_delay", /*may_be_zero=*/true)) {
      *plan_.mutable_watch_delay() = DurationOf(*delay);
    }
  }

  // One that is absent may be made later, but is more often a slip that leaves a secret open.
  void ReadPaths(const std::string& key, std::vector<fs::path>& paths) {
    for (const std::string& each : file_.Texts(key)) {
      paths.emplace_back(each);
      if (std::error_code ignored; fs::exists(Beside(each), ignored)) continue;
      context_.output().Note(
          fmt::format("{}: {}: there is no {} yet", path_.string(), key, Quoted(each)));
    }
  }

  void ReadHosting() {
    std::error_code ignored;
    StableOptions& stable = setup_.stable;
    const std::string stem = path_.stem();
    stable.folder = fs::absolute(path_, ignored).parent_path();
    stable.sandbox = file_.Flag("sandbox").value_or(true);
    ReadPaths("hidden", stable.hidden);
    ReadPaths("shown", stable.shown);
    setup_.connect_time = file_.Time("connect_time").value_or(setup_.connect_time);
    setup_.logs = Beside(file_.Text("logs").value_or(stem + "-logs"));
    setup_.tokens = Beside(file_.Text("tokens").value_or(stem + "-tokens.csv"));
    Hide(path_);
    Hide(setup_.tokens);
  }

  void ReadOpenings() {
    const TomlValue* value = file_.Find("openings");
    if (value == nullptr) return;
    if (value->kind == Kind::kList) {
      setup_.written_openings = file_.Texts("openings");
    } else if (value->kind != Kind::kTable) {
      setup_.book = Beside(file_.Text("openings").value_or(""));
    } else {
      Section table = *file_.Table("openings");
      BookOptions& options = setup_.book_options;
      table.Require("file", R"("book.pgn")");
      setup_.book = Beside(table.Text("file").value_or(""));
      if (const auto format = table.Choice("format", {"pgn", "lines"})) {
        options.format = *format == 0 ? BookFormat::kPgn : BookFormat::kLines;
      }
      options.count = table.Whole("count", 1, BookOptions::kMaxCount).value_or(options.count);
      options.plies = table.Count("plies", 0);
      // Running the file again must give the same plan, so the draw is never a fresh one.
      if (table.Flag("shuffle").value_or(false)) options.seed = plan_.seed();
      table.Finish(file_.known());
    }
  }

  void ReadAdjudication() {
    std::optional<Section> table = file_.Table("adjudication");
    if (!table) return;
    v1::Adjudication& rules = *plan_.mutable_adjudication();
    rules.set_win_score(table->Real("win_score").value_or(0));
    rules.set_win_moves(table->Count("win_moves", 0).value_or(0));
    rules.set_draw_score(table->Real("draw_score").value_or(0));
    rules.set_draw_moves(table->Count("draw_moves", 0).value_or(0));
    rules.set_draw_after(table->Count("draw_after", 0).value_or(0));
    rules.set_max_moves(table->Count("max_moves", 0).value_or(0));
    // Without its number of moves a score would do nothing.
    if (table->Find("win_score") != nullptr) table->Require("win_moves", "3");
    if (table->Find("draw_score") != nullptr) table->Require("draw_moves", "8");
    table->Finish(file_.known());
  }

  void ReadTest() {
    std::optional<Section> table = file_.Table("sprt");
    if (!table) return;
    const auto chance = [&](const std::string& key) {
      // To the server, 0 means that it was not given.
      const std::optional<double> given = table->Real(key);
      if (given && (*given <= 0 || *given >= 1)) table->Expect(key, "above 0 and below 1");
      return given.value_or(0);
    };
    v1::SequentialTest& test = *plan_.mutable_sprt();
    table->Require("elo0", "0");
    table->Require("elo1", "5");
    test.set_elo0(table->Real("elo0").value_or(0));
    test.set_elo1(table->Real("elo1").value_or(0));
    test.set_alpha(chance("alpha"));
    test.set_beta(chance("beta"));
    test.set_model(static_cast<v1::EloModel>(
        table->Choice("model", {"logistic", "normalized", "bayesian"}).value_or(0) + 1));
    test.set_trinomial(table->Flag("trinomial").value_or(test.model() == v1::ELO_MODEL_BAYESIAN));
    table->Finish(file_.known());
  }

  void ReadParameters() {
    std::optional<Section> table = file_.Table("parameters");
    if (!table) return;
    for (const char* bot : {"mcts", "uci"}) parameters_[bot] = table->Pairs(bot);
    table->Finish(file_.known());
  }

  void ReadEntrants() {
    const TomlValue* list = file_.Find("entrants");
    if (list == nullptr) return;
    const auto is_table = [](const TomlValue& each) { return each.kind == Kind::kTable; };
    if (list->kind != Kind::kList || !std::ranges::all_of(list->items, is_table)) {
      file_.Refuse("entrants", "each one is a table under a line [[entrants]], with two brackets");
      return;
    }
    for (const TomlValue& item : list->items) {
      Section table(item, NextEntrantPath(setup_), setup_.mistakes);
      EntrantEntry entry = ReadEntrant(table);
      table.Finish(file_.known());
      AddEntrant(setup_, std::move(entry), parameters_);
    }
  }

  static EntrantEntry ReadEntrant(Section& table) {
    EntrantEntry entry;
    table.Require("name", R"("alice")");
    entry.entrant.set_name(table.Text("name").value_or(""));
    entry.entrant.set_bot(table.Text("bot").value_or(""));
    entry.entrant.set_player(table.Text("player").value_or(""));
    entry.entrant.set_concurrency(table.Count("concurrency").value_or(0));
    if (const auto clock = ReadSeatClock(table)) *entry.entrant.mutable_clock() = *clock;
    entry.parameters = table.Pairs("parameters");

    if (const TomlValue* command = table.Find("command"); command && command->items.empty()) {
      table.Expect("command", R"(a program and its arguments, as in ["python3", "bot.py"])");
    } else {
      entry.command.words = table.Texts("command");
    }
    entry.command.folder = table.Text("folder").value_or("");
    entry.command.environment = table.Pairs("environment");
    if (const TomlValue* memory = table.Find("memory")) {
      constexpr int64_t kLeast = EntrantCommand::kLeastMemoryBytes;
      const int64_t bytes = ParseSize(memory->text).value_or(-1);
      if (bytes == 0 || bytes >= kLeast) {
        entry.command.memory_bytes = bytes;
      } else {
        table.Expect("memory", fmt::format(R"(a size from {}, as in "512MiB", or 0 for no cap)",
                                           SizeText(kLeast)));
      }
    }
    return entry;
  }

  TournamentSetup& setup_;
  v1::TournamentPlan& plan_;
  const Context& context_;
  const fs::path path_;
  Section file_;
  BotParameters parameters_;
};

}  // namespace

absl::StatusOr<TournamentSetup> ReadTournamentFile(const std::string& path,
                                                   const Context& context) {
  const absl::StatusOr<TomlValue> root = TomlValue::Read(path);
  if (!root.ok()) return root.status();
  TournamentSetup setup{.mistakes = Mistakes(path)};
  FileReader(*root, setup, context).Read();
  return setup;
}

}  // namespace odeon::cli
