#include <map>
#include <stdexcept>
#include <utility>

#include "odeon/storage/journal.h"
#include "runner/simulation/disk.h"

namespace odeon::simulation {
namespace {

// Keeps what a runner needs, and throws where a runner breaks its side of store.h.
class MemoryDisk final : public Disk, private Store {
 public:
  Store& store() override { return *this; }
  void Doom(uint64_t /*noise*/) override { doomed_ = true; }

  void PowerCut(uint64_t noise) override {
    for (const Writes& each : std::exchange(unsynced_, {})) {
      if (noise % 2 == 0) Apply(each);
    }
    doomed_ = false;
  }

 private:
  absl::Status Commit(std::span<const Writes* const> writes) override {
    for (const Writes* each : writes) doomed_ ? unsynced_.push_back(*each) : Apply(*each);
    return doomed_ ? absl::UnavailableError("the power has failed") : absl::OkStatus();
  }

  void Apply(const Writes& writes) {
    if (!journal_.emplace(std::pair(writes.shard, writes.sequence), writes.journal).second) {
      throw std::logic_error("a sequence is used twice");
    }
    for (const LogPart& segment : writes.segments)
      Join(sealed_[segment.id], segment.offset, segment.bytes);
    for (const LogPart& tail : writes.folded) tails_[tail.id] = tail;
    for (const EndedMatch& match : writes.ended) {
      if (!ended_.emplace(match.record.id, match).second)
        throw std::logic_error("a match ends twice");
      if (match.was_folded) tails_.erase(match.record.id);
    }
    journal_.erase(journal_.lower_bound({writes.shard, 0}),
                   journal_.lower_bound({writes.shard, writes.keep_journal_from}));
    requests_.insert(requests_.end(), writes.requests.begin(), writes.requests.end());
  }

  static void Join(LogPart& log, uint64_t offset, std::string_view bytes) {
    if (!Extend(log, offset, bytes)) throw std::logic_error("a log has a gap");
  }

  absl::Status Recover(const LiveVisitor& visit) override {
    for (const auto& [position, bytes] : std::exchange(journal_, {})) {
      std::string_view row = bytes;
      while (const std::optional<JournalPart> part = TakeJournalPart(row)) {
        if (!ended_.contains(part->id)) Join(tails_[part->id], part->offset, part->bytes);
      }
    }
    for (const auto& [id, tail] : tails_) {
      LogPart log = sealed_[id];
      const uint64_t tail_offset = log.bytes.size();
      Join(log, tail.offset, tail.bytes);
      visit({id, log.bytes, tail_offset});
    }
    return absl::OkStatus();
  }

  absl::StatusOr<std::vector<RequestRecord>> UnexpiredRequests(int64_t /*now_unix_ms*/) override {
    return requests_;
  }

  absl::StatusOr<std::vector<std::optional<MatchRecord>>> Find(
      std::span<const MatchId> ids) override {
    std::vector<std::optional<MatchRecord>> records;
    for (const MatchId& id : ids) {
      records.push_back(ended_.contains(id) ? std::optional(ended_[id].record) : std::nullopt);
    }
    return records;
  }

  absl::StatusOr<std::vector<MatchRecord>> List(const MatchFilter& filter, int limit) override {
    std::vector<MatchRecord> records;
    for (auto each = ended_.upper_bound(filter.after); each != ended_.end() && limit-- > 0;
         ++each) {
      records.push_back(each->second.record);
    }
    return records;
  }

  absl::Status ReadLog(const MatchId& id, uint64_t from,
                       const std::function<bool(std::string_view)>& visit) override {
    LogPart log = sealed_[id];
    Join(log, ended_.at(id).tail_offset, ended_.at(id).tail);
    visit(log.bytes.substr(from));
    return absl::OkStatus();
  }

  const std::string& secret() const override { return secret_; }

  static absl::Status Unused() { return absl::UnimplementedError("no worker calls this"); }
  absl::StatusOr<int> Delete(std::span<const MatchId> /*ids*/) override { return Unused(); }
  absl::StatusOr<bool> Expire(const Retention& /*retention*/, int64_t /*now*/) override {
    return Unused();
  }
  absl::StatusOr<std::optional<Snapshot>> SnapshotBefore(const MatchId& /*id*/,
                                                         uint32_t /*step*/) override {
    return Unused();
  }
  absl::Status Backup(const std::function<bool(std::string_view)>& /*write*/) override {
    return Unused();
  }
  absl::Status CheckRoom(int64_t /*bytes*/) override { return Unused(); }
  absl::StatusOr<std::vector<PlayerRecord>> Players() override { return Unused(); }
  absl::Status SavePlayer(const PlayerRecord& /*player*/) override { return Unused(); }
  WorldStore& worlds() override { throw std::logic_error("no worker calls this"); }
  GameStore& games() override { throw std::logic_error("no worker calls this"); }
  TournamentStore& tournaments() override { throw std::logic_error("no worker calls this"); }

  const std::string secret_ = std::string(32, 's');
  std::map<std::pair<uint8_t, uint64_t>, std::string> journal_;
  std::map<MatchId, LogPart> sealed_;
  std::map<MatchId, LogPart> tails_;
  std::map<MatchId, EndedMatch> ended_;
  std::vector<RequestRecord> requests_;
  bool doomed_ = false;
  std::vector<Writes> unsynced_;
};

}  // namespace

std::unique_ptr<Disk> MakeMemoryDisk() { return std::make_unique<MemoryDisk>(); }

}  // namespace odeon::simulation
