#include "odeon/cli/usage.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <limits>
#include <string_view>
#include <utility>

#include "odeon/engine/nearest.h"
#include "odeon/proto/address.h"
#include "odeon/sdk/cpp/text.h"
#include "odeon/storage/match_id.h"

namespace odeon::cli {
namespace {

std::optional<uint64_t> ParseWhole(std::string_view word) {
  uint64_t number = 0;
  const auto [end, error] = std::from_chars(word.begin(), word.end(), number);
  if (error != std::errc() || end != word.end()) return std::nullopt;
  return number;
}

}  // namespace

std::vector<std::string> Usage::Flags() const {
  std::vector<std::string> flags = {"--help"};
  for (const Parameter& each : parameters) {
    if (each.name.starts_with('-') && !each.help.empty()) flags.push_back(each.name);
  }
  return flags;
}

absl::Status MustBe(std::string_view what, std::string_view word) {
  return absl::InvalidArgumentError(fmt::format("must be {}, not {}", what, Quoted(word)));
}

absl::Status AsUsageIfUnknown(const absl::Status& status) {
  return absl::IsNotFound(status) ? absl::InvalidArgumentError(status.message()) : status;
}

Reader Switch(bool& on) {
  return [&on](const std::string& word) {
    if (word != "true") return absl::InvalidArgumentError("takes no value");
    on = true;
    return absl::OkStatus();
  };
}

Reader Text(std::string& text) {
  return [&text](const std::string& word) {
    if (word.empty()) return absl::InvalidArgumentError("must not be empty");
    text = word;
    return absl::OkStatus();
  };
}

Reader Utf8(Reader next) {
  return [next = std::move(next)](const std::string& word) {
    return sdk::IsUtf8(word) ? next(word) : MustBe("UTF-8", word);
  };
}

Reader Texts(std::vector<std::string>& texts) {
  return [&texts](const std::string& word) {
    texts.push_back(word);
    return absl::OkStatus();
  };
}

Reader OneOf(std::string& word, std::vector<std::string> words) {
  return [&word, words = std::move(words)](const std::string& given) {
    if (std::ranges::find(words, given) == words.end()) {
      return MustBe(fmt::format("{}", fmt::join(words, " or ")), given);
    }
    word = given;
    return absl::OkStatus();
  };
}

Reader HostAndPort(std::string& address) {
  return [&address](const std::string& word) {
    if (!Address::Parse(word)) return MustBe("HOST:PORT, as in 127.0.0.1:50051", word);
    address = word;
    return absl::OkStatus();
  };
}

Reader KeyAndValue(Settings& settings) {
  return [&settings](const std::string& word) {
    const size_t equals = word.find('=');
    if (equals == 0 || equals == std::string::npos) return MustBe("KEY=VALUE", word);
    settings[word.substr(0, equals)] = word.substr(equals + 1);
    return absl::OkStatus();
  };
}

Reader MatchIds(std::function<void(const std::string&)> store) {
  return [store = std::move(store)](const std::string& word) {
    if (!MatchId::FromText(word)) return MustBe("a match's 32 hexadecimal digits", word);
    store(word);
    return absl::OkStatus();
  };
}

Reader WholeNumber(uint64_t min, uint64_t max, std::function<void(uint64_t)> store) {
  return [min, max, store = std::move(store)](const std::string& word) {
    const std::optional<uint64_t> number = ParseWhole(word);
    if (!number || *number < min || *number > max) {
      return MustBe(fmt::format("a whole number from {} to {}", min, max), word);
    }
    store(*number);
    return absl::OkStatus();
  };
}

Parameter IdsArgument(std::vector<std::string>& ids, std::string help, bool required) {
  return {.name = "ID",
          .help = std::move(help),
          .read = MatchIds([&ids](const std::string& id) { ids.push_back(id); }),
          .required = required,
          .repeated = true};
}

Parameter SeedFlag(std::optional<uint64_t>& seed, std::string help) {
  return {.name = "--seed",
          .value = "N",
          .help = std::move(help),
          .read = Number(seed, 0, std::numeric_limits<uint64_t>::max())};
}

}  // namespace odeon::cli
