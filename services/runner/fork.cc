#include "odeon/services/runner/fork.h"

#include <fmt/core.h>

#include <utility>

#include "odeon/services/runner/match_record.h"
#include "odeon/services/runner/replayer.h"

namespace odeon::hosting {
namespace {

// The request as it would be for a new match of the same game.
absl::StatusOr<v1::CreateMatchesRequest> Completed(v1::CreateMatchesRequest request,
                                                   const v1::Match& original) {
  if (!request.game().empty() || request.version() != 0 || !request.settings().empty() ||
      request.has_seed() || !request.world().empty()) {
    return absl::InvalidArgumentError(
        "a fork takes its game, settings, world and seed from its match; give none");
  }
  if (!request.opening().empty()) {
    return absl::InvalidArgumentError("a fork goes on from its step; give no opening");
  }
  if (request.fork().step() > original.result().steps())
    return NoSuchStep(request.fork().step(), original);
  if (!request.seats().empty() && request.seats_size() != original.seats_size()) {
    return absl::InvalidArgumentError(fmt::format("that match has {} seats, not {}",
                                                  original.seats_size(), request.seats_size()));
  }
  request.set_game(original.game());
  request.set_version(original.version());
  request.set_world(original.world());
  *request.mutable_settings() = original.settings();
  request.mutable_fork()->set_match_id(original.id());
  return request;
}

// Plays the log up to the fork's step, with the fork's own start.
absl::StatusOr<std::shared_ptr<const Heritage>> Inherit(const Forker& forker, const MatchId& id,
                                                        const Fixture& fixture,
                                                        uint64_t most_bytes) {
  Replayer replayer(forker.games);
  BuiltLog log;
  bool reached = false;
  absl::Status played =
      replayer.ReadAll(LogOf(forker.store, id), [&](const log::v1::Entry& entry, bool stepped) {
        if (entry.has_start()) {
          log::v1::Entry own = entry;
          *own.mutable_start() = fixture.start;
          own.mutable_start()->set_seed(entry.start().seed());
          own.mutable_start()->set_salt(entry.start().salt());
          log.Add(own, *replayer.match(), stepped);
        } else {
          log.Add(entry, *replayer.match(), stepped);
        }
        reached = stepped && replayer.match()->steps() == fixture.start.shared_steps();
        return !reached && log.size() <= most_bytes;
      });
  if (!played.ok()) return played;
  if (log.size() > most_bytes) {
    return absl::ResourceExhaustedError(
        fmt::format("the shared steps are over the limit of {} MiB for the forks of one request",
                    Limits::kForkBytes / kMiB));
  }
  Match& match = *replayer.match();
  if (!reached || match.ended()) {
    return absl::OutOfRangeError(fmt::format(
        "the game is over at step {}; fork it at an earlier one", fixture.start.shared_steps()));
  }
  log::v1::Entry handover;
  handover.mutable_handover();
  match.HandOver();
  log.Add(handover, match, /*stepped=*/false);
  // The match borrows the replayer's game.
  auto own = std::make_shared<Fixture>(fixture);
  own->game = replayer.fixture()->game;
  return std::make_shared<const Heritage>(
      Heritage{std::move(own), Commitment::Of(replayer.start()), std::move(match), std::move(log)});
}

}  // namespace

absl::StatusOr<std::shared_ptr<const Heritage>> Forker::Prepare(
    const v1::CreateMatchesRequest& request, const Caller& caller) const {
  const absl::StatusOr<MatchId> id = ParseMatchId(request.fork().match_id());
  if (!id.ok()) return id.status();
  const absl::StatusOr<MatchRecord> record = FindEnded(store, *id);
  if (absl::IsNotFound(record.status()))
    return absl::NotFoundError("no ended match has the id " + id->text());
  if (!record.ok()) return record.status();
  v1::Match original;
  if (absl::Status status = Open(*record, deals, caller, original); !status.ok()) return status;
  const absl::StatusOr<v1::CreateMatchesRequest> completed = Completed(request, original);
  if (!completed.ok()) return completed.status();
  const absl::StatusOr<std::shared_ptr<const Fixture>> fixture =
      FixtureOf(*completed, caller, games, limits);
  if (!fixture.ok()) return fixture.status();
  return Inherit(*this, *id, **fixture, Limits::kForkBytes / CountOf(request));
}

}  // namespace odeon::hosting
