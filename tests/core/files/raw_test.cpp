#include "core/files/raw.hpp"

#include <gmock/gmock.h>

#include "core/files/save_image.hpp"
#include "core/support/error.hpp"
#include "tests/support/files.hpp"
#include "tests/support/images.hpp"

namespace seamscope::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

class Raw : public testing::Test {
 protected:
  Image load(std::string_view name, std::string_view bytes, std::string_view format) const {
    writeFile(folder / name, bytes);
    return loadImage(folder / name, parseRawFormat(format)).image;
  }

  TemporaryFolder folder;
};

TEST_F(Raw, EveryTypeAndNumberOfChannelsComesBackExactly) {
  for (const PixelType type :
       {PixelType::U8, PixelType::U16, PixelType::I32, PixelType::F32, PixelType::F64}) {
    for (const int channels : {1, 3, 4}) {
      const Image image = noise({7, 5, channels, type});
      const std::string format = "7x5x" + std::to_string(channels) + ":" + std::string(nameOf(type));
      const Image loaded =
          load("dump", {reinterpret_cast<const char*>(image.data()), image.layout().bytes()}, format);
      EXPECT_EQ(loaded.layout(), image.layout());
      EXPECT_EQ(samplesOf(loaded), samplesOf(image));
      EXPECT_EQ(rawFormatText(parseRawFormat(format)), format);
    }
  }
  EXPECT_THAT(samplesOf(load("shorts", "\xFE\xFF\x01\x01", "2x1:i16")), ElementsAre(-2, 257));
}

TEST_F(Raw, TheLastRowsPaddingIsOptional) {
  EXPECT_THAT(samplesOf(load("full", "ab..cd..", "2x2x1:u8:4")), ElementsAre('a', 'b', 'c', 'd'));
  EXPECT_THAT(samplesOf(load("short", "ab..cd", "2x2x1:u8:4")), ElementsAre('a', 'b', 'c', 'd'));
}

TEST_F(Raw, PixelsThatSpellASignatureAreStillPixels) {
  EXPECT_THAT(samplesOf(load("a.bin", "BMab", "2x2:u8")), ElementsAre('B', 'M', 'a', 'b'));
  EXPECT_THAT(samplesOf(load("b.raw", "P5 1 1 255 x", "12x1:u8")), testing::SizeIs(12));
  EXPECT_THAT([&] { load("c.bin", "BMabc", "2x2:u8"); }, ThrowsMessage<Error>(HasSubstr("it has 5 bytes")));
}

TEST_F(Raw, AKnownFormatIsReadAsSuchWhateverItsNameOrSize) {
  EXPECT_THAT(samplesOf(load("fits.pgm", "P5 1 1 255 x", "12x1:u8")), ElementsAre('x'));
  saveImage(folder / "picture.png", noise({9, 4}));
  EXPECT_EQ(load("picture.bin", readFile(folder / "picture.png"), "2x2:u8").width(), 9);
}

TEST_F(Raw, AWrongSizeIsRefusedWithBothSizesBeforeAnyMemoryIsTaken) {
  EXPECT_THAT([&] { load("dump", "abcdefgh", "3x2:u8"); },
              ThrowsMessage<Error>(
                  AllOf(HasSubstr("it has 8 bytes"), HasSubstr("takes 6"), HasSubstr("a pitch of 4"))));
  EXPECT_THAT([&] { load("dump", "", "32768x32768x4:f64"); },
              ThrowsMessage<Error>(HasSubstr("34,359,738,368")));
  EXPECT_THAT([&] { loadImage(folder.path(), parseRawFormat("1x1:u8")); },
              ThrowsMessage<Error>(HasSubstr("folder")));
  EXPECT_THAT([&] { loadImage(folder / "none", parseRawFormat("1x1:u8")); },
              ThrowsMessage<Error>(HasSubstr("no such file")));
}

TEST(RawFormat, IsRefusedUnlessWholeAndWithinTheLimits) {
  for (const char* text : {"", "640x480", "640x480x3", "0x4:u8", "-4x4:u8", "4x4x2:u8", "4x4:f8", "4x4:u12",
                           "4x4:u8:", "4x4:u8:0", "4x4:u16:7", "4x4:u8:4:4", "65536x65536:u8",
                           "99999999999999999999999x1:u8", "4x4:u8:99999999999999"})
    EXPECT_THROW(parseRawFormat(text), Error) << text;
}

}  // namespace
}  // namespace seamscope::test
