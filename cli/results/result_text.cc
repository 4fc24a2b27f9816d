#include "odeon/cli/results/result_text.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_replace.h>

#include <algorithm>
#include <string>

namespace odeon::cli {
namespace {

constexpr GameResult kWhiteWins{1, 0};
constexpr GameResult kBlackWins{0, 1};
constexpr GameResult kDraw{0.5, 0.5};

// In ASCII and lower case, with no spaces, and without what keeps a spreadsheet from making a date
// of it: '1-0 or ="1-0".
std::string Plain(std::string_view text) {
  if (text.starts_with('\'')) text.remove_prefix(1);
  if (text.size() > 2 && text.starts_with("=\"") && text.ends_with('"')) {
    text = text.substr(2, text.size() - 3);
  }
  std::string plain(text);
  if (!std::ranges::all_of(plain, [](char byte) { return absl::ascii_isascii(byte); })) {
    absl::StrReplaceAll({{"½", "1/2"},
                         {"\u2044", "/"},
                         {"\u2010", "-"},
                         {"\u2011", "-"},
                         {"\u2013", "-"},
                         {"\u2014", "-"},
                         {"\u2212", "-"},
                         {"\u00a0", ""},
                         {"\u202f", ""}},
                        &plain);
  }
  std::erase(plain, ' ');
  std::ranges::replace(plain, ',', '.');
  absl::AsciiStrToLower(&plain);
  return plain;
}

std::optional<double> ScoreIn(std::string_view text) {
  if (text.find('.') != std::string_view::npos)
    text = text.substr(0, text.find_last_not_of('0') + 1);
  if (text == "1" || text == "1.") return 1;
  if (text == "0" || text == "0.") return 0;
  if (text == "1/2" || text == "0.5" || text == ".5" || text == "=") return 0.5;
  return std::nullopt;
}

std::optional<GameResult> BothScoresIn(std::string_view text) {
  const size_t dash = text.find_first_of("-:");
  if (dash == std::string_view::npos) return std::nullopt;
  bool forfeit = false;
  const auto score_in = [&](std::string_view side) {
    for (; side.ends_with('f'); side.remove_suffix(1)) forfeit = true;
    return ScoreIn(side);
  };
  const std::optional<double> white = score_in(text.substr(0, dash));
  const std::optional<double> black = score_in(text.substr(dash + 1));
  if (!white || !black) return std::nullopt;
  if (*white + *black == 0) return GameResult{.forfeit = true};
  if (*white + *black != 1) return std::nullopt;
  return GameResult{*white, *black, forfeit};
}

// A plus for whoever came, and a minus for whoever did not.
std::optional<GameResult> SignsIn(std::string_view text) {
  const bool parted = text.size() == 3 && text.find_first_of("-:/", 1) == 1;
  if (text.size() != 2 && !parted) return std::nullopt;
  if (text.front() == '+' && text.back() == '-') return GameResult{1, 0, true};
  if (text.front() == '-' && text.back() == '+') return GameResult{0, 1, true};
  if (text.front() == '-' && text.back() == '-' && parted) return GameResult{0, 0, true};
  return std::nullopt;
}

}  // namespace

std::optional<GameResult> ParseResult(std::string_view text) {
  if (text == "1-0") return kWhiteWins;
  if (text == "0-1") return kBlackWins;
  if (text == "1/2-1/2" || text == "½-½") return kDraw;
  const std::string plain = Plain(text);
  if (const std::optional<double> score = ScoreIn(plain)) return GameResult{*score, 1 - *score};
  if (plain == "white") return kWhiteWins;
  if (plain == "black") return kBlackWins;
  if (plain == "draw") return kDraw;
  if (const std::optional<GameResult> result = BothScoresIn(plain)) return result;
  return SignsIn(plain);
}

bool IsOpenResult(std::string_view text) { return text.empty() || text == "*"; }

}  // namespace odeon::cli
