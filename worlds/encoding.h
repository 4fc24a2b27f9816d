#pragma once

// The one way in which a world is written as bytes. Its digest is their BLAKE2b hash, so this can
// never change: a later version needs another first byte. docs/worlds.md describes it.

#include <functional>
#include <string_view>

#include "odeon/worlds/world.h"

namespace odeon {

// Hands `write` the bytes in order, in parts of at most a MiB.
void EncodeWorld(const WorldParts& parts, const std::function<void(std::string_view)>& write);

// Throws WorldError for bytes that are no world, or that would take over 2 GiB of memory.
World DecodeWorld(std::string_view bytes);

}  // namespace odeon
