#pragma once

#include <map>
#include <memory>

#include "odeon/services/runner/peer.h"
#include "odeon/v1/game_runner.pb.h"

namespace odeon::hosting {

// Where a server's calls find matches. Its calls are safe on any thread, and do not block. Whatever
// they are given by reference must last until their reply. No reply or notice tells of anything
// that is not committed.
class Host {
 public:
  virtual ~Host() = default;

  // For stamping frames.
  virtual Moment Now() = 0;
  virtual const SeatTokens& tokens() const = 0;
  // Unavailable while matches wait for a store that fails. Every reply waits with them.
  virtual absl::Status health() const = 0;

  // Whoever calls sees to it that the request's players exist.
  virtual void Create(Caller caller, const v1::CreateMatchesRequest& request,
                      v1::CreateMatchesResponse& response, Reply reply) = 0;
  virtual void Abort(Caller caller, const MatchId& id, const v1::AbortMatchRequest& request,
                     Reply reply) = 0;
  // Live or ended.
  virtual void Get(Caller caller, const MatchId& id, v1::Match& match, Reply reply) = 0;
  // Adds at least the first `limit` live matches after an id.
  virtual void List(const MatchId& after, int limit, std::map<MatchId, v1::Match>& matches,
                    Reply reply) = 0;

  virtual void Play(const std::shared_ptr<const Frame>& frame) = 0;
  // For a Play stream, once it is closed().
  virtual void Leave(const std::shared_ptr<Peer>& peer) = 0;

  // It closes the peer, at the match's end or with a refusal. `who` is a seat, Viewer::kPublic or
  // Viewer::kReferee.
  virtual void Watch(const MatchId& id, int who, bool compact, std::shared_ptr<Peer> peer) = 0;
  virtual void Unwatch(const MatchId& id, std::shared_ptr<Peer> peer) = 0;
};

}  // namespace odeon::hosting
