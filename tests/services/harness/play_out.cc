#include "services/harness/play_out.h"

#include <map>
#include <stdexcept>
#include <utility>

namespace odeon::harness {
namespace {

// The answer to a prompt that lists its moves.
v1::Act Answer(const v1::Prompt& prompt, uint32_t seat, uint32_t style) {
  const uint32_t noise = ((style * 31 + seat) * 31 + prompt.decision()) * 0x9e3779b1U >> 16U;
  const int offered = prompt.moves_size() + prompt.indexes_size();
  if (offered == 0) throw std::runtime_error("no moves are listed: " + TextOf(prompt));
  const int place = static_cast<int>(noise) % offered;
  v1::Act act;
  act.set_decision(prompt.decision());
  if (prompt.moves().empty()) {
    act.set_index(prompt.indexes(place));
  } else {
    act.set_move(prompt.moves(place));
  }
  return act;
}

// A take's tag is the place of its match.
v1::PlayRequest TakeAll(const std::vector<v1::CreatedMatch>& matches, v1::Encoding encoding,
                        bool brief) {
  v1::PlayRequest frame;
  for (size_t place = 0; place < matches.size(); ++place) {
    for (const std::string& token : matches[place].seat_tokens()) {
      if (token.empty()) continue;
      v1::Take& take = *frame.add_commands()->mutable_take();
      take.set_seat_token(token);
      take.set_encoding(encoding);
      take.set_brief(brief);
      take.set_tag(place);
    }
  }
  return frame;
}

}  // namespace

std::vector<std::vector<Notices>> PlayOut(const Client& client,
                                          const std::vector<v1::CreatedMatch>& matches,
                                          v1::Encoding encoding, uint32_t style, bool brief) {
  std::vector<std::vector<Notices>> told;
  told.reserve(matches.size());
  for (const v1::CreatedMatch& match : matches) told.emplace_back(match.seat_tokens_size());
  std::map<uint32_t, Notices*> by_handle;

  const std::shared_ptr<NoticeStream> stream = client.Play();
  v1::PlayRequest frame = TakeAll(matches, encoding, brief);
  for (int playing = frame.commands_size(); playing > 0;) {
    if (!frame.commands().empty() && stream->IsQuiet()) stream->Send(std::exchange(frame, {}));
    v1::Notice notice = stream->Next();
    if (notice.has_receipt() && notice.receipt().verdict() != v1::VERDICT_ACCEPTED) {
      throw std::runtime_error("refused: " + TextOf(notice));
    }
    if (notice.has_seated()) {
      by_handle[notice.handle()] = &told.at(notice.seated().tag()).at(notice.seated().seat());
    }
    Notices& notices = *by_handle.at(notice.handle());
    if (notice.has_prompt()) {
      v1::Command& command = *frame.add_commands();
      command.set_handle(notice.handle());
      *command.mutable_act() = Answer(notice.prompt(), notices.at(0).seated().seat(), style);
    } else if (notice.has_ended()) {
      by_handle.erase(notice.handle());
      --playing;
    }
    notices.push_back(std::move(notice));
  }
  return told;
}

}  // namespace odeon::harness
