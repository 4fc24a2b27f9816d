// A UCI engine that plays the first legal move, and misbehaves as its options say.

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <map>
#include <sstream>
#include <string>
#include <vector>

#include "odeon/engine/move_text.h"
#include "odeon/games/built_in.h"

namespace odeon {
namespace {

constexpr const char* kGreeting = R"(A banner, which is no part of the protocol
id name Fake
option name Log type string default <empty>
option name Fault type string default <empty>
option name Once type string default <empty>
option name Info type string default <empty>
option name Moves type string default <empty>
option name Say type string default <empty>
option name Ponder type check default true
option name Child type check default false
option name Skill Level type spin default 20 min 0 max 20
option name Style type combo default Solid var Solid var Very Risky
option name Clear Hash type button
option
option name type
uciok
)";

[[noreturn]] void Hang() {
  while (true) pause();
}

class FakeEngine {
 public:
  void Obey(const std::string& line) {
    Log(line);
    std::istringstream words(line);
    std::string command;
    words >> command;
    if (command == "uci") std::cout << kGreeting;
    if (command == "isready") Say("readyok");
    if (command == "register") Say("registration checking\nregistration error");
    if (command == "setoption") SetOption(line);
    if (command == "ucinewgame") searches_ = 0;
    if (command == "position") position_ = line;
    if (command == "go") Go();
    if (command == "stop" && options_["Fault"] == "patient") Say("bestmove " + BestMove());
    if (command == "quit" && options_["Child"] == "true") Hang();
    if (command == "quit") std::exit(0);
  }

 private:
  void Say(const std::string& line) { std::cout << line << ending_; }

  void Log(const std::string& line) {
    if (!options_["Log"].empty()) std::ofstream(options_["Log"], std::ios::app) << line + "\n";
  }

  void SetOption(const std::string& line) {
    const size_t start = std::string_view("setoption name ").size();
    const size_t value = line.find(" value ");
    if (value == std::string::npos) return;
    const std::string name = line.substr(start, value - start);
    options_[name] = line.substr(value + std::string_view(" value ").size());
    if (name == "Log") Log("engine " + std::to_string(getpid()) + "\nponder " + options_["Ponder"]);
    if (name == "Say") Say(options_[name]);
    if (name == "Child") {
      const pid_t child = fork();
      if (child == 0) Hang();
      Log("child " + std::to_string(child));
    }
  }

  // From the second move of a game on. With Once, only in the first process to come here.
  std::string Fault() {
    if (searches_ < 2) return "";
    const std::string& once = options_["Once"];
    if (!once.empty() && open(once.c_str(), O_CREAT | O_EXCL, 0600) < 0) return "";
    return options_["Fault"];
  }

  void Go() {
    // It has an opinion of the first position only.
    if (++searches_ == 1) {
      std::istringstream lines(options_["Info"]);
      for (std::string line; std::getline(lines, line, '|');) Say("info " + line);
    }
    const std::string fault = Fault();
    if (fault == "exit") {
      std::cerr << "out of \x1b[31mcheese\xff\n";
      std::exit(3);
    }
    if (fault == "crash") std::raise(SIGKILL);
    if (fault == "mute") close(STDOUT_FILENO);
    if (fault == "hang" || fault == "mute") Hang();
    if (fault == "patient" || fault == "stubborn") return;
    while (fault == "flood") Say("info depth 1 score cp 1");
    while (fault == "endless") std::cout << std::string(4096, 'x');
    if (fault == "noise") MakeNoise();
    if (fault == "quaint") {
      ending_ = "\r";
      std::cout << "lo and behold ";
    }
    if (fault.starts_with("say ")) {
      Say("bestmove " + fault.substr(4));
      return;
    }
    Say("bestmove " + BestMove() + " ponder a1a1");
    if (fault == "noise") Say("info depth 99 score cp 99\nbestmove a1a1");
  }

  void MakeNoise() {
    ending_ = "\r\n";
    Say(std::string("\xff\xfe\0\n\n \t", 7));
    Say("info string " + std::string(1'000'000, '\xc3') + " bestmove a1a1");
    Say("info depth score cp");
    Say("info depth 99999999999999999999 score mate 1e9");
    std::cerr << std::string(1'000'000, 'e') << "\nbestmove a1a1\n";
    std::cout << " \t";
  }

  // The next of Moves, which holds a whole game, or else the first that is legal.
  std::string BestMove() {
    const size_t list = std::min(position_.find(" moves "), position_.size());
    Settings settings = {{"draws", "off"}};
    if (const std::string fen = "position fen "; position_.starts_with(fen)) {
      settings["fen"] = position_.substr(fen.size(), list - fen.size());
    }
    const auto game = BuiltInGames().Build("chess", Catalogue::kLatest, settings).value();
    State state;
    FastChance chance(0);
    game->Start(state, chance);
    const auto seat = [&] { return game->CanAct(state, 0) ? 0 : 1; };
    std::istringstream played(position_.substr(list));
    std::istringstream script(options_["Moves"]);
    std::string word;
    played >> word;
    while (played >> word) {
      SeatMove move = {seat(), ParseMove(game->schema(), word).value()};
      if (!game->IsLegal(state, move.seat, move.move)) std::abort();
      game->Step(state, {&move, 1}, chance);
      script >> word;
    }
    if (!options_["Moves"].empty()) return script >> word ? word : "(none)";
    std::vector<Move> legal;
    game->LegalMoves(state, seat(), legal);
    return MoveText(game->schema(), std::ranges::min(legal));
  }

  std::map<std::string, std::string> options_;
  std::string position_;
  std::string ending_ = "\n";
  int searches_ = 0;
};

}  // namespace
}  // namespace odeon

int main() {
  std::cout << std::unitbuf;
  odeon::FakeEngine engine;
  for (std::string line; std::getline(std::cin, line);) engine.Obey(line);
}
