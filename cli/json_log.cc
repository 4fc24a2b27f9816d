#include "odeon/cli/json_log.h"

#include <absl/time/time.h>
#include <spdlog/formatter.h>
#include <spdlog/spdlog.h>

#include <memory>
#include <string>
#include <string_view>

#include "odeon/cli/json.h"

namespace odeon::cli {
namespace {

class JsonFormatter final : public spdlog::formatter {
 public:
  void format(const spdlog::details::log_msg& entry, spdlog::memory_buf_t& out) override {
    const spdlog::string_view_t level = spdlog::level::to_string_view(entry.level);
    Json object;
    object
        .Add("time", absl::FormatTime("%Y-%m-%dT%H:%M:%E3SZ", absl::FromChrono(entry.time),
                                      absl::UTCTimeZone()))
        .Add("level", std::string_view(level.data(), level.size()))
        .Add("message", std::string_view(entry.payload.data(), entry.payload.size()));
    const std::string line = object.text() + "\n";
    out.append(line.data(), line.data() + line.size());
  }

  std::unique_ptr<formatter> clone() const override { return std::make_unique<JsonFormatter>(); }
};

}  // namespace

void LogAsJson() { spdlog::set_formatter(std::make_unique<JsonFormatter>()); }

}  // namespace odeon::cli
