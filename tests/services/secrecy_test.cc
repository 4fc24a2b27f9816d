// Two matches that differ only in a secret look the same to whoever may not know it.

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "services/harness/test_server.h"

namespace odeon::harness {
namespace {

// All that one party was told, with ids, times and the salted hash of the seed left out.
class Transcript {
 public:
  void Add(const Notices& notices) {
    for (v1::Notice notice : notices) {
      if (notice.has_seated()) {
        notice.mutable_seated()->clear_match_id();
        notice.mutable_seated()->clear_seed_commitment();
      }
      if (notice.has_receipt()) notice.mutable_receipt()->clear_charged_micros();
      text_ += TextOf(notice) + "\n";
    }
  }

  void Add(v1::Match match) {
    match.clear_id();
    match.clear_seed_commitment();
    match.clear_create_time();
    text_ += TextOf(match) + "\n";
  }

  // The handle and `seated` too.
  void AddJoining(Seat& seat) {
    v1::Notice notice;
    notice.set_handle(seat.handle());
    *notice.mutable_seated() = seat.seated();
    Add({notice});
    Add(seat.News());
  }

  // The answers to wrong commands of every sort, none of which changes the match.
  void AddProbes(Seat& seat, const std::string& action) {
    for (const std::string decision :
         {"decision: 0 ", "decision: 1 ", "decision: 2 ", "decision: 3 ", "decision: 4 "}) {
      seat.Send("act {" + decision + "move: 'peek'}");
      seat.Send("act {" + decision + "decline: true}");
      seat.Send("ask {" + decision + "choices {" + Field("action", action) + "}}");
    }
    Add(seat.News());
  }

  const std::string& text() const { return text_; }

 private:
  std::string text_;
};

class Secrecy : public testing::TestWithParam<v1::Encoding> {
 protected:
  Seat Take(const v1::CreatedMatch& match, int seat) const {
    return {server->Play(), match.seat_tokens(seat), GetParam()};
  }

  // What a seat that comes back, a new watcher and a stranger are told now.
  Seat LookAround(const v1::CreatedMatch& match, int seat, Transcript& transcript) const {
    Seat back = Take(match, seat);
    transcript.AddJoining(back);
    transcript.Add({server->Watch(match.id(), GetParam()).Next()});
    transcript.Add(server->MatchOf(match.id()));
    return back;
  }

  // Kuhn poker: seat 0 bets and seat 1 folds, so that no card is shown.
  std::string FoldedHand(const v1::CreatedMatch& match) const {
    Transcript transcript;
    NoticeStream watcher = server->Watch(match.id(), GetParam());
    Seat first = LookAround(match, 0, transcript);
    transcript.AddProbes(first, "bet");
    first.Send("act {decision: 1 move: 'bet'}");
    transcript.AddProbes(first, "bet");
    first = LookAround(match, 0, transcript);
    Take(match, 1).Play("pass");
    transcript.Add(first.Rest());
    transcript.Add(watcher.Rest());
    std::string replayed;
    for (const std::string viewer : {"seat: 0", "public: true"}) {
      for (const char* step : {" step: 0", " step: 1", " step: 2"}) {
        replayed += TextOf(server->ReplayOf(match.id(), viewer + step).view());
      }
    }
    return transcript.text() + replayed;
  }

  // What the guard learns while the smuggler does `in_secret` and hides, and is not found.
  std::string GuardsStory(const std::function<void(Seat&)>& in_secret) const {
    const v1::CreatedMatch match =
        server->Create("game: 'smuggler' settings {key: 'rounds' value: '1'}")[0];
    Transcript transcript;
    NoticeStream watcher = server->Watch(match.id(), GetParam());
    Seat guard = LookAround(match, 1, transcript);
    Seat smuggler = Take(match, 0);
    in_secret(smuggler);
    transcript.AddProbes(guard, "search");
    guard = LookAround(match, 1, transcript);
    smuggler.Play("hide");
    transcript.AddProbes(guard, "search");
    guard.Send("act {decision: 1 move: 'search 5'}");
    transcript.Add(guard.Rest());
    transcript.Add(watcher.Rest());
    return transcript.text();
  }

  // What the upper explorer learns while the lower one makes two moves in the far corner.
  std::string ExplorersStory(const std::string& far_move) const {
    const v1::CreatedMatch match = server->Create("game: 'caves' seed: 2")[0];
    Transcript transcript;
    Seat lower = Take(match, 1);
    lower.Play(far_move);
    Seat upper = LookAround(match, 0, transcript);
    upper.Send("act {decision: 1 move: 'wait'}");
    lower.Play(far_move);
    upper.Send("act {decision: 2 move: 'drop'}");
    // Whichever rows the gems in the dark have, naming them gets one answer.
    for (int row = 4; row <= 8; ++row) {
      upper.Send("act {decision: 3 move: 'take " + std::to_string(row) + "'}");
    }
    transcript.AddProbes(upper, "take");
    LookAround(match, 0, transcript);
    return transcript.text();
  }

  TestServer server;
};

TEST_P(Secrecy, AnOpponentsCardShowsOnNoPath) {
  // By the first seat's card, and then the second's.
  std::map<std::string, std::map<std::string, v1::CreatedMatch>> deals;
  for (const v1::CreatedMatch& match : server->Create("game: 'kuhn_poker' seed: 1 count: 40")) {
    Table table = server->Sit(match);
    const v1::View first = table.seats[0].Next().prompt().view();
    const v1::View second = table.seats[1].Next().update().view();
    ASSERT_EQ(ValueIn(first, "player second", "card"), "hidden");
    deals[ValueIn(first, "player first", "card")][ValueIn(second, "player second", "card")] = match;
  }
  const std::string queen_against_jack = FoldedHand(deals.at("Q").at("J"));
  EXPECT_EQ(FoldedHand(deals.at("Q").at("K")), queen_against_jack);
  EXPECT_NE(FoldedHand(deals.at("K").at("J")), queen_against_jack);
}

TEST_P(Secrecy, HiddenMovesCannotBeCounted) {
  EXPECT_EQ(GuardsStory([](Seat& smuggler) {
              for (const char* way : {"left", "left", "right"}) {
                smuggler.Play(std::string("sneak ") + way);
              }
            }),
            GuardsStory([](Seat& /*smuggler*/) {}));
}

TEST_P(Secrecy, PrivateMetadataCannotBeNoticed) {
  const auto noting = [](bool is_public) {
    return [=](Seat& smuggler) {
      smuggler.Annotate("plan", "stay put", is_public);
      smuggler.Act(0, "hide");  // Its refusal shows that the note has been dealt with.
    };
  };
  const std::string undisturbed = GuardsStory([](Seat& /*smuggler*/) {});
  EXPECT_EQ(GuardsStory(noting(false)), undisturbed);
  EXPECT_NE(GuardsStory(noting(true)), undisturbed);
}

TEST_P(Secrecy, BeingsCreatedOutOfSightLeaveNoGapsInRowsOrIds) {
  EXPECT_EQ(ExplorersStory("drop"), ExplorersStory("wait"));
}

INSTANTIATE_TEST_SUITE_P(, Secrecy, testing::Values(v1::ENCODING_PLAIN, v1::ENCODING_COMPACT),
                         [](const auto& info) { return v1::Encoding_Name(info.param); });

}  // namespace
}  // namespace odeon::harness
