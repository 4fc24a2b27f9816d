#include <array>

#include "odeon/cli/command.h"

namespace odeon::cli {

std::unique_ptr<Command> ServeCommand();
std::unique_ptr<Command> MatchCommand();
std::unique_ptr<Command> PlayCommand();
std::unique_ptr<Command> BotCommand();
std::unique_ptr<Command> DuelCommand();
std::unique_ptr<Command> TournamentRunCommand();
std::unique_ptr<Command> TournamentShowCommand();
std::unique_ptr<Command> TournamentListCommand();
std::unique_ptr<Command> TournamentExportCommand();
std::unique_ptr<Command> TournamentStartCommand();
std::unique_ptr<Command> TournamentPauseCommand();
std::unique_ptr<Command> TournamentResumeCommand();
std::unique_ptr<Command> TournamentStopCommand();
std::unique_ptr<Command> TournamentDeleteCommand();
std::unique_ptr<Command> TournamentEnterCommand();
std::unique_ptr<Command> TournamentCheckInCommand();
std::unique_ptr<Command> TournamentWithdrawCommand();
std::unique_ptr<Command> TournamentDisqualifyCommand();
std::unique_ptr<Command> TournamentPlayAgainCommand();
std::unique_ptr<Command> LiveCreateCommand();
std::unique_ptr<Command> LiveListCommand();
std::unique_ptr<Command> LiveWatchCommand();
std::unique_ptr<Command> LiveAbortCommand();
std::unique_ptr<Command> GameListCommand();
std::unique_ptr<Command> GameShowCommand();
std::unique_ptr<Command> GameAddCommand();
std::unique_ptr<Command> GameSourceCommand();
std::unique_ptr<Command> GameSchemaCommand();
std::unique_ptr<Command> GameCheckCommand();
std::unique_ptr<Command> GameStepCommand();
std::unique_ptr<Command> GamePerftCommand();
std::unique_ptr<Command> GamePlayoutsCommand();
std::unique_ptr<Command> WorldAddCommand();
std::unique_ptr<Command> WorldGenerateCommand();
std::unique_ptr<Command> WorldGeneratorsCommand();
std::unique_ptr<Command> WorldListCommand();
std::unique_ptr<Command> WorldShowCommand();
std::unique_ptr<Command> WorldPathCommand();
std::unique_ptr<Command> WorldRenderCommand();
std::unique_ptr<Command> WorldDownloadCommand();
std::unique_ptr<Command> WorldDeleteCommand();
std::unique_ptr<Command> ReplayListCommand();
std::unique_ptr<Command> ReplayShowCommand();
std::unique_ptr<Command> ReplayVerifyCommand();
std::unique_ptr<Command> ReplayForkCommand();
std::unique_ptr<Command> ReplayExportCommand();
std::unique_ptr<Command> ReplayImportCommand();
std::unique_ptr<Command> ReplayDeleteCommand();
std::unique_ptr<Command> RateCommand();
std::unique_ptr<Command> SprtCommand();
std::unique_ptr<Command> BackupCommand();
std::unique_ptr<Command> StoreCopyCommand();
std::unique_ptr<Command> CompletionCommand();
std::unique_ptr<Command> PlayerAddCommand();
std::unique_ptr<Command> PlayerListCommand();
std::unique_ptr<Command> PlayerRevokeCommand();

std::span<const CommandEntry> Commands() {
  using enum CommandEntry::Uses;
  static constexpr auto kCommands = std::to_array<CommandEntry>({
      {"serve", "Run a server until it is stopped.", kDataFolder, ServeCommand},
      {"match", "Play matches between bots, and record them.", kServer, MatchCommand},
      {"play", "Play a match yourself, in the terminal.", kServer, PlayCommand},
      {"bot", "Play every seat that a token is given.", kServer, BotCommand},
      {"duel", "Play two bots until it is clear which is better.", kServer, DuelCommand},
      {"tournament run", "Run the tournament of a file, or go on with it.", kServer,
       TournamentRunCommand},
      {"tournament show", "Show a tournament's standings and cross table.", kServer,
       TournamentShowCommand},
      {"tournament list", "List the tournaments.", kServer, TournamentListCommand},
      {"tournament export", "Write standings or games as CSV, JSON or PGN.", kServer,
       TournamentExportCommand},
      {"tournament start", "End the check-in, and begin.", kServer, TournamentStartCommand},
      {"tournament pause", "Start no more games for now.", kServer, TournamentPauseCommand},
      {"tournament resume", "Start games again.", kServer, TournamentResumeCommand},
      {"tournament stop", "Finish a tournament as it stands.", kServer, TournamentStopCommand},
      {"tournament delete", "Forget a tournament.", kServer, TournamentDeleteCommand},
      {"tournament enter", "Add an entrant.", kServer, TournamentEnterCommand},
      {"tournament check-in", "Say that an entrant is ready.", kServer, TournamentCheckInCommand},
      {"tournament withdraw", "Take an entrant out.", kServer, TournamentWithdrawCommand},
      {"tournament disqualify", "Have an entrant lose all its games.", kServer,
       TournamentDisqualifyCommand},
      {"tournament play-again", "Have one entrant's games played again.", kServer,
       TournamentPlayAgainCommand},
      {"live create", "Create matches for others to play.", kServer, LiveCreateCommand},
      {"live list", "List the matches under way, oldest first.", kServer, LiveListCommand},
      {"live watch", "Follow a match to its end.", kServer, LiveWatchCommand},
      {"live abort", "End matches without a result.", kServer, LiveAbortCommand},
      {"game list", "List the games.", kServer, GameListCommand},
      {"game show", "Show a game's settings, seats and moves.", kServer, GameShowCommand},
      {"game add", "Store a game that is written as JSON.", kServer, GameAddCommand},
      {"game source", "Print the JSON of such a game.", kServer, GameSourceCommand},
      {"game schema", "Print the JSON Schema of such games.", kServer, GameSchemaCommand},
      {"game check", "Check that a game's rules are sound.", kServer, GameCheckCommand},
      {"game step", "Make some moves, and show the position.", kServer, GameStepCommand},
      {"game perft", "Count the paths of a given length.", kServer, GamePerftCommand},
      {"game playouts", "Play random games, unrecorded.", kServer, GamePlayoutsCommand},
      {"world add", "Store the world of a file.", kServer, WorldAddCommand},
      {"world generate", "Make a world from a seed, and store it.", kServer, WorldGenerateCommand},
      {"world generators", "List the kinds of world, with their settings.", kServer,
       WorldGeneratorsCommand},
      {"world list", "List the stored worlds.", kServer, WorldListCommand},
      {"world show", "Show the measures of a world's levels.", kServer, WorldShowCommand},
      {"world path", "Find a shortest way between two places.", kServer, WorldPathCommand},
      {"world render", "Draw a level as a picture.", kServer, WorldRenderCommand},
      {"world download", "Write a stored world to a file.", kServer, WorldDownloadCommand},
      {"world delete", "Take a world off the list.", kServer, WorldDeleteCommand},
      {"replay list", "List or search the ended matches.", kServer, ReplayListCommand},
      {"replay show", "Step through an ended match.", kServer, ReplayShowCommand},
      {"replay verify", "Check stored matches by playing them again.", kServer,
       ReplayVerifyCommand},
      {"replay fork", "Have bots go on from a step of an ended match.", kServer, ReplayForkCommand},
      {"replay export", "Write ended matches to a file.", kServer, ReplayExportCommand},
      {"replay import", "Store the matches of a replay file.", kServer, ReplayImportCommand},
      {"replay delete", "Delete ended matches for good.", kServer, ReplayDeleteCommand},
      {"rate", "Rate the players of a PGN or CSV file.", kDataFolder, RateCommand},
      {"sprt", "Judge counts of results by a sequential test.", kDataFolder, SprtCommand},
      {"backup", "Copy the whole database, while matches run.", kServer, BackupCommand},
      {"store copy", "Copy a data folder's store to PostgreSQL.", kDataFolder, StoreCopyCommand},
      {"player add", "Add a player, and show its token once.", kServer, PlayerAddCommand},
      {"player list", "List the players.", kServer, PlayerListCommand},
      {"player revoke", "Make a player's token worthless.", kServer, PlayerRevokeCommand},
      {"completion", "Print a script by which a shell completes commands.", kDataFolder,
       CompletionCommand},
  });
  return kCommands;
}

}  // namespace odeon::cli
