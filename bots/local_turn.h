#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "odeon/bots/controller.h"
#include "odeon/engine/viewer.h"

namespace odeon {

// A seat's turn in a state at hand. All that it tells comes through the seat's viewer, and is
// worked out when it is first asked for, which passes on what the rules throw. It has no clock, and
// its view has no metadata but what the game declares.
class LocalTurn : public Turn {
 public:
  struct Annotation {
    std::string key;
    std::string value;
    Readers readers = Readers::kThisSeat;
  };

  // It borrows all of these. The viewer's seat is to act, and the viewer has followed the game up
  // to `state`, by Look or by UpdateSightings.
  LocalTurn(const Game& game, const State& state, const Viewer& viewer,
            std::span<const Event> events = {})
      : game_(game), state_(state), viewer_(viewer), events_(events) {}

  bool resigned() const { return resigned_; }
  // In the order of their writing.
  const std::vector<Annotation>& annotations() const { return annotations_; }

  int seat() const override { return viewer_.who(); }
  const View& view() const override;
  std::span<const Event> events() const override { return events_; }
  std::span<const Move> moves() const override;
  std::vector<int> Actions() const override;
  std::vector<ValueRun> Options(int action, std::span<const int32_t> chosen) override;
  bool may_decline() const override { return game_.schema().step_rule == StepRule::kFirstAnswer; }
  std::optional<std::chrono::microseconds> time_left() const override { return std::nullopt; }
  std::optional<std::chrono::microseconds> bank() const override { return std::nullopt; }
  std::chrono::microseconds increment() const override { return {}; }
  Answer Resign() override;
  void Annotate(std::string_view key, std::string_view value, Readers readers) override;
  bool cancelled() const override { return false; }

 private:
  const Game& game_;
  const State& state_;
  const Viewer& viewer_;
  std::span<const Event> events_;
  mutable std::optional<View> view_;
  mutable std::vector<Move> moves_;
  std::vector<Annotation> annotations_;
  bool resigned_ = false;
};

}  // namespace odeon
