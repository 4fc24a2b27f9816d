// The two encodings tell the same, and what is offered is what is accepted.

#include <absl/strings/str_cat.h>

#include <algorithm>
#include <random>
#include <string>
#include <vector>

#include "odeon/engine/move_text.h"
#include "odeon/proto/compact.h"
#include "odeon/proto/plain.h"
#include "odeon/proto/schema_message.h"
#include "services/harness/play_out.h"
#include "services/harness/test_server.h"

namespace odeon::harness {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

Schema SchemaOf(const Client& client, const std::string& game) {
  return Read(client.Get<v1::GetGameResponse>(Field("game", game)).game());
}

// A compact update or prompt, rewritten as a plain one by a client that keeps `view`.
template <class Message>
void MakePlain(Message& message, View& view) {
  ViewChange change;
  ReadCompact(message.change(), change);
  view.Apply(change);
  message.clear_change();
  WritePlain(view, *message.mutable_view());
  for (v1::Event& event : *message.mutable_events()) {
    const Event read = ReadCompact(event);
    event.Clear();
    WritePlain(view.schema(), read, event);
  }
}

Notices MadePlain(Notices notices, const Schema& schema) {
  View view(schema);
  for (v1::Notice& notice : notices) {
    if (notice.has_update()) MakePlain(*notice.mutable_update(), view);
    if (!notice.has_prompt()) continue;
    v1::Prompt& prompt = *notice.mutable_prompt();
    MakePlain(prompt, view);
    for (const uint64_t index : prompt.indexes()) prompt.add_moves(MoveText(schema, {index}));
    prompt.clear_indexes();
  }
  return notices;
}

// The updates and prompts from the first prompt on. What comes before depends on whether the seat
// was taken before its world had loaded.
std::vector<std::string> Story(const Notices& notices) {
  std::vector<std::string> story;
  for (const v1::Notice& notice : notices) {
    if (notice.has_prompt()) story.push_back(TextOf(notice.prompt()));
    if (notice.has_update() && !story.empty()) story.push_back(TextOf(notice.update()));
  }
  return story;
}

class Encodings : public testing::TestWithParam<std::string> {};

TEST_P(Encodings, TellTheSameViewsEventsAndMoves) {
  const TestServer server;
  const Schema schema = SchemaOf(*server, GetParam());
  const std::string request = Field("game", GetParam()) + "seed: 3 count: 3";
  for (uint32_t style = 0; style < 3; ++style) {
    const auto plain = PlayOut(*server, server->Create(request), v1::ENCODING_PLAIN, style);
    const auto compact = PlayOut(*server, server->Create(request), v1::ENCODING_COMPACT, style);
    for (size_t match = 0; match < plain.size(); ++match) {
      for (int seat = 0; seat < schema.seats(); ++seat) {
        ASSERT_FALSE(Story(plain[match][seat]).empty());
        ASSERT_EQ(Story(MadePlain(compact[match][seat], schema)), Story(plain[match][seat]));
      }
    }
  }
}

INSTANTIATE_TEST_SUITE_P(, Encodings,
                         testing::Values("caves", "connect_four", "goofspiel", "kuhn_poker",
                                         "scramble", "smuggler"),
                         [](const auto& info) { return info.param; });

TEST(Compact, SendsOnlyWhatHasChanged) {
  const TestServer server;
  Table table = server->Sit("game: 'connect_four'", v1::ENCODING_COMPACT);
  table.seats[0].Play("drop 1");
  const v1::Prompt prompt = table.seats[1].NextPrompt();
  EXPECT_FALSE(prompt.has_view());
  EXPECT_THAT(prompt.moves(), IsEmpty());
  EXPECT_THAT(prompt.indexes(), ElementsAre(0, 1, 2, 3, 4, 5, 6));
  // The disc is X's, and the turn is O's.
  EXPECT_THAT(prompt.change().values(), ElementsAre(1, 2));
}

TEST(Compact, LeavesOutASchemaThatTheStreamHasBeenSent) {
  const TestServer server;
  const std::shared_ptr<NoticeStream> stream = server->Play();
  const auto seated = [&](const std::string& request) {
    return Seat(stream, server->Create(request)[0].seat_tokens(0), v1::ENCODING_COMPACT).seated();
  };
  const v1::Seated first = seated("game: 'goofspiel'");
  EXPECT_EQ(TextOf(first.schema()),
            TextOf(server->Get<v1::GetGameResponse>("game: 'goofspiel'").game()));
  const v1::Seated again = seated("game: 'goofspiel' settings {key: 'cards' value: '13'}");
  EXPECT_EQ(again.schema_key(), first.schema_key());
  EXPECT_FALSE(again.has_schema());
  const v1::Seated other = seated("game: 'goofspiel' settings {key: 'cards' value: '4'}");
  EXPECT_NE(other.schema_key(), first.schema_key());
  EXPECT_TRUE(other.has_schema());
  EXPECT_TRUE(
      server->Sit("game: 'goofspiel'", v1::ENCODING_COMPACT).seats[0].seated().has_schema());
}

TEST(Compact, AWatcherSeesWhatAPlainOneDoes) {
  const TestServer server;
  const auto matches = server->Create("game: 'kuhn_poker'");
  NoticeStream plain = server->Watch(matches[0].id());
  NoticeStream compact = server->BeginWatch(matches[0].id(), v1::ENCODING_COMPACT);
  const Schema schema = Read(compact.Next().seated().schema());
  PlayOut(*server, matches);
  const Notices expected = plain.Rest();
  const Notices rebuilt = MadePlain(compact.Rest(), schema);
  ASSERT_EQ(rebuilt.size(), expected.size());
  for (size_t i = 0; i < expected.size(); ++i) EXPECT_EQ(TextOf(rebuilt[i]), TextOf(expected[i]));
}

TEST(Options, AGameOfManyMovesOffersThemChoiceByChoice) {
  const TestServer server;
  for (const v1::Encoding encoding : {v1::ENCODING_PLAIN, v1::ENCODING_COMPACT}) {
    Seat red = server->Sit("game: 'artillery'", encoding).seats[0];
    const v1::Prompt prompt = red.NextPrompt();
    EXPECT_EQ(prompt.moves_size() + prompt.indexes_size(), 0);
    EXPECT_THAT(prompt.actions(),
                ElementsAre(Is(R"(action: "aim" choices {choice: "x" runs {first: 0 last: 299}}
                                                choices {choice: "y" runs {first: 0 last: 299}})"),
                            Is(R"(action: "bracket"
                                  choices {choice: "near" runs {first: 1 last: 99}})")));
    red.Send("ask {decision: 1 choices {action: 'bracket' values {key: 'near' value: '95'}}}");
    EXPECT_THAT(red.Next().options(), Is("choice: 'far' runs {first: 96 last: 100}"));
    red.Send("ask {decision: 1 choices {action: 'bracket' values {key: 'near' value: '100'}}}");
    EXPECT_THAT(red.Next().options(), Is("choice: 'far'"));
    EXPECT_EQ(red.Act(1, "bracket 95 100").verdict(), v1::VERDICT_ACCEPTED);
  }
}

TEST(Options, NamedValuesAreSpelledInThePlainEncoding) {
  const TestServer server;
  Seat seat = server->Sit("game: 'coffee_shop'").seats[0];
  seat.NextPrompt();
  seat.Send("ask {decision: 1 choices {action: 'order'}}");
  EXPECT_THAT(seat.Next().options(),
              Is("choice: 'drink' runs {first: 0 last: 1} words: ['espresso', 'latte']"));
}

TEST(Options, AQuestionThatNamesNoNextChoiceIsRefused) {
  const TestServer server;
  Seat red = server->Sit("game: 'artillery'").seats[0];
  const auto ask = [&](const std::string& choices) {
    return red.Try("ask {decision: 1 choices {" + choices + "}}");
  };
  EXPECT_THAT(ask("action: 'braket'"), IsRefusal(v1::VERDICT_MALFORMED, R"("bracket")"));
  EXPECT_THAT(ask("action: 'bracket' values {key: 'far' value: '9'}"),
              IsRefusal(v1::VERDICT_MALFORMED, "bracket <near> <far>"));
  EXPECT_THAT(ask("action: 'aim' values {key: 'x' value: '1'} values {key: 'y' value: '1'}"),
              IsRefusal(v1::VERDICT_MALFORMED));
}

// Checks one open prompt against the validator and against `ask`.
class PromptAudit {
 public:
  PromptAudit(const Schema& schema, Seat& seat, const v1::Prompt& prompt)
      : schema_(schema), seat_(seat), prompt_(prompt) {}

  void ExpectAllElseIllegal() {
    for (uint64_t index = 0; index < schema_.move_count(); ++index) {
      if (std::ranges::binary_search(prompt_.indexes(), index)) continue;
      ASSERT_THAT(
          seat_.Try(absl::StrCat("act {decision: ", prompt_.decision(), " index: ", index, "}")),
          IsRefusal(v1::VERDICT_ILLEGAL));
    }
  }

  void ExpectAskingFindsTheSameMoves() {
    for (const ActionSchema& action : schema_.actions) {
      if (!action.choices.empty()) {
        Explore(action, {});
      } else if (std::ranges::binary_search(prompt_.indexes(), action.first_move)) {
        found_.push_back(action.first_move);
      }
    }
    EXPECT_THAT(found_, testing::ElementsAreArray(prompt_.indexes()));
  }

 private:
  v1::ChoiceOptions Ask(const ActionSchema& action, const std::vector<int32_t>& chosen) {
    v1::Command command;
    command.mutable_ask()->set_decision(prompt_.decision());
    v1::Choices& choices = *command.mutable_ask()->mutable_choices();
    choices.set_action(action.name);
    for (size_t i = 0; i < chosen.size(); ++i) {
      (*choices.mutable_values())[action.choices[i].name] =
          schema_.ValueText(action.choices[i].domain, chosen[i]);
    }
    seat_.Send(command);
    return seat_.Next().options();
  }

  void Explore(const ActionSchema& action, const std::vector<int32_t>& chosen) {
    if (chosen.size() == action.choices.size()) {
      found_.push_back(action.Encode(chosen).index);
      return;
    }
    const v1::ChoiceOptions options = Ask(action, chosen);
    EXPECT_TRUE(chosen.empty() || !options.runs().empty()) << "a dead end in " << action.name;
    for (const v1::Run& run : options.runs()) {
      for (int32_t value = run.first(); value <= run.last(); ++value) {
        std::vector<int32_t> longer = chosen;
        longer.push_back(value);
        Explore(action, longer);
      }
    }
  }

  const Schema& schema_;
  Seat& seat_;
  const v1::Prompt& prompt_;
  std::vector<uint64_t> found_;
};

// Games in which seat 0 is prompted at every step.
class Offers : public testing::TestWithParam<std::string> {};

TEST_P(Offers, TheListTheOptionsAndTheValidatorAgree) {
  const TestServer server;
  const Schema schema = SchemaOf(*server, GetParam());
  std::seed_seq seed{1};
  std::mt19937 random(seed);
  Table table = server->Sit(Field("game", GetParam()) + "seed: 1", v1::ENCODING_COMPACT);
  if (schema.step_rule == StepRule::kFirstAnswer) table.seats.pop_back();
  while (!server->MatchOf(table.id).has_result()) {
    for (Seat& seat : table.seats) {
      const v1::Prompt prompt = seat.NextPrompt();
      PromptAudit audit(schema, seat, prompt);
      audit.ExpectAllElseIllegal();
      audit.ExpectAskingFindsTheSameMoves();
      const uint64_t index = prompt.indexes(static_cast<int>(random() % prompt.indexes_size()));
      ASSERT_EQ(seat.Act(prompt.decision(), MoveText(schema, {index})).verdict(),
                v1::VERDICT_ACCEPTED);
    }
  }
  EXPECT_EQ(server->MatchOf(table.id).result().end(), v1::END_FINISHED);
}

INSTANTIATE_TEST_SUITE_P(, Offers, testing::Values("caves", "coffee_shop", "goofspiel", "lander"),
                         [](const auto& info) { return info.param; });

}  // namespace
}  // namespace odeon::harness
