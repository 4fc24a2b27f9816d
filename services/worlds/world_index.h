#pragma once

#include <absl/status/statusor.h>

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "odeon/v1/worlds.pb.h"

namespace odeon::hosting {

// A world, and where the store has it.
struct KeptWorld {
  int64_t id = 0;
  v1::StoredWorld about;

  const std::string& digest() const { return about.outline().digest(); }
};

// What a name has before its last hyphen.
std::string StemOf(std::string_view name);

// Worlds by digest and by name. For one thread at a time.
class WorldIndex {
 public:
  const std::map<std::string, KeptWorld, std::less<>>& by_digest() const { return by_digest_; }

  // A name that no other world has. The stem is cut short, and gets "_" for each sign but "-", so
  // that no name looks like a file's.
  std::string NameFor(std::string_view stem, const std::string& digest) const;
  // By digest, name, stem or the start of a digest, in that order. Only the first finds a deleted
  // one. NotFound names the nearest, and InvalidArgument those that could be meant.
  absl::StatusOr<KeptWorld> Find(const std::string& word) const;
  // Those that are not deleted, by name.
  std::vector<v1::StoredWorld> After(const std::string& name, int limit) const;

  // In place of the one with its digest.
  void Put(KeptWorld world);
  void Remove(const std::string& digest);

 private:
  std::vector<std::string> NamesMeantBy(const std::string& word) const;

  std::map<std::string, KeptWorld, std::less<>> by_digest_;
  std::map<std::string, std::string> listed_;  // Digests by name.
};

}  // namespace odeon::hosting
