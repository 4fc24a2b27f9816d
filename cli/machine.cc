#include "odeon/cli/machine.h"

#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <string>

namespace odeon::cli {

int64_t MemoryBytes() {
  int64_t bytes = sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE);
  const auto lower_to = [&](const std::string& file) {
    if (int64_t limit = 0; std::ifstream(file) >> limit) bytes = std::min(bytes, limit);
  };
  // Each line ends with a control group, and every group above it may set a limit too.
  std::ifstream groups("/proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    const size_t path = line.find(":/");
    if (path == std::string::npos) continue;
    for (std::filesystem::path group = line.substr(path + 1);; group = group.parent_path()) {
      lower_to("/sys/fs/cgroup" + group.string() + "/memory.max");
      lower_to("/sys/fs/cgroup/memory" + group.string() + "/memory.limit_in_bytes");
      if (!group.has_relative_path()) break;
    }
  }
  return bytes;
}

void AllowManyConnections() {
  rlimit files{};
  if (getrlimit(RLIMIT_NOFILE, &files) != 0) return;
  files.rlim_cur = files.rlim_max;
  setrlimit(RLIMIT_NOFILE, &files);
}

}  // namespace odeon::cli
