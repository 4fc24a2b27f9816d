#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>
#include <memory>
#include <mutex>
#include <stdexcept>
#include <string>
#include <vector>

#include "cli/file_contents.h"
#include "eventually.h"
#include "odeon/cli/entrants/stable.h"
#include "temporary_folder.h"

namespace odeon::cli {

// A tournament's folder, whose entrants are shell scripts.
class StableTest : public testing::Test {
 protected:
  StableTest() {
    std::filesystem::create_directory(options.folder);
    options.on_exit = [this](const EntrantExit& exit) {
      const std::scoped_lock lock(mutex_);
      exits_.push_back(exit);
    };
  }
  ~StableTest() override { stable.reset(); }

  std::filesystem::path LogOf(const std::string& name) const {
    return options.folder / "logs" / (name + ".log");
  }

  // The path is relative to the tournament's folder.
  void Write(const std::filesystem::path& path, const std::string& text) const {
    std::filesystem::create_directories((options.folder / path).parent_path());
    std::ofstream(options.folder / path) << text;
    std::filesystem::permissions(options.folder / path, std::filesystem::perms::owner_all);
  }

  EntrantCommand Command(const std::string& name, const std::vector<std::string>& words) const {
    return {.name = name, .words = words, .token = "token-of-" + name, .log = LogOf(name)};
  }

  // It says "done" after the script, and stays.
  EntrantCommand Script(const std::string& name, const std::string& script) const {
    return Command(name, {"sh", "-c", script + "\necho done; exec sleep 1000"});
  }

  void Start(const std::vector<EntrantCommand>& commands) {
    auto started = Stable::Start(commands, options);
    if (!started.ok()) throw std::runtime_error(started.status().ToString());
    stable = *std::move(started);
  }

  // The log, once it has the text or the entrant has exited.
  std::string AwaitLog(const std::string& name, const std::string& text = "done\n") {
    const auto has_text = [&] { return Contents(LogOf(name)).find(text) != std::string::npos; };
    Eventually([&] { return has_text() || !ExitsOf(name).empty(); });
    EXPECT_TRUE(has_text()) << Contents(LogOf(name));
    return Contents(LogOf(name));
  }

  std::vector<EntrantExit> ExitsOf(const std::string& name) {
    const std::scoped_lock lock(mutex_);
    std::vector<EntrantExit> exits = exits_;
    std::erase_if(exits, [&](const EntrantExit& exit) { return exit.name != name; });
    return exits;
  }

  EntrantExit AwaitExit(const std::string& name, size_t count = 1) {
    Eventually([&] { return ExitsOf(name).size() >= count; });
    return ExitsOf(name).at(count - 1);
  }

  const TemporaryFolder root;
  StableOptions options{.server = "127.0.0.1:1", .folder = root.path() / "cup"};
  std::unique_ptr<Stable> stable;

 private:
  std::mutex mutex_;
  std::vector<EntrantExit> exits_;
};

}  // namespace odeon::cli
