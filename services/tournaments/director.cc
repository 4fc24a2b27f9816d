#include "odeon/services/tournaments/director.h"

#include <fmt/core.h>
#include <google/protobuf/util/time_util.h>

#include <algorithm>
#include <utility>

#include "odeon/services/runner/awaiting.h"

namespace odeon::tournaments {
namespace {

using hosting::Engagements;
using hosting::Instant;
using std::chrono::milliseconds;

constexpr milliseconds kBetweenSaves(200);
constexpr milliseconds kBetweenAttempts(1'000);
constexpr milliseconds kLongestWaitForHost(10'000);

absl::StatusOr<Engagements> AskEngaged(hosting::Runner& runner) {
  Engagements engaged;
  absl::Status status = hosting::Await([&](hosting::Reply reply) {
    runner.Engaged(
        [&engaged, reply = std::make_shared<hosting::Reply>(std::move(reply))](Engagements found) {
          engaged = std::move(found);
          (*reply)(absl::OkStatus());
        });
  });
  if (!status.ok()) return status;
  return engaged;
}

// True, once, when the time has come.
bool Reached(Instant& time, Instant now) {
  if (now < time) return false;
  time = Instant::max();
  return true;
}

}  // namespace

absl::StatusOr<std::unique_ptr<Director>> Director::Load(const Grounds& grounds, int64_t id,
                                                         bool was_running,
                                                         std::shared_ptr<Inbox> inbox) {
  // A match that is not among these has its result in the store, which is therefore read second.
  const absl::StatusOr<Engagements> engaged =
      was_running ? AskEngaged(grounds.runner) : Engagements();
  if (!engaged.ok()) return engaged.status();
  auto chronicle = Chronicle::Read(grounds.store.tournaments(), id);
  if (!chronicle.ok()) return chronicle.status();
  std::unique_ptr<Director> director(
      new Director(grounds, *std::move(chronicle), std::move(inbox)));
  for (const auto& [match, engagement] : *engaged) {
    if (engagement.tournament_id() == id) director->Adopt(match, engagement);
  }
  director->FollowNews();
  return director;
}

Director::Director(const Grounds& grounds, std::unique_ptr<Chronicle> chronicle,
                   std::shared_ptr<Inbox> inbox)
    : grounds_(grounds),
      inbox_(std::move(inbox)),
      chronicle_(std::move(chronicle)),
      ledger_(chronicle_->ledger()),
      standings_(ledger_, grounds.presence),
      arbiter_(*chronicle_, grounds),
      dispatcher_(ledger_),
      deal_guard_(ledger_, grounds.deals),
      most_live_(ledger_.terms().concurrency()) {
  const Terms& terms = ledger_.terms();
  const Instant now = hosting::SteadyNow();
  const milliseconds rejoin(grounds.limits.rejoin_millis);
  // Before the hosted entrants' seats would be forfeited.
  host_expected_ = now + std::min(kLongestWaitForHost, rejoin / 2);
  if (!terms.plan().has_check_in() || ledger_.started()) return;
  const milliseconds whole(
      google::protobuf::util::TimeUtil::DurationToMilliseconds(terms.plan().check_in()));
  const milliseconds age(hosting::UnixMillisNow() - terms.founding().unix_ms());
  // Nobody is shut out because the server was down.
  check_in_end_ = now + std::max(whole - age, std::min(whole, rejoin));
}

Director::~Director() { grounds_.budget.Charge(-charged_bytes_); }

void Director::Adopt(const MatchId& match, const log::v1::Engagement& engagement) {
  const uint32_t game = engagement.game();
  if (ledger_.Awaits(game, engagement.edition(), engagement.attempt()) &&
      ledger_.games()[game].match == MatchId{}) {
    ledger_.MarkLive(game, match);
  } else {
    orphans_.push_back(match);
  }
}

void Director::Abort(const MatchId& match) const {
  auto request = std::make_unique<v1::AbortMatchRequest>();
  request->set_reason("its tournament has called the game off");
  const v1::AbortMatchRequest& kept = *request;
  grounds_.runner.Abort({.role = hosting::Caller::Role::kAdmin}, match, kept,
                        hosting::Reply([request = std::move(request)](const absl::Status&) {}));
}

void Director::FollowNews() {
  for (bool more = true; more;) {
    const Ledger::News news = std::exchange(ledger_.news(), {});
    standings_.Follow(news);
    dispatcher_.Follow(news);
    deal_guard_.Follow(news);
    orphans_.insert(orphans_.end(), news.orphans.begin(), news.orphans.end());
    arbiter_.CountAbsences(news.settled);
    more = !news.settled.empty();
    if (more || !news.requeued.empty()) audience_.NoteChange();
  }
  const int64_t bytes = ledger_.bytes();
  grounds_.budget.Charge(bytes - std::exchange(charged_bytes_, bytes));
}

absl::Status Director::Settle() {
  FollowNews();
  if (!chronicle_->saved()) audience_.NoteChange();
  const absl::Status status = chronicle_->Save([&] {
    return TournamentArchive{Outline().SerializeAsString(), Whole().SerializeAsString()};
  });
  if (!status.ok()) {
    return absl::UnavailableError(
        "the server's disk is full or failing; the tournament goes on when that clears");
  }
  for (const MatchId& match : std::exchange(orphans_, {})) Abort(match);
  return absl::OkStatus();
}

Instant Director::Work() {
  const Instant now = hosting::SteadyNow();
  KeepAppointments(now);
  if (!Settle().ok()) return now + kBetweenSaves;
  bool decided = false;
  if (ledger_.stage() == v1::STAGE_RUNNING) {
    BeginGames();
    decided = Advance();
    if (!Settle().ok()) return now + kBetweenSaves;
  }
  if (ledger_.finished() && audience_.due() != Instant::max()) {
    audience_.Tell(Whole());
  } else if (audience_.due() <= now) {
    audience_.Tell(Whole());
    if (standings_.ratings_lag()) audience_.NoteChange();
  }
  if (decided) return now;
  return std::min({audience_.due(), check_in_end_, host_expected_, next_attempt_});
}

void Director::KeepAppointments(Instant now) {
  if (Reached(check_in_end_, now)) check_in_over_ = roll_due_ = true;
  if (std::exchange(roll_due_, false)) {
    arbiter_.CallRoll(check_in_over_);
    audience_.NoteChange();
  }
  if (Reached(host_expected_, now) && !host_) arbiter_.RecallHostedGames();
  if (Reached(next_attempt_, now)) most_live_ = ledger_.terms().concurrency();
}

// The schedule is drawn some way ahead, in few commits, so that nobody waits for a slow game.
bool Director::NeedsGames() const {
  const Terms& terms = ledger_.terms();
  if (terms.plan().has_sprt()) {
    // What is played beyond the decision is wasted.
    constexpr size_t kPairsAhead = 128;
    return ledger_.sets().size() - standings_.tally().test().sets <
           std::max<size_t>(kPairsAhead, terms.plan().concurrency());
  }
  constexpr size_t kGamesAhead = 2'048;
  constexpr size_t kForEachEntrant = 32;
  return ledger_.CountOf(v1::GAME_STATUS_WAITING) <
         std::max({kGamesAhead, kForEachEntrant * ledger_.entrants().size(),
                   size_t{terms.concurrency()}});
}

bool Director::Advance() {
  const bool decided = standings_.tally().test().decision != ratings::Decision::kContinue;
  bool done = decided || ledger_.stopped();
  // One commit holds only so many games, and a ladder's tables begin before it draws again.
  constexpr size_t kGamesInCommit = 4'096;
  const size_t before = ledger_.games().size();
  const size_t most = ledger_.terms().format() == v1::FORMAT_LADDER ? 1 : kGamesInCommit;
  const size_t least = std::min<size_t>(most, ledger_.terms().plan().has_sprt() ? 64 : 1'024);
  const bool needed = NeedsGames();
  for (size_t drawn = 0; needed && !done && drawn < most && (drawn < least || NeedsGames());
       drawn = ledger_.games().size() - before) {
    Format::Next next = standings_.format().Draw();
    done = next.done;
    if (!next.draw) break;
    arbiter_.AddDraw(*std::move(next.draw));
    FollowNews();
  }
  if (decided || (done && ledger_.unsettled() == 0)) Conclude();
  return !chronicle_->saved();
}

void Director::Conclude() {
  const Tally::Test& test = standings_.tally().test();
  auto first_void = static_cast<uint32_t>(ledger_.games().size());
  std::string remark;
  if (test.decision != ratings::Decision::kContinue) {
    if (test.sets < ledger_.sets().size()) first_void = ledger_.sets()[test.sets].first_game;
  } else if (ledger_.stopped()) {
    remark = ledger_.closing_remark();
  } else if (ledger_.games().empty()) {
    remark = "too few entrants took part";
  } else if (ledger_.terms().plan().has_sprt()) {
    remark = "the test was not decided";
  }
  arbiter_.Finish(remark, first_void, /*stopped=*/false);
}

void Director::BeginGames() {
  const std::vector<uint32_t> games = dispatcher_.Begin(most_live_);
  if (games.empty()) return;
  audience_.NoteChange();
  if (next_attempt_ == Instant::max()) refusal_.clear();
  std::vector<hosting::Booking> bookings = BookingsFor(ledger_, chronicle_->id(), games);
  std::vector<log::v1::Engagement> engagements;
  engagements.reserve(bookings.size());
  for (const hosting::Booking& booking : bookings) engagements.push_back(booking.engagement);
  auto done = [inbox = inbox_, engagements = std::move(engagements)](
                  std::vector<absl::StatusOr<MatchId>> matches) mutable {
    inbox->Put([engagements = std::move(engagements), matches = std::move(matches)](Director& own) {
      for (size_t each = 0; each < matches.size(); ++each) {
        own.TakeBooking(engagements[each], matches[each]);
      }
    });
  };
  grounds_.runner.Book(std::move(bookings), std::move(done));
}

void Director::TakeBooking(const log::v1::Engagement& engagement,
                           const absl::StatusOr<MatchId>& match) {
  if (match.ok()) return Adopt(*match, engagement);
  if (!ledger_.Awaits(engagement.game(), engagement.edition(), engagement.attempt())) return;
  ledger_.MarkWaiting(engagement.game());
  refusal_ = "no more games can begin: " + std::string(match.status().message());
  most_live_ = ledger_.CountOf(v1::GAME_STATUS_LIVE);
  next_attempt_ = hosting::SteadyNow() + kBetweenAttempts;
}

absl::Status Director::Watch(const std::shared_ptr<hosting::Peer>& peer, bool host) {
  // A stream that closes later than this has its Unwatch behind this errand.
  if (peer->closed()) return absl::OkStatus();
  if (host && !ledger_.finished()) {
    if (host_) {
      return absl::AlreadyExistsError("another program is running this tournament's commands");
    }
    host_ = peer;
    dispatcher_.SetHosting(true);
    audience_.NoteChange();
  }
  Show(Whole(), peer);
  if (standings_.ratings_lag()) audience_.NoteChange();
  if (!ledger_.finished()) audience_.Add(peer);
  return absl::OkStatus();
}

void Director::Unwatch(const std::shared_ptr<hosting::Peer>& peer) {
  audience_.Remove(peer);
  if (peer != host_) return;
  host_.reset();
  dispatcher_.SetHosting(false);
  arbiter_.RecallHostedGames();
  audience_.NoteChange();
}

v1::Tournament Director::WithRemark(v1::Tournament tournament) const {
  if (ledger_.finished()) return tournament;
  int missing = 0;
  bool stalled = false;
  for (const Ledger::Entrant& entrant : ledger_.entrants()) {
    if (entrant.status == v1::ENTRANT_STATUS_ENTERED) ++missing;
    if (entrant.plan.hosted() && !entrant.has_left() && !host_) stalled = true;
  }
  if (!refusal_.empty()) {
    tournament.set_remark(refusal_);
  } else if (stalled) {
    tournament.set_remark("the games of its commands wait until its file is run");
  } else if (!ledger_.started()) {
    tournament.set_remark(missing == 0 ? "it is open for entries"
                                       : fmt::format("{} of {} entrants have not checked in",
                                                     missing, ledger_.entrants().size()));
  }
  return tournament;
}

}  // namespace odeon::tournaments
