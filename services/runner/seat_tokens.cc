#include "odeon/services/runner/seat_tokens.h"

#include <absl/strings/escaping.h>
#include <sodium.h>

#include <boost/endian/conversion.hpp>
#include <cstring>

namespace odeon::hosting {
namespace {

constexpr std::string_view kPrefix = "seat_";
constexpr size_t kIdBytes = sizeof(MatchId::bytes);
constexpr size_t kSignedBytes = kIdBytes + sizeof(uint32_t);
// A multiple of three, so that each token has one spelling in Base64.
constexpr size_t kTokenBytes = kSignedBytes + crypto_shorthash_siphashx24_BYTES;

const uint8_t* BytesOf(std::string_view text) {
  return reinterpret_cast<const uint8_t*>(text.data());
}

using TokenBytes = std::array<uint8_t, kTokenBytes>;

std::optional<TokenBytes> Decode(std::string_view token) {
  if (!token.starts_with(kPrefix) || token.size() != kPrefix.size() + kTokenBytes / 3 * 4) {
    return std::nullopt;
  }
  token.remove_prefix(kPrefix.size());
  std::string bytes;
  const bool decoded = absl::WebSafeBase64Unescape({token.data(), token.size()}, &bytes);
  if (!decoded || bytes.size() != kTokenBytes) return std::nullopt;
  TokenBytes copy{};
  std::memcpy(copy.data(), bytes.data(), kTokenBytes);
  return copy;
}

SeatId SeatIn(const TokenBytes& bytes) {
  SeatId seat;
  std::memcpy(seat.match.bytes.data(), bytes.data(), kIdBytes);
  seat.seat = boost::endian::load_big_u32(&bytes[kIdBytes]);
  return seat;
}

}  // namespace

SeatTokens::SeatTokens(std::string_view secret) {
  constexpr std::string_view kPurpose = "seat tokens";
  crypto_generichash(key_.data(), key_.size(), BytesOf(kPurpose), kPurpose.size(), BytesOf(secret),
                     secret.size());
}

std::string SeatTokens::Issue(const SeatId& seat) const {
  TokenBytes bytes{};
  std::memcpy(bytes.data(), seat.match.bytes.data(), kIdBytes);
  boost::endian::store_big_u32(&bytes[kIdBytes], seat.seat);
  crypto_shorthash_siphashx24(&bytes[kSignedBytes], bytes.data(), kSignedBytes, key_.data());
  return std::string(kPrefix) +
         absl::WebSafeBase64Escape({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
}

std::optional<SeatId> SeatTokens::Check(std::string_view token) const {
  const std::optional<TokenBytes> bytes = Decode(token);
  if (!bytes) return std::nullopt;
  std::array<uint8_t, crypto_shorthash_siphashx24_BYTES> signature{};
  crypto_shorthash_siphashx24(signature.data(), bytes->data(), kSignedBytes, key_.data());
  if (crypto_verify_16(signature.data(), bytes->data() + kSignedBytes) != 0) return std::nullopt;
  return SeatIn(*bytes);
}

uint8_t SeatTokens::ShardOf(std::string_view token) {
  const std::optional<TokenBytes> bytes = Decode(token);
  return bytes ? SeatIn(*bytes).match.shard() : 0;
}

}  // namespace odeon::hosting
