// What a controller is told, and what it can do, in a turn.

#include <array>
#include <atomic>
#include <latch>
#include <stdexcept>

#include "sdk/served.h"

namespace odeon {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;

class Turns : public ServedTest {};

Move Parsed(const Turn& turn, std::string_view text) {
  return ParseMove(turn.schema(), text).value();
}

std::vector<ValueRun> OptionsOf(Turn& turn, std::string_view action,
                                const std::vector<int32_t>& chosen = {}) {
  return turn.Options(ParseAction(turn.schema(), action).value(), chosen);
}

Entrant Decliner() {
  return Acting([](const Seating&, Turn& turn) -> Answer {
    EXPECT_TRUE(turn.may_decline());
    return kDecline;
  });
}

TEST_F(Turns, ShowASeatsOwnCardAndNoOtherUntilTheShowdown) {
  std::atomic<int> turns = 0;
  std::atomic<int> showdowns = 0;
  const Entrant checking = Acting(
      [&](const Seating& seating, Turn& turn) {
        EXPECT_EQ(turn.seat(), seating.seat);
        EXPECT_NE(turn.view().Get("player", "card", 1 + turn.seat()), std::nullopt);
        EXPECT_EQ(turn.view().Get("player", "card", 2 - turn.seat()), std::nullopt);
        ++turns;
        return Parsed(turn, "bet");
      },
      [&](const Seating& seating, const View& view, std::span<const Event>) {
        if (view.Get("player", "card", 2 - seating.seat)) ++showdowns;
      });
  Play({.game = "kuhn_poker", .count = 10}, {checking, checking});
  EXPECT_EQ(turns, 20);
  EXPECT_EQ(showdowns, 20);
}

TEST_F(Turns, AreTheSameWhateverAnOpponentDidUnseen) {
  const auto seen_by_the_guard = [&](const Entrant& smuggler) {
    std::vector<std::string> seen;
    const Entrant guard = Acting([&](const Seating&, Turn& turn) {
      std::string& text = seen.emplace_back();
      for (const Cell cell : turn.view().cells()) {
        text += testing::PrintToString(std::pair(cell.address, cell.value));
      }
      for (const Event& event : turn.events()) text += EventText(turn.schema(), event);
      return Parsed(turn, "search 5");
    });
    Play({.game = "smuggler"}, {smuggler, guard});
    return seen;
  };
  const Entrant still = Acting([](const Seating&, Turn& turn) { return Parsed(turn, "hide"); });
  const std::vector<std::string> seen = seen_by_the_guard(still);
  EXPECT_EQ(seen.size(), 3);
  EXPECT_EQ(seen_by_the_guard(First()), seen);
}

TEST_F(Turns, GiveEachEventOnceAndTheRestAtTheEnd) {
  std::vector<std::string> heard;
  const auto hear = [&](const Schema& schema, std::span<const Event> events, const char* when) {
    for (const Event& event : events) heard.push_back(EventText(schema, event));
    heard.emplace_back(when);
  };
  const Entrant passing = Acting(
      [&](const Seating&, Turn& turn) {
        hear(turn.schema(), turn.events(), "turn");
        return Parsed(turn, "pass");
      },
      [&](const Seating&, const View& view, std::span<const Event> events) {
        hear(view.schema(), events, "end");
      });
  const Entrant betting = Acting([](const Seating&, Turn& turn) { return Parsed(turn, "bet"); });
  Play({.game = "kuhn_poker"}, {passing, betting});
  EXPECT_THAT(heard, ElementsAre("turn", "passed player=first", "bet player=second", "turn",
                                 "passed player=first", "end"));
}

TEST_F(Turns, GiveOptionsWhereMovesAreListed) {
  const Entrant checking = Acting([](const Seating&, Turn& turn) {
    EXPECT_THAT(turn.Actions(), ElementsAre(0, 2));
    EXPECT_THAT(OptionsOf(turn, "order"), ElementsAre(ValueRun{0, 1}));
    EXPECT_THAT(OptionsOf(turn, "order", {0}), ElementsAre(ValueRun{1, 2}));
    EXPECT_THAT(OptionsOf(turn, "order", {1}), ElementsAre(ValueRun{1, 3}));
    EXPECT_THAT(OptionsOf(turn, "drink"), IsEmpty());
    EXPECT_THROW(OptionsOf(turn, "browse"), std::invalid_argument);
    EXPECT_THROW(turn.Options(3, {}), std::invalid_argument);
    return Parsed(turn, "browse");
  });
  Play({.game = "coffee_shop", .settings = {{"minutes", "1"}}}, {checking, Decliner()});
}

TEST_F(Turns, LeaveGapsBetweenRunsOfOptions) {
  std::vector<ValueRun> options;
  const Entrant centre = Acting([&](const Seating&, Turn& turn) {
    if (turn.moves().size() == 7) options = OptionsOf(turn, "mark_square");
    return turn.moves().size() == 9 ? Parsed(turn, "5") : turn.moves().front();
  });
  Play({.game = "tic_tac_toe"}, {centre, First()});
  EXPECT_THAT(options, ElementsAre(ValueRun{2, 4}, ValueRun{6, 9}));
}

TEST_F(Turns, GiveOptionsWhereMovesAreTooManyToList) {
  const Entrant checking = Acting([](const Seating&, Turn& turn) {
    EXPECT_THAT(turn.moves(), IsEmpty());
    EXPECT_FALSE(turn.may_decline());
    EXPECT_THAT(turn.Actions(), ElementsAre(0, 1));
    EXPECT_THAT(OptionsOf(turn, "aim", {4}), ElementsAre(ValueRun{0, 299}));
    EXPECT_THAT(OptionsOf(turn, "aim", {300}), IsEmpty());
    EXPECT_THAT(OptionsOf(turn, "bracket"), ElementsAre(ValueRun{1, 99}));
    EXPECT_THAT(OptionsOf(turn, "bracket", {20}), ElementsAre(ValueRun{21, 30}));
    EXPECT_THAT(OptionsOf(turn, "bracket", {95}), ElementsAre(ValueRun{96, 100}));
    EXPECT_THAT(OptionsOf(turn, "bracket", {100}), IsEmpty());
    return Parsed(turn, "bracket 20 25");
  });
  EXPECT_EQ(Play({.game = "artillery", .count = 8}, {checking, checking}).at(0).steps, 4);
}

TEST_F(Turns, PassWhenAllDecline) {
  EXPECT_EQ(Play({.game = "coffee_shop"}, {Decliner(), Decliner()}).at(0).steps, 12);
}

TEST_F(Turns, AreCancelledWhenAnotherSeatTakesTheStep) {
  std::latch thinking(1);
  std::optional<int64_t> last_minute;
  const Entrant slow = Acting(
      [&](const Seating&, Turn& turn) {
        thinking.count_down();
        AwaitCancellation(turn);
        EXPECT_EQ(turn.view().Get("scene", "minute"), 0);
        return Move{UINT64_MAX};
      },
      [&](const Seating&, const View& view, std::span<const Event>) {
        last_minute = view.Get("scene", "minute");
      });
  const Entrant quick = Acting([&](const Seating&, Turn& turn) {
    thinking.wait();
    return Parsed(turn, "browse");
  });
  Play({.game = "coffee_shop", .settings = {{"minutes", "1"}}}, {slow, quick});
  EXPECT_EQ(last_minute, 1);
}

TEST_F(Turns, WriteMetadataForTheirReaders) {
  std::array<std::string, 2> read;
  const Entrant writing = Acting(
      [](const Seating&, Turn& turn) {
        if (turn.seat() == 0) {
          turn.Annotate("chat", "grüß dich", Turn::Readers::kEveryone);
          turn.Annotate("plan", ", bluff", Turn::Readers::kThisSeat);
        }
        return Parsed(turn, "pass");
      },
      [&](const Seating& seating, const View& view, std::span<const Event>) {
        for (const char* key : {"chat", "plan"}) {
          read.at(seating.seat) += view.MetadataOf({Subject::Type::kSeat, 0}, key);
        }
      });
  Play({.game = "kuhn_poker"}, {writing, writing});
  EXPECT_THAT(read, ElementsAre("grüß dich, bluff", "grüß dich"));
}

TEST_F(Turns, WriteMoreMetadataAtOnceThanOneMessageHolds) {
  const std::string value(16'000, 'x');
  std::atomic<int> read_back = 0;
  const Entrant writing = Acting(
      [&](const Seating&, Turn& turn) {
        for (int key = 0; key < 10; ++key) {
          turn.Annotate(std::to_string(key), value, Turn::Readers::kThisSeat);
        }
        return Parsed(turn, "pass");
      },
      [&](const Seating&, const View& view, std::span<const Event>) {
        if (view.MetadataOf({Subject::Type::kSeat, 0}, "9") == value) ++read_back;
      });
  Play({.game = "kuhn_poker", .count = 40}, {writing, First()});
  EXPECT_EQ(read_back, 40);
}

TEST_F(Turns, OfOtherMatchesGoOnWhileControllersBlock) {
  constexpr int kBlocked = 100;
  constexpr int kOthers = 200;
  std::latch all_blocked_and_others_over(kBlocked + kOthers);
  const Entrant blocking = Acting(
      [&](const Seating& seating, Turn& turn) {
        if (seating.match_index < kBlocked && turn.moves().size() == 9) {
          all_blocked_and_others_over.arrive_and_wait();
        }
        return turn.moves().front();
      },
      [&](const Seating& seating, const View&, std::span<const Event>) {
        if (seating.match_index >= kBlocked) all_blocked_and_others_over.count_down();
      });
  Play({.game = "tic_tac_toe", .count = kBlocked + kOthers}, {blocking, Random()}, kBlocked + 10);
}

}  // namespace
}  // namespace odeon
