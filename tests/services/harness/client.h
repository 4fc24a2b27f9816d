#pragma once

#include <absl/status/statusor.h>

#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

#include "odeon/v1/game_runner.pb.h"
#include "odeon/v1/players.pb.h"
#include "odeon/v1/replays.pb.h"
#include "services/harness/channel.h"
#include "services/harness/messages.h"
#include "services/harness/notice_stream.h"

namespace odeon::harness {

// A match with all its seats taken on one stream.
struct Table {
  std::string id;
  std::vector<std::string> tokens;
  std::vector<Seat> seats;

  // The seats take turns, from seat 0, to play these.
  void Alternate(const std::vector<std::string>& moves);
};

// One connection to a server. A unary method is named by the type of its response, and its request
// is given in text format.
class Client {
 public:
  explicit Client(const std::string& address, const std::string& trusted = "")
      : channel_(Channel::To(address, trusted)) {}

  // The same connection, with this token on each call.
  Client As(const std::string& token) const;
  std::unique_ptr<Call> Open(const std::string& method) const {
    return channel_->Open(method, authorization_);
  }
  // By gRPC's health service.
  bool IsServing() const;

  // Sends the request, and leaves the answer to the caller.
  template <class Response>
  std::unique_ptr<Call> Begin(const std::string& request) const {
    return Begin(*Response::descriptor(), request);
  }
  // Throws unless the call succeeds.
  template <class Response>
  Response Get(const std::string& request = "") const {
    Response response;
    const absl::Status status = Conclude(*Begin<Response>(request), response);
    if (!status.ok()) throw std::runtime_error(status.ToString());
    return response;
  }
  template <class Response>
  absl::Status StatusOf(const std::string& request) const {
    Response response;
    return Conclude(*Begin<Response>(request), response);
  }

  std::shared_ptr<NoticeStream> Play() const;
  // Does not wait for the first notice.
  NoticeStream BeginWatch(const std::string& id, v1::Encoding encoding = v1::ENCODING_PLAIN) const;
  // Uses up `seated`, so the watcher is sure to see whatever happens next.
  NoticeStream Watch(const std::string& id, v1::Encoding encoding = v1::ENCODING_PLAIN) const;

  // `request` is a CreateMatchesRequest, here and below.
  std::vector<v1::CreatedMatch> Create(const std::string& request) const;
  Table Sit(const v1::CreatedMatch& match, v1::Encoding encoding = v1::ENCODING_PLAIN) const;
  Table Sit(const std::string& request, v1::Encoding encoding = v1::ENCODING_PLAIN) const;

  // Returns the token.
  std::string AddPlayer(const std::string& name) const;

  v1::Match MatchOf(const std::string& id) const;
  // `more` adds to the request, as in "step: 2".
  v1::ReplayStep ReplayOf(const std::string& id, const std::string& more = "") const;
  v1::VerifyReplaysResponse Verify(const std::vector<std::string>& ids) const;

 private:
  std::unique_ptr<Call> Begin(const google::protobuf::Descriptor& response,
                              const std::string& request) const;
  static absl::Status Conclude(Call& call, google::protobuf::Message& response);

  std::shared_ptr<Channel> channel_;
  std::string authorization_;
};

// As in "match_id: 'ab' ".
std::string Field(const std::string& name, const std::string& value);
// The same for each value.
std::string Fields(const std::string& name, const std::vector<std::string>& values);

template <class Matches>
std::vector<std::string> IdsOf(const Matches& matches) {
  std::vector<std::string> ids;
  ids.reserve(matches.size());
  for (const auto& match : matches) ids.push_back(match.id());
  return ids;
}

}  // namespace odeon::harness
