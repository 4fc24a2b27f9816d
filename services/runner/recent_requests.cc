#include "odeon/services/runner/recent_requests.h"

#include <google/protobuf/io/coded_stream.h>
#include <google/protobuf/io/zero_copy_stream_impl_lite.h>
#include <sodium.h>

#include <algorithm>
#include <string>

namespace odeon::hosting {

std::optional<RequestKey> KeyOf(const v1::CreateMatchesRequest& request, const Caller& caller) {
  if (request.request_id().empty()) return std::nullopt;
  // A name holds no zero.
  std::string bytes = caller.player + '\0';
  {
    google::protobuf::io::StringOutputStream text(&bytes);
    google::protobuf::io::CodedOutputStream out(&text);
    out.SetSerializationDeterministic(true);
    request.SerializeToCodedStream(&out);
  }
  RequestKey key;
  crypto_generichash(key.data(), key.size(), reinterpret_cast<const uint8_t*>(bytes.data()),
                     bytes.size(), nullptr, 0);
  return key;
}

RequestRecord RecentRequests::Request::ToRecord() const {
  return {{key.begin(), key.end()}, expires_unix_ms, {first.bytes.begin(), first.bytes.end()}};
}

std::optional<RecentRequests::Request> RecentRequests::Request::From(const RequestRecord& record) {
  Request request{.expires_unix_ms = record.expires_unix_ms};
  if (record.key.size() != request.key.size() ||
      record.reply.size() != request.first.bytes.size()) {
    return std::nullopt;
  }
  std::ranges::copy(record.key, request.key.begin());
  std::ranges::copy(record.reply, request.first.bytes.begin());
  return request;
}

std::optional<MatchId> RecentRequests::Find(const RequestKey& key, int64_t now_unix_ms) {
  while (!by_expiry_.empty() && by_expiry_.front().first < now_unix_ms) DropOldest();
  const auto found = first_.find(key);
  return found == first_.end() ? std::nullopt : std::optional(found->second);
}

void RecentRequests::Add(const Request& request) {
  if (by_expiry_.size() == kMaxRequests) DropOldest();
  first_.insert_or_assign(request.key, request.first);
  by_expiry_.emplace_back(request.expires_unix_ms, request.key);
}

void RecentRequests::DropOldest() {
  first_.erase(by_expiry_.front().second);
  by_expiry_.pop_front();
}

}  // namespace odeon::hosting
