#include "odeon/services/server/open_streams.h"

namespace odeon::hosting {

void OpenStreams::Add(const std::shared_ptr<Peer>& stream, StreamKind kind) {
  metrics_.AddStreams(kind, 1);
  std::unique_lock lock(mutex_);
  streams_.emplace(stream.get(), stream);
  if (!stopping_) return;
  lock.unlock();
  stream->Close(Reply::Stopping());
}

void OpenStreams::Remove(const Peer& stream, StreamKind kind) {
  metrics_.AddStreams(kind, -1);
  const std::scoped_lock lock(mutex_);
  streams_.erase(&stream);
}

void OpenStreams::CloseAll() {
  std::unique_lock lock(mutex_);
  const auto streams = streams_;
  lock.unlock();
  for (const auto& [key, stream] : streams) stream->Close(Reply::Stopping());
}

}  // namespace odeon::hosting
