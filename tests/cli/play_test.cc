#include <csignal>

#include "cli/program_fixture.h"

namespace odeon {
namespace {

using testing::HasSubstr;
using testing::Not;
using Play = ProgramTest;

const Words tic_tac_toe = {"play", "tic_tac_toe", "--vs", "first"};

TEST_F(Play, DrawsTheBoardListsTheChoicesAndRecordsTheMatch) {
  const auto play = Start(tic_tac_toe);
  EXPECT_THAT(play->AwaitOutput("\n> "), HasSubstr("You are X, against first."));
  play->Type("5\n");
  const std::string turn = play->AwaitOutput("\n> ");
  EXPECT_THAT(turn, HasSubstr("O 2 3\n4 X 6\n7 8 9\n"));
  EXPECT_THAT(turn, HasSubstr("mark_square <square>: 2, 3, 4, 6, 7, 8, 9\n"));
  play->Type("MARK_SQUARE 3\r\n 7");
  const Outcome outcome = play->Finish();
  EXPECT_THAT(outcome, Prints("O O X\n4 X 6\nX 8 9\n"));
  EXPECT_THAT(outcome, Prints("You win!"));
  EXPECT_EQ(OnlyRecord({"replay", "list"})["seats"], (Record{"person", "first"}));
}

TEST_F(Play, ForgivesWhateverIsNoLegalMove) {
  const Outcome outcome =
      Run(tic_tac_toe, "mark_sqare 5\n55\n\n5\n1\nmark_square 3 3\n\x1b[2J\nhelp\n" +
                           std::string(5000, '3') + "\n3\n7\n");
  for (const char* answer : {"did you mean \"mark_square\"?", "square must be a number from 1 to 9",
                             "square 1 is not available now", "the move ends before \"3\"",
                             "\"quit\" leaves", "the line is too long", "You win!"}) {
    EXPECT_THAT(outcome, Prints(answer));
  }
  EXPECT_THAT(outcome.out, Not(HasSubstr("\x1b")));
}

TEST_F(Play, AGameWithANotationListsAndTakesWholeMoves) {
  const Outcome outcome =
      Run({"play", "chess", "--vs", "first", "--set", "fen=k7/8/1K6/8/8/8/8/7R w - -"},
          "h1a8\nRh8\nH1H8\n");
  for (const char* text : {"Moves: b6a5, b6a6,", "h1a8 is not available now",
                           "the form \"<from><to><promotion>\"", "ending checkmate", "You win!"}) {
    EXPECT_THAT(outcome, Prints(text));
  }
}

TEST_F(Play, WithJsonOnlyTheResultIsOnStandardOutput) {
  const Outcome outcome =
      Run({"play", "tic_tac_toe", "--vs", "first", "--seat", "1", "--json"}, "4\n5\n");
  const std::vector<Record> lines = ParseLines(outcome.out);
  ASSERT_EQ(lines.size(), 1);
  EXPECT_EQ(lines[0]["returns"], (Record{1, -1}));
  EXPECT_THAT(outcome.err, HasSubstr("You lose."));
}

TEST_F(Play, ShowsOnlyWhatTheSeatMaySee) {
  const auto play = Start({"play", "kuhn_poker", "--seat", "1", "--vs", "first"});
  const std::string turn = play->AwaitOutput("\n> ");
  EXPECT_THAT(turn, HasSubstr("passed player=first"));
  EXPECT_THAT(turn, HasSubstr("first: stake 1, card ?"));
  EXPECT_THAT(turn, HasSubstr("Moves: pass, bet\n"));
}

TEST_F(Play, AVastMoveCanBeMadeChoiceByChoice) {
  UseOwnGames();
  const Outcome outcome = Run({"play", "artillery"}, "aim 1\n\nbracket\n95\n3\n97\naim 4 5\n");
  EXPECT_THAT(outcome, Prints("aim <x>: 0 to 299\n"));
  EXPECT_THAT(outcome, Prints("bracket 95 <far>: 96, 97, 98, 99, 100\nbracket 95 > "));
  EXPECT_THAT(outcome, Prints("far 3 is not available now"));
  const std::string id = OnlyRecord({"replay", "list"})["id"];
  EXPECT_THAT(Run({"replay", "show", id, "--step", "1"}), Prints("seat 0 (person): bracket 95 97"));
}

TEST_F(Play, QuittingSucceedsAndTheEndOfInputFails) {
  EXPECT_THAT(Run(tic_tac_toe, "5\nquit\n"), Prints("left unfinished"));
  EXPECT_THAT(Run(tic_tac_toe, "5\n"), FailsWith(1, "the input ended before the match did"));
  EXPECT_THAT(Records({"live", "list"}), testing::IsEmpty());
  for (const Record& match : Records({"replay", "list"})) EXPECT_EQ(match["end"], "aborted");
}

TEST_F(Play, ResigningLoses) {
  EXPECT_THAT(Run(tic_tac_toe, "5\nResign\n"), Prints("You lose."));
  EXPECT_EQ(OnlyRecord({"replay", "list"})["reason"], "seat 0 resigned");
}

TEST_F(Play, AnInterruptAtThePromptEndsItQuietly) {
  const auto play = Start(tic_tac_toe);
  play->AwaitOutput("\n> ");
  play->Signal(SIGINT);
  play->AwaitEndOfOutput();
  const Outcome outcome = play->Finish();
  EXPECT_EQ(outcome.signal, SIGINT);
  EXPECT_EQ(outcome.err, "");
}

TEST_F(Play, ASeatThatTheGameLacksIsWrongUsage) {
  EXPECT_THAT(Run({"play", "tic_tac_toe", "--seat", "2"}), FailsWith(2, "from 0 to 1"));
}

}  // namespace
}  // namespace odeon
