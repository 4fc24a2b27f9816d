#pragma once

#include <absl/status/status.h>

#include <cstdint>
#include <memory>
#include <ostream>
#include <string>
#include <vector>

#include "odeon/v1/training.pb.h"
#include "odeon/worlds/random.h"
#include "services/harness/test_server.h"

namespace odeon::harness {

struct Row {
  bool acts() const { return standing == v1::STANDING_ACTS; }
  bool ends() const { return standing >= v1::STANDING_TERMINATED; }

  uint32_t environment = 0;
  int seat = 0;
  int policy = 0;
  int opponent = 0;
  int standing = 0;
  uint32_t episode = 0;
  float reward = 0;
  float returned = 0;
  std::string tensor;
  std::vector<int64_t> legal;

  friend bool operator==(const Row&, const Row&) = default;
};

void PrintTo(const Row& row, std::ostream* out);
// Whatever its environment and its episode's number.
Row Unplaced(Row row);
testing::Matcher<const Row&> IsRow(int seat, v1::Standing standing, float reward = 0);

// All the parts that answer one request.
struct Answer {
  absl::Status status() const {
    return {static_cast<absl::StatusCode>(done.code()), done.message()};
  }

  std::vector<Row> rows;
  std::vector<v1::Sight> sights;
  v1::ChoiceOptions options;
  v1::Done done;
  std::vector<size_t> frame_bytes;
};

struct Act {
  uint32_t environment = 0;
  int seat = 0;
  int64_t action = 0;
};

v1::TrainRequest StepOf(const std::vector<Act>& acts);
// A legal action for each row that acts.
std::vector<Act> AnyActs(const std::vector<Row>& rows, Random& random);
// As in "game {game: 'caves' settings {key: 'turns' value: '2'}} ".
std::string GameIs(const std::string& game, const Settings& settings = {});

// A client's end of Train. Requests are given in text format. All but Try throw at a refusal.
class TrainStream {
 public:
  explicit TrainStream(const Client& client) : call_(client.Open("/odeon.v1.Training/Train")) {}
  // `open` is an Open.
  TrainStream(const Client& client, const std::string& open);

  Call& call() { return *call_; }
  const v1::Layout& layout() const { return opened_.layout(); }
  const v1::GetLayoutResponse& opened() const { return opened_; }

  Answer Read();
  Answer Try(const v1::TrainRequest& request);
  absl::Status Try(const std::string& request) {
    return Try(Parse<v1::TrainRequest>(request)).status();
  }
  Answer Do(const v1::TrainRequest& request);
  Answer Do(const std::string& request) { return Do(Parse<v1::TrainRequest>(request)); }

  // Of the first `count` environments, with the seeds from `seed` on.
  std::vector<Row> Reset(uint64_t seed = 0, uint32_t count = 1);
  std::vector<Row> Step(const std::vector<Act>& acts) { return Do(StepOf(acts)).rows; }
  // The seats of environment 0 take turns, from seat 0. Gives the last rows.
  std::vector<Row> Alternate(const std::vector<int64_t>& actions);
  v1::Prompt Look(uint32_t environment, int seat, const std::string& more = "");
  // Plays at random for that many requests, or until no seat acts. Gives these rows and all later.
  std::vector<Row> PlayOn(std::vector<Row> rows, uint64_t seed, int requests = 100'000);

  // All that have been stored.
  const std::vector<std::string>& recorded() const { return recorded_; }

 private:
  std::unique_ptr<Call> call_;
  v1::GetLayoutResponse opened_;
  std::vector<std::string> recorded_;
};

// The series' value, once it is that or patience has run out.
double AwaitSample(const TestServer& server, const std::string& series, double expected);

}  // namespace odeon::harness
