#include "odeon/services/replays/playback.h"

#include <fmt/core.h>
#include <google/protobuf/util/message_differencer.h>

#include <optional>
#include <string>
#include <vector>

#include "odeon/proto/plain.h"
#include "odeon/services/runner/match_record.h"

namespace odeon::hosting {
namespace {

// Follows a replay as one viewer, up to one step.
class Spectator {
 public:
  Spectator(int who, v1::GetReplayResponse& response) : who_(who), response_(response) {}

  // True until it has seen the step, and the notes that were written before the next answer.
  bool See(const Match& match, const log::v1::Entry& entry, bool stepped) {
    if (!viewer_) viewer_.emplace(match.game(), who_);
    if (reached_ && !entry.has_note()) return false;
    if (entry.has_answer()) AddMove(match, entry.answer());
    if (entry.has_note()) {
      viewer_->LookAtMetadata(match.state(), match.happenings().metadata, observation_);
    }
    if (!stepped) return true;

    viewer_->Look(match.state(), match.happenings(), observation_);
    reached_ = match.steps() == response_.step();
    if (!reached_) response_.clear_moves();
    if (reached_) WriteStep(match);
    return true;
  }

  void WriteView() const {
    if (reached_) WritePlain(viewer_->view(), *response_.mutable_view());
  }
  bool reached() const { return reached_; }

 private:
  void AddMove(const Match& match, const log::v1::Answer& answer) {
    if (who_ != Viewer::kReferee && std::cmp_not_equal(who_, answer.seat())) return;
    v1::PlayedMove& move = *response_.add_moves();
    move.set_seat(answer.seat());
    if (answer.has_move()) move.set_move(match.game().MoveText(Move{answer.move()}));
    move.set_charged_micros(answer.charged_micros());
    move.set_late(answer.late());
  }

  void WriteStep(const Match& match) {
    response_.set_digest(DigestText(match.digest()));
    for (const Event& event : observation_.events) {
      WritePlain(match.game().schema(), event, *response_.add_events());
    }
  }

  int who_;
  v1::GetReplayResponse& response_;
  std::optional<Viewer> viewer_;
  Observation observation_;
  bool reached_ = false;
};

int ViewerOf(const v1::GetReplayRequest& request) {
  if (request.has_seat()) return static_cast<int>(request.seat());
  return request.public_() ? Viewer::kPublic : Viewer::kReferee;
}

}  // namespace

absl::Status Playback::Play(const Replayer::Visitor& visit) {
  absl::Status played;
  bool goes_on = true;
  absl::Status read = store_.ReadLog(id_, [&](std::string_view part) {
    played = replayer_.Read(part, [&](const log::v1::Entry& entry, bool stepped) {
      return goes_on = !visit || visit(entry, stepped);
    });
    return played.ok() && goes_on;
  });
  if (!read.ok()) return read;
  if (played.ok() && replayer_.match() == nullptr) return absl::DataLossError("the log is empty");
  return played;
}

absl::Status Playback::Show(const v1::GetReplayRequest& request, v1::GetReplayResponse& response) {
  const v1::Match& match = response.match();
  if (request.has_seat() && std::cmp_greater_equal(request.seat(), match.seats_size())) {
    return NoSuchSeat(request.seat(), match.seats_size());
  }
  const uint32_t last = match.result().steps();
  if (request.step() > last) {
    return absl::OutOfRangeError(
        fmt::format("there is no step {}; the steps are 0 to {}", request.step(), last));
  }
  response.set_step(request.has_step() ? request.step() : last);

  Spectator spectator(ViewerOf(request), response);
  absl::Status played = Play([&](const log::v1::Entry& entry, bool stepped) {
    return spectator.See(*replayer_.match(), entry, stepped);
  });
  if (!spectator.reached() && !played.ok()) return played;
  // Rules that failed as they started leave no step to show.
  if (!spectator.reached() && (last > 0 || match.result().end() != v1::END_ABORTED)) {
    return absl::DataLossError(fmt::format("the log ends before step {}", response.step()));
  }
  spectator.WriteView();
  return absl::OkStatus();
}

absl::Status Playback::Verify(const v1::Match& stored) {
  if (absl::Status played = Play(nullptr); !played.ok()) return played;
  const Match& match = *replayer_.match();
  if (!match.ended()) {
    return absl::DataLossError(
        fmt::format("step {}: the log stops before the match has ended", match.steps() + 1));
  }
  v1::Match replayed;
  replayer_.fixture()->Describe(replayed);
  match.WriteResult(*replayed.mutable_result());
  Identify(id_, replayed);

  std::string differences;
  bool same = false;
  {
    google::protobuf::util::MessageDifferencer differencer;
    differencer.ReportDifferencesToString(&differences);
    same = differencer.Compare(stored, replayed);
  }
  if (same) return absl::OkStatus();
  return absl::DataLossError("the stored result is not the log's: " +
                             differences.substr(0, differences.find('\n')));
}

}  // namespace odeon::hosting
