#include "odeon/bots/scripted_skirmisher.h"

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "odeon/bots/compass.h"
#include "odeon/bots/towards.h"
#include "odeon/engine/move_text.h"

namespace odeon {
namespace {

constexpr std::array kWays = {"north", "east", "south", "west"};
constexpr int kLongestTrip = 12;

Place PlaceOf(const View& view, std::string_view kind, int row) {
  return {static_cast<int>(view.Get(kind, "x", row).value()),
          static_cast<int>(view.Get(kind, "y", row).value())};
}

bool Holds(const std::vector<Place>& places, Place at) {
  return std::ranges::find(places, at) != places.end();
}

// What one view shows.
struct Surroundings {
  Surroundings(const View& view, int seat)
      : wraps(view.Get("scene", "wraps") == 1), bounds(BoundsOf(view)) {
    const Schema& schema = view.schema();
    const int64_t own = view.Get("player", "avatar", seat + 1).value();
    for (const int row : view.Rows(schema.FindKind("avatar").value())) {
      (row == own ? here : rivals.emplace_back()) = PlaceOf(view, "avatar", row);
    }
    const int items = schema.FindKind("item").value();
    const AttributeSchema& kind = *schema.FindAttribute(items, "kind");
    for (const int row : view.Rows(items)) {
      if (schema.ValueText(kind.domain, view.Get(kind, row).value()) != "score") continue;
      const Place at = PlaceOf(view, "item", row);
      (Holds(rivals, at) ? taken : free).push_back(at);
    }
  }

  Place Beyond(Place step) const { return wraps ? bounds.Wrap(here + step) : here + step; }

  bool wraps;
  Area bounds;
  Place here;
  std::vector<Place> rivals;
  std::vector<Place> free;  // Score cells.
  std::vector<Place> taken;
};

class Skirmisher final : public Controller {
 public:
  explicit Skirmisher(const Seating& seating) : chance_(seating.seed) {}

  Answer Act(Turn& turn) override {
    return ParseMove(turn.schema(), Decide(turn.view(), {turn.view(), turn.seat()})).value();
  }

 private:
  static std::string Toward(const std::string& action, Place step) {
    return action + " " + kWays.at(std::ranges::find(kCompass, step) - kCompass.begin());
  }

  std::string Decide(const View& view, const Surroundings& around) {
    if (Holds(around.free, around.here)) {
      for (const Place step : kCompass) {
        if (Holds(around.rivals, around.Beyond(step))) return Toward("attack", step);
      }
      return "wait";
    }
    const WalkOptions round_rivals{around.wraps,
                                   [&](Place at) { return Holds(around.rivals, at); }};
    // Two that make for one cell would block each other for ever.
    if (std::exchange(last_place_, around.here) == around.here && !around.rivals.empty() &&
        around.taken.empty() && chance_.Below(3) == 0) {
      return "wait";
    }
    if (const auto step = StepTowards(view, around.here, around.free, round_rivals)) {
      return Toward("move", *step);
    }
    if (const auto step = StepTowards(view, around.here, around.taken, {around.wraps})) {
      return Toward(Holds(around.rivals, around.Beyond(*step)) ? "attack" : "move", *step);
    }
    return Toward("move", Roam(view, around, round_rivals));
  }

  Place Roam(const View& view, const Surroundings& around, const WalkOptions& options) {
    if (--turns_left_ <= 0 || goal_ == around.here) {
      const Area near = Area::Around(around.here, kLongestTrip).Within(around.bounds);
      goal_.x = near.left + static_cast<int>(chance_.Below(near.width()));
      goal_.y = near.top + static_cast<int>(chance_.Below(near.height()));
      turns_left_ = kLongestTrip;
    }
    const std::optional<Place> step = StepTowards(view, around.here, {&goal_, 1}, options);
    if (!step) turns_left_ = 0;
    return step ? *step : kCompass.at(chance_.Below(kCompass.size()));
  }

  FastChance chance_;
  std::optional<Place> last_place_;
  Place goal_;
  int turns_left_ = 0;
};

}  // namespace

std::unique_ptr<Controller> MakeSkirmisher(const Seating& seating) {
  return std::make_unique<Skirmisher>(seating);
}

}  // namespace odeon
