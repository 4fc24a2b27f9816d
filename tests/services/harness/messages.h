#pragma once

// Messages written in protobuf's text format, and matchers for messages and statuses.

#include <absl/status/statusor.h>
#include <gmock/gmock.h>
#include <google/protobuf/message.h>

#include <string>

#include "odeon/v1/play.pb.h"

namespace odeon::harness {

// Throws if the text is no such message.
void ParseInto(const std::string& text, google::protobuf::Message& message);

template <class Message>
Message Parse(const std::string& text) {
  Message message;
  ParseInto(text, message);
  return message;
}

// One line, which is the same for equal messages.
std::string TextOf(const google::protobuf::Message& message);

// Matches a message that equals the one that `text` spells.
testing::Matcher<const google::protobuf::Message&> Is(const std::string& text);
// Matches a receipt whose message contains `cause`.
testing::Matcher<const v1::Receipt&> IsRefusal(v1::Verdict verdict, const std::string& cause = "");
// Matches a status whose message contains `cause`.
testing::Matcher<const absl::Status&> Fails(absl::StatusCode code, const std::string& cause = "");

// An attribute in a plain view, as in "X", "3" or "true": "" if null, and "hidden" if absent.
// `entity` is "scene", or a kind and a name, as in "square 5".
std::string ValueIn(const v1::View& view, const std::string& entity, const std::string& attribute);

}  // namespace odeon::harness
