#pragma once

#include <cstddef>
#include <cstdint>

// Reads the bytes before the first form feed as a world's file, and those after it as every file
// that it names. Aborts unless that gives a world or a WorldError, in valid UTF-8.
// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size);
