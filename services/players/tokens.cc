#include "odeon/services/players/tokens.h"

#include <absl/strings/escaping.h>
#include <sodium.h>

namespace odeon::hosting {
namespace {

std::string NewToken(const std::string& prefix) {
  std::string bytes(24, '\0');
  randombytes_buf(bytes.data(), bytes.size());
  return prefix + absl::WebSafeBase64Escape(bytes);
}

}  // namespace

std::string NewAdminToken() { return NewToken("admin_"); }

std::string NewPlayerToken() { return NewToken("player_"); }

std::string HashOfToken(std::string_view token) {
  std::string hash(crypto_hash_sha256_BYTES, '\0');
  crypto_hash_sha256(reinterpret_cast<uint8_t*>(hash.data()),
                     reinterpret_cast<const uint8_t*>(token.data()), token.size());
  return hash;
}

}  // namespace odeon::hosting
