#include "odeon/services/server/calls.h"

#include <absl/strings/ascii.h>
#include <fmt/core.h>

#include <string>

namespace odeon::hosting {

grpc::Status ToGrpc(const absl::Status& status) {
  // Clients take 8 KiB of trailers, and else report a failure of their own in place of this one.
  constexpr size_t kMostEncodedBytes = 7 * kKiB;
  std::string message;
  size_t encoded_bytes = 0;
  for (const unsigned char byte : status.message()) {
    const bool begins_character = (byte & 0xc0U) != 0x80U;
    if (encoded_bytes >= kMostEncodedBytes && begins_character) {
      message += "...";
      break;
    }
    message.push_back(static_cast<char>(byte));
    encoded_bytes += absl::ascii_isprint(byte) && byte != '%' ? 1 : 3;
  }
  return {static_cast<grpc::StatusCode>(status.code()), message};
}

absl::Status CheckAnswer(const google::protobuf::MessageLite& answer, const Limits& limits,
                         std::string_view remedy) {
  if (std::cmp_less_equal(answer.ByteSizeLong(), limits.message_bytes)) return absl::OkStatus();
  return absl::ResourceExhaustedError(fmt::format(
      "the answer is over the limit of {} bytes a message; {}", limits.message_bytes, remedy));
}

}  // namespace odeon::hosting
