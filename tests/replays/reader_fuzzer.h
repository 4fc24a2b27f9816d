#pragma once

#include <cstddef>
#include <cstdint>

// Reads the bytes as a replay file, as the page of one, and as a log, and shows whatever is sound.
// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size);
