#pragma once

#include <absl/status/statusor.h>

#include <string>

// All nodes of a store show the same certificate and trust no other. Its key is in the database, so
// whoever can read that is a node, and nobody else.

namespace odeon::cluster {

inline constexpr const char* kNodeName = "odeon-node";

// A key, and a certificate for kNodeName that it has signed, as one PEM text.
absl::StatusOr<std::string> NewIdentity();

}  // namespace odeon::cluster
