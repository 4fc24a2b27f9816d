#include <absl/strings/ascii.h>
#include <absl/strings/str_replace.h>
#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "odeon/cli/command.h"
#include "odeon/cli/command_line.h"

namespace odeon::cli {
namespace {

// Each looks the words so far up among the cases, and offers files where none fits.
constexpr const char* kBash = R"(_odeon() {
  local words word=${COMP_WORDS[COMP_CWORD]}
  case "${COMP_WORDS[*]:1:COMP_CWORD-1} $word" in
@CASES@  esac
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
}
complete -o default -F _odeon @PROGRAM@
)";

constexpr const char* kZsh = R"(#compdef @PROGRAM@
_odeon() {
  local offers
  case "${words[2,CURRENT-1]} $PREFIX" in
@CASES@  esac
  compadd -- ${=offers} || _files
}
if [[ $funcstack[1] == _odeon ]]; then _odeon "$@"; else compdef _odeon @PROGRAM@; fi
)";

constexpr const char* kFish = R"(function __odeon_offers
  set -l words (commandline -opc)
  set -l word (commandline -ct)
  switch "$words[2..] $word"
@CASES@  end
end
complete -c @PROGRAM@ -a '(__odeon_offers)'
)";

// Where the line begins with `start`, and then has `pattern`.
struct Case {
  std::string start;
  std::string pattern;
  std::string offers;
};

// The first that fits counts.
std::vector<Case> Cases() {
  std::vector<Case> cases;
  std::map<std::string, std::set<std::string>, std::greater<>> groups;
  for (const CommandEntry& entry : Commands()) {
    const std::string name(entry.name);
    cases.push_back({name, "* -*", fmt::format("{}", fmt::join(FlagsOf(entry), " "))});
    cases.push_back({name + " ", "*", ""});
    const size_t space = name.find(' ');
    groups[""].insert(name.substr(0, space));
    if (space != std::string::npos) groups[name.substr(0, space)].insert(name.substr(space + 1));
  }
  for (const auto& [group, names] : groups) {
    cases.push_back({group + " ", "*", fmt::format("{}", fmt::join(names, " "))});
  }
  return cases;
}

class Completion final : public Command {
 public:
  void Declare(Usage& usage) override {
    usage.Add({.name = "SHELL",
               .help = "bash, zsh or fish.",
               .read = OneOf(shell_, {"bash", "zsh", "fish"}),
               .required = true});
    usage.examples = {"completion bash > ~/.local/share/bash-completion/completions/odeon"};
  }

  absl::Status Run(Context& context) override {
    const std::string& program = context.program();
    const auto is_plain = [](char c) {
      return absl::ascii_isalnum(c) || c == '_' || c == '-' || c == '.';
    };
    if (!std::ranges::all_of(program, is_plain)) {
      return absl::FailedPreconditionError(
          "a shell would misread this program's name; use only letters, digits, _, - and . in it");
    }
    const bool fish = shell_ == "fish";
    const bool bash = shell_ == "bash";
    std::string cases;
    for (const Case& each : Cases()) {
      if (fish) {
        cases += fmt::format("    case '{}{}'\n      string split -n ' ' -- '{}'\n", each.start,
                             each.pattern, each.offers);
      } else {
        cases += fmt::format("    '{}'{}) {}='{}' ;;\n", each.start,
                             absl::StrReplaceAll(each.pattern, {{" ", "' '"}}),
                             bash ? "words" : "offers", each.offers);
      }
    }
    const char* const posix = bash ? kBash : kZsh;
    const std::string script =
        absl::StrReplaceAll(fish ? kFish : posix, {{"@CASES@", cases}, {"@PROGRAM@", program}});
    context.output().Print(Json().Add("script", script), script);
    return absl::OkStatus();
  }

 private:
  std::string shell_;
};

}  // namespace

std::unique_ptr<Command> CompletionCommand() { return std::make_unique<Completion>(); }

}  // namespace odeon::cli
