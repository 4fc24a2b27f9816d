#pragma once

// What the machine gives a server.

#include <cstdint>

namespace odeon::cli {

// The machine's memory, or less where a container or a service manager sets a limit.
int64_t MemoryBytes();

// Each connection takes a file descriptor, and the usual soft limit is a thousand.
void AllowManyConnections();

}  // namespace odeon::cli
