#pragma once

#include <odeon/game.h>

#include <algorithm>
#include <string>

#include "odeon/engine/viewer.h"
#include "odeon/games/sokoban/level.h"

namespace odeon::sokoban {

struct Goal : Entity {};
struct Box : Entity {};

// The levels of a match, and the most that any of them holds.
struct Plan {
  int first = 1;
  int levels = 1;
  bool given = false;
  int width = kMostMadeSide;
  int height = kMostMadeSide;
  int boxes = kMostMadeBoxes;

  int last() const { return first + levels - 1; }
  int cells() const {
    return static_cast<int>(std::min(int64_t{width} * height, Viewer::kMostWholeTiles));
  }
};

template <class T>
struct Position {
  template <class K>
  Position(GameBuilder& game, const K& kind, const Plan& plan)
      : x(game.Attribute(kind, "x", Range{0, plan.width - 1}, kEveryone)),
        y(game.Attribute(kind, "y", Range{0, plan.height - 1}, kEveryone)) {}

  Place Of(const State& s, T entity) const { return {s.Get(x, entity), s.Get(y, entity)}; }
  void Put(Impact& s, T entity, Place at) const {
    s.Set(x, entity, at.x);
    s.Set(y, entity, at.y);
  }

  Attribute<T, Range> x;
  Attribute<T, Range> y;
};

// The level that is being played, as a state holds it.
class Warehouse {
 public:
  Warehouse(GameBuilder& game, const Kind<Actor>& players, const Plan& plan)
      : player_(players.first()),
        goals_(game.Pool<Goal>("goal", plan.boxes)),
        boxes_(game.Pool<Box>("box", plan.boxes)),
        player_at_(game, players, plan),
        goal_at_(game, goals_, plan),
        box_at_(game, boxes_, plan),
        player_on_goal_(game.Attribute(players, "on_goal", kFlag, kEveryone)),
        box_on_goal_(game.Attribute(boxes_, "on_goal", kFlag, kEveryone)),
        boxes_left_(game.Attribute(kScene, "boxes_left", Range{0, plan.boxes}, kEveryone)),
        goal_in_(game.Index(kScene, "goal_in", plan.cells(), goals_)),
        box_in_(game.Index(kScene, "box_in", plan.cells(), boxes_)) {
    game.Annotate(kScene, "terrain_glyphs", " ### ");
    game.Annotate(goals_, "glyph", ".");
    game.Annotate(boxes_, "glyph", "$*");
    game.Annotate(boxes_, "glyph_by", "on_goal");
    game.Annotate(players, "glyph", "@+");
    game.Annotate(players, "glyph_by", "on_goal");
    game.Annotate(kScene, "directions", "l u r d");
    game.Annotate(kScene, "labels", "l=left u=up r=right d=down");
    game.Annotate(kScene, "hide", "playing on_goal");
    game.Annotate(goals_, "symbol", "◎");
    game.Annotate(goals_, "color", "#c2410c");
    game.Annotate(boxes_, "shape", "box");
    game.Annotate(boxes_, "symbol", "- ✓");
    game.Annotate(boxes_, "color", "#b9823f #46b75f");
    game.Annotate(players, "shape", "circle");
    game.Annotate(players, "symbol", "☺");
  }

  bool IsSolved(const State& s) const { return s.Get(boxes_left_) == 0; }

  void Furnish(Impact& s, const Pieces& pieces) const {
    for (const Goal goal : s.All(goals_)) s.Destroy(goals_, goal);
    for (const Box box : s.All(boxes_)) s.Destroy(boxes_, box);
    for (const Place at : pieces.goals) goal_at_.Put(s, s.Create(goals_), at);
    Index(s);
    s.Set(boxes_left_, static_cast<int>(pieces.boxes.size()));
    for (const Place at : pieces.boxes) PutBox(s, s.Create(boxes_), at);
    PutPlayer(s, pieces.player);
  }

  void Index(Impact& s) const {
    for (const Goal goal : s.All(goals_)) s.Set(goal_in_, CellOf(s, goal_at_.Of(s, goal)), goal);
    for (const Box box : s.All(boxes_)) s.Set(box_in_, CellOf(s, box_at_.Of(s, box)), box);
  }

  bool CanStep(const State& s, Place step) const {
    const Place to = player_at_.Of(s, player_) + step;
    if (s.world().At(to) != kFloor) return false;
    return !BoxAt(s, to) || (s.world().At(to + step) == kFloor && !BoxAt(s, to + step));
  }

  void Step(Impact& s, Place step) const {
    const Place to = player_at_.Of(s, player_) + step;
    PutPlayer(s, to);
    const Box box = BoxAt(s, to);
    if (!box) return;
    s.Set(box_in_, CellOf(s, to), Box{});
    if (IsGoal(s, to)) s.Add(boxes_left_, 1);
    PutBox(s, box, to + step);
  }

  Pieces PiecesIn(const State& s) const {
    Pieces pieces{player_at_.Of(s, player_)};
    for (const Box box : s.All(boxes_)) pieces.boxes.push_back(box_at_.Of(s, box));
    for (const Goal goal : s.All(goals_)) pieces.goals.push_back(goal_at_.Of(s, goal));
    return pieces;
  }

  std::string Xsb(const State& s) const {
    std::string text;
    for (int y = 0; y < s.world().height(); ++y) {
      if (y > 0) text += '\n';
      for (int x = 0; x < s.world().width(); ++x) text += GlyphAt(s, {x, y});
      text.erase(text.find_last_not_of(' ') + 1);
    }
    return text;
  }

 private:
  static int CellOf(const State& s, Place at) { return at.y * s.bounds().right + at.x; }
  Box BoxAt(const State& s, Place at) const { return s.Get(box_in_, CellOf(s, at)); }
  bool IsGoal(const State& s, Place at) const { return s.Get(goal_in_, CellOf(s, at)) != Goal{}; }

  char GlyphAt(const State& s, Place at) const {
    const Tile tile = s.world().At(at);
    if (tile != kFloor) return tile == kVoid ? ' ' : '#';
    if (at == player_at_.Of(s, player_)) return IsGoal(s, at) ? '+' : '@';
    if (BoxAt(s, at)) return IsGoal(s, at) ? '*' : '$';
    return IsGoal(s, at) ? '.' : ' ';
  }

  void PutPlayer(Impact& s, Place at) const {
    player_at_.Put(s, player_, at);
    s.Set(player_on_goal_, player_, IsGoal(s, at));
  }

  void PutBox(Impact& s, Box box, Place at) const {
    box_at_.Put(s, box, at);
    s.Set(box_in_, CellOf(s, at), box);
    s.Set(box_on_goal_, box, IsGoal(s, at));
    if (IsGoal(s, at)) s.Add(boxes_left_, -1);
  }

  Actor player_;
  Pool<Goal> goals_;
  Pool<Box> boxes_;
  Position<Actor> player_at_;
  Position<Goal> goal_at_;
  Position<Box> box_at_;
  Attribute<Actor, Flag> player_on_goal_;
  Attribute<Box, Flag> box_on_goal_;
  Attribute<Scene, Range> boxes_left_;
  // By cell. Links to the last level's beings read null, so a new level clears nothing.
  Attribute<Scene, Pool<Goal>, true> goal_in_;
  Attribute<Scene, Pool<Box>, true> box_in_;
};

}  // namespace odeon::sokoban
