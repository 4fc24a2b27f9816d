#pragma once

// The frame of each program here: it reads words, measures, and prints JSON.

#include <chrono>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace odeon::bench {

using Time = std::chrono::steady_clock;

// What follows the program's name. Asking for a word that is missing or is no number throws
// WrongUsage.
class Words {
 public:
  explicit Words(std::span<char*> words) : words_(words) {}

  int size() const { return static_cast<int>(words_.size()); }
  std::string Text(int index) const;
  int Number(int index) const;

 private:
  std::span<char*> words_;
};

struct WrongUsage : std::exception {};

// Calls `run`, and gives the exit status: 2 after WrongUsage, and 1 after any other exception.
int Main(int argc, char** argv, std::string_view usage, void (*run)(const Words&));

inline void Require(bool holds, std::string_view otherwise) {
  if (!holds) throw std::runtime_error(std::string(otherwise));
}

inline double Seconds(Time::duration time) { return std::chrono::duration<double>(time).count(); }
inline double Micros(Time::duration time) { return 1e6 * Seconds(time); }

// The sample that so many percent of them lie below. It reorders them, and throws if there are
// none.
double Percentile(std::vector<double>& samples, int percent);

}  // namespace odeon::bench
