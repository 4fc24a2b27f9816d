#include "odeon/services/training/recording.h"

#include "odeon/services/runner/match_record.h"
#include "odeon/services/runner/rule_failure.h"

namespace odeon::training {
namespace {

constexpr uint64_t kMostLogBytes = 4 * hosting::kMiB;
constexpr uint64_t kClaimStepBytes = 16 * hosting::kKiB;

}  // namespace

Recording::Recording(const Plan& plan, const Seed& seed)
    : fixture_(*plan.fixture), claim_(plan.account), match_(plan.game(), seed) {}

std::unique_ptr<Recording> Recording::Begin(const Plan& plan, const Seed& seed, bool seed_given,
                                            const std::vector<std::string>& labels) {
  std::unique_ptr<Recording> recording(new Recording(plan, seed));
  hosting::Fixture& fixture = recording->fixture_;
  if (!recording->claim_.Add(fixture.Footprint()).ok()) return nullptr;
  fixture.start.mutable_labels()->Assign(labels.begin(), labels.end());
  fixture.start.set_seed_given(seed_given);
  recording->deal_ = fixture.DealOf(seed);

  log::v1::Entry entry;
  *entry.mutable_start() = fixture.start;
  const Seed salt = RandomSeed();
  entry.mutable_start()->set_seed(seed.data(), seed.size());
  entry.mutable_start()->set_salt(salt.data(), salt.size());
  recording->Take(entry, [&] {
    recording->match_.Start(recording->news_);
    return true;
  });
  return recording;
}

// `input` gives the entry to the match, and says whether that completed a step.
template <class Input>
void Recording::Take(log::v1::Entry& entry, Input input) {
  if (match_.ended()) return;
  bool stepped = false;
  const std::optional<std::string> failure = hosting::FailureOf([&] { stepped = input(); });
  if (stepped) entry.set_digest(static_cast<uint32_t>(match_.digest()));
  if (!failure || entry.has_start()) log_.Add(entry, match_, stepped);
  if (failure) return Stop(*failure);
  if (match_.ended() || log_.size() < claimed_log_bytes_ + kClaimStepBytes) return;

  if (log_.size() >= kMostLogBytes) return Stop("the episode is too long to be recorded further");
  // Snapshots take up to half as much again, and storing copies both.
  if (!claim_.Add(3 * static_cast<int64_t>(log_.size() - claimed_log_bytes_)).ok()) {
    return Stop("memory is too short to record the episode further");
  }
  claimed_log_bytes_ = log_.size();
}

void Recording::Answer(int seat, std::optional<Move> move) {
  log::v1::Entry entry;
  entry.mutable_answer()->set_seat(seat);
  if (move) entry.mutable_answer()->set_move(move->index);
  Take(entry, [&] { return match_.Answer(entry.answer(), news_); });
}

void Recording::EnterWorld(const std::shared_ptr<const World>& world) {
  log::v1::Entry entry;
  entry.set_world(world->digest().data(), world->digest().size());
  Take(entry, [&] {
    match_.EnterWorld(world, news_);
    return true;
  });
}

void Recording::Forfeit(std::span<const int> seats, const std::string& reason) {
  log::v1::Entry entry;
  entry.mutable_forfeit()->mutable_seats()->Add(seats.begin(), seats.end());
  entry.mutable_forfeit()->set_reason(reason);
  Take(entry, [&] {
    match_.Forfeit(entry.forfeit());
    return false;
  });
}

void Recording::Stop(const std::string& reason) {
  if (match_.ended()) return;
  log::v1::Entry entry;
  entry.mutable_stop()->set_reason(reason);
  match_.Stop(reason);
  log_.Add(entry, match_, /*stepped=*/false);
}

void Recording::WriteTo(const MatchId& id, Writes& writes) const {
  v1::Match summary;
  fixture_.Describe(summary);
  match_.WriteResult(*summary.mutable_result());
  log_.WriteTo(id, writes);
  EndedMatch& ended = writes.ended.emplace_back(hosting::EndedMatchOf(id, summary, deal_));
  hosting::SetTail(log_.tail().offset, log_.tail().bytes, ended);
}

}  // namespace odeon::training
