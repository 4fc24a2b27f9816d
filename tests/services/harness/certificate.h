#pragma once

#include <string>

namespace odeon::harness {

// PEM text. The certificate signs itself, so a client trusts it by taking it as its authority.
struct Certificate {
  std::string certificate;
  std::string private_key;
};

// A new one for localhost, 127.0.0.1 and ::1, made by the openssl program. Throws if that fails.
Certificate NewCertificate();

}  // namespace odeon::harness
