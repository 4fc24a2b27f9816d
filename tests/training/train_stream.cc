#include "training/train_stream.h"

#include <absl/strings/str_cat.h>

#include <cstring>
#include <optional>
#include <stdexcept>
#include <thread>
#include <utility>

#include "services/harness/metrics_page.h"

namespace odeon::harness {
namespace {

template <class Number>
void Append(Number number, std::string* bytes) {
  bytes->append(reinterpret_cast<const char*>(&number), sizeof number);
}

void ReadRows(const v1::Rows& message, const v1::Layout& layout, std::vector<Row>& rows) {
  const size_t count = message.standings().size();
  for (size_t i = 0; i < count; ++i) {
    const auto piece = [&](const std::string& bytes, size_t size) {
      if (bytes.size() != count * size)
        throw std::runtime_error("a field of Rows has a wrong size");
      return bytes.substr(i * size, size);
    };
    const auto number = [&](const std::string& bytes, auto value) {
      std::memcpy(&value, piece(bytes, sizeof value).data(), sizeof value);
      return value;
    };
    Row row{.environment = number(message.environments(), uint32_t{}),
            .seat = number(message.seats(), uint16_t{}),
            .policy = number(message.policies(), uint8_t{}),
            .opponent = number(message.opponents(), uint8_t{}),
            .standing = number(message.standings(), uint8_t{}),
            .episode = number(message.episodes(), uint32_t{}),
            .reward = number(message.rewards(), float{}),
            .returned = number(message.returns(), float{}),
            .tensor = piece(message.flags(), (layout.flags() + 7) / 8) +
                      piece(message.numbers(), sizeof(float) * layout.numbers())};
    const std::string mask = piece(message.masks(), (layout.actions() + 7) / 8);
    for (size_t byte = 0; byte < mask.size(); ++byte) {
      for (int bit = 0; mask[byte] != 0 && bit < 8; ++bit) {
        if ((mask[byte] >> bit & 1) != 0) row.legal.push_back(8 * byte + bit);
      }
    }
    rows.push_back(std::move(row));
  }
}

}  // namespace

void PrintTo(const Row& row, std::ostream* out) {
  *out << "environment " << row.environment << " episode " << row.episode << " seat " << row.seat
       << " policy " << row.policy << ' ' << v1::Standing_Name(row.standing) << " reward "
       << row.reward << " return " << row.returned << " tensor #"
       << std::hash<std::string>()(row.tensor) << " legal " << testing::PrintToString(row.legal);
}

Row Unplaced(Row row) {
  row.environment = row.episode = 0;
  return row;
}

testing::Matcher<const Row&> IsRow(int seat, v1::Standing standing, float reward) {
  return testing::AllOf(testing::Field("seat", &Row::seat, seat),
                        testing::Field("standing", &Row::standing, standing),
                        testing::Field("reward", &Row::reward, reward));
}

v1::TrainRequest StepOf(const std::vector<Act>& acts) {
  v1::TrainRequest request;
  v1::Actions& step = *request.mutable_step();
  for (const Act& act : acts) {
    Append(act.environment, step.mutable_environments());
    Append(static_cast<uint16_t>(act.seat), step.mutable_seats());
    Append(act.action, step.mutable_actions());
  }
  return request;
}

std::vector<Act> AnyActs(const std::vector<Row>& rows, Random& random) {
  std::vector<Act> acts;
  for (const Row& row : rows) {
    if (!row.acts()) continue;
    acts.push_back({row.environment, row.seat, row.legal.at(random.Below(row.legal.size()))});
  }
  return acts;
}

std::string GameIs(const std::string& game, const Settings& settings) {
  std::string text = "game {" + Field("game", game);
  for (const auto& [key, value] : settings) {
    absl::StrAppend(&text, "settings {", Field("key", key), Field("value", value), "} ");
  }
  return text + "} ";
}

TrainStream::TrainStream(const Client& client, const std::string& open) : TrainStream(client) {
  Do("open {" + open + "}");
}

Answer TrainStream::Read() {
  Answer answer;
  for (bool done = false; !done;) {
    const std::optional<std::string> frame = call_->Read();
    if (!frame) throw std::runtime_error(call_->Finish().ToString());
    answer.frame_bytes.push_back(frame->size());
    v1::TrainResponse response;
    if (!response.ParseFromString(*frame)) throw std::runtime_error("a response is malformed");
    for (const v1::Part& part : response.parts()) {
      if (std::exchange(done, part.has_done())) throw std::runtime_error("a part follows Done");
      if (part.has_opened()) opened_ = part.opened();
      if (part.has_rows()) ReadRows(part.rows(), layout(), answer.rows);
      if (part.has_sight()) answer.sights.push_back(part.sight());
      if (part.has_options()) answer.options = part.options();
      if (done) answer.done = part.done();
    }
  }
  recorded_.insert(recorded_.end(), answer.done.recorded().begin(), answer.done.recorded().end());
  return answer;
}

Answer TrainStream::Try(const v1::TrainRequest& request) {
  call_->Write(request.SerializeAsString());
  return Read();
}

Answer TrainStream::Do(const v1::TrainRequest& request) {
  Answer answer = Try(request);
  if (!answer.status().ok()) throw std::runtime_error(answer.status().ToString());
  return answer;
}

std::vector<Row> TrainStream::Reset(uint64_t seed, uint32_t count) {
  v1::TrainRequest request;
  for (uint32_t i = 0; i < count; ++i) {
    request.mutable_reset()->add_environments(i);
    request.mutable_reset()->add_seeds(seed + i);
  }
  return Do(request).rows;
}

std::vector<Row> TrainStream::Alternate(const std::vector<int64_t>& actions) {
  std::vector<Row> rows;
  for (int i = 0; i < std::ssize(actions); ++i) rows = Step({{0, i % 2, actions[i]}});
  return rows;
}

v1::Prompt TrainStream::Look(uint32_t environment, int seat, const std::string& more) {
  return Do(absl::StrCat("look {environments: ", environment, " seats: ", seat, " ", more, "}"))
      .sights.at(0)
      .prompt();
}

std::vector<Row> TrainStream::PlayOn(std::vector<Row> rows, uint64_t seed, int requests) {
  Random random(seed);
  for (std::vector<Act> acts = AnyActs(rows, random); requests > 0 && !acts.empty(); --requests) {
    const std::vector<Row> next = Step(acts);
    rows.insert(rows.end(), next.begin(), next.end());
    acts = AnyActs(next, random);
  }
  return rows;
}

double AwaitSample(const TestServer& server, const std::string& series, double expected) {
  const auto deadline = std::chrono::steady_clock::now() + kPatience;
  double value = Scrape(server.http_address())[series];
  while (value != expected && std::chrono::steady_clock::now() < deadline) {
    std::this_thread::yield();
    value = Scrape(server.http_address())[series];
  }
  return value;
}

}  // namespace odeon::harness
