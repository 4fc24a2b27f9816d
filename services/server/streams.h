#pragma once

#include <grpcpp/support/byte_buffer.h>
#include <grpcpp/support/server_callback.h>

#include <memory>
#include <string>

#include "odeon/services/server/calls.h"

namespace odeon::hosting {

// Both take bytes, so that a frame that cannot be parsed gets a receipt, and so that workers
// serialise their own notices.
using PlayReactor = grpc::ServerBidiReactor<grpc::ByteBuffer, grpc::ByteBuffer>;
using WatchReactor = grpc::ServerWriteReactor<grpc::ByteBuffer>;

// As AppendListItem, for one whose size is not yet known.
inline void AppendToFrame(const google::protobuf::MessageLite& item, std::string& frame) {
  static_cast<void>(item.ByteSizeLong());
  AppendListItem(item, frame);
}

// Makes a stream, which keeps itself from its start until gRPC is done with it.
template <class Stream, class... Arguments>
Stream* Started(const Backend& backend, const Arguments&... arguments) {
  const auto stream = std::make_shared<Stream>(backend);
  stream->Start(arguments...);
  return stream.get();
}

PlayReactor* ServePlay(const Backend& backend, const Context& context);
WatchReactor* ServeWatch(const Backend& backend, const Context& context,
                         const grpc::ByteBuffer& request);

WatchReactor* ServeReplay(const Backend& backend, const Context& context,
                          const grpc::ByteBuffer& request);

PlayReactor* ServeAddWorld(const Backend& backend, const Context& context);
WatchReactor* ServeGenerateWorld(const Backend& backend, const Context& context,
                                 const grpc::ByteBuffer& request);
WatchReactor* ServeStreamWorld(const Backend& backend, const Context& context,
                               const grpc::ByteBuffer& request);

}  // namespace odeon::hosting
