#include "odeon/cli/tournaments/tokens.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <set>
#include <system_error>

#include "odeon/cli/layout.h"
#include "odeon/cli/spawning.h"
#include "odeon/cli/tables/csv_writer.h"

namespace odeon::cli {
namespace {

constexpr std::string_view kHeading = "name,player,token\n";

class TokenFile {
 public:
  explicit TokenFile(std::string path) : path_(std::move(path)) {}

  absl::Status Open() {
    constexpr mode_t kMode = 0600;
    file_.Reset(open(path_.c_str(), O_RDWR | O_APPEND | O_CREAT | O_CLOEXEC, kMode));
    if (file_.get() < 0) return Failure();
    std::string start(kHeading.size(), '\0');
    const ssize_t size = pread(file_.get(), start.data(), start.size(), 0);
    if (size < 0) return Failure();
    if (size > 0 && start != kHeading) {
      return absl::FailedPreconditionError(fmt::format(
          "{} is not a list of tokens as this program writes it; move it away, or give another "
          "file as \"tokens\"",
          path_));
    }
    if (fchmod(file_.get(), kMode) != 0) return Failure();
    if (size == 0) return Append(kHeading);
    char last = 0;
    if (pread(file_.get(), &last, 1, lseek(file_.get(), -1, SEEK_END)) != 1) return Failure();
    return last == '\n' ? absl::OkStatus() : Append("\n");
  }

  absl::Status Append(std::string_view text) const {
    errno = ENOSPC;  // What a short write means.
    const bool written = write(file_.get(), text.data(), text.size()) == std::ssize(text);
    return written && fdatasync(file_.get()) == 0 ? absl::OkStatus() : Failure();
  }

 private:
  absl::Status Failure() const {
    return absl::FailedPreconditionError("cannot write " + path_ + ": " +
                                         std::generic_category().message(errno));
  }

  std::string path_;
  Descriptor file_;
};

absl::StatusOr<std::set<std::string>> PlayersWithTokens(const Remote& remote) {
  std::set<std::string> names;
  absl::Status listed =
      remote.ForEachPage(v1::ListPlayersRequest(), [&](const v1::ListPlayersResponse& page) {
        for (const v1::Player& player : page.players()) {
          if (!player.revoked()) names.insert(player.name());
        }
        return absl::OkStatus();
      });
  if (!listed.ok()) return listed;
  return names;
}

}  // namespace

absl::StatusOr<std::string> AddPlayer(const Remote& remote, const std::string& player) {
  v1::AddPlayerRequest request;
  request.set_name(player);
  const absl::StatusOr<v1::AddPlayerResponse> added = remote.Call(request);
  if (added.ok()) return added->token();
  if (absl::IsAlreadyExists(added.status())) return "";
  return added.status();
}

absl::Status RevokePlayer(const Remote& remote, const std::string& player) {
  v1::RevokePlayerRequest request;
  request.set_name(player);
  return remote.Call(request).status();
}

absl::StatusOr<std::string> IssueTokenAnew(const Remote& remote, const std::string& player) {
  absl::StatusOr<std::string> token = AddPlayer(remote, player);
  if (!token.ok() || !token->empty()) return token;
  if (absl::Status revoked = RevokePlayer(remote, player); !revoked.ok()) return revoked;
  token = AddPlayer(remote, player);
  if (token.ok() && token->empty()) {
    return absl::AbortedError("someone else has just given a token to the player " + player);
  }
  return token;
}

absl::Status HandOutTokens(const Remote& remote, const v1::TournamentPlan& plan,
                           const std::filesystem::path& path, Output& output) {
  const absl::StatusOr<std::set<std::string>> provided = PlayersWithTokens(remote);
  if (!provided.ok()) return provided.status();
  TokenFile file(path);
  size_t added = 0;
  size_t kept = 0;
  for (const v1::Entrant& entrant : plan.entrants()) {
    if (entrant.hosted() || entrant.player().empty()) continue;
    if (provided->contains(entrant.player())) {
      ++kept;
      continue;
    }
    if (absl::Status opened = added++ == 0 ? file.Open() : absl::OkStatus(); !opened.ok()) {
      return opened;
    }
    const absl::StatusOr<std::string> token = AddPlayer(remote, entrant.player());
    if (!token.ok()) return token.status();
    if (token->empty()) continue;
    const std::array row = {CsvText(entrant.name()), CsvText(entrant.player()), CsvText(*token)};
    if (absl::Status written = file.Append(CsvLine(row)); !written.ok()) {
      // Nobody has that token, so the next run must issue another.
      RevokePlayer(remote, entrant.player()).IgnoreError();
      return written;
    }
  }
  if (added > 0) {
    output.Note(fmt::format("Wrote {} to {}.", Counted(added, "token", "tokens"), path.string()));
  }
  if (kept > 0) {
    output.Note(Counted(kept, "player keeps the token that it has.",
                        "players keep the tokens that they have.") +
                R"( To replace a lost one, use "player revoke NAME" and run the file again.)");
  }
  return absl::OkStatus();
}

}  // namespace odeon::cli
