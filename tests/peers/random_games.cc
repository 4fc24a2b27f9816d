// Usage: odeon_random_games GAME COUNT SEED [KEY=VALUE]...
//
// Prints random games for a peer to follow: a line for each state, with tabs between its fields.
//
//   move  POSITION  SEAT  LEGAL MOVES  THE MOVE MADE
//   end   POSITION  RETURNS
//   cut   POSITION                       (at the step limit)
//
// Commas part the items of a list. POSITION is the game's own text for it, or else the cards that
// have been dealt.

#include <fmt/format.h>

#include <span>
#include <string>
#include <vector>

#include "odeon/engine/move_text.h"
#include "odeon/engine/viewer.h"
#include "odeon/games/built_in.h"

namespace odeon {
namespace {

std::string PositionText(const View& view) {
  if (const std::string_view text = view.MetadataOf({}, "position"); !text.empty()) {
    return std::string(text);
  }
  const Schema& schema = view.schema();
  std::vector<std::string> cards;
  const auto add = [&](int kind, std::string_view name, int row) {
    const AttributeSchema* const attribute = schema.FindAttribute(kind, name);
    const int64_t card = attribute == nullptr ? 0 : view.Get(*attribute, row).value();
    if (card != 0) cards.push_back(schema.ValueText(attribute->domain, card));
  };
  for (int seat = 0; seat < schema.seats(); ++seat) add(Schema::kActorKind, "card", seat + 1);
  add(Schema::kSceneKind, "board", 0);
  return fmt::to_string(fmt::join(cards, ","));
}

void PrintGame(const Game& game, FastChance& chance) {
  State state;
  Happenings happenings;
  Viewer referee(game, Viewer::kReferee);
  Observation ignored;
  std::vector<Move> legal;
  game.Start(state, chance, &happenings);
  referee.Look(state, happenings, ignored);
  while (game.PhaseOf(state) == Phase::kPlaying) {
    std::vector<int> seats;
    for (int seat = 0; seat < game.schema().seats(); ++seat) {
      if (game.CanAct(state, seat)) seats.push_back(seat);
    }
    game.LegalMoves(state, seats.at(0), legal);
    std::vector<std::string> texts;
    texts.reserve(legal.size());
    for (const Move move : legal) texts.push_back(MoveText(game.schema(), move));
    const uint32_t picked = chance.Below(legal.size());
    fmt::print("move\t{}\t{}\t{}\t{}\n", PositionText(referee.view()), fmt::join(seats, ","),
               fmt::join(texts, ","), texts.at(picked));
    SeatMove move = {seats[0], legal[picked]};
    game.Step(state, {&move, 1}, chance, &happenings);
    referee.Look(state, happenings, ignored);
  }
  if (game.PhaseOf(state) == Phase::kFinished) {
    fmt::print("end\t{}\t{}\n", PositionText(referee.view()), fmt::join(game.Returns(state), ","));
  } else {
    fmt::print("cut\t{}\n", PositionText(referee.view()));
  }
}

int Run(std::span<const std::string> words) {
  if (words.size() < 3) {
    fmt::print(stderr, "usage: odeon_random_games GAME COUNT SEED [KEY=VALUE]...\n");
    return 2;
  }
  Settings settings;
  for (const std::string& word : words.subspan(3)) {
    settings[word.substr(0, word.find('='))] = word.substr(word.find('=') + 1);
  }
  const auto game = BuiltInGames().Build(words[0], Catalogue::kLatest, settings);
  if (!game.ok()) {
    fmt::print(stderr, "{}\n", game.status().ToString());
    return 1;
  }
  FastChance chance(std::stoull(words[2]));
  for (int left = std::stoi(words[1]); left > 0; --left) PrintGame(**game, chance);
  return 0;
}

}  // namespace
}  // namespace odeon

int main(int argc, char** argv) {
  return odeon::Run(std::vector<std::string>(argv + 1, argv + argc));
}
