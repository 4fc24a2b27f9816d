// Usage: entrant play | crash | hang | wait FILE
//
// An entrant's command. When it is to move it plays its first move, dies, never answers, or plays
// once FILE exists.

#include <odeon/client.h>

#include <cstdlib>
#include <filesystem>
#include <iostream>
#include <thread>

namespace {

class Entrant final : public odeon::Controller {
 public:
  explicit Entrant(const std::vector<std::string>& words) : words_(words) {}

  odeon::Answer Act(odeon::Turn& turn) override {
    if (words_[0] == "crash") {
      std::cerr << "about to crash\n";
      std::_Exit(3);
    }
    while (words_[0] == "hang" || (words_[0] == "wait" && !std::filesystem::exists(words_[1]))) {
      std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
    return turn.moves().front();
  }

 private:
  const std::vector<std::string>& words_;
};

}  // namespace

int main(int argc, char** argv) {
  const std::vector<std::string> words(argv + 1, argv + argc);
  const char* server = std::getenv("ODEON_SERVER");
  const char* token = std::getenv("ODEON_TOKEN");
  if (words.empty() || server == nullptr || token == nullptr) return 2;
  const auto client = odeon::Client::Connect({.server = server, .token = token});
  const auto make = [&](const odeon::Seating&) { return std::make_unique<Entrant>(words); };
  std::cerr << (client.ok() ? client->PlayGiven(make) : client.status()) << "\n";
  return 1;
}
