#pragma once

// Calls that move whole files. They are the admin's alone, and so each may block a thread of
// gRPC's.

#include <grpcpp/impl/codegen/proto_utils.h>
#include <grpcpp/support/sync_stream.h>

#include "odeon/services/server/backend.h"

namespace odeon::hosting {

using ImportStream = grpc::ServerReaderWriter<v1::ImportReplaysResponse, v1::ImportReplaysRequest>;

// One at a time.
absl::Status ServeImport(const Backend& backend, const grpc::ServerContext& context,
                         ImportStream& stream);
absl::Status ServeBackup(const Backend& backend, const grpc::ServerContext& context,
                         grpc::ServerWriter<v1::BackupResponse>& stream);

}  // namespace odeon::hosting
