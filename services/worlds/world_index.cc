#include "odeon/services/worlds/world_index.h"

#include <absl/strings/ascii.h>
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "odeon/engine/nearest.h"
#include "odeon/services/worlds/world_text.h"

namespace odeon::hosting {
namespace {

constexpr size_t kMostStemBytes = 64;
constexpr size_t kDigitsInName = 8;
constexpr size_t kLeastDigitsToFind = 4;
constexpr size_t kMostMeant = 4;

}  // namespace

std::string StemOf(std::string_view name) { return std::string(name.substr(0, name.rfind('-'))); }

std::string WorldIndex::NameFor(std::string_view stem, const std::string& digest) const {
  std::string name = stem.empty() ? "world" : AsUtf8(stem.substr(0, kMostStemBytes));
  const auto is_sign = [](unsigned char each) {
    return absl::ascii_isascii(each) && !absl::ascii_isalnum(each) && each != '-';
  };
  std::ranges::replace_if(name, is_sign, '_');
  // It would be taken for a flag.
  if (name[0] == '-') name[0] = '_';
  name += "-" + digest.substr(0, kDigitsInName);
  for (size_t next = kDigitsInName; listed_.contains(name); ++next) name += digest.at(next);
  return name;
}

std::vector<std::string> WorldIndex::NamesMeantBy(const std::string& word) const {
  if (listed_.contains(word)) return {word};
  std::vector<std::string> names;
  const std::string start = word + "-";
  for (auto each = listed_.lower_bound(start);
       each != listed_.end() && each->first.starts_with(start); ++each) {
    if (StemOf(each->first) == word) names.push_back(each->first);
  }
  if (!names.empty() || word.size() < kLeastDigitsToFind) return names;
  const std::string digits = absl::AsciiStrToLower(word);
  for (auto each = by_digest_.lower_bound(digits);
       each != by_digest_.end() && each->first.starts_with(digits); ++each) {
    if (!each->second.about.deleted()) names.push_back(each->second.about.name());
  }
  return names;
}

absl::StatusOr<KeptWorld> WorldIndex::Find(const std::string& word) const {
  const auto exact = by_digest_.find(absl::AsciiStrToLower(word));
  if (exact != by_digest_.end()) return exact->second;
  if (word.size() == 2 * sizeof(World::Digest) && std::ranges::all_of(word, absl::ascii_isxdigit)) {
    return absl::NotFoundError("no world has the digest " + word);
  }
  std::vector<std::string> names = NamesMeantBy(word);
  if (names.size() == 1) return by_digest_.at(listed_.at(names[0]));
  if (names.empty()) {
    for (const auto& [name, digest] : listed_) names.push_back(name);
    return absl::NotFoundError(UnknownName("world", word, names));
  }
  if (names.size() > kMostMeant) {
    names.resize(kMostMeant);
    names.emplace_back("others");
  }
  return absl::InvalidArgumentError(
      fmt::format("the world {} could be {}", Quoted(word), fmt::join(names, " or ")));
}

std::vector<v1::StoredWorld> WorldIndex::After(const std::string& name, int limit) const {
  std::vector<v1::StoredWorld> worlds;
  for (auto each = listed_.upper_bound(name); each != listed_.end() && limit-- > 0; ++each) {
    worlds.push_back(by_digest_.at(each->second).about);
  }
  return worlds;
}

void WorldIndex::Put(KeptWorld world) {
  const std::string digest = world.digest();
  Remove(digest);
  if (!world.about.deleted()) listed_[world.about.name()] = digest;
  by_digest_[digest] = std::move(world);
}

void WorldIndex::Remove(const std::string& digest) {
  const auto found = by_digest_.find(digest);
  if (found == by_digest_.end()) return;
  if (!found->second.about.deleted()) listed_.erase(found->second.about.name());
  by_digest_.erase(found);
}

}  // namespace odeon::hosting
