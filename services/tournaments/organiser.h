#pragma once

#include <absl/status/status.h>

#include <memory>
#include <string>

#include "odeon/services/runner/peer.h"
#include "odeon/v1/tournaments.pb.h"

namespace odeon::tournaments {

// The calls of the Tournaments service. Safe on any thread; they block unless they say otherwise.
class Organiser {
 public:
  virtual ~Organiser() = default;

  virtual absl::Status Create(const v1::CreateTournamentRequest& request,
                              v1::CreateTournamentResponse& response) = 0;
  virtual absl::Status Get(const v1::GetTournamentRequest& request,
                           v1::GetTournamentResponse& response) = 0;
  virtual absl::Status List(const v1::ListTournamentsRequest& request,
                            v1::ListTournamentsResponse& response) = 0;
  virtual absl::Status GetCrossTable(const v1::GetCrossTableRequest& request,
                                     v1::GetCrossTableResponse& response) = 0;
  virtual absl::Status ListGames(const v1::ListTournamentGamesRequest& request,
                                 v1::ListTournamentGamesResponse& response) = 0;
  virtual absl::Status Enter(const hosting::Caller& caller,
                             const v1::EnterTournamentRequest& request) = 0;
  virtual absl::Status Change(const hosting::Caller& caller,
                              const v1::ChangeEntrantRequest& request) = 0;
  virtual absl::Status Control(const v1::ControlTournamentRequest& request,
                               v1::ControlTournamentResponse& response) = 0;
  virtual absl::Status Delete(const v1::DeleteTournamentRequest& request,
                              v1::DeleteTournamentResponse& response) = 0;

  virtual absl::Status Watch(const v1::WatchTournamentRequest& request,
                             const std::shared_ptr<hosting::Peer>& peer) = 0;
  // For a peer that is closed. It does not block.
  virtual void Unwatch(const std::string& name, const std::shared_ptr<hosting::Peer>& peer) = 0;

  // The unfinished ones that this server conducts. It does not block.
  virtual int Conducted() = 0;
};

}  // namespace odeon::tournaments
