#include "services/harness/replay_files.h"

namespace odeon::harness {

std::string Exported(const Client& client, const std::string& request) {
  std::string file;
  std::string token;
  do {
    const auto page = client.Get<v1::ExportReplaysResponse>(request + Field("page_token", token));
    file += page.data();
    token = page.next_page_token();
  } while (!token.empty());
  return file;
}

std::vector<std::string> Stored(const TestServer& server) {
  return IdsOf(server->Get<v1::ListReplaysResponse>("page_size: 1000").matches());
}

absl::Status Import(const TestServer& server, const std::string& file,
                    v1::ImportReplaysResponse& stored) {
  const Client admin = server.admin();
  const auto call = admin.Open("/odeon.v1.Replays/ImportReplays");
  v1::ImportReplaysRequest frame;
  for (size_t at = 0; at < file.size(); at += 100'000) {
    frame.set_data(file.substr(at, 100'000));
    call->Write(frame.SerializeAsString());
  }
  call->CloseWrites();
  while (const std::optional<std::string> bytes = call->Read()) {
    if (!stored.MergeFromString(*bytes)) return absl::InternalError("an answer is malformed");
  }
  return call->Finish();
}

}  // namespace odeon::harness
