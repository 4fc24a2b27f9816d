#pragma once

namespace odeon {

// Later releases of gRPC go by this in place of GRPC_ARG_KEEPALIVE_TIMEOUT_MS, and without it wait
// a minute for the answer to a ping. No public header has its name.
inline constexpr const char* kPingTimeoutArgument = "grpc.http2.ping_timeout_ms";

}  // namespace odeon
