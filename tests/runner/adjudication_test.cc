// Matches that end by the scores that their seats write.

#include <absl/strings/str_split.h>

#include <array>

#include "runner/rig.h"
#include "services/harness/messages.h"

namespace odeon::simulation {
namespace {

using harness::Is;
using std::chrono_literals::operator""s;

// Knights that go out and back, with no draw by the rules.
class Shuffle {
 public:
  explicit Shuffle(const std::string& terms, const std::string& more = "")
      : rig("game: 'chess' settings {key: 'draws' value: 'off'} adjudication {" + terms + "}" +
            more) {
    rig.TakeAll();
  }

  // A move for each score, or for "." with none, until the match ends. Returns how many it took,
  // or 0 if it goes on.
  int Play(const std::string& scores) {
    constexpr std::array kMoves = {"g1f3", "g8f6", "f3g1", "f6g8"};
    int count = 0;
    const std::vector<std::string> words = absl::StrSplit(scores, ' ');
    for (const std::string& score : words) {
      const int seat = plies_ % 2;
      if (score != ".") rig.Send(seat, "annotate {key: 'score' value: '" + score + "'}");
      EXPECT_EQ(rig.Act(seat, kMoves[plies_++ % 4]).verdict(), v1::VERDICT_ACCEPTED);
      ++count;
      if (!rig.live()) return count;
    }
    return 0;
  }

  Rig rig;

 private:
  int plies_ = 0;
};

constexpr const char* kWin = "win_score: 5 win_moves: 2";

TEST(Adjudication, ASeatWinsOnceBothHaveAgreedForLongEnoughAndNobodyIsAskedAgain) {
  Shuffle match(kWin);
  EXPECT_EQ(match.Play("-4.99 +5.00 -5 +M7 -M6 +9"), 5);
  EXPECT_THAT(match.rig.Result(), Is("end: END_ADJUDICATED returns: [-1, 1] steps: 5 "
                                     "reason: 'seat 1 was at least 5 ahead for 2 moves'"));
  const std::vector<v1::Notice> told = match.rig.Told(1);
  EXPECT_EQ(told.back().ended().end(), v1::END_ADJUDICATED);
  EXPECT_EQ(told.at(told.size() - 2).update().events_size(), 1);
  EXPECT_TRUE(match.rig.freed());
}

TEST(Adjudication, NeitherSeatCanClaimAnythingAlone) {
  for (const char* scores : {"+9 0 +9 0 +9 0", "+9 +9 +9 +9 +9 +9", "+M1 . +M1 . +M1 .",
                             "-9 -9 -9 -9 -9 -9", "0 . 0 . 0 .", "+9 -9 -9 +9 +9 -9"}) {
    EXPECT_EQ(Shuffle(kWin + std::string(" draw_moves: 2")).Play(scores), 0) << scores;
  }
}

TEST(Adjudication, AScoreThatIsMissingOrUnreadableBreaksTheStreak) {
  for (const std::string gap : {".", "much", "inf", "nan", "1e999", "+M", "M-3", "9,5", "+9/12"}) {
    EXPECT_EQ(Shuffle(kWin).Play("+9 -9 " + gap + " -9 +9 -9 +9 -9"), 7) << gap;
  }
}

TEST(Adjudication, OnlyLevelMovesAfterTheGivenNumberMakeADraw) {
  const std::string terms = "draw_score: 0.1 draw_moves: 2 draw_after: 1";
  Shuffle match(terms);
  EXPECT_EQ(match.Play("0 0 0.00 -0.1 +0.1 0 0"), 6);
  EXPECT_THAT(match.rig.Result(), Is("end: END_ADJUDICATED returns: [0, 0] steps: 6 "
                                     "reason: 'neither was more than 0.1 ahead for 2 moves'"));
  EXPECT_EQ(Shuffle(terms).Play("0 0 0 0 0 -0.11 0 0 0 0 0"), 10);
}

TEST(Adjudication, TheLimitOnMovesNeedsNoScoresAndLeavesOutTheOpening) {
  Shuffle match("max_moves: 2", "opening: ['e2e4', 'e7e5']");
  EXPECT_EQ(match.Play(". . . . ."), 4);
  EXPECT_THAT(match.rig.Result(), Is("end: END_ADJUDICATED returns: [0, 0] steps: 6 "
                                     "reason: 'the limit of 2 moves was reached'"));
}

TEST(Adjudication, TheRulesHaveTheLastWord) {
  Rig rig("game: 'chess' opening: ['f2f3', 'e7e5'] adjudication {max_moves: 1}");
  rig.TakeAll();
  rig.Act(0, "g2g4");
  rig.Act(1, "d8h4");
  EXPECT_THAT(rig.Result(), Is("end: END_FINISHED returns: [-1, 1] steps: 4"));
}

TEST(Adjudication, AStreakGoesOnAfterACrash) {
  Shuffle match(kWin);
  EXPECT_EQ(match.Play("+9 -9 +9"), 0);
  match.rig.Send(1, "annotate {key: 'score' value: '-9'}");
  match.rig.Pass(1s);
  match.rig.Crash(1s);
  match.rig.TakeAll();
  EXPECT_EQ(match.Play("."), 1);
  EXPECT_EQ(match.rig.Result().returns(0), 1);
}

}  // namespace
}  // namespace odeon::simulation
