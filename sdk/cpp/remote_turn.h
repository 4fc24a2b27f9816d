#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <span>
#include <string_view>
#include <vector>

#include "odeon/bots/controller.h"
#include "odeon/sdk/cpp/backoff.h"
#include "odeon/v1/play.pb.h"

namespace odeon::sdk {

// What a seat knows, built from its compact notices. It serves for each of the seat's turns, and
// borrows the schema. Only Cancel may be called while a controller has it.
class RemoteTurn final : public Turn {
 public:
  // Blocks until the server has answered. Empty if it has no options, or the turn is cancelled.
  using Asker = std::function<std::vector<ValueRun>(const v1::Ask&)>;

  RemoteTurn(const Schema& schema, int seat, Asker ask);

  // `scratch` only lends its memory.
  void Hear(const v1::Update& update, ViewChange& scratch);
  void Hear(const v1::Prompt& prompt, ViewChange& scratch);
  // The next notice starts the view afresh, and may repeat events.
  void Hear(const v1::Seated& seated);
  // These forget the metadata of the last turn, and the events of the turn that has been taken.
  void Open() { annotations_.clear(); }
  void Close() { events_.clear(); }
  void Cancel() { cancelled_.store(true, std::memory_order_relaxed); }

  uint32_t decision() const { return decision_; }
  uint64_t events_heard() const { return events_heard_; }
  bool resigned() const { return resigned_; }
  std::span<const v1::Annotate> annotations() const { return annotations_; }

  int seat() const override { return seat_; }
  const View& view() const override { return view_; }
  std::span<const Event> events() const override { return events_; }
  std::span<const Move> moves() const override { return moves_; }
  std::vector<int> Actions() const override;
  std::vector<ValueRun> Options(int action, std::span<const int32_t> chosen) override;
  bool may_decline() const override { return may_decline_; }
  std::optional<std::chrono::microseconds> time_left() const override { return Left(time_left_); }
  std::optional<std::chrono::microseconds> bank() const override { return Left(bank_); }
  std::chrono::microseconds increment() const override { return increment_; }
  Answer Resign() override;
  void Annotate(std::string_view key, std::string_view value, Readers readers) override;
  bool cancelled() const override { return cancelled_.load(std::memory_order_relaxed); }

 private:
  using Time = std::optional<std::chrono::microseconds>;

  Time Left(Time at_prompt) const;
  template <class Notice>
  void Learn(const Notice& notice, ViewChange& scratch);
  const v1::ActionOptions* OfferOf(const ActionSchema& action) const;
  std::vector<ValueRun> UnlistedOptions(const ActionSchema& action,
                                        std::span<const int32_t> chosen) const;

  int seat_;
  Asker ask_;
  View view_;
  std::vector<Event> events_;
  uint64_t events_heard_ = 0;
  uint64_t next_event_ = 0;  // The number of the next that the server sends.
  bool view_is_stale_ = false;
  bool resigned_ = false;
  Instant prompted_at_;
  Time time_left_;
  Time bank_;
  std::chrono::microseconds increment_{};
  uint32_t decision_ = 0;
  bool may_decline_ = false;
  std::atomic<bool> cancelled_ = false;
  std::vector<Move> moves_;
  std::vector<v1::ActionOptions> offers_;
  std::vector<v1::Annotate> annotations_;
};

std::vector<ValueRun> RunsOf(const v1::ChoiceOptions& options);

}  // namespace odeon::sdk
