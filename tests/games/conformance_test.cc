// What must hold for every game, checked in seeded play.

#include <gtest/gtest.h>
#include <odeon/testing.h>

#include <algorithm>
#include <functional>
#include <future>
#include <set>

#include "games/table.h"
#include "games/test_games.h"
#include "odeon/engine/drawing.h"
#include "odeon/engine/move_text.h"
#include "odeon/engine/playout.h"
#include "odeon/proto/compact.h"
#include "odeon/proto/plain.h"
#include "odeon/proto/schema_message.h"

namespace odeon {
namespace {

std::vector<std::string> GameNames() {
  const Catalogue games = TestGames();
  std::vector<std::string> names;
  for (const GameDefinition* game : games.Latest()) names.push_back(game->name);
  return names;
}

class EveryGame : public testing::TestWithParam<std::string> {
 protected:
  // Gets each position, the last included, with the moves that are about to be played in it.
  using Visit = std::function<void(const Table&, const std::vector<SeatMove>&)>;

  const Game& game() const { return *game_; }
  const Schema& schema() const { return game_->schema(); }

  void PlayOne(uint64_t seed, const Visit& visit, uint64_t line = 0) const {
    FastChance luck(seed + line);
    for (Table table(game_, seed);;) {
      const std::vector<SeatMove> moves = table.Pick(luck);
      visit(table, moves);
      if (table.over()) return;
      table.Step(moves);
    }
  }

  void Play(uint64_t games, const Visit& visit) const {
    for (uint64_t seed = 0; seed < games && !HasFailure(); ++seed) {
      SCOPED_TRACE(testing::Message() << "seed " << seed);
      PlayOne(seed, visit);
    }
  }

  // The state after the step that the table is about to take, if taken from `state`.
  State After(State state, const Table& table, std::vector<SeatMove> moves) const {
    KeyedChance chance = table.chance();
    conformance::Advance(game(), state, std::move(moves), chance);
    return state;
  }

 private:
  std::shared_ptr<const Game> game_ = TestGame(GetParam());
};

INSTANTIATE_TEST_SUITE_P(, EveryGame, testing::ValuesIn(GameNames()),
                         [](const auto& each) { return each.param; });

TEST_P(EveryGame, PassesTheKit) { EXPECT_TRUE(Conforms(*TestGames().Find(GetParam()).value())); }

// Appends the moves that are reached by taking every option in turn.
void FollowOptions(const Table& table, int seat, int id, std::vector<int32_t>& chosen,
                   std::vector<Move>& moves) {
  const ActionSchema& action = table.game().schema().actions[id];
  if (chosen.size() == action.choices.size()) {
    moves.push_back(action.Encode(chosen));
    return;
  }
  const std::vector<ValueRun> runs = table.viewer(seat).Options(table.state(), id, chosen);
  EXPECT_FALSE(runs.empty()) << action.name << " has a dead end";
  for (const ValueRun run : runs) {
    for (int32_t value = run.first; value <= run.last; ++value) {
      chosen.push_back(value);
      FollowOptions(table, seat, id, chosen, moves);
      chosen.pop_back();
    }
  }
}

std::vector<Move> OfferedMoves(const Table& table, int seat) {
  std::vector<Move> moves;
  std::vector<int32_t> chosen;
  for (int action = 0; action < std::ssize(table.game().schema().actions); ++action) {
    if (table.game().IsAvailable(table.state(), seat, action)) {
      FollowOptions(table, seat, action, chosen, moves);
    } else {
      EXPECT_TRUE(table.viewer(seat).Options(table.state(), action, {}).empty());
    }
  }
  return moves;
}

std::vector<Move> ValidMoves(const Table& table, int seat) {
  std::vector<Move> moves;
  for (uint64_t index = 0; index <= table.game().schema().move_count(); ++index) {
    if (const auto move = table.viewer(seat).TrueMove(table.state(), {index})) {
      moves.push_back(table.viewer(seat).OwnMove(*move));
    }
  }
  return moves;
}

TEST_P(EveryGame, ListOptionsAndValidatorAgreeAndNoOptionIsADeadEnd) {
  Play(schema().move_count() <= 1000 ? 20 : 1, [&](const Table& table, const auto& /*moves*/) {
    bool someone_can_act = false;
    for (int seat = 0; seat < schema().seats(); ++seat) {
      std::vector<Move> listed;
      table.viewer(seat).LegalMoves(table.state(), listed);
      EXPECT_EQ(listed, OfferedMoves(table, seat));
      EXPECT_EQ(listed, ValidMoves(table, seat));
      EXPECT_EQ(game().CanAct(table.state(), seat), !listed.empty());
      someone_can_act |= !listed.empty();
      if (const auto fallback = game().DefaultMove(table.state(), seat)) {
        EXPECT_TRUE(game().IsLegal(table.state(), seat, *fallback));
      }
    }
    EXPECT_EQ(someone_can_act, table.phase() == Phase::kPlaying);
  });
}

TEST_P(EveryGame, AMoveIsReadBackFromEachOfItsSpellings) {
  const uint64_t stride = schema().flat() ? 1 : 97;
  for (Move move; move.index < schema().move_count(); move.index += stride) {
    EXPECT_EQ(ParseMove(schema(), MoveText(schema(), move)).value(), move);
    const ActionSchema& action = schema().actions[schema().ActionOf(move)];
    std::map<std::string, std::string> named;
    std::string in_words = action.name;
    for (size_t i = 0; i < action.choices.size(); ++i) {
      const FieldSchema& choice = action.choices[i];
      named[choice.name] = schema().ValueText(choice.domain, action.Decode(move)[i]);
      in_words += " " + named[choice.name];
    }
    EXPECT_EQ(ParseMove(schema(), in_words).value(), move);
    EXPECT_EQ(ParseMove(schema(), action.name, named).value(), move);
  }
}

TEST_P(EveryGame, ThreadsThatShareItGetTheSameDigestAtEveryStep) {
  const auto digests = [&] {
    std::vector<uint64_t> all;
    for (uint64_t seed = 0; seed < 20; ++seed) {
      PlayOne(seed, [&](const Table& table, const auto&) { all.push_back(table.digest()); });
    }
    return all;
  };
  const std::vector<uint64_t> alone = digests();
  std::array<std::future<std::vector<uint64_t>>, 4> threads;
  for (auto& thread : threads) thread = std::async(std::launch::async, digests);
  for (auto& thread : threads) EXPECT_EQ(thread.get(), alone);
}

TEST_P(EveryGame, AGameRestoredAtEveryStepHasTheSameMovesAndFuture) {
  const auto rebuilt = TestGame(GetParam());
  State carried;
  Play(schema().flat() ? 20 : 2, [&](const Table& table, const std::vector<SeatMove>& moves) {
    if (table.state().steps() == 0) carried = table.state();
    const State restored = rebuilt->Restore(game().Save(carried), carried.shared_world()).value();
    ASSERT_EQ(game().Digest(restored), table.digest());
    for (int seat = 0; seat < schema().seats(); ++seat) {
      std::vector<Move> before;
      std::vector<Move> after;
      game().LegalMoves(table.state(), seat, before);
      rebuilt->LegalMoves(restored, seat, after);
      EXPECT_EQ(before, after);
    }
    if (!table.over()) carried = After(restored, table, moves);
  });
}

TEST_P(EveryGame, ASaveThatIsCutShortOrTooLongIsRefused) {
  Play(1, [&](const Table& table, const auto& /*moves*/) {
    std::vector<int32_t> saved = game().Save(table.state());
    const size_t whole = saved.size();
    saved.push_back(0);
    for (size_t size = 0; size <= saved.size(); ++size) {
      const auto state = game().Restore({saved.data(), size}, table.state().shared_world());
      EXPECT_EQ(state.ok(), size == whole) << size;
    }
  });
}

TEST_P(EveryGame, AnyOrderOfArrivalGivesTheSameStep) {
  Play(10, [&](const Table& table, std::vector<SeatMove> moves) {
    if (table.over()) return;
    Table expected = table;
    expected.Step(moves);
    while (std::ranges::next_permutation(moves, {}, &SeatMove::seat).found) {
      Table other = table;
      other.Step(moves);
      EXPECT_EQ(other.digest(), expected.digest());
      for (const int who : table.everyone()) EXPECT_EQ(other.Events(who), expected.Events(who));
    }
  });
}

template <class Message>
Message OverTheWire(const Message& sent) {
  Message received;
  EXPECT_TRUE(received.ParseFromString(sent.SerializeAsString()));
  return received;
}

std::string PlainBytes(const View& view) {
  v1::View message;
  WritePlain(view, message);
  return message.SerializeAsString();
}

TEST_P(EveryGame, ItsSchemaSurvivesTheWire) {
  v1::Game sent;
  Write(schema(), sent);
  const Schema read = Read(OverTheWire(sent));
  v1::Game again;
  Write(read, again);
  EXPECT_EQ(again.DebugString(), sent.DebugString());
  EXPECT_EQ(read.step_rule, schema().step_rule);
  EXPECT_EQ(read.teams, schema().teams);
  EXPECT_EQ(read.metadata, schema().metadata);
  EXPECT_TRUE(read.HasShapeOf(schema()));
}

TEST_P(EveryGame, AClientThatAppliesCompactChangesHasTheWholeView) {
  v1::Game sent;
  Write(schema(), sent);
  const Schema client_schema = Read(sent);
  std::map<int, View> clients;
  Play(10, [&](const Table& table, const auto& /*moves*/) {
    if (table.state().steps() == 0 && !table.state().shared_world()) clients.clear();
    for (const int who : table.everyone()) {
      v1::ViewChange message;
      WriteCompact(table.latest(who).change, message);
      ViewChange change;
      ReadCompact(OverTheWire(message), change);
      View& client = clients.try_emplace(who, client_schema).first->second;
      client.Apply(change);
      EXPECT_TRUE(std::ranges::equal(client.cells(), table.view(who).cells()));
      EXPECT_EQ(PlainBytes(client), PlainBytes(table.view(who)));
      for (const Event& event : table.latest(who).events) {
        v1::Event compact;
        WriteCompact(event, compact);
        EXPECT_EQ(ReadCompact(OverTheWire(compact)), event);
      }
    }
  });
}

TEST_P(EveryGame, ASeatsOptionsFollowFromItsView) {
  std::map<std::string, std::vector<std::vector<ValueRun>>> by_view;
  int repeats = 0;
  const Visit compare = [&](const Table& table, const auto& /*moves*/) {
    for (int seat = 0; seat < schema().seats() && table.phase() == Phase::kPlaying; ++seat) {
      std::vector<std::vector<ValueRun>> offer;
      for (int action = 0; action < std::ssize(schema().actions); ++action) {
        offer.push_back(table.viewer(seat).Options(table.state(), action, {}));
        if (game().IsAvailable(table.state(), seat, action)) offer.back().push_back({});
      }
      const auto [known, is_new] =
          by_view.emplace(std::to_string(seat) + Draw(table.view(seat)), offer);
      repeats += is_new ? 0 : 1;
      EXPECT_EQ(known->second, offer) << known->first;
    }
  };
  Play(60, compare);
  // Where each deal has a world of its own, views meet only on other lines of the same deal.
  for (uint64_t line = 1; line <= 5; ++line) PlayOne(0, compare, line);
  EXPECT_GT(repeats, 0);
}

// Under fog the viewers' rows differ, so beings are compared by their number alone.
void ExpectNoMoreThan(const View& less, const View& more) {
  const Schema& schema = less.schema();
  for (const AttributeSchema& attribute : schema.attributes) {
    if (schema.kinds[attribute.kind].fogged) {
      EXPECT_LE(less.Rows(attribute.kind).size(), more.Rows(attribute.kind).size());
      continue;
    }
    for (const int row : less.Rows(attribute.kind)) {
      if (less.Get(attribute, row)) {
        EXPECT_TRUE(more.Get(attribute, row)) << attribute.name;
      }
    }
  }
  for (const auto& [place, tile] : less.Terrain()) {
    ASSERT_TRUE(more.TileAt(place));
    if (tile != kUnseen) {
      EXPECT_EQ(more.TileAt(place), tile);
    }
  }
}

TEST_P(EveryGame, ThePublicSeesNothingThatASeatDoesNot) {
  Play(10, [&](const Table& table, const auto& /*moves*/) {
    for (int seat = 0; seat < schema().seats(); ++seat) {
      ExpectNoMoreThan(table.view(Viewer::kPublic), table.view(seat));
      ExpectNoMoreThan(table.view(seat), table.view(Viewer::kReferee));
    }
  });
}

TEST_P(EveryGame, RandomPlayoutsEndWithReturnsInRange) {
  RandomPlayer player(game(), FastChance(1));
  State state;
  for (int count = 0; count < 500; ++count) {
    player.Start(state);
    player.PlayOut(state);
    // Nothing but its step limit ends a level of Sokoban that is not solved.
    const bool unsolved = GetParam() == "sokoban" && game().Returns(state)[0] == 0;
    ASSERT_EQ(game().PhaseOf(state),
              GetParam() == "endless" || unsolved ? Phase::kTruncated : Phase::kFinished);
    for (const int32_t each : game().Returns(state)) {
      ASSERT_TRUE(each >= schema().min_return && each <= schema().max_return);
    }
  }
}

}  // namespace
}  // namespace odeon
