// Client::AskAgain.

#include <odeon/client.h>

#include <utility>

#include "odeon/proto/schema_message.h"
#include "odeon/sdk/cpp/connection.h"
#include "odeon/sdk/cpp/run.h"
#include "odeon/sdk/cpp/text.h"
#include "odeon/v1/replays.grpc.pb.h"

namespace odeon {
namespace {

using sdk::RemoteTurn;

constexpr uint32_t kStepsInPage = 1000;

// As the seat was told it.
v1::Clock ClockOf(const v1::Match& match, int seat) {
  v1::Clock clock = match.clock();
  if (seat >= match.seats_size() || !match.seats(seat).has_clock()) return clock;
  const v1::SeatClock& own = match.seats(seat).clock();
  *clock.mutable_move_time() = own.move_time();
  *clock.mutable_bank() = own.bank();
  *clock.mutable_increment() = own.increment();
  return clock;
}

// Takes one controller through the steps of one seat.
class Rehearsal {
 public:
  Rehearsal(const Connection& connection, v1::GetReplayRequest request,
            const v1::GetReplayResponse& first, std::unique_ptr<Controller> controller)
      : connection_(connection),
        request_(std::move(request)),
        schema_(Read(first.schema())),
        own_from_(first.match().fork().step()),
        clock_(ClockOf(first.match(), static_cast<int>(request_.seat()))),
        controller_(std::move(controller)),
        turn_(schema_, static_cast<int>(request_.seat()),
              [this](const v1::Ask& ask) { return Ask(ask); }) {}

  // False once there is a difference or a failure.
  bool Follow(const v1::ReplayStep& step) {
    for (const v1::PlayedMove& move : step.moves()) {
      if (open_ && open_->decision == move.decision() && !Agrees(move)) return false;
    }
    if (step.afresh()) {
      v1::Seated seated;
      *seated.mutable_clock() = clock_;
      seated.set_earlier_events(turn_.events_heard());
      turn_.Hear(seated);
    }
    v1::Update update;
    *update.mutable_change() = step.change();
    *update.mutable_events() = step.events();
    turn_.Hear(update, scratch_);
    // A fork's shared steps were another controller's.
    if (step.step() < own_from_ && step.has_prompt()) turn_.Close();
    if (step.step() >= own_from_ && step.prompt().decision() > turn_.decision()) Prompt(step);
    return failure_.ok();
  }

  absl::StatusOr<Comparison> Finish(bool at_end) {
    if (!failure_.ok()) return failure_;
    if (at_end) controller_->OnEnd({.view = turn_.view(), .events = turn_.events()});
    return comparison_;
  }

 private:
  std::string TextOf(const Answer& answer) const {
    return answer ? MoveText(schema_, *answer) : "decline";
  }

  void Prompt(const v1::ReplayStep& step) {
    request_.set_step(step.step());
    turn_.Hear(step.prompt(), scratch_);
    turn_.Open();
    answer_ = controller_->Act(turn_);
    turn_.Close();
    open_ = {.step = static_cast<int>(step.step()), .decision = turn_.decision()};
    seen_ = turn_.view();
  }

  bool Agrees(const v1::PlayedMove& move) {
    const Answer recorded = move.has_index() ? Answer(Move{move.index()}) : kDecline;
    if (answer_ == recorded && !turn_.resigned()) {
      ++comparison_.agreed;
      return true;
    }
    const bool known = !answer_ || answer_->index < schema_.move_count();
    open_->recorded = TextOf(recorded);
    open_->now = turn_.resigned() ? "resign" : known ? TextOf(answer_) : "no move of this game";
    open_->view = Draw(seen_);
    comparison_.difference = open_;
    return false;
  }

  std::vector<ValueRun> Ask(const v1::Ask& ask) {
    v1::GetReplayRequest request = request_;
    request.set_count(1);
    *request.mutable_ask() = ask.choices();
    const auto response = connection_.Call(&v1::Replays::Stub::GetReplay, request);
    failure_.Update(response.status());
    if (response.ok()) return sdk::RunsOf(response->options());
    turn_.Cancel();
    return {};
  }

  const Connection& connection_;
  v1::GetReplayRequest request_;
  const Schema schema_;
  const uint32_t own_from_;
  const v1::Clock clock_;
  const std::unique_ptr<Controller> controller_;
  RemoteTurn turn_;
  ViewChange scratch_;
  // The latest turn, whose recorded answer comes with a later step.
  std::optional<Comparison::Difference> open_;
  Answer answer_;
  View seen_{schema_};
  Comparison comparison_;
  absl::Status failure_;
};

}  // namespace

absl::StatusOr<Comparison> Client::AskAgain(const RecordedSeat& seat,
                                            const ControllerFactory& make) const {
  if (!make) return absl::InvalidArgumentError("there is no controller factory");
  if (!sdk::IsUtf8(seat.match_id)) return absl::InvalidArgumentError("the match's id is not UTF-8");
  v1::GetReplayRequest request;
  request.set_match_id(seat.match_id);
  request.set_seat(seat.seat);
  request.set_encoding(v1::ENCODING_COMPACT);
  request.set_count(kStepsInPage);
  request.set_step(0);
  std::optional<Rehearsal> rehearsal;
  while (true) {
    // Pages, and not a stream, which a process that stands still would lose.
    const auto page = connection_->Call(&v1::Replays::Stub::GetReplay, request);
    if (!page.ok()) return page.status();
    if (page->steps().empty()) return absl::InternalError("the server gave no step");
    if (!rehearsal) {
      const sdk::Claim claim{.seed = sdk::SeedOrFresh(seat.seed), .match_index = seat.match_index};
      std::unique_ptr<Controller> controller =
          make({page->match().id(), seat.match_index, seat.seat, sdk::SeedFor(claim, seat.seat),
                page->proof().commitment()});
      if (!controller) return absl::InvalidArgumentError("the factory returned null");
      rehearsal.emplace(*connection_, request, *page, std::move(controller));
    }
    for (const v1::ReplayStep& step : page->steps()) {
      if (!rehearsal->Follow(step)) return rehearsal->Finish(/*at_end=*/false);
      request.set_step(step.step() + 1);
    }
    if (request.step() > page->match().result().steps()) return rehearsal->Finish(/*at_end=*/true);
  }
}

}  // namespace odeon
