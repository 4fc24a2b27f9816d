// The checks that a game, and each view of it, comes out the same by another way.

#include <algorithm>
#include <exception>

#include "odeon/engine/conformance/checks.h"

namespace odeon::conformance {
namespace {

constexpr const char* kImpure = "Rules must read nothing but the state";
constexpr const char* kNotRebuilt = "Does OnRestore rebuild every Index?";

std::optional<std::string> StateDifference(const Walk& walk, const Game& twin, const State& other) {
  if (walk.game().Digest(walk.state()) != twin.Digest(other)) {
    return Difference(walk.view(Viewer::kReferee), FreshView(twin, other, Viewer::kReferee))
        .value_or("chance has been drawn otherwise");
  }
  const Viewer referee(twin, Viewer::kReferee);
  for (int seat = 0; seat < twin.schema().seats(); ++seat) {
    if (auto difference = Difference(OfferTo(referee, walk.game(), walk.state(), seat),
                                     OfferTo(referee, twin, other, seat))) {
      return fmt::format("seat {} {}", seat, *difference);
    }
  }
  return std::nullopt;
}

bool HaveSameEvents(const Happenings& a, const Happenings& b) {
  return std::ranges::equal(a.events, b.events, [](const auto& one, const auto& other) {
    return one.event == other.event && one.audience == other.audience;
  });
}

}  // namespace

Shadows::Shadows(const Game& twin, const Seed& deal) : twin_(twin), chance_(deal) {
  twin.Start(again_, chance_, &happenings_);
  restored_ = again_;
}

void Shadows::Step(const std::vector<SeatMove>& moves) {
  Advance(twin_, again_, moves, chance_, &happenings_);
  try {
    Advance(twin_, restored_, moves, chance_);
  } catch (const std::exception& error) {
    Fail("restoring", "the last step fails in a restored state: {}. {}", error.what(), kNotRebuilt);
  }
}

void Shadows::Compare(const Walk& walk) {
  if (const auto difference = StateDifference(walk, twin_, again_)) {
    Fail("determinism", "with the same seed and moves, {}. {}", *difference, kImpure);
  }
  if (!HaveSameEvents(walk.happenings(), happenings_)) {
    Fail("determinism", "the same seed and moves give other events. {}", kImpure);
  }
  absl::StatusOr<State> restored = twin_.Restore(twin_.Save(restored_), restored_.shared_world());
  if (!restored.ok()) Fail("restoring", "{}", std::string(restored.status().message()));
  restored_ = *std::move(restored);
  if (const auto difference = StateDifference(walk, twin_, restored_)) {
    Fail("restoring", "with the state saved and restored at each step, {}. {}", *difference,
         kNotRebuilt);
  }
}

ViewChecker::ViewChecker(const Walk& walk) {
  for (const int who : walk.everyone()) clients_.try_emplace(who, walk.game().schema());
}

void ViewChecker::Check(const Walk& walk) {
  for (auto& [who, client] : clients_) {
    client.Apply(walk.latest(who).change);
    Viewer afresh(walk.game(), who);
    afresh.Restore(walk.viewer(who).Save());
    Observation ignored;
    afresh.Look(walk.state(), walk.happenings(), ignored);
    if (client == afresh.view()) continue;
    Fail("views",
         "for {}, by changes and then as a whole, {}. Audiences must read nothing but the state",
         ViewerName(who), Difference(client, afresh.view()).value_or("the metadata differs"));
  }
}

}  // namespace odeon::conformance
