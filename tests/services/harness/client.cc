#include "services/harness/client.h"

#include <absl/strings/escaping.h>
#include <absl/strings/str_cat.h>
#include <google/protobuf/descriptor.h>

#include <optional>

namespace odeon::harness {
namespace {

using google::protobuf::Descriptor;
using google::protobuf::Message;
using google::protobuf::MethodDescriptor;

const MethodDescriptor& MethodThatGives(const Descriptor& response) {
  const google::protobuf::ServiceDescriptor& service = *response.file()->service(0);
  for (int i = 0; i < service.method_count(); ++i) {
    if (service.method(i)->output_type() == &response) return *service.method(i);
  }
  throw std::invalid_argument(absl::StrCat("no method gives a ", response.name()));
}

}  // namespace

void Table::Alternate(const std::vector<std::string>& moves) {
  for (size_t i = 0; i < moves.size(); ++i) seats[i % seats.size()].Play(moves[i]);
}

Client Client::As(const std::string& token) const {
  Client other = *this;
  other.authorization_ = token.empty() ? "" : "Bearer " + token;
  return other;
}

bool Client::IsServing() const {
  const std::unique_ptr<Call> call = Open("/grpc.health.v1.Health/Check");
  call->Write("");
  call->CloseWrites();
  return call->Read() == "\x08\x01";
}

std::string Client::AddPlayer(const std::string& name) const {
  return Get<v1::AddPlayerResponse>(Field("name", name)).token();
}

std::unique_ptr<Call> Client::Begin(const Descriptor& response, const std::string& request) const {
  const MethodDescriptor& method = MethodThatGives(response);
  const std::unique_ptr<Message> message(google::protobuf::MessageFactory::generated_factory()
                                             ->GetPrototype(method.input_type())
                                             ->New());
  ParseInto(request, *message);
  std::unique_ptr<Call> call =
      Open(absl::StrCat("/", method.service()->full_name(), "/", method.name()));
  call->Write(message->SerializeAsString());
  call->CloseWrites();
  return call;
}

absl::Status Client::Conclude(Call& call, Message& response) {
  const std::optional<std::string> bytes = call.Read();
  if (bytes && (!response.ParseFromString(*bytes) || call.Read())) {
    throw std::runtime_error("the server's response is malformed");
  }
  return call.Finish();
}

std::shared_ptr<NoticeStream> Client::Play() const {
  return std::make_shared<NoticeStream>(Open("/odeon.v1.GameRunner/Play"));
}

NoticeStream Client::BeginWatch(const std::string& id, v1::Encoding encoding) const {
  return NoticeStream(Begin<v1::WatchResponse>(
      absl::StrCat(Field("match_id", id), "encoding: ", v1::Encoding_Name(encoding))));
}

NoticeStream Client::Watch(const std::string& id, v1::Encoding encoding) const {
  NoticeStream watcher = BeginWatch(id, encoding);
  if (!watcher.Next().has_seated()) throw std::runtime_error("Watch did not begin with `seated`");
  return watcher;
}

std::vector<v1::CreatedMatch> Client::Create(const std::string& request) const {
  const auto response = Get<v1::CreateMatchesResponse>(request);
  return {response.matches().begin(), response.matches().end()};
}

Table Client::Sit(const v1::CreatedMatch& match, v1::Encoding encoding) const {
  Table table{match.id(), {match.seat_tokens().begin(), match.seat_tokens().end()}};
  const std::shared_ptr<NoticeStream> stream = Play();
  for (const std::string& token : table.tokens) table.seats.emplace_back(stream, token, encoding);
  return table;
}

Table Client::Sit(const std::string& request, v1::Encoding encoding) const {
  return Sit(Create(request).at(0), encoding);
}

v1::Match Client::MatchOf(const std::string& id) const {
  return Get<v1::GetMatchResponse>(Field("match_id", id)).match();
}

v1::ReplayStep Client::ReplayOf(const std::string& id, const std::string& more) const {
  return Get<v1::GetReplayResponse>(Field("match_id", id) + more).steps(0);
}

v1::VerifyReplaysResponse Client::Verify(const std::vector<std::string>& ids) const {
  return Get<v1::VerifyReplaysResponse>(Fields("match_ids", ids));
}

std::string Field(const std::string& name, const std::string& value) {
  return absl::StrCat(name, ": '", absl::CEscape(value), "' ");
}

std::string Fields(const std::string& name, const std::vector<std::string>& values) {
  std::string text;
  for (const std::string& value : values) text += Field(name, value);
  return text;
}

}  // namespace odeon::harness
