// Match::Save and Match::Restore.

#include "odeon/log/v1/snapshot.pb.h"
#include "odeon/services/runner/match.h"

namespace odeon::hosting {
namespace {

using Numbers = google::protobuf::RepeatedField<int32_t>;

void Write(const std::vector<int32_t>& numbers, Numbers& field) {
  field.Add(numbers.begin(), numbers.end());
}

std::span<const int32_t> Read(const Numbers& field) {
  return {field.data(), static_cast<size_t>(field.size())};
}

void Write(const Match::Seat& seat, log::v1::SavedSeat& saved) {
  Write(seat.viewer.Save(), *saved.mutable_sightings());
  saved.set_decision(seat.decision);
  saved.set_prompted(seat.prompted);
  saved.set_answered_decision(seat.answered.decision);
  if (seat.answered.move) saved.set_answered_move(seat.answered.move->index);
  saved.set_answered_micros(seat.answered.charged_micros);
  saved.set_answers(seat.answers);
  saved.set_spent_micros(seat.spent_micros);
  for (const Event& event : seat.events) {
    log::v1::SavedEvent& each = *saved.add_events();
    each.set_type(event.type);
    Write(event.values, *each.mutable_values());
  }
  saved.set_event_count(seat.event_count);
  saved.set_metadata_bytes(seat.metadata_bytes);
}

bool Read(const log::v1::SavedSeat& saved, Match::Seat& seat) {
  seat.decision = saved.decision();
  seat.prompted = saved.prompted();
  seat.answered = {saved.answered_decision(), std::nullopt, saved.answered_micros()};
  if (saved.has_answered_move()) seat.answered.move = Move{saved.answered_move()};
  seat.answers = saved.answers();
  seat.spent_micros = saved.spent_micros();
  for (const log::v1::SavedEvent& each : saved.events()) {
    seat.events.push_back(
        {static_cast<int>(each.type()), {each.values().begin(), each.values().end()}});
  }
  seat.event_count = saved.event_count();
  seat.metadata_bytes = static_cast<int64_t>(saved.metadata_bytes());
  return seat.viewer.Restore(Read(saved.sightings()));
}

void Write(const MetadataBoard& board, log::v1::Snapshot& snapshot) {
  for (const auto& [where, value] : board.entries()) {
    const auto& [subject, key, scope, actor] = where;
    log::v1::SavedMetadata& saved = *snapshot.add_metadata();
    saved.set_type(static_cast<uint32_t>(subject.type));
    saved.set_index(subject.index);
    saved.set_row(subject.row);
    saved.set_scope(static_cast<uint32_t>(scope));
    saved.set_actor(actor);
    saved.set_key(key);
    saved.set_value(*value);
  }
}

void Read(const log::v1::SavedMetadata& saved, MetadataBoard& board) {
  const Subject subject{static_cast<Subject::Type>(saved.type()), static_cast<int>(saved.index()),
                        static_cast<int32_t>(saved.row())};
  board.Write({subject, saved.key(), saved.value()}, {static_cast<Audience::Scope>(saved.scope()),
                                                      {{static_cast<int32_t>(saved.actor())}}});
}

}  // namespace

std::string Match::Save() const {
  log::v1::Snapshot snapshot;
  Write(game_->Save(state_), *snapshot.mutable_cells());
  snapshot.set_digest(digest_);
  if (entered_) {
    snapshot.set_world_source(entered_->source);
    snapshot.set_world_number(entered_->number);
  }
  for (const Seat& seat : seats_) Write(seat, *snapshot.add_seats());
  if (public_) Write(public_->Save(), *snapshot.mutable_public_sightings());
  Write(happenings_.metadata, snapshot);
  for (const SeatMove& each : moves_) {
    snapshot.add_moved_seats(each.seat);
    snapshot.add_moves(each.move.index);
  }
  for (const auto& [seat, change] : roster_changes_) {
    change == kJoin ? snapshot.add_joining_seats(seat) : snapshot.add_leaving_seats(seat);
  }
  return snapshot.SerializeAsString();
}

bool Match::Restore(std::string_view snapshot) {
  log::v1::Snapshot saved;
  if (!saved.ParseFromArray(snapshot.data(), static_cast<int>(snapshot.size())) ||
      saved.seats_size() != std::ssize(seats_) || saved.moves_size() != saved.moved_seats_size()) {
    return false;
  }
  if (saved.has_world_source()) {
    if (saved.world_source() >= game_->rules().world_sources.size()) return false;
    entered_ = {static_cast<int>(saved.world_source()), saved.world_number()};
  }
  absl::StatusOr<State> state =
      game_->Restore(Read(saved.cells()), entered_ ? MakeWorld(*entered_) : nullptr);
  if (!state.ok() || game_->Digest(*state) != saved.digest()) return false;
  state_ = *std::move(state);
  steps_ = state_.steps();
  digest_ = saved.digest();
  for (const log::v1::SavedMetadata& each : saved.metadata()) Read(each, happenings_.metadata);
  for (int i = 0; i < saved.moves_size(); ++i) {
    moves_.push_back({static_cast<int>(saved.moved_seats(i)), Move{saved.moves(i)}});
  }
  for (const uint32_t seat : saved.joining_seats()) roster_changes_[static_cast<int>(seat)] = kJoin;
  for (const uint32_t seat : saved.leaving_seats())
    roster_changes_[static_cast<int>(seat)] = kLeave;

  Observation unused;
  for (int seat = 0; seat < saved.seats_size(); ++seat) {
    if (!Read(saved.seats(seat), seats_[seat])) return false;
    seats_[seat].viewer.Look(state_, happenings_, unused);
    if (seats_[seat].prompted) ++open_prompts_;
  }
  if (!public_) return true;
  if (!public_->Restore(Read(saved.public_sightings()))) return false;
  public_->Look(state_, happenings_, unused);
  return true;
}

}  // namespace odeon::hosting
