#include "odeon/services/worlds/library.h"

#include <absl/cleanup/cleanup.h>
#include <fmt/core.h>

#include <algorithm>
#include <future>
#include <utility>

#include "odeon/proto/schema_message.h"
#include "odeon/services/worlds/world_text.h"

namespace odeon::hosting {

absl::Status WorldLibrary::ReadRecords(bool with_drafts) {
  const absl::StatusOr<std::vector<WorldRecord>> records = store_.worlds().Records();
  if (!records.ok()) return records.status();
  const std::scoped_lock lock(mutex_);
  for (const WorldRecord& record : *records) {
    KeptWorld world{record.id};
    if (record.digest.empty()) {
      if (with_drafts) drafts_.push_back(record.id);
    } else if (world.about.ParseFromString(record.summary) && world.digest() == record.digest) {
      index_.Put(std::move(world));
    } else {
      return absl::DataLossError("the store's record of a world is damaged; restore a backup");
    }
  }
  return absl::OkStatus();
}

absl::StatusOr<KeptWorld> WorldLibrary::Find(const std::string& word) {
  const std::scoped_lock lock(mutex_);
  absl::StatusOr<KeptWorld> world = index_.Find(word);
  if (world.ok()) ++finds_[world->digest()];
  return world;
}

std::vector<v1::StoredWorld> WorldLibrary::After(const std::string& name, int limit) const {
  const std::scoped_lock lock(mutex_);
  return index_.After(name, limit);
}

bool WorldLibrary::empty() const {
  const std::scoped_lock lock(mutex_);
  return index_.by_digest().empty();
}

absl::StatusOr<GivenWorld> WorldLibrary::Give(const std::string& word) {
  const absl::StatusOr<KeptWorld> world = Find(word);
  if (!world.ok()) return world.status();
  // A game may outlast its world, which may then be added again in another place.
  const auto load = [this, digest = world->digest()](int level, const Cancelled& cancelled) {
    const absl::StatusOr<KeptWorld> now = Find(digest);
    if (!now.ok()) throw WorldError("it has been deleted");
    return Load(*now, level, cancelled);
  };
  return GivenWorld{Read(world->about.outline()), load};
}

std::shared_ptr<const World> WorldLibrary::Load(const KeptWorld& world, int level,
                                                const Cancelled& cancelled,
                                                const OnProgress& on_progress) {
  const auto read = [&](const WorldCache::Loading& loading) {
    return ReadLevel(store_.worlds(), world.id, level, loading);
  };
  return cache_.Get({world.digest(), level}, read, cancelled, on_progress);
}

v1::Level WorldLibrary::MeasuresOf(const KeptWorld& world, int level) {
  return ReadMeasures(store_.worlds(), world.id, level);
}

std::optional<PartPosition> WorldLibrary::PartsOf(const KeptWorld& world, PartPosition from,
                                                  const std::function<bool(v1::WorldPart)>& visit) {
  const auto levels = static_cast<int>(world.about.outline().levels());
  return ReadParts(store_.worlds(), world.id, levels, from, visit);
}

absl::StatusOr<v1::StoredWorld> WorldLibrary::Add(const Levels& levels, const Addition& addition) {
  KeptWorld draft;
  absl::Status status = Attempt([&] {
    odeon::Write(OutlineOf(levels), *draft.about.mutable_outline());
    return absl::OkStatus();
  });
  if (!status.ok()) return status;
  std::unique_lock changing(change_mutex_);
  if (auto known = Find(draft.digest()); known.ok()) return AddAgain(*std::move(known), addition);
  changing.unlock();

  absl::Cleanup give_up = [&] {
    const std::scoped_lock lock(mutex_);
    if (draft.id != 0) drafts_.push_back(draft.id);
  };
  status = CheckCount(addition.creator);
  if (status.ok()) status = Fill(draft, levels, addition);
  if (!status.ok()) return status;
  changing.lock();
  if (auto known = Find(draft.digest()); known.ok()) return AddAgain(*std::move(known), addition);
  absl::StatusOr<v1::StoredWorld> added = List(draft, addition);
  if (added.ok()) std::move(give_up).Cancel();
  return added;
}

absl::Status WorldLibrary::CheckCount(const std::string& creator) const {
  const std::scoped_lock lock(mutex_);
  if (std::ssize(index_.by_digest()) >= limits_.worlds) {
    return absl::ResourceExhaustedError(
        fmt::format("this would pass the limit of {} worlds", limits_.worlds));
  }
  const auto is_own = [&](const auto& each) { return each.second.about.creator() == creator; };
  const int64_t share = limits_.ShareOf(limits_.worlds);
  if (creator.empty() || std::ranges::count_if(index_.by_digest(), is_own) < share) {
    return absl::OkStatus();
  }
  return absl::ResourceExhaustedError(
      fmt::format("this would pass one client's share of {} worlds", share));
}

absl::Status WorldLibrary::Fill(KeptWorld& draft, const Levels& levels, const Addition& addition) {
  absl::Status stored;
  const auto append = [&](std::span<const WorldRow> rows) {
    stored = store_.CheckRoom(limits_.reserve_bytes);
    if (stored.ok()) {
      stored = Write([&](WorldStore& store) {
        const absl::StatusOr<int64_t> id = draft.id == 0 ? store.Begin() : draft.id;
        return id.ok() ? store.Append(draft.id = *id, rows) : id.status();
      });
    }
    if (!stored.ok()) throw WorldError("it cannot be stored");
    for (const WorldRow& row : rows) {
      draft.about.set_packed_bytes(draft.about.packed_bytes() + row.bytes.size());
    }
  };
  const absl::Status written = Attempt([&] {
    WriteLevels(levels, limits_.world_bytes, addition.cancelled, addition.on_progress, append);
    return absl::OkStatus();
  });
  draft.about.set_creator(addition.creator);
  return stored.ok() ? written : stored;
}

absl::StatusOr<v1::StoredWorld> WorldLibrary::AddAgain(KeptWorld known, const Addition& addition) {
  if (!known.about.deleted() || !addition.relists) return known.about;
  return List(std::move(known), addition);
}

absl::StatusOr<v1::StoredWorld> WorldLibrary::List(KeptWorld world, const Addition& addition) {
  {
    const std::scoped_lock lock(mutex_);
    world.about.set_name(index_.NameFor(addition.stem, world.digest()));
  }
  world.about.set_deleted(false);
  return Save(world);
}

absl::StatusOr<v1::StoredWorld> WorldLibrary::Save(const KeptWorld& world) {
  absl::Status saved = Write([&](WorldStore& store) {
    return store.Save({world.id, world.digest(), world.about.SerializeAsString()});
  });
  if (!saved.ok()) return saved;
  const std::scoped_lock lock(mutex_);
  index_.Put(world);
  return world.about;
}

absl::StatusOr<v1::StoredWorld> WorldLibrary::Delete(const std::string& word) {
  const std::scoped_lock changing(change_mutex_);
  absl::StatusOr<KeptWorld> world = Find(word);
  if (!world.ok()) return world.status();
  world->about.set_deleted(true);
  return Save(*world);
}

absl::Status WorldLibrary::Write(const std::function<absl::Status(WorldStore&)>& write) {
  std::packaged_task<absl::Status()> task([&] { return write(store_.worlds()); });
  std::future<absl::Status> written = task.get_future();
  writer_.Post(std::move(task));
  return written.get();
}

std::shared_ptr<const void> WorldLibrary::Lease() {
  const std::scoped_lock lock(lease_mutex_);
  return lease_;
}

std::weak_ptr<const void> WorldLibrary::EndLeases() {
  const std::scoped_lock lock(lease_mutex_);
  return std::exchange(lease_, std::make_shared<const char>());
}

std::map<std::string, uint64_t> WorldLibrary::Deleted() const {
  const std::scoped_lock lock(mutex_);
  std::map<std::string, uint64_t> deleted;
  for (const auto& [digest, world] : index_.by_digest()) {
    if (world.about.deleted()) deleted[digest] = finds_.contains(digest) ? finds_.at(digest) : 0;
  }
  return deleted;
}

std::vector<std::string> WorldLibrary::Found() const {
  const std::scoped_lock lock(mutex_);
  std::vector<std::string> digests;
  digests.reserve(finds_.size());
  for (const auto& [digest, finds] : finds_) digests.push_back(digest);
  return digests;
}

absl::Status WorldLibrary::Reclaim(const std::string& digest, uint64_t finds) {
  const std::scoped_lock changing(change_mutex_);
  std::unique_lock lock(mutex_);
  if (finds_[digest] != finds) return absl::OkStatus();
  const KeptWorld world = index_.by_digest().at(digest);
  index_.Remove(digest);
  finds_.erase(digest);
  lock.unlock();
  absl::Status saved = store_.worlds().Save({.id = world.id});
  lock.lock();
  saved.ok() ? drafts_.push_back(world.id) : index_.Put(world);
  return saved;
}

absl::StatusOr<bool> WorldLibrary::EraseDrafts() {
  std::unique_lock lock(mutex_);
  if (drafts_.empty()) return false;
  const int64_t id = drafts_.front();
  lock.unlock();
  const absl::StatusOr<bool> more = store_.worlds().Erase(id);
  if (!more.ok()) return more.status();
  lock.lock();
  if (!*more) std::erase(drafts_, id);
  return !drafts_.empty();
}

}  // namespace odeon::hosting
