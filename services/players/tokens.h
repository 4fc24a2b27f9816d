#pragma once

#include <string>
#include <string_view>

namespace odeon::hosting {

// Each holds 192 random bits, after a prefix that tells its kind.
std::string NewAdminToken();
std::string NewPlayerToken();

// What is kept of a token. It is too long to guess, so a fast hash without salt will do.
std::string HashOfToken(std::string_view token);

}  // namespace odeon::hosting
