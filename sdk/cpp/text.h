#pragma once

#include <string>
#include <string_view>

namespace odeon::sdk {

// Protobuf cannot read back a string that is not, and gRPC then drops the whole call.
bool IsUtf8(std::string_view text);

// With a space for each control character.
std::string OnOneLine(std::string text);

}  // namespace odeon::sdk
