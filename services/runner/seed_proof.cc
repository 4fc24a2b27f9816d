#include "odeon/services/runner/seed_proof.h"

#include <absl/strings/escaping.h>
#include <sodium.h>

namespace odeon::hosting {

Commitment Commitment::Of(const log::v1::Start& start) {
  const std::string bytes = start.salt() + start.seed();
  Commitment commitment;
  crypto_hash_sha256(commitment.hash.data(), reinterpret_cast<const uint8_t*>(bytes.data()),
                     bytes.size());
  return commitment;
}

std::string Commitment::text() const {
  return absl::BytesToHexString({reinterpret_cast<const char*>(hash.data()), hash.size()});
}

v1::SeedProof ProofOf(const log::v1::Start& start) {
  v1::SeedProof proof;
  proof.set_seed(absl::BytesToHexString(start.seed()));
  proof.set_salt(absl::BytesToHexString(start.salt()));
  proof.set_commitment(Commitment::Of(start).text());
  return proof;
}

}  // namespace odeon::hosting
