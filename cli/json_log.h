#pragma once

namespace odeon::cli {

// From now on each line of the log is a JSON object with `time`, `level` and `message`.
void LogAsJson();

}  // namespace odeon::cli
