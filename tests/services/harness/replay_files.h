#pragma once

#include <string>
#include <vector>

#include "services/harness/test_server.h"

namespace odeon::harness {

// The whole file. `request` is an ExportReplaysRequest.
std::string Exported(const Client& client, const std::string& request);
// The ids of the ended matches.
std::vector<std::string> Stored(const TestServer& server);
// As the admin. It adds to `stored`.
absl::Status Import(const TestServer& server, const std::string& file,
                    v1::ImportReplaysResponse& stored);

}  // namespace odeon::harness
