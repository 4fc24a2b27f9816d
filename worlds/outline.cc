#include "odeon/worlds/outline.h"

#include <sodium.h>

#include <algorithm>
#include <utility>

namespace odeon {

WorldOutline OutlineOf(std::span<const std::shared_ptr<const World>> levels) {
  if (levels.empty()) throw WorldError("a world needs at least one level");
  WorldOutline outline{.shape = levels[0]->parts().shape,
                       .levels = static_cast<int>(levels.size())};
  std::vector<uint8_t> digests;
  const auto raise = [](int& most, size_t size) { most = std::max(most, static_cast<int>(size)); };
  for (const std::shared_ptr<const World>& level : levels) {
    const WorldParts& parts = level->parts();
    if (parts.shape != outline.shape) throw WorldError("a world's levels must have one shape");
    raise(outline.width, parts.width);
    raise(outline.height, parts.height);
    raise(outline.objects, parts.objects.size());
    raise(outline.nodes, parts.nodes.size());
    raise(outline.edges, parts.edges.size());
    digests.insert(digests.end(), level->digest().begin(), level->digest().end());
  }
  World::Digest digest = levels[0]->digest();
  if (levels.size() > 1) {
    crypto_generichash(digest.data(), digest.size(), digests.data(), digests.size(), nullptr, 0);
  }
  outline.digest = DigestText(digest);
  return outline;
}

GivenWorld GivenWorld::Of(Levels levels) {
  WorldOutline outline = OutlineOf(levels);
  return {std::move(outline), [kept = std::make_shared<const Levels>(std::move(levels))](
                                  int level, const Cancelled&) { return kept->at(level); }};
}

}  // namespace odeon
