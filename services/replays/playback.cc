#include "odeon/services/replays/playback.h"

#include <fmt/core.h>
#include <google/protobuf/util/message_differencer.h>

#include <algorithm>
#include <functional>
#include <map>
#include <optional>
#include <string>

#include "odeon/engine/move_text.h"
#include "odeon/proto/compact.h"
#include "odeon/proto/plain.h"
#include "odeon/services/runner/match_record.h"
#include "odeon/services/runner/notice_writer.h"
#include "odeon/services/runner/seed_proof.h"
#include "odeon/services/runner/timekeeper.h"

namespace odeon::hosting {
namespace {

// A response ends with the step that passes this.
constexpr size_t kResponseBytes = 256 * kKiB;

int ViewerOf(const v1::GetReplayRequest& request) {
  if (request.has_seat()) return static_cast<int>(request.seat());
  return request.public_() ? Viewer::kPublic : Viewer::kReferee;
}

// Follows a replay as one viewer, and writes the steps from `first` on.
class Spectator {
 public:
  Spectator(const v1::GetReplayRequest& request, uint32_t first, Replayer& replayer,
            v1::GetReplayResponse& response)
      : request_(request),
        who_(ViewerOf(request)),
        compact_(request.encoding() == v1::ENCODING_COMPACT),
        first_(first),
        replayer_(replayer),
        response_(response) {}

  // False once the response is full.
  bool See(const log::v1::Entry& entry, bool stepped) {
    const Match& match = *replayer_.match();
    if (match.steps() + (stepped ? 0 : 1) < first_) return true;
    if (entry.has_note()) {
      SeeNote(match, entry.note());
      return true;
    }
    if (entry.has_world() && viewer_) {
      // It is the last part of the step that asked for it.
      Describe(match, *response_.mutable_steps()->rbegin());
      return true;
    }
    // The step may go on, once the world has come.
    if (!stepped && match.AwaitedWorld()) return true;
    // The seat was not asked for a move that an opening gave, nor after a ruling.
    if (viewer_ && (entry.answer().opening() || entry.has_ruling())) {
      response_.mutable_steps()->rbegin()->clear_prompt();
    }
    CloseStep();
    if (std::cmp_greater_equal(response_.steps_size(),
                               std::clamp<uint32_t>(request_.count(), 1, Limits::kItemsInPage)) ||
        bytes_ > kResponseBytes) {
      return false;
    }
    if (entry.has_answer()) SeeAnswer(match, entry.answer());
    if (stepped) OpenStep(match);
    return true;
  }

  // A step is open until it has the notes that were written before the next answer.
  void CloseStep() {
    if (!viewer_) return;
    v1::ReplayStep& step = *response_.mutable_steps()->rbegin();
    compact_ ? WriteChange(step) : WritePlain(viewer_->view(), *step.mutable_view());
    bytes_ += step.ByteSizeLong();
    viewer_.reset();
  }

  const absl::Status& asked() const { return asked_; }

 private:
  bool IsPrivyTo(uint32_t seat) const {
    return who_ == Viewer::kReferee || std::cmp_equal(who_, seat);
  }

  void SeeNote(const Match& match, const log::v1::Note& note) {
    if (Observation unused; viewer_ && !compact_)
      viewer_->LookAtMetadata(match.state(), match.happenings().metadata, unused);
    if (!note.public_() && !IsPrivyTo(note.seat())) return;
    if (note.value().empty()) {
      notes_.erase({note.seat(), note.key()});
    } else {
      notes_[{note.seat(), note.key()}] = note.value();
    }
  }

  void SeeAnswer(const Match& match, const log::v1::Answer& answer) {
    next_.set_elapsed_micros(std::max(next_.elapsed_micros(), answer.charged_micros()));
    if (!IsPrivyTo(answer.seat())) return;
    v1::PlayedMove& move = *next_.add_moves();
    move.set_seat(answer.seat());
    if (answer.has_move()) {
      move.set_move(MoveText(match.game().schema(), Move{answer.move()}));
      move.set_index(answer.move());
    }
    move.set_charged_micros(answer.charged_micros());
    move.set_late(answer.late());
    move.set_opening(answer.opening());
    if (answer.late() || answer.opening()) return;
    move.set_decision(match.seats()[answer.seat()].answered.decision);
  }

  void OpenStep(const Match& match) {
    v1::ReplayStep& step = *response_.add_steps();
    step.Swap(&next_);
    step.set_step(match.steps());
    for (auto& [where, value] : std::exchange(notes_, {})) {
      v1::Metadata& note = *step.add_notes();
      note.set_seat(where.first);
      note.set_key(where.second);
      note.set_value(std::move(value));
    }
    Describe(match, step);
  }

  void Describe(const Match& match, v1::ReplayStep& step) {
    step.set_digest(DigestText(match.digest()));
    viewer_ = match.ViewerFor(who_);
    std::vector<Event> events;
    viewer_->AddEvents(match.happenings(), events);
    for (const Event& event : events) {
      compact_ ? WriteCompact(event, *step.add_events())
               : WritePlain(match.game().schema(), event, *step.add_events());
    }
    if (who_ >= 0 && match.seats()[who_].prompted) WritePrompt(match, *step.mutable_prompt());
    if (request_.has_ask() && match.steps() == first_) Ask(match);
  }

  void WriteChange(v1::ReplayStep& step) {
    step.set_afresh(!last_view_);
    if (!last_view_) last_view_.emplace(viewer_->view().schema());
    ViewChange change;
    last_view_->ChangeTo(viewer_->view(), change);
    WriteCompact(change, *step.mutable_change());
    last_view_ = viewer_->view();
  }

  void WritePrompt(const Match& match, v1::Prompt& prompt) {
    writer_.WriteDecision(match, who_, compact_, prompt);
    // The shared steps of a fork were played on another clock.
    if (match.steps() < replayer_.start().shared_steps()) return;
    const Timekeeper times(replayer_.start().clock(), match, Micros(0));
    if (const auto left = times.Allowance(who_)) prompt.set_time_left_micros(left->count());
    if (const auto bank = times.Bank(who_)) prompt.set_bank_micros(bank->count());
  }

  void Ask(const Match& match) {
    asked_ = absl::OkStatus();
    if (who_ < 0 || !match.seats()[who_].prompted) {
      asked_ = absl::InvalidArgumentError("ask is for a seat that is prompted after the step");
      return;
    }
    v1::Ask ask;
    ask.set_decision(match.seats()[who_].decision);
    *ask.mutable_choices() = request_.ask();
    const auto verdict = Judge(match, who_, ask);
    if (const auto* refusal = std::get_if<Refusal>(&verdict)) {
      asked_ = absl::InvalidArgumentError(refusal->message);
    } else {
      *response_.mutable_options() =
          writer_.Options(match, who_, std::get<Question>(verdict), compact_).options();
    }
  }

  const v1::GetReplayRequest& request_;
  const int who_;
  const bool compact_;
  const uint32_t first_;
  Replayer& replayer_;
  v1::GetReplayResponse& response_;
  NoticeWriter writer_;
  v1::ReplayStep next_;  // Of the step that is being decided.
  std::map<std::pair<uint32_t, std::string>, std::string> notes_;
  std::optional<Viewer> viewer_;  // While a step is open.
  std::optional<View> last_view_;
  size_t bytes_ = 0;
  absl::Status asked_;
};

}  // namespace

absl::Status Show(GameCache& games, const LogSource& log, const v1::GetReplayRequest& request,
                  v1::GetReplayResponse& response) {
  const v1::Match& match = response.match();
  if (request.has_seat() && std::cmp_greater_equal(request.seat(), match.seats_size())) {
    return NoSuchSeat(request.seat(), match.seats_size());
  }
  if (!v1::Encoding_IsValid(request.encoding())) {
    return absl::InvalidArgumentError("the encoding must be plain or compact");
  }
  const uint32_t last = match.result().steps();
  if (request.step() > last) return NoSuchStep(request.step(), match);
  const uint32_t first = request.has_step() ? request.step() : last;

  Replayer replayer(games);
  Spectator spectator(request, first, replayer, response);
  absl::Status played = replayer.ReadAll(log, std::bind_front(&Spectator::See, &spectator), first);
  spectator.CloseStep();
  if (response.steps().empty()) {
    if (!played.ok()) return played;
    // Rules that failed as they started leave nothing to show.
    if (last > 0 || match.result().end() != v1::END_ABORTED) {
      return absl::DataLossError(fmt::format("the log ends before step {}", first));
    }
    response.add_steps();
  }
  *response.mutable_proof() = ProofOf(replayer.start());
  if (request.encoding() == v1::ENCODING_COMPACT)
    *response.mutable_schema() = replayer.fixture()->game->schema;
  return spectator.asked();
}

absl::Status Verify(GameCache& games, const LogSource& log, const v1::Match& stored) {
  Replayer replayer(games);
  const absl::Status played = replayer.ReadAll(log);
  return played.ok() ? Compare(replayer, stored) : played;
}

absl::Status Compare(Replayer& replayer, v1::Match stored) {
  if (replayer.match() == nullptr) return absl::DataLossError("the log is empty");
  const Match& match = *replayer.match();
  if (!match.ended()) {
    return absl::DataLossError(
        fmt::format("step {}: the log stops before the match has ended", match.steps() + 1));
  }
  v1::Match replayed;
  replayer.fixture()->Describe(replayed);
  match.WriteResult(*replayed.mutable_result());
  Identify(MatchId::FromText(stored.id()).value_or(MatchId{}), replayed);
  // These are about the place where it is kept.
  stored.clear_imported();
  stored.set_keep(replayed.keep());

  std::string differences;
  bool same = false;
  {
    google::protobuf::util::MessageDifferencer differencer;
    differencer.ReportDifferencesToString(&differences);
    same = differencer.Compare(stored, replayed);
  }
  if (same) return absl::OkStatus();
  constexpr size_t kMostBytes = 300;
  return absl::DataLossError("the stored result is not the log's: " +
                             differences.substr(0, std::min(differences.find('\n'), kMostBytes)));
}

}  // namespace odeon::hosting
