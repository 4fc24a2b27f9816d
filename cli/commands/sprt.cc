#include <absl/strings/numbers.h>
#include <absl/strings/str_split.h>

#include <vector>

#include "odeon/cli/command.h"
#include "odeon/cli/sprt_report.h"

namespace odeon::cli {
namespace {

Reader Counts(std::vector<uint64_t>& counts) {
  return [&counts](const std::string& word) {
    counts.clear();
    bool sound = true;
    for (const absl::string_view part : absl::StrSplit(word, ',')) {
      uint64_t& count = counts.emplace_back();
      sound = sound && absl::SimpleAtoi(part, &count) && count <= kMaxCount;
    }
    if (sound && (counts.size() == 3 || counts.size() == 5)) return absl::OkStatus();
    return MustBe(
        "3 or 5 whole numbers from 0 to " + std::to_string(kMaxCount) + ", between commas", word);
  };
}

class Sprt final : public Command {
 public:
  void Declare(Usage& usage) override {
    usage.Add(
        {.name = "--counts",
         .value = "A,B,C[,D,E]",
         .help = "Losses, draws and wins; or pairs of games that scored 0, 0.5, 1, 1.5 and 2.",
         .read = Counts(counts_),
         .required = true});
    AddSprtFlags(usage, test_, /*bounds_required=*/true);
    usage.details =
        "Count pairs where games were played in pairs. Whatever the model, the Elo that is shown\n"
        "is logistic. The exit status is 0 for any decision.";
    usage.examples = {"sprt --counts 410,1020,470 --elo0 0 --elo1 10",
                      "sprt --counts 12,480,1070,560,15 --elo0 0 --elo1 5 --model normalized"};
  }

  absl::Status Run(Context& context) override {
    if (absl::Status status = test_.Check(static_cast<int>(counts_.size())); !status.ok()) {
      return status;
    }
    context.output().Print(SprtJson(test_, counts_), SprtText(test_, counts_));
    return absl::OkStatus();
  }

 private:
  std::vector<uint64_t> counts_;
  ratings::Sprt test_;
};

}  // namespace

std::unique_ptr<Command> SprtCommand() { return std::make_unique<Sprt>(); }

}  // namespace odeon::cli
