#pragma once

#include <cstdint>
#include <string>

namespace odeon::arcade {

// The JSON with a few of the slips that a person or a program makes. Some do no harm.
std::string WithSlips(std::string text, uint64_t seed);

}  // namespace odeon::arcade
