#include "odeon/cli/tournaments/hosted_entrants.h"

#include <fmt/core.h>

#include <utility>

#include "odeon/cli/interruption.h"
#include "odeon/cli/quantities.h"
#include "odeon/cli/tournaments/standings.h"
#include "odeon/cli/tournaments/tokens.h"

namespace odeon::cli {
namespace {

constexpr int kMostExitsUnconnected = 3;
constexpr int kMostExitsTold = 3;
constexpr std::chrono::milliseconds kWardenPollTime(100);

// Two names never share a file, and none leaves the folder or is hidden in it.
std::string LogName(const std::string& entrant) {
  std::string name;
  for (const char each : entrant) {
    const bool special = each == '/' || each == '%' || (each == '.' && name.empty());
    name += special ? fmt::format("%{:02X}", static_cast<int>(each)) : std::string(1, each);
  }
  return name + ".log";
}

}  // namespace

HostedEntrants::HostedEntrants(const TournamentSetup& setup, const Remote& remote,
                               const Context& context)
    : setup_(setup), remote_(remote), context_(context) {
  for (const v1::Entrant& entrant : setup.plan.entrants()) {
    if (!entrant.hosted()) continue;
    entries_[entrant.name()] = {entrant.player(), setup.logs / LogName(entrant.name())};
  }
  if (entries_.empty()) return;
  warden_ = std::jthread([this](const std::stop_token& stop) {
    while (Pause(kWardenPollTime, stop)) WithdrawOverdue();
  });
}

HostedEntrants::~HostedEntrants() = default;

absl::Status HostedEntrants::Start(const std::string& server) {
  stable_.reset();
  std::error_code ignored;
  std::vector<EntrantCommand> commands = setup_.commands;
  for (EntrantCommand& command : commands) {
    const Entry& entry = entries_.at(command.name);
    absl::StatusOr<std::string> token = IssueTokenAnew(remote_, entry.player);
    if (!token.ok()) return token.status();
    command.token = *std::move(token);
    command.log = std::filesystem::absolute(entry.log, ignored);
  }
  StableOptions options = setup_.stable;
  options.server = server;
  options.on_exit = [this](const EntrantExit& exit) { OnExit(exit); };
  auto stable = Stable::Start(commands, std::move(options));
  if (!stable.ok()) return absl::FailedPreconditionError(stable.status().message());
  stable_ = *std::move(stable);
  server_ = server;
  return absl::OkStatus();
}

absl::Status HostedEntrants::Update(const v1::Tournament& tournament, const std::string& server) {
  if (entries_.empty() || tournament.stage() == v1::STAGE_FINISHED) return absl::OkStatus();
  if (!stable_ || server != server_) {
    LoseServer();
    if (absl::Status started = Start(server); !started.ok()) return started;
  }
  for (const v1::Placing& placing : tournament.standings()) {
    const auto found = entries_.find(placing.name());
    if (found == entries_.end()) continue;
    std::unique_lock lock(mutex_);
    Entry& entry = found->second;
    if (std::exchange(entry.status, placing.status()) == placing.status()) continue;
    entry.since = Clock::now();
    entry.exits = 0;
    // The stable may be waiting to tell of an exit.
    lock.unlock();
    HasLeft(placing) ? stable_->Stop(placing.name()) : stable_->Resume(placing.name());
  }
  return absl::OkStatus();
}

void HostedEntrants::LoseServer() {
  const std::scoped_lock lock(mutex_);
  for (auto& [name, entry] : entries_) entry.status = v1::ENTRANT_STATUS_UNSPECIFIED;
}

void HostedEntrants::OnExit(const EntrantExit& exit) {
  Entry& entry = entries_.at(exit.name);
  if (exit.count <= kMostExitsTold) {
    context_.output().Note(fmt::format(
        "{} {}{} ({} {})", exit.name, exit.cause,
        exit.last_line.empty() ? "" : ": " + exit.last_line,
        exit.count == kMostExitsTold ? "further exits are only in" : "see", entry.log.string()));
  }
  const std::scoped_lock lock(mutex_);
  ++entry.exits;
}

std::map<std::string, std::string> HostedEntrants::Overdue() {
  std::map<std::string, std::string> overdue;
  const std::scoped_lock lock(mutex_);
  for (const auto& [name, entry] : entries_) {
    if (entry.status != v1::ENTRANT_STATUS_ENTERED) continue;
    if (entry.exits >= kMostExitsUnconnected) {
      overdue[name] = fmt::format("ended {} times without connecting", kMostExitsUnconnected);
    } else if (Clock::now() - entry.since >= setup_.connect_time) {
      overdue[name] = "did not connect within " + TimeText(setup_.connect_time);
    }
  }
  return overdue;
}

// Whatever fails here is tried again at the next poll.
void HostedEntrants::WithdrawOverdue() {
  const std::map<std::string, std::string> overdue = Overdue();
  if (overdue.empty()) return;
  // The latest update may be a moment old.
  const absl::StatusOr<v1::Tournament> now = FetchTournament(remote_, setup_.plan.name());
  if (!now.ok()) return;
  for (const v1::Placing& placing : now->standings()) {
    const auto why = overdue.find(placing.name());
    if (why == overdue.end() || placing.status() != v1::ENTRANT_STATUS_ENTERED) continue;
    v1::ChangeEntrantRequest request;
    request.set_name(now->name());
    request.set_entrant(placing.name());
    request.set_change(v1::ENTRANT_CHANGE_WITHDRAW);
    if (!remote_.Call(request).ok()) continue;
    const bool has_file = !setup_.mistakes.file().empty();
    context_.output().Note(fmt::format(
        "{} {}, and is withdrawn.{}", placing.name(), why->second,
        has_file ? fmt::format(R"( "{} tournament play-again" brings it back.)", context_.program())
                 : ""));
  }
}

}  // namespace odeon::cli
