#pragma once

#include <exception>
#include <optional>
#include <string>
#include <string_view>

#include "odeon/worlds/world.h"

namespace odeon::hosting {

// "the rules failed: ...", as short and valid UTF-8.
std::string RuleFailure(std::string_view what);
// The same for a world.
std::string WorldFailure(std::string_view what);
// And for a bot that the server runs.
std::string BotFailure(int seat, std::string_view what);

// Runs code that runs a game's rules, and tells why if they threw.
template <class Work>
std::optional<std::string> FailureOf(Work&& work) {
  try {
    std::forward<Work>(work)();
    return std::nullopt;
  } catch (const WorldError& error) {
    return WorldFailure(error.what());
  } catch (const std::exception& error) {
    return RuleFailure(error.what());
  } catch (...) {
    return RuleFailure("they threw something that is no std::exception");
  }
}

}  // namespace odeon::hosting
