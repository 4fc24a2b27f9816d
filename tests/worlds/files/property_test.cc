#include <absl/strings/str_replace.h>

#include "worlds/files/in_memory.h"
#include "worlds/files/random_file.h"
#include "worlds/files/reader_fuzzer.h"

namespace odeon {
namespace {

class EachFormat : public testing::TestWithParam<std::string_view> {
 protected:
  static void ExpectLevels(const RandomFile& file, const std::string& text) {
    const Levels levels = ReadLevels(text, {{"maps/stones", file.named_file}});
    ASSERT_EQ(levels.size(), file.levels.size()) << file.text;
    for (size_t level = 0; level < levels.size(); ++level) {
      ASSERT_EQ(levels[level]->digest(), World(file.levels[level]).digest()) << file.text;
    }
  }
};

TEST_P(EachFormat, ARandomWorldReadsBack) {
  for (int seed = 0; seed < 300 && !HasFailure(); ++seed) {
    const RandomFile file = WriteRandomFile(GetParam(), seed);
    ExpectLevels(file, file.text);
  }
}

TEST_P(EachFormat, HowTheTextWasSavedChangesNothing) {
  for (int seed = 0; seed < 20 && !HasFailure(); ++seed) {
    const RandomFile file = WriteRandomFile(GetParam(), seed);
    const std::string windows = absl::StrReplaceAll(file.text, {{"é", "\xe9"}, {"É", "\xc9"}});
    std::string utf16 = "\xff\xfe";
    for (const char letter : windows) utf16 += {letter, '\0'};
    for (const std::string& text :
         {absl::StrReplaceAll(file.text, {{"\n", "\r\n"}}),
          absl::StrReplaceAll(file.text, {{"\n", "\r"}}),
          absl::StrReplaceAll(file.text, {{"\n", "  \n"}}), "\xef\xbb\xbf" + file.text,
          "\n\n" + file.text + "\n\n", windows, utf16, Compressed(file.text, "gzip"),
          Compressed(file.text, "zstd")}) {
      ExpectLevels(file, text);
    }
  }
}

TEST_P(EachFormat, AChangedFileGivesAWorldOrAWorldError) {
  for (int seed = 0; seed < 1500; ++seed) {
    std::string bytes = WriteRandomFile(GetParam(), seed % 50).ForFuzzer();
    Random random(seed);
    for (int changes = 1 + random.Below(3); changes > 0 && !bytes.empty(); --changes) {
      const size_t at = random.Below(bytes.size());
      const std::string piece = bytes.substr(random.Below(bytes.size()), random.Below(20));
      bytes.replace(at, random.Below(4),
                    random.Below(2) == 0 ? piece : std::string(1, random.Below(256)));
    }
    EXPECT_NO_THROW(
        LLVMFuzzerTestOneInput(reinterpret_cast<const uint8_t*>(bytes.data()), bytes.size()))
        << seed;
  }
}

INSTANTIATE_TEST_SUITE_P(WorldFiles, EachFormat, testing::ValuesIn(kFormats),
                         [](const auto& each) { return std::string(each.param); });

}  // namespace
}  // namespace odeon
