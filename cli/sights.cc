#include "odeon/cli/sights.h"

#include <absl/strings/numbers.h>
#include <fmt/core.h>

#include "odeon/engine/viewer.h"

namespace odeon::cli {
namespace {

std::string ValueText(const v1::NamedValue& field) {
  switch (field.value_case()) {
    case v1::NamedValue::kInteger:
      return std::to_string(field.integer());
    case v1::NamedValue::kReal:
      return fmt::format("{}", field.real());
    case v1::NamedValue::kFlag:
      return field.flag() ? "yes" : "no";
    case v1::NamedValue::kWord:
      return field.word();
    default:
      return "-";
  }
}

}  // namespace

std::string EventText(const v1::Event& event) {
  std::string text = event.name();
  for (const v1::NamedValue& field : event.fields()) {
    text += " " + field.name() + "=" + ValueText(field);
  }
  return text;
}

Parameter ViewerFlag(int& who) {
  const auto read = [&who](const std::string& word) {
    if (word == "referee" || word == "public") {
      who = word == "public" ? Viewer::kPublic : Viewer::kReferee;
    } else if (int seat = 0; absl::SimpleAtoi(word, &seat) && seat >= 0) {
      who = seat;
    } else {
      return MustBe("a seat's number, public or referee", word);
    }
    return absl::OkStatus();
  };
  return {.name = "--as",
          .value = "SEAT",
          .help = fmt::format("Whose view: a seat from 0, public or referee. {} unless given.",
                              who == Viewer::kPublic ? "public" : "referee"),
          .read = read};
}

void SetViewer(int who, v1::GetReplayRequest& request) {
  request.clear_viewer();
  if (who == Viewer::kPublic) request.set_public_(true);
  if (who >= 0) request.set_seat(who);
}

}  // namespace odeon::cli
