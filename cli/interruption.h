#pragma once

// The process's one request to stop: by SIGINT, by SIGTERM, or because its output has failed.

#include <absl/status/status.h>

#include <chrono>
#include <stop_token>

namespace odeon::cli {

// From now on those signals only make the request, and one that follows a moment later ends the
// process. Commands with nothing to put away do without.
void CatchInterruptions();

// Makes the request as `signal` would.
void Interrupt(int signal);
// Reads and drops standard input, and at its end makes the request as SIGTERM would.
void InterruptWhenInputEnds();

std::stop_token StopToken();
// Returns false, and at once, if the request has been made.
bool Pause(std::chrono::milliseconds time, const std::stop_token& stop = StopToken());

// What a command returns when it has heeded the request.
absl::Status Interrupted();
// Whether a call was cancelled by the request, and not by a server.
bool WasInterrupted(const absl::Status& status);
// Ends the process by the signal that made the request, which is how a shell learns of it.
void ExitAsInterrupted();

}  // namespace odeon::cli
