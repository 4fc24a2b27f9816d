#include "odeon/bots/scripted_arcade.h"

#include <absl/strings/str_split.h>
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <deque>
#include <iterator>
#include <numbers>
#include <optional>
#include <set>
#include <string>
#include <utility>

#include "odeon/bots/compass.h"
#include "odeon/bots/sprites.h"
#include "odeon/bots/towards.h"
#include "odeon/engine/move_text.h"
#include "odeon/engine/nearest.h"

namespace odeon {
namespace {

constexpr double kDegree = std::numbers::pi / 180;

// What a script decides by.
struct Sight {
  std::vector<Sprite> All(std::string_view name) const { return SpritesOf(view, name); }
  double Counter(std::string_view name) const { return Sprite{&view, Schema::kSceneKind}[name]; }

  const View& view;
  Point arena;
  Sprite me;
  std::vector<double>& notes;  // Its own, from turn to turn.
};

// As `press` spells them, but empty for none.
using Keys = std::string;

Keys Steer(double gap, double slack, const char* less = "left", const char* more = "right") {
  if (std::abs(gap) <= slack) return "";
  return gap < 0 ? less : more;
}

Keys Both(const Keys& a, const Keys& b) { return a.empty() || b.empty() ? a + b : a + "+" + b; }

Keys Fire(bool fires) { return fires ? "fire" : ""; }

template <class Cost>
std::optional<Sprite> Least(const std::vector<Sprite>& sprites, Cost cost) {
  if (sprites.empty()) return std::nullopt;
  return std::ranges::min(sprites, {}, cost);
}

// Where something that would fly to `place` comes to, if it bounces between 0 and `side`.
double Folded(double place, double side) { return std::abs(std::remainder(place, 2 * side)); }

// Turns to the nearest rock, leads it, and never thrusts.
Keys Asteroids(const Sight& sight) {
  constexpr double kBulletSpeed = 240;
  const auto offset = [&](const Sprite& rock) {
    return Point(std::remainder(rock.x - sight.me.x, sight.arena.real()),
                 std::remainder(rock.y - sight.me.y, sight.arena.imag()));
  };
  const auto rock = Least(sight.All("rock"), [&](const Sprite& each) {
    return std::norm(offset(each) + each.velocity() / 2.0);
  });
  if (!rock) return "";
  const Point aim = offset(*rock) + rock->velocity() * std::abs(offset(*rock)) / kBulletSpeed;
  const double turn = std::remainder(std::arg(aim) / kDegree - sight.me["angle"], 360);
  return Both(Steer(turn, 2), Fire(std::abs(turn) < 8));
}

// Meets the ball with the part of the paddle that sends it to the lowest brick.
Keys Breakout(const Sight& sight) {
  const auto lowest = [](const Sprite& each) { return -each.y; };
  const auto ball = Least(sight.All("ball"), lowest);
  if (!ball) return "";
  const double falling = (*ball)["vy"];
  if (falling <= 0) return Steer(ball->x - sight.me.x, 16);
  const double seconds = std::max(0.0, sight.me.y - 4 - ball->y) / falling;
  const double x = 2 + Folded(ball->x - 2 + (*ball)["vx"] * seconds, sight.arena.real() - 4);
  const Sprite brick = Least(sight.All("brick"), lowest).value_or(*ball);
  const double degrees = std::atan2(brick.x - x, sight.me.y - brick.y) / kDegree;
  return Steer(x - std::clamp(degrees, -35.0, 35.0) * sight.me["width"] / 100 - sight.me.x, 2);
}

// Keeps from under bombs, and otherwise hunts the lowest invaders.
Keys Invaders(const Sight& sight) {
  constexpr double kShotSpeed = 300;
  const Sprite& me = sight.me;
  const std::vector<Sprite> invaders = sight.All("invader");
  const double pace = 4 + 4 * sight.Counter("level") + 120 / (invaders.size() + 1.0);
  const auto gap = [&](const Sprite& each) {
    return each.x + each["facing"] * pace * (me.y - each.y) / kShotSpeed - me.x;
  };
  const auto prey = Least(invaders, [&](const Sprite& it) { return std::abs(gap(it)) - 4 * it.y; });
  Keys keys = prey ? Steer(gap(*prey), 1) : "";
  for (const Sprite& bomb : sight.All("bomb")) {
    if (bomb.y < me.y - 45 || bomb.y > me.y + 8 || std::abs(bomb.x - me.x) > 12) continue;
    const bool is_cornered = std::min(bomb.x, sight.arena.real() - bomb.x) < 16;
    keys = Steer(is_cornered ? sight.arena.real() / 2 - me.x : me.x - bomb.x, -1);
  }
  const auto is_in_line = [&](const Sprite& each) { return std::abs(gap(each)) < 4; };
  return Both(keys, Fire(std::ranges::any_of(invaders, is_in_line)));
}

// Goes under the lowest bomb.
Keys Kaboom(const Sight& sight) {
  const auto bomb = Least(sight.All("bomb"), [](const Sprite& each) { return -each.y; });
  return bomb ? Steer(bomb->x - sight.me.x, 4) : "";
}

// Floods the maze from the ghosts and from itself at once. Of the cells that it gets to first, it
// makes for the nearest with food, or else for the farthest.
Keys MazeChase(const Sight& sight) {
  const Area bounds = BoundsOf(sight.view);
  const double side = sight.arena.real() / bounds.width();
  const auto cell_of = [&](const Sprite& sprite) {
    return Place{static_cast<int>(sprite.x / side), static_cast<int>(sprite.y / side)};
  };
  std::vector<Place> food;
  for (const char* name : {"dot", "pill"}) {
    std::ranges::transform(sight.All(name), std::back_inserter(food), cell_of);
  }
  const Place here = cell_of(sight.me);
  std::set<std::pair<int, int>> reached = {{here.x, here.y}};
  std::deque<std::pair<Place, std::optional<Place>>> flood;  // A ghost's cells have no first step.
  const auto reach = [&](Place at, std::optional<Place> first) {
    at = bounds.Wrap(at);
    if (sight.view.TileAt(at) != kFloor || !reached.emplace(at.x, at.y).second) return;
    flood.emplace_back(at, first);
  };
  for (const Sprite& ghost : sight.All("ghost")) {
    if (ghost["afraid"] != 0 && sight.Counter("power") > 1) continue;
    reach(cell_of(ghost), std::nullopt);
    for (const Place step : kCompass) reach(cell_of(ghost) + step, std::nullopt);
  }
  for (const Place step : kCompass) reach(here + step, step);
  Place next = here;
  while (!flood.empty()) {
    const auto [at, first] = flood.front();
    flood.pop_front();
    if (first) next = here + *first;
    if (first && std::ranges::count(food, at) > 0) break;
    for (const Place step : kCompass) reach(at + step, first);
  }
  const Point way = side * Point(next.x + 0.5, next.y + 0.5) - sight.me.at();
  return Both(Steer(way.real(), 0), Steer(way.imag(), 0, "up", "down"));
}

// Traces the shot that the turret would fire now. Hits count for it, and against it a turn back to
// the line or an end near the turret.
double WorthOfAShot(const Sight& sight) {
  constexpr int kRange = 338;
  constexpr double kRadius = 4;
  struct Orb {
    Point at;
    double reach;
    double hits;
  };
  std::vector<Orb> orbs;
  for (const Sprite& orb : sight.All("orb")) {
    orbs.push_back({orb.at(), orb["width"] / 2 + kRadius, orb["hits"]});
  }
  Point at = sight.me.at();
  // The turret turns once more before the shot leaves.
  const double turn =
      1.5 * std::cos((sight.me["phase"] + sight.Counter("cycle") * 4 / 3) * kDegree);
  Point way = std::polar(1.0, (sight.me["angle"] + turn) * kDegree);
  const auto bounce = [&](Point normal) {
    const double into = std::min(0.0, (way * std::conj(normal)).real());
    way -= 2 * into * normal;
    return into < 0;
  };
  double worth = 0;
  for (int flown = 0; flown < kRange; ++flown) {
    at += way;
    if (at.real() < kRadius) bounce({1, 0});
    if (at.real() > sight.arena.real() - kRadius) bounce({-1, 0});
    if (at.imag() < kRadius) bounce({0, 1});
    for (Orb& orb : orbs) {
      if (orb.hits <= 0 || std::norm(at - orb.at) > orb.reach * orb.reach) continue;
      if (bounce(std::polar(1.0, std::arg(at - orb.at)))) worth += --orb.hits <= 0 ? 2 : 1;
    }
    if (way.imag() > 0 && at.imag() > sight.me.y - 46) worth -= 0.5;
  }
  return worth + std::abs(at - sight.me.at()) / 30;
}

// Watches the turret sweep once, and fires when nearly the best shot of that sweep comes again.
Keys Orbital(const Sight& sight) {
  constexpr size_t kSweep = 135;
  std::vector<double>& worths = sight.notes;
  if (!sight.All("shot").empty() || !sight.All("bud").empty()) {
    worths.clear();
    return "";
  }
  worths.push_back(WorthOfAShot(sight));
  if (worths.size() <= kSweep) return "";
  worths.erase(worths.begin());
  return Fire(worths.back() > std::ranges::max(worths) - 0.3);
}

// Waits where the ball will come, a little to one side so as to return it at an angle.
Keys Pong(const Sight& sight) {
  const Sprite& me = sight.me;
  double y = sight.arena.imag() / 2;
  for (const Sprite& ball : sight.All("ball")) {
    if ((me.x - ball.x) * ball["vx"] <= 0) continue;
    const double seconds = std::max(0.0, std::abs(me.x - ball.x) - 6) / std::abs(ball["vx"]);
    y = 3 + Folded(ball.y - 3 + ball["vy"] * seconds, sight.arena.imag() - 6);
    y += y < me.y ? 12 : -12;
  }
  return Steer(y - me.y, 2, "up", "down");
}

struct Script {
  std::string_view game;
  Keys (*decide)(const Sight&);
  std::string_view own;    // The object that the seat steers.
  std::string_view reads;  // Other objects, and whatever it reads besides places.
  std::string_view keys;
};

constexpr std::array<Script, 7> kScripts = {
    {{"asteroids", Asteroids, "ship", "ship.angle rock.vx rock.vy", "left right fire"},
     {"breakout", Breakout, "paddle", "paddle.width ball.vx ball.vy brick", "left right"},
     {"invaders", Invaders, "cannon", "invader.facing bomb", "left right fire"},
     {"kaboom", Kaboom, "buckets", "bomb", "left right"},
     {"maze_chase", MazeChase, "eater", "scene.bounds_right scene.power ghost.afraid dot pill",
      "left right up down"},
     {"orbital", Orbital, "turret", "turret.angle turret.phase shot bud orb.width orb.hits",
      "fire"},
     {"pong", Pong, "paddle", "paddle.seat ball.vx ball.vy", "up down"}}};

const Script& ScriptOf(const Schema& schema) {
  return kScripts.at(std::ranges::find(kScripts, schema.name, &Script::game) - kScripts.begin());
}

absl::StatusOr<Move> Press(const Schema& schema, const Keys& keys) {
  return ParseMove(schema, "press " + (keys.empty() ? "none" : keys));
}

// `what` is an object, or "OBJECT.PROPERTY".
bool Has(const Schema& schema, std::string_view what) {
  const size_t dot = what.find('.');
  const std::optional<int> kind = schema.FindKind(what.substr(0, dot));
  const std::string_view property = dot == std::string_view::npos ? "x" : what.substr(dot + 1);
  return kind && schema.FindAttribute(*kind, property) != nullptr;
}

class ArcadePlayer final : public Controller {
 public:
  explicit ArcadePlayer(const Script& script) : script_(script) {}

  Answer Act(Turn& turn) override {
    const View& view = turn.view();
    const bool is_shared = Has(turn.schema(), fmt::format("{}.seat", script_.own));
    Keys keys;
    for (const Sprite& me : SpritesOf(view, script_.own)) {
      if (is_shared && me["seat"] != turn.seat()) continue;
      keys = script_.decide({view, ArenaOf(view).value(), me, notes_});
      break;
    }
    return Press(turn.schema(), keys).value();
  }

 private:
  const Script& script_;
  std::vector<double> notes_;
};

}  // namespace

std::vector<std::string_view> ScriptedArcadeGames() {
  std::vector<std::string_view> games(kScripts.size());
  std::ranges::transform(kScripts, games.begin(), &Script::game);
  return games;
}

absl::Status CheckArcadeScript(const Schema& schema) {
  const Script& script = ScriptOf(schema);
  const auto lacks = [&](std::string_view what) {
    return absl::FailedPreconditionError(
        fmt::format("scripted needs {}, which this {} lacks", what, schema.name));
  };
  if (!ArenaOf(View(schema))) return lacks("an arena");
  const std::string reads = fmt::format("{} {}", script.own, script.reads);
  for (const auto what : absl::StrSplit(reads, ' ')) {
    if (!Has(schema, std::string(what))) return lacks(Quoted(std::string(what)));
  }
  for (const auto key : absl::StrSplit(std::string(script.keys), ' ')) {
    if (!Press(schema, Keys(key)).ok()) return lacks("the key " + Quoted(Keys(key)));
  }
  return absl::OkStatus();
}

std::unique_ptr<Controller> MakeArcadePlayer(const Schema& schema) {
  return std::make_unique<ArcadePlayer>(ScriptOf(schema));
}

}  // namespace odeon
