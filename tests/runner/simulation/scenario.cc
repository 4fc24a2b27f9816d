#include "runner/simulation/scenario.h"

#include <google/protobuf/text_format.h>

#include <algorithm>
#include <array>
#include <list>
#include <optional>
#include <utility>

#include "runner/simulation/bot.h"
#include "runner/simulation/simulated_server.h"

namespace odeon::simulation {
namespace {

using std::chrono_literals::operator""ms;
using std::chrono_literals::operator""s;

struct Kind {
  const char* request;
  bool has_default = false;
};

constexpr auto kKinds = std::to_array<Kind>({
    {"game: 'tic_tac_toe'"},
    {"game: 'kuhn_poker'"},
    {"game: 'goofspiel' settings {key: 'cards' value: '4'}"},
    {"game: 'smuggler'"},
    {"game: 'coffee_shop'", true},
    {"game: 'caves' settings {key: 'turns' value: '3'}", true},
    {"game: 'scramble'", true},
    {"game: 'faulty' settings {key: 'fault' value: 'impact'}"},
});
// Here a seat that is away is passed over, so only unruly bots play it.
constexpr std::array kOpenKinds = {
    Kind{"game: 'skirmish' settings {key: 'turns' value: '6'}", true},
    Kind{"game: 'skirmish' settings {key: 'turns' value: '6'} settings {key: 'start' value: "
         "'empty'}",
         true}};
// Only unruly bots get the tight ones. The others must never be late, whatever the server suffers.
constexpr std::array kTightClocks = {"move_time {nanos: 300000000}",
                                     "bank {nanos: 600000000} increment {nanos: 20000000}"};
constexpr std::array kAmpleClocks = {"move_time {seconds: 3}",
                                     "bank {seconds: 4} increment {seconds: 1}"};
constexpr int kCrowdCuts = 20;
constexpr int kMaxTicks = 200'000;

// One stream. The client may give it up long before the server knows.
struct Link {
  std::shared_ptr<Inbox> inbox = std::make_shared<Inbox>();
  std::deque<v1::PlayRequest> up;
  Bot* bot = nullptr;
};

class Scenario {
 public:
  Scenario(const ScenarioOptions& options, Disk& disk) : options_(options), disk_(disk) {
    const bool chatty = dice_.OneIn(40);
    for (int count = 1 + dice_.Below(3); count > 0; --count) {
      bots_.emplace_back(dice_, audit_, Bot::Habits{unruly_, chatty && options.crowd == 0});
    }
    for (int count = options.crowd > 0 ? 1 : chatty ? 12 : 1 + dice_.Below(3); count > 0; --count)
      AddRequest();
    Start();
  }

  Tally Run() {
    for (int tick = 0; !Done(); ++tick) {
      if (tick == kMaxTicks) Require(false, "the matches hang: " + Unfinished());
      now_ += dice_.UpTo(4ms);
      Misbehave();
      RunClients();
      RunNetwork();
      RunServer();
    }
    server_.reset();
    disk_.PowerCut(dice_.Any());
    audit_.Close(disk_.store(), matches_);
    const Tally& tally = audit_.tally();
    Require(unruly_ || (tally.forfeits == 0 && tally.late_answers == 0),
            "a seat was charged for the server's time");
    return tally;
  }

 private:
  struct Request {
    v1::CreateMatchesRequest message;
    Instant repeats_at;
    bool answered = false;
  };

  void AddRequest() {
    const Kind kind =
        options_.crowd > 0
            ? Kind{"game: 'endless' seats {} seats {} settings {key: 'steps' value: '60'}"}
        : unruly_ && dice_.OneIn(5) ? kOpenKinds[dice_.Below(kOpenKinds.size())]
                                    : kKinds[dice_.Below(kKinds.size())];
    std::string text = kind.request;
    if (!dice_.OneIn(4)) {
      text += std::string(" clock {") + (unruly_ ? kTightClocks : kAmpleClocks)[dice_.Below(2)];
      if (unruly_) text += " join_time {seconds: 1}";
      text += kind.has_default && !dice_.OneIn(4) ? " lateness: LATENESS_DEFAULT_ACTION}" : "}";
    }
    v1::CreateMatchesRequest& request = requests_.emplace_back().message;
    Require(google::protobuf::TextFormat::ParseFromString(text, &request), text);
    request.set_count(options_.crowd > 0 ? options_.crowd : 1 + dice_.Below(2));
    request.set_seed(dice_.Any());
    request.set_request_id("request of the seed " + std::to_string(request.seed()));
    matches_ += static_cast<int>(request.count());
  }

  void Start() {
    workers_ = 1 + dice_.Below(3);
    SimulatedServer::Options options{.workers = workers_,
                                     .tells_before_storing = options_.tells_before_storing};
    if (unruly_) options.limits = {.abandon_millis = 1500, .rejoin_millis = 1000};
    server_.emplace(disk_.store(), now_, options);
    stalled_until_.assign(workers_ + 1, now_);
  }

  void Crash() {
    Tally& tally = audit_.tally();
    ++tally.crashes;
    if (requests_.front().answered && audit_.ended() == 0) ++tally.crashes_with_all_live;
    server_.reset();
    disk_.PowerCut(dice_.Any());
    // What the server had sent still arrives.
    for (Link& link : std::exchange(links_, {})) {
      if (link.bot == nullptr) continue;
      Deliver(link);
      link.bot->LoseStream();
    }
    doomed_ = false;
    now_ += dice_.UpTo(20s);
    Start();
  }

  bool Done() const {
    return std::ranges::all_of(requests_, &Request::answered) &&
           std::ranges::all_of(bots_, &Bot::done) &&
           server_->budget().bytes() == hosting::Budget::kBaseBytes &&
           std::ssize(disk_.store().List({}, matches_).value()) == matches_;
  }

  std::string Unfinished() const {
    std::string text =
        std::to_string(disk_.store().List({}, matches_).value().size()) + " have ended, of";
    for (const Request& request : requests_)
      text += " {" + request.message.ShortDebugString() + "}";
    return text;
  }

  void Misbehave() {
    const int64_t crashes = audit_.tally().crashes;
    const bool crashing =
        options_.crowd > 0 ? crashes < kCrowdCuts && requests_.front().answered && dice_.OneIn(15)
                           : crashes < 6 && dice_.OneIn(120);
    if (crashing && dice_.OneIn(2)) return Crash();
    if (crashing && !std::exchange(doomed_, true)) disk_.Doom(dice_.Any());
    if (stalls_ == 0) return;
    if (dice_.OneIn(400)) {
      // The whole machine, as under a debugger or on a host that swaps.
      now_ += dice_.UpTo(20s);
      --stalls_;
    } else if (dice_.OneIn(200)) {
      // One worker, or the store.
      stalled_until_[dice_.Below(workers_ + 1)] =
          now_ + dice_.UpTo(dice_.OneIn(4) ? 6000ms : 300ms);
      --stalls_;
    }
  }

  void RunClients() {
    for (Request& request : requests_) {
      if (request.answered || now_ < request.repeats_at) continue;
      request.repeats_at = now_ + 100ms;
      server_->Create(request.message, [&](const v1::CreateMatchesResponse& response) {
        if (!dice_.OneIn(5) && !std::exchange(request.answered, true)) HandOut(response);
      });
    }
    for (Bot& bot : bots_) {
      auto link = std::ranges::find(links_, &bot, &Link::bot);
      if (link == links_.end()) link = links_.insert(link, {.bot = &bot});
      v1::PlayRequest frame = bot.Speak(now_);
      if (frame.commands().empty() || dice_.OneIn(20)) continue;
      if (dice_.OneIn(10)) link->up.push_back(frame);
      link->up.push_back(std::move(frame));
    }
  }

  void HandOut(const v1::CreateMatchesResponse& response) {
    for (const v1::CreatedMatch& match : response.matches()) {
      for (int seat = 0; seat < match.seat_tokens_size(); ++seat) {
        bots_[dice_.Below(std::ssize(bots_))].Give(match, seat);
      }
    }
  }

  void Deliver(Link& link) {
    for (const v1::PlayResponse& frame : std::exchange(link.inbox->frames, {})) {
      for (const v1::Notice& notice : frame.notices()) link.bot->Hear(notice, now_);
    }
  }

  void RunNetwork() {
    for (auto link = links_.begin(); link != links_.end();) {
      // The frames of a stream that was given up may arrive after those of its successor.
      while (!link->up.empty() && dice_.OneIn(link->bot == nullptr ? 20 : 2)) {
        server_->Receive(link->inbox, std::move(link->up.front()));
        link->up.pop_front();
      }
      if (link->bot != nullptr && dice_.OneIn(2)) Deliver(*link);
      if (link->bot != nullptr && dice_.OneIn(150)) std::exchange(link->bot, nullptr)->LoseStream();
      const bool closes = link->bot == nullptr && dice_.OneIn(30);
      if (closes) server_->Leave(link->inbox);
      link = closes ? links_.erase(link) : std::next(link);
    }
  }

  void RunServer() {
    for (uint32_t index = 0; index < workers_; ++index) {
      if (now_ >= stalled_until_[index + 1] && !dice_.OneIn(3)) server_->RunWorker(index);
    }
    if (dice_.OneIn(2)) server_->RunBackground();
    if (now_ >= stalled_until_[0] && dice_.OneIn(2) && !server_->FinishCommit()) return Crash();
    server_->BeginCommit();
  }

  const ScenarioOptions options_;
  Disk& disk_;
  Dice dice_{options_.seed};
  const bool unruly_ = options_.crowd == 0 && dice_.OneIn(2);
  Instant now_{1'000'000s};
  Audit audit_;
  std::deque<Bot> bots_;
  std::deque<Request> requests_;
  int matches_ = 0;
  std::list<Link> links_;
  uint32_t workers_ = 1;
  std::vector<Instant> stalled_until_;  // The store's, and then each worker's.
  int stalls_ = 5;
  bool doomed_ = false;
  std::optional<SimulatedServer> server_;
};

}  // namespace

Tally Simulate(const ScenarioOptions& options, Disk& disk) { return Scenario(options, disk).Run(); }

}  // namespace odeon::simulation
