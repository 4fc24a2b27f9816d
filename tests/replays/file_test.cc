// Whatever is wrong with a replay file is named.

#include <gmock/gmock.h>

#include <sstream>

#include "odeon/services/replays/file_match.h"
#include "odeon/services/replays/replay_file.h"
#include "replays/random_match.h"

namespace odeon::hosting {
namespace {

using testing::HasSubstr;

// Empty for a sound file.
std::string FaultOf(const std::string& file, const Limits& limits = {}) {
  std::istringstream stream(file);
  return std::string(ReadReplayFile(stream, {TestGameCache(), limits}, [](FileMatch& match) {
                       return match.verdict;
                     }).message());
}

std::string FileOf(const log::v1::Page& page) { return FileHeader() + Pack(page); }

class Files : public testing::Test {
 protected:
  // Each part is a page of its own.
  std::string Paged() const {
    std::string file = FileHeader();
    const log::v1::Page whole = played.Page();
    for (const log::v1::Part& part : whole.parts()) {
      log::v1::Page page;
      *page.add_parts() = part;
      file += Pack(page);
    }
    return file;
  }

  RandomMatch played{"goofspiel", 1};
};

TEST_F(Files, OneThatIsCutAtAnyByteIsCutOff) {
  const std::string file = Paged();
  EXPECT_EQ(FaultOf(file), "");
  EXPECT_EQ(FaultOf(""), "the file is empty");
  for (size_t size = 1; size < file.size(); ++size)
    ASSERT_EQ(FaultOf(file.substr(0, size)), "the file is cut off") << size;
}

TEST_F(Files, OneWithAnyByteChangedIsRefused) {
  const std::string file = Paged();
  for (size_t at = 0; at < file.size(); ++at) {
    std::string changed = file;
    changed[at] = static_cast<char>(~changed[at]);
    ASSERT_THAT(FaultOf(changed),
                testing::ContainsRegex("altered|cut off|no replay file|newer Odeon"))
        << at;
  }
}

TEST_F(Files, AnotherKindOrANewerVersionIsNamed) {
  std::string file = Paged();
  EXPECT_THAT(FaultOf(file + "more"), HasSubstr("goes on after its end"));
  file[20] = 4;
  EXPECT_THAT(FaultOf(file), HasSubstr("version 4 and this program knows up to 3"));
  EXPECT_THAT(FaultOf("{\"id\": 1}\n"), HasSubstr("no replay file"));
}

TEST_F(Files, AnUnknownGameOrVersionIsNamed) {
  played.log.mutable_entries(0)->mutable_start()->set_version(9);
  EXPECT_THAT(FaultOf(Paged()), testing::AllOf(HasSubstr("goofspiel"), HasSubstr("version 9")));
  played.log.mutable_entries(0)->mutable_start()->set_game("chequers");
  EXPECT_THAT(FaultOf(Paged()), HasSubstr("unknown game \"chequers\""));
}

TEST_F(Files, AResultThatIsNotTheLogsIsCaughtThoughTheChecksumsAreRight) {
  played.summary.mutable_result()->set_returns(0, 7);
  EXPECT_THAT(FaultOf(Paged()), HasSubstr("result.returns[0]"));
}

TEST_F(Files, AMatchThatComesTwiceIsRefused) {
  log::v1::Page page = played.Page();
  page.mutable_parts()->RemoveLast();
  EXPECT_THAT(FaultOf(FileOf(page) + Pack(played.Page())), HasSubstr("out of order"));
}

TEST_F(Files, WhatIsTooLargeOnceUnpackedIsRefusedByItsLimit) {
  log::v1::Page page = played.Page();
  page.mutable_parts(1)->set_log(std::string(64 * kMiB, '\0'));
  ASSERT_LT(FileOf(page).size(), 10 * kKiB);
  EXPECT_THAT(FaultOf(FileOf(page)), HasSubstr("limit of 6 MiB once unpacked"));

  page.mutable_parts(1)->set_log(std::string(2 * kMiB, '\0'));
  EXPECT_THAT(FaultOf(FileOf(page), {.replay_bytes = kMiB}),
              HasSubstr("limit of 1 MiB once unpacked"));
  EXPECT_THAT(FaultOf(FileOf(page), {.import_bytes = kMiB}),
              HasSubstr("limit of 1 MiB, packed or unpacked"));
}

TEST_F(Files, ALogThatNoServerWouldHaveWrittenIsRefused) {
  played.log.mutable_entries()->DeleteSubrange(1, played.log.entries_size() - 1);
  for (int key = 0; key <= Limits::kMetadataKeys; ++key) {
    log::v1::Note& note = *played.log.add_entries()->mutable_note();
    note.set_key(std::to_string(key));
    note.set_value("v");
  }
  EXPECT_THAT(FaultOf(Paged()), HasSubstr("64 keys"));
  played.log.mutable_entries(0)->mutable_start()->add_labels(std::string(2000, 'x'));
  EXPECT_THAT(FaultOf(Paged()), HasSubstr("too long"));
}

}  // namespace
}  // namespace odeon::hosting
