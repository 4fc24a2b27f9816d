#include "odeon/services/runner/batch.h"

#include <fmt/core.h>
#include <google/protobuf/io/coded_stream.h>

#include <utility>

namespace odeon::hosting {

bool Batch::empty() const {
  // An absent seat's clock may wait for the dispatch, though nothing is sent.
  return writes.empty() && deliveries.empty() && steps.empty() && beforehand.empty() &&
         afterwards.empty() && frames.empty() && dispatch.use_count() == 1;
}

int64_t Batch::stored_bytes() const {
  int64_t bytes = 0;
  for (const Writes& each : writes) {
    bytes += std::ssize(each.journal);
    for (const LogPart& part : each.segments) bytes += std::ssize(part.bytes);
    for (const Snapshot& snapshot : each.snapshots) bytes += std::ssize(snapshot.bytes);
    for (const LogPart& part : each.folded) bytes += std::ssize(part.bytes);
    for (const EndedMatch& match : each.ended) {
      bytes += std::ssize(match.tail) + std::ssize(match.record.summary) +
               std::ssize(match.tournament_result);
    }
  }
  return bytes;
}

int64_t Batch::sent_bytes() const {
  int64_t bytes = 0;
  for (const Delivery& each : deliveries) bytes += std::ssize(each.notices);
  return bytes;
}

void Batch::CountStep(const GameMetrics& game, Instant arrival) {
  if (steps.empty() || steps.back().game != &game || steps.back().arrival != arrival) {
    steps.push_back({&game, arrival});
  }
  ++steps.back().count;
}

void Batch::Release(Moment now) && {
  dispatch->store(now.match_time, std::memory_order_release);
  for (const Steps& each : steps) each.game->CountSteps(now.steady - each.arrival, each.count);
  for (Task& task : beforehand) task();
  for (Delivery& each : deliveries) each.peer->Send(std::move(each.notices));
  for (Task& task : afterwards) task();
  afterwards.clear();
  frames.clear();
}

bool Outlet::Send(const v1::Notice& notice, const Limits& limits, Batch& batch) {
  constexpr size_t kPrefixBytes = 6;
  const size_t bytes = notice.ByteSizeLong() + kPrefixBytes;
  if (std::cmp_greater(bytes, limits.message_bytes)) return false;
  if (overflowed_) return true;
  batch_bytes_ = (batch_ == batch.number ? batch_bytes_ : 0) + static_cast<int64_t>(bytes);
  if (batch_bytes_ > limits.BurstBytes()) {
    overflowed_ = true;
    batch.afterwards.emplace_back(
        [peer = peer_, status = TooMuchUnread(limits)] { peer->Close(status); });
    return true;
  }
  if (batch_ != batch.number || batch.deliveries[delivery_].notices.size() + bytes > kFrameBytes) {
    batch_ = batch.number;
    delivery_ = batch.deliveries.size();
    batch.deliveries.push_back({peer_});
  }
  AppendListItem(notice, batch.deliveries[delivery_].notices);
  return true;
}

absl::Status TooMuchUnread(const Limits& limits) {
  return absl::ResourceExhaustedError(
      fmt::format("over the limit of {} bytes are unread; open a new stream to resynchronise",
                  limits.unsent_bytes));
}

void AppendListItem(const google::protobuf::MessageLite& item, std::string& list) {
  using google::protobuf::io::CodedOutputStream;
  constexpr uint8_t kFieldOneTag = 0x0a;
  const auto size = static_cast<uint32_t>(item.GetCachedSize());
  const size_t start = list.size();
  list.resize(start + 1 + CodedOutputStream::VarintSize32(size) + size);
  auto* at = reinterpret_cast<uint8_t*>(&list[start]);
  *at = kFieldOneTag;
  item.SerializeWithCachedSizesToArray(CodedOutputStream::WriteVarint32ToArray(size, at + 1));
}

}  // namespace odeon::hosting
