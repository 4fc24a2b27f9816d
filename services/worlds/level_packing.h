#pragma once

// A level as it is stored and sent: its measures, and its encoding in compressed parts.

#include <functional>
#include <string>
#include <string_view>

#include "odeon/v1/worlds.pb.h"
#include "odeon/worlds/world.h"

namespace odeon::hosting {

// `number` counts from 1.
v1::Level Measure(const World& level, int number);

// Hands `write` each part, with the number of bytes that it unpacks to.
void PackLevel(const World& level, const std::function<void(std::string, int64_t)>& write);

// These throw WorldError for what is no such part.
int64_t UnpackedSize(std::string_view part);
void UnpackOnto(std::string_view part, std::string& encoding);

}  // namespace odeon::hosting
