#pragma once

#include <absl/status/statusor.h>

#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "odeon/services/runner/tidings.h"
#include "odeon/services/tournaments/grounds.h"
#include "odeon/services/tournaments/organiser.h"
#include "odeon/storage/tournament_store.h"

namespace odeon::tournaments {

class Office;

// Conducts a store's tournaments. It keeps an office for each that has not finished, and for a few
// that have.
class Registry final : public Organiser {
 public:
  static constexpr int kMostUnfinished = 256;

  ~Registry() override { Stop(); }

  // For the runner, which must stop before the registry is destroyed.
  hosting::Tidings Tidings();
  const Presence& presence() const { return presence_; }

  // Takes up the store's unfinished tournaments. Call it before any call is served.
  absl::Status Start(const Grounds& grounds);
  // Call it before the runner stops. Later calls are Unavailable.
  void Stop();

  absl::Status Create(const v1::CreateTournamentRequest& request,
                      v1::CreateTournamentResponse& response) override;
  absl::Status Get(const v1::GetTournamentRequest& request,
                   v1::GetTournamentResponse& response) override;
  absl::Status List(const v1::ListTournamentsRequest& request,
                    v1::ListTournamentsResponse& response) override;
  absl::Status GetCrossTable(const v1::GetCrossTableRequest& request,
                             v1::GetCrossTableResponse& response) override;
  absl::Status ListGames(const v1::ListTournamentGamesRequest& request,
                         v1::ListTournamentGamesResponse& response) override;
  absl::Status Enter(const hosting::Caller& caller,
                     const v1::EnterTournamentRequest& request) override;
  absl::Status Change(const hosting::Caller& caller,
                      const v1::ChangeEntrantRequest& request) override;
  absl::Status Control(const v1::ControlTournamentRequest& request,
                       v1::ControlTournamentResponse& response) override;
  absl::Status Delete(const v1::DeleteTournamentRequest& request,
                      v1::DeleteTournamentResponse& response) override;

  absl::Status Watch(const v1::WatchTournamentRequest& request,
                     const std::shared_ptr<hosting::Peer>& peer) override;
  void Unwatch(const std::string& name, const std::shared_ptr<hosting::Peer>& peer) override;
  int Conducted() override;

 private:
  struct Entry {
    std::string name;
    std::shared_ptr<Office> office;
  };

  TournamentStore& store() const { return grounds_->store.tournaments(); }
  absl::StatusOr<TournamentRecord> Find(const std::string& name) const;
  // Nothing unless it has finished and its archive can be read.
  std::optional<v1::Tournament> Archived(const std::string& name) const;
  absl::StatusOr<v1::Tournament> OutlineOf(const TournamentRecord& record);
  absl::Status Attach(const TournamentRecord& record, const v1::CreateTournamentRequest& request,
                      v1::CreateTournamentResponse& response);
  absl::Status Found(const log::v1::Founding& founding);
  absl::Status Erase(int64_t id) const;

  std::shared_ptr<Office> OpenOffice(const std::string& name);
  absl::StatusOr<std::shared_ptr<Office>> OfficeOf(const std::string& name);
  template <class Function>
  absl::Status Visit(const std::string& name, const Function& visit);
  // These two need `change_mutex_`.
  absl::StatusOr<std::shared_ptr<Office>> Open(const TournamentRecord& record, bool was_running);
  void CloseIdleOffices();

  std::optional<Grounds> grounds_;
  Presence presence_;
  std::mutex change_mutex_;  // Held while offices are opened and closed, which may take long.
  bool stopped_ = false;
  std::mutex mutex_;
  std::map<int64_t, Entry> offices_;
};

}  // namespace odeon::tournaments
