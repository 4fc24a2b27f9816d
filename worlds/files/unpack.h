#pragma once

#include <functional>
#include <string_view>

namespace odeon::world_files {

// Whether the bytes begin as gzip or Zstandard does.
bool IsPacked(std::string_view bytes);

// Hands `write` the content of gzip, zlib or Zstandard data in small parts, so that it can throw
// at a limit. Returns false if the data is damaged or cut short.
bool Unpack(std::string_view bytes, const std::function<void(std::string_view)>& write);

}  // namespace odeon::world_files
