#include "services/harness/messages.h"

#include <absl/strings/str_cat.h>
#include <google/protobuf/text_format.h>

#include <memory>
#include <stdexcept>

namespace odeon::harness {
namespace {

using google::protobuf::Message;
using google::protobuf::TextFormat;
using testing::AllOf;
using testing::HasSubstr;
using testing::ResultOf;

MATCHER_P(Spells, text, "is {" + text + "}") {
  const std::unique_ptr<Message> expected(arg.New());
  ParseInto(text, *expected);
  return TextOf(arg) == TextOf(*expected);
}

std::string Spelling(const v1::NamedValue& value) {
  if (value.has_integer()) return absl::StrCat(value.integer());
  if (value.has_real()) return absl::StrCat(value.real());
  if (value.has_flag()) return value.flag() ? "true" : "false";
  return value.word();
}

}  // namespace

void ParseInto(const std::string& text, Message& message) {
  if (!TextFormat::ParseFromString(text, &message)) {
    throw std::invalid_argument(absl::StrCat("not a ", message.GetTypeName(), ": ", text));
  }
}

std::string TextOf(const Message& message) {
  TextFormat::Printer printer;
  printer.SetSingleLineMode(true);
  std::string text;
  if (!printer.PrintToString(message, &text)) throw std::runtime_error("unprintable message");
  return text;
}

testing::Matcher<const Message&> Is(const std::string& text) { return Spells(text); }

testing::Matcher<const v1::Receipt&> IsRefusal(v1::Verdict verdict, const std::string& cause) {
  const auto verdict_of = [](const v1::Receipt& each) { return v1::Verdict_Name(each.verdict()); };
  const auto message_of = [](const v1::Receipt& each) { return each.message(); };
  return AllOf(ResultOf("verdict", verdict_of, v1::Verdict_Name(verdict)),
               ResultOf("message", message_of, AllOf(testing::Ne(""), HasSubstr(cause))));
}

testing::Matcher<const absl::Status&> Fails(absl::StatusCode code, const std::string& cause) {
  const auto code_of = [](const absl::Status& each) { return each.code(); };
  const auto message_of = [](const absl::Status& each) { return std::string(each.message()); };
  return AllOf(ResultOf("code", code_of, code),
               ResultOf("message", message_of, AllOf(testing::Ne(""), HasSubstr(cause))));
}

std::string ValueIn(const v1::View& view, const std::string& entity, const std::string& attribute) {
  for (const v1::Entity& each : view.entities()) {
    if (entity != (each.name().empty() ? each.kind() : each.kind() + " " + each.name())) continue;
    for (const v1::NamedValue& value : each.attributes()) {
      if (value.name() == attribute) return Spelling(value);
    }
  }
  return "hidden";
}

}  // namespace odeon::harness
