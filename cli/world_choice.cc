#include "odeon/cli/world_choice.h"

#include <filesystem>
#include <limits>

#include "odeon/cli/input_file.h"
#include "odeon/cli/interruption.h"
#include "odeon/cli/remote.h"
#include "odeon/cli/world_report.h"
#include "odeon/proto/schema_message.h"
#include "odeon/services/runner/limits.h"
#include "odeon/services/worlds/packed_world.h"
#include "odeon/services/worlds/upload.h"
#include "odeon/services/worlds/ways.h"
#include "odeon/services/worlds/world_index.h"
#include "odeon/services/worlds/world_text.h"

namespace odeon::cli {
namespace {

namespace fs = std::filesystem;
using hosting::Attempt;

constexpr int64_t kMostBytes = hosting::Limits().world_bytes;

// `room` is what all of a world's files may still take.
std::string BytesOf(const std::string& path, int64_t room) {
  absl::StatusOr<std::ifstream> file = OpenFile(path);
  if (!file.ok()) throw WorldError(std::string(file.status().message()));
  const auto check = [&](uintmax_t size) {
    if (std::cmp_less_equal(size, room)) return;
    throw WorldError(path + ": " + hosting::WorldTooLarge(kMostBytes).what());
  };
  std::string bytes;
  std::error_code unknown;
  if (const uintmax_t size = fs::file_size(path, unknown); !unknown) {
    check(size);
    bytes.reserve(size);
  }
  for (std::string part(64 * hosting::kKiB, '\0'); *file; check(bytes.size())) {
    bytes.append(part, 0, file->read(part.data(), std::ssize(part)).gcount());
  }
  if (file->bad()) throw WorldError("cannot read " + path);
  return bytes;
}

absl::StatusOr<Levels> Download(Context& context, const std::string& name) {
  const absl::StatusOr<Remote> remote = Remote::Connect(context);
  if (!remote.ok()) return remote.status();
  return Attempt([&]() -> absl::StatusOr<Levels> {
    std::optional<hosting::PackedWorld> packed;
    const absl::Status status = remote->Download(name, [&](const v1::DownloadWorldResponse& page) {
      if (!packed) packed.emplace(page.world().outline().digest(), kMostBytes);
      for (const v1::WorldPart& part : page.parts()) packed->Add(part.level(), part.data());
      return absl::OkStatus();
    });
    if (!status.ok()) return AsUsageIfUnknown(status);
    // What follows needs no server, and does not ask whether it is to stop.
    static const std::stop_callback on_stop(StopToken(), ExitAsInterrupted);
    return packed->Unpack();
  });
}

}  // namespace

absl::StatusOr<WorldFile> WorldFile::Read(const std::string& path) {
  WorldFile read;
  int64_t room = kMostBytes;
  const auto source = [&](const std::string& asked) {
    // A map must not make this program wait on a pipe or a device.
    std::error_code ignored;
    if (!read.files.empty() && fs::is_other(asked, ignored)) {
      throw WorldError("cannot read " + asked + ": it is no ordinary file");
    }
    const std::string& bytes = read.files.emplace_back(asked, BytesOf(asked, room)).second;
    room -= std::ssize(bytes);
    return bytes;
  };
  return Attempt([&]() -> absl::StatusOr<WorldFile> {
    read.levels = hosting::ReadAnyWorldFile(path, source, kMostBytes);
    return std::move(read);
  });
}

v1::StoredWorld WorldFile::About() const {
  v1::StoredWorld about;
  Write(OutlineOf(levels), *about.mutable_outline());
  about.set_name(hosting::WorldIndex().NameFor(fs::path(files[0].first).stem().string(),
                                               about.outline().digest()));
  return about;
}

absl::StatusOr<v1::StoredWorld> WorldFile::Upload(Context& context, const std::string& stem) && {
  levels.clear();
  for (auto& [path, bytes] : files) path = hosting::AsUtf8(path);
  const absl::StatusOr<Remote> remote = Remote::Connect(context);
  if (!remote.ok()) return remote.status();
  return remote->AddWorld(files, stem, ProgressOfWorld(context.output()));
}

Parameter WorldChoice::Argument(bool takes_file) {
  return {.name = "WORLD",
          .help = takes_file ? R"(From "world list"; or a file, which needs no server.)"
                             : R"(From "world list".)",
          .read = takes_file ? Text(word) : Utf8(Text(word)),
          .required = true};
}

Parameter WorldChoice::Flag() {
  return {.name = "--world",
          .value = "WORLD",
          .help = R"(From "world list", or a file, for a game that takes one.)",
          .read = Text(word)};
}

Parameter WorldChoice::LevelFlag(std::string help) {
  return {.name = "--level",
          .value = "N",
          .help = std::move(help),
          .read = Number(level, 1, std::numeric_limits<int>::max())};
}

bool WorldChoice::is_file() const {
  std::error_code ignored;
  return word.find_first_of("./") != std::string::npos || hosting::AsUtf8(word) != word ||
         fs::is_regular_file(word, ignored);
}

absl::StatusOr<std::optional<GivenWorld>> WorldChoice::Load(Context& context) const {
  if (word.empty()) return std::nullopt;
  if (is_file()) {
    absl::StatusOr<WorldFile> file = WorldFile::Read(word);
    if (!file.ok()) return file.status();
    return GivenWorld::Of(std::move(file->levels));
  }
  absl::StatusOr<Levels> levels = Download(context, word);
  if (!levels.ok()) return levels.status();
  return GivenWorld::Of(*std::move(levels));
}

absl::StatusOr<std::string> WorldChoice::OnServer(Context& context) {
  if (!is_file()) return word;
  absl::StatusOr<WorldFile> file = WorldFile::Read(word);
  if (!file.ok()) return file.status();
  const absl::StatusOr<Remote> remote = Remote::Connect(context);
  if (!remote.ok()) return remote.status();
  v1::GetWorldRequest request;
  request.set_world(OutlineOf(file->levels).digest);
  request.set_page_size(1);
  if (const auto known = remote->Call(request); !known.ok() || known->world().deleted()) {
    const absl::StatusOr<v1::StoredWorld> added = std::move(*file).Upload(context);
    if (!added.ok()) return added.status();
    request.set_world(added->outline().digest());
  }
  return word = request.world();
}

absl::StatusOr<std::shared_ptr<const World>> WorldChoice::LevelOf(const WorldFile& file) const {
  const absl::StatusOr<int> index = hosting::LevelIndex(level, std::ssize(file.levels));
  if (!index.ok()) return index.status();
  return file.levels[*index];
}

}  // namespace odeon::cli
