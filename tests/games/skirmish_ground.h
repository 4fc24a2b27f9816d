#pragma once

#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "games/table.h"
#include "games/test_games.h"

namespace odeon {

// A game of skirmish on open ground, where nothing appears or vanishes unless a setting says so.
// Places here have their origin in the middle, with north as +y.
class Ground : public Table {
 public:
  struct Setup {
    std::vector<Place> avatars;  // By seat, which is the order of joining.
    std::vector<std::pair<std::string, Place>> items;
    std::vector<Place> obstacles;
    Settings settings;
    int size = 31;
    bool wraps = false;
  };

  explicit Ground(const Setup& setup) : Table(GameOf(setup)), size_(setup.size) { Step(); }

  // One for each seat, in order, and the rest wait. "E" moves east, and "xE" attacks that way.
  void Turn(const std::vector<std::string>& actions = {}) {
    const std::map<char, std::string> ways = {
        {'N', "north"}, {'E', "east"}, {'S', "south"}, {'W', "west"}};
    std::map<int, std::string> moves;
    for (int seat = 0; seat < game().schema().seats(); ++seat) {
      if (!game().CanAct(state(), seat)) continue;
      const std::string action = seat < std::ssize(actions) ? actions[seat] : "wait";
      const auto way = ways.find(action.back());
      moves[seat] =
          way == ways.end() ? action : (action.size() == 1 ? "move " : "attack ") + way->second;
    }
    Play(moves);
  }

  // Of the seat's avatar, or of the player where an avatar has no such attribute.
  int Value(int seat, const std::string& name) const {
    const View& all = view(Viewer::kReferee);
    const Schema& schema = game().schema();
    if (schema.FindAttribute(*schema.FindKind("avatar"), name) == nullptr) {
      return all.Get("player", name, seat + 1).value();
    }
    return all.Get("avatar", name, Value(seat, "avatar")).value();
  }

  Place PlaceOf(int seat) const {
    return {Value(seat, "x") + size_ / 2 - size_ + 1, size_ / 2 - Value(seat, "y")};
  }
  std::vector<Place> Places() const {
    std::vector<Place> places(game().schema().seats());
    for (int seat = 0; seat < std::ssize(places); ++seat) places[seat] = PlaceOf(seat);
    return places;
  }
  int Count(const std::string& kind, int who = Viewer::kReferee) const {
    return view(who).Rows(*game().schema().FindKind(kind)).size();
  }

  static Place CellOf(Place at, int size) {
    return {at.x - (size / 2 - size + 1), size / 2 - at.y};
  }

 private:
  static std::shared_ptr<const Game> GameOf(const Setup& setup) {
    WorldParts parts{.width = setup.size, .height = setup.size, .wraps = setup.wraps};
    parts.tiles.resize(setup.size * setup.size);
    for (const Place at : setup.obstacles) {
      parts.tiles[CellOf(at, setup.size).y * setup.size + CellOf(at, setup.size).x] = kWall;
    }
    for (const Place at : setup.avatars)
      parts.objects.push_back({"Spawn", "", CellOf(at, setup.size)});
    for (const auto& [kind, at] : setup.items)
      parts.objects.push_back({kind, "", CellOf(at, setup.size)});
    Settings settings = setup.settings;
    settings.insert({{"seats", std::to_string(setup.avatars.size())},
                     {"score_percent", "0"},
                     {"score_vanishes", "0"},
                     {"pickup_percent", "0"}});
    const auto world = std::make_shared<const World>(std::move(parts));
    return TestGames().Build("skirmish", 0, settings, GivenWorld::Of({world})).value();
  }

  int size_;
};

inline void PrintTo(Place at, std::ostream* stream) { *stream << at.x << ',' << at.y; }

}  // namespace odeon
