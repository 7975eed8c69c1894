#include "base/deflate.hpp"
#include "base/files/read_file.hpp"
#include "base/random.hpp"
#include "base/text.hpp"
#include "face/raster/raster_file.hpp"
#include "faces/table_top.hpp"

#include <fmt/core.h>

#include <array>
#include <sstream>

namespace playproof::test {
namespace {

using namespace std::string_literals;

constexpr std::string_view square_art =
    "element = [{ type = 'image', file = '{art}', fit = 'stretch', box = { left = '10mm', "
    "top = '10mm', width = '5mm', height = '5mm' } }]";
constexpr Point middle_of_art{12.5_mm, 12.5_mm};
constexpr unsigned leaf_green = 0x5A9664;
constexpr const char* green_art = "-size 64x64 xc:#5a9664 -depth 8 ";
constexpr const char* noisy_art = "-seed 1 -size 400x400 plasma:fractal -depth 8 -strip ";
/// Red, lime, blue and white quarters, in reading order.
constexpr const char* quartered_art =
    "-size 32x48 ( xc:red xc:lime +append ) ( xc:blue xc:white +append ) -append +repage -depth 8 ";

/// What ImageMagick writes. "@name" stands for one of Ghostscript's profiles.
std::string magick(const std::string& words, const std::string& format) {
    const Folder folder;
    Strings command{"convert"};
    std::istringstream stream(words);
    for (std::string word; stream >> word;) {
        if (word[0] == '@') word = "/usr/share/color/icc/ghostscript/" + word.substr(1) + ".icc";
        command.push_back(word);
    }
    command.push_back(format + ":made");
    const Run made = run(command, folder.path());
    REQUIRE_MESSAGE(made.exit_code == 0, made.err);
    return folder.read("made");
}

std::string green_in(const std::string& profile, const std::string& format,
                     const std::string& more = {}) {
    return magick(
        fmt::format("{} -profile @srgb -profile @{} -quality 100 {}", green_art, profile, more),
        format);
}

std::string four_bytes(std::uint32_t number, bool big_endian = true) {
    std::string bytes;
    for (unsigned at = 0; at < 4; ++at)
        bytes += static_cast<char>(number >> 8 * (big_endian ? 3 - at : at));
    return bytes;
}

std::string png_chunk(const std::string& name, const std::string& data) {
    return four_bytes(static_cast<std::uint32_t>(data.size())) + name + data +
           four_bytes(crc32_of(name + data));
}

constexpr std::size_t after_png_header = 33;

std::string with_chunk(std::string png, const std::string& name, const std::string& data) {
    return png.insert(after_png_header, png_chunk(name, data));
}

/// With other packed rows, under a checksum that is right for them.
std::string with_rows(const std::string& png, const std::string& packed) {
    return png.substr(0, after_png_header) + png_chunk("IDAT", packed) + png_chunk("IEND", "");
}

std::string exif_of(int orientation) {
    return "MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0"s + static_cast<char>(orientation) +
           std::string(6, '\0');
}

/// `webp` is a simple file of 64 x 96.
std::string webp_with_exif(const std::string& webp, const std::string& exif) {
    const std::string body = "WEBPVP8X\x0A\0\0\0\x08\0\0\0\x3F\0\0\x5F\0\0"s + webp.substr(12) +
                             "EXIF" + four_bytes(static_cast<std::uint32_t>(exif.size()), false) +
                             exif;
    return "RIFF" + four_bytes(static_cast<std::uint32_t>(body.size()), false) + body;
}

face::Picture picture_of(const std::string& bytes) {
    const Folder folder;
    return *face::read_picture(folder.write("it", bytes));
}

/// Empty for a picture that is accepted.
std::string complaint_about(const std::string& bytes) {
    try {
        picture_of(bytes);
        return {};
    } catch (const Failure& failure) {
        CHECK(failure.diagnostic().code == Code::bad_image);
        CHECK_FALSE(failure.diagnostic().hint.empty());
        return failure.diagnostic().message;
    }
}

/// As premultiplied 0xAARRGGBB, as stored.
std::vector<std::uint32_t> pixels_of(const std::string& bytes) {
    std::vector<std::uint32_t> pixels;
    face::read_pixels(picture_of(bytes), bytes, 1, [&](int width, int height, bool) {
        pixels.resize(static_cast<std::size_t>(width) * static_cast<std::size_t>(height));
        return pixels.data();
    });
    return pixels;
}

int distance(std::uint32_t a, std::uint32_t b) {
    int most = 0;
    for (const unsigned shift : {0U, 8U, 16U, 24U}) {
        most = std::max(most, std::abs(static_cast<int>(a >> shift & 255U) -
                                       static_cast<int>(b >> shift & 255U)));
    }
    return most;
}

TEST_CASE("every way to store a picture gives the pixels that ImageMagick reads") {
    const std::string rgb = "-seed 2 -size 70x37 plasma:fractal -depth 8 -strip ";
    const std::string clear =
        rgb + "( -size 70x37 gradient: ) -alpha off -compose copy-opacity -composite ";
    const std::string grey = rgb + "-colorspace gray ";
    const std::pair<std::string, const char*> cases[] = {
        {rgb, "png24"},
        {rgb, "png48"},
        {rgb + "-interlace png", "png24"},
        {clear, "png32"},
        {clear + "-interlace png", "png64"},
        {clear, "png8"},
        {grey + "-depth 2", "png"},
        {clear + "-colorspace gray", "png"},
        {rgb, "jpeg"},
        {rgb + "-interlace jpeg", "jpeg"},
        {grey, "jpeg"},
        {rgb, "webp"},
        {clear, "webp"},
        {clear + "-define webp:lossless=true", "webp"},
        {rgb, "gif"},
        {clear + "-interlace gif", "gif"},
        {rgb + "( +clone -negate )", "gif"},
        {rgb + "-compress lzw", "tiff"},
        {rgb + "-compress zip -depth 16 -define tiff:endian=msb", "tiff"},
        {rgb + "-compress jpeg", "tiff"},
        {rgb + "-compress rle -interlace plane", "tiff"},
        {clear + "-define tiff:tile-geometry=32x16", "tiff64"},
        {clear + "-depth 16 -define tiff:alpha=associated", "tiff"},
        {rgb + "-colors 12 -type palette", "tiff"},
        {grey + "-depth 4", "tiff"},
        {rgb + "-monochrome -compress group4", "tiff"},
    };
    for (const auto& each : cases) {
        INFO(each.first, " ", std::string(each.second));
        const std::string bytes = magick(each.first, each.second);
        const std::string expected =
            run({"convert", "-[0]", "-depth", "8", "rgba:-"}, {}, bytes).out;
        const std::vector<std::uint32_t> pixels = pixels_of(bytes);
        REQUIRE(pixels.size() * 4 == expected.size());
        int worst = 0;
        for (std::size_t at = 0; at < pixels.size(); ++at) {
            const auto byte = [&](std::size_t index) -> std::uint32_t {
                return static_cast<unsigned char>(expected[at * 4 + index]);
            };
            const auto part = [&](std::size_t index) { return byte(index) * byte(3) / 255; };
            worst = std::max(worst, distance(pixels[at], byte(3) << 24U | part(0) << 16U |
                                                             part(1) << 8U | part(2)));
        }
        CHECK(worst <= 2);
    }
}

TEST_CASE("a profile is honoured in every format") {
    const std::string files[] = {
        green_in("a98", "png24"),
        green_in("a98", "png8"),
        green_in("a98", "jpeg"),
        green_in("a98", "webp"),
        green_in("a98", "tiff"),
        green_in("a98", "gif"),
        green_in("rommrgb", "png64", "-depth 16"),
        green_in("default_cmyk", "jpeg"),
        green_in("default_cmyk", "jpeg", "-strip"),
        green_in("default_cmyk", "tiff"),
        green_in("default_cmyk", "tiff", "-depth 16 -alpha on -strip"),
    };
    for (const std::string& bytes : files) {
        INFO((&bytes - files));
        CHECK(distance(pixels_of(bytes).front(), 0xFF000000 | leaf_green) <= 4);
        CHECK(distance(pixels_of(face::to_plain_png(bytes).value()).front(),
                       0xFF000000 | leaf_green) <= 4);
        CHECK_FALSE(picture_of(bytes).is_plain_srgb);
        CHECK(picture_of(bytes).profile_fault.empty());
    }
    // The same green is L 57, a -29 and b 20, with TIFF's D50 white.
    const std::string lab =
        magick("-size 8x8 xc:rgb(145,99,148) -set colorspace lab -depth 8", "tiff");
    CHECK(distance(pixels_of(lab).front(), 0xFF000000 | leaf_green) <= 4);
}

TEST_CASE("grey profiles, and a PNG's gamma and primaries, are honoured") {
    const std::string grey = magick("-size 8x8 xc:#808080 -depth 8 -strip -type grayscale", "png");
    const std::string rgb = magick("-size 8x8 xc:#808080 -strip", "png24");
    for (const std::string& png : {grey, rgb})
        CHECK(distance(pixels_of(with_chunk(png, "gAMA", four_bytes(100'000)))[0], 0xFFBCBCBC) <=
              1);
    // This profile has a gamma of 1.8.
    const std::string tagged =
        magick("-size 8x8 xc:#808080 -type grayscale -profile @sgray", "jpeg");
    CHECK(distance(pixels_of(tagged)[0], 0xFF929292) <= 2);

    std::string adobe_primaries;
    for (const unsigned value : {31270, 32900, 64000, 33000, 21000, 71000, 15000, 6000})
        adobe_primaries += four_bytes(value);
    const std::string adobe =
        with_chunk(green_in("a98", "png24", "-strip"), "cHRM", adobe_primaries);
    CHECK(distance(pixels_of(adobe)[0], 0xFF000000 | leaf_green) <= 4);
}

TEST_CASE("sRGB by any name needs no conversion") {
    const std::string bare = magick(green_art + "-strip"s, "png24");
    for (const std::string& bytes :
         {bare, magick(green_art, "png24"), with_chunk(bare, "gAMA", four_bytes(45'455)),
          with_chunk(with_chunk(bare, "gAMA", four_bytes(100'000)), "sRGB", "\0"s),
          magick(green_art + "-profile @srgb"s, "png24"), magick(green_art, "jpeg"),
          magick(green_art + "-profile @srgb"s, "jpeg"),
          magick("-size 8x8 xc:gray -profile @srgb -type grayscale", "jpeg")}) {
        CHECK(picture_of(bytes).is_plain_srgb);
        CHECK(picture_of(bytes).profile_fault.empty());
    }
}

TEST_CASE("a PDF and a PNG show a picture in the colours of its profile") {
    for (const std::string& bytes : {green_in("a98", "png24"), green_in("a98", "jpeg"),
                                     green_in("a98", "webp"), green_in("default_cmyk", "jpeg")}) {
        TableTop game(square_art, "{ art = 'it' }");
        game.folder().write("it", bytes);
        CHECK(game.codes().empty());
        CHECK(game.raster().at(middle_of_art).is(leaf_green));
        const auto printed = game.printed().raster(1, 100).extent_of(leaf_green);
        REQUIRE(printed);
        CHECK(printed->width > 4.5_mm);
    }
}

TEST_CASE("a profile that cannot be used is a warning") {
    const std::string png = magick(green_art + "-strip"s, "png24");
    const std::string adobe = read_bytes("/usr/share/color/icc/ghostscript/a98.icc");
    const std::string cmyk = read_bytes("/usr/share/color/icc/ghostscript/default_cmyk.icc");
    std::string segment_lost = green_in("default_cmyk", "jpeg");
    segment_lost[segment_lost.rfind("ICC_PROFILE")] = 'X';
    for (const std::string& bytes :
         {with_chunk(png, "iCCP", "a\0\0junk"s),
          with_chunk(png, "iCCP", "a\0\0"s + deflated(adobe.substr(0, 300))),
          with_chunk(png, "iCCP", "a\0\0"s + deflated(replace_all(adobe, "rXYZ", "what"))),
          with_chunk(png, "iCCP", "a\0\0"s + deflated(cmyk)), segment_lost}) {
        TableTop game(square_art, "{ art = 'it' }");
        game.folder().write("it", bytes);
        CHECK(game.codes() == Strings{"bad-profile"});
        CHECK(game.raster().at(middle_of_art).is(leaf_green));
    }
}

TEST_CASE("each of the eight orientations is followed in every format") {
    const char* names[] = {"top-left", "top-right", "bottom-right", "bottom-left",
                           "left-top", "right-top", "right-bottom", "left-bottom"};
    constexpr unsigned red = 0xFF0000, lime = 0x00FF00, blue = 0x0000FF, white = 0xFFFFFF;
    constexpr std::pair<unsigned, unsigned> top_corners[] = {
        {red, lime}, {lime, red}, {white, blue}, {blue, white},
        {red, blue}, {blue, red}, {white, lime}, {lime, white}};
    const std::string png = magick(quartered_art + "-strip"s, "png24");
    const std::string webp = magick(quartered_art + "-strip -define webp:lossless=true"s, "webp");
    for (int turn = 1; turn <= 8; ++turn) {
        const auto [left, right] = top_corners[turn - 1];
        for (const std::string& bytes :
             {with_chunk(png, "eXIf", exif_of(turn)), webp_with_exif(webp, exif_of(turn)),
              magick(quartered_art + "-orient "s + names[turn - 1], "tiff")}) {
            INFO(turn, " ", bytes.substr(0, 4));
            const std::size_t width = turn > 4 ? 96 : 64;
            CHECK(picture_of(bytes).width == width);
            const auto upright = pixels_of(face::to_plain_png(bytes).value());
            CHECK((upright[0] & white) == left);
            CHECK((upright[width - 1] & white) == right);
            TableTop game(square_art, "{ art = 'it' }");
            game.folder().write("it", bytes);
            const Raster raster = game.raster();
            CHECK(raster.at({11_mm, 11_mm}).is(left));
            CHECK(raster.at({14_mm, 11_mm}).is(right));
        }
    }
    TableTop game(square_art, "{ art = 'it' }");
    game.folder().write("it", with_chunk(png, "eXIf", exif_of(6)));
    const Raster page = game.printed().raster(1, 100);
    CHECK(page.extent_of(blue).value().right() < page.extent_of(red).value().x + 0.5_mm);
}

TEST_CASE("a file that is cut short anywhere is refused") {
    for (const char* format : {"PNG", "JPEG", "WebP", "TIFF", "GIF"}) {
        const std::string bytes = magick(noisy_art, format);
        CHECK(complaint_about(bytes).empty());
        CHECK(complaint_about(bytes + "bytes after the end").empty());
        for (const std::size_t size : {std::size_t{20}, bytes.size() / 2, bytes.size() - 9})
            CHECK_CONTAINS(complaint_about(bytes.substr(0, size)), "truncated "s + format);
    }
}

TEST_CASE("damage deep inside a file is found") {
    const std::string png = magick(noisy_art, "png24");
    const std::string packed = face::parse_png(png).packed_rows();
    const std::string rows = inflated(packed, std::size_t{400} * 1201).value();
    const auto spoilt = [](std::string bytes, const std::string& with = std::string(400, '\x7F')) {
        return bytes.replace(bytes.size() * 3 / 4, with.size(), with);
    };
    for (const std::string& wrong :
         {spoilt(packed), packed.substr(0, packed.size() - 5000),
          packed.substr(0, packed.size() - 4) + "sum?",
          deflated(rows.substr(0, rows.size() - 1201)),
          deflated(std::string(rows).replace(std::size_t{399} * 1201, 1, "\x09"))}) {
        CHECK_CONTAINS(complaint_about(with_rows(png, wrong)), "damaged PNG");
    }
    for (const char* kind : {"", "-interlace jpeg"}) {
        const std::string jpeg = magick(noisy_art + std::string(kind), "jpeg");
        CHECK_CONTAINS(complaint_about(spoilt(jpeg, "\xFF\xD3")), "damaged JPEG");
        CHECK_CONTAINS(complaint_about(jpeg.substr(0, jpeg.size() - 3000) + "\xFF\xD9"),
                       "damaged JPEG");
    }
    CHECK_CONTAINS(complaint_about(spoilt(magick(noisy_art + "-compress zip"s, "tiff"))),
                   "damaged TIFF");
    CHECK_CONTAINS(complaint_about(spoilt(magick(noisy_art, "gif"), std::string(400, '\0'))),
                   "damaged GIF");
    std::string webp = magick(noisy_art, "webp");
    webp.resize(webp.size() - 2000);
    webp.replace(4, 4, four_bytes(static_cast<std::uint32_t>(webp.size() - 8), false));
    webp.replace(16, 4, four_bytes(static_cast<std::uint32_t>(webp.size() - 20), false));
    CHECK_CONTAINS(complaint_about(webp), "damaged WebP");

    const TableTop game(square_art, "{ art = 'it.png' }");
    game.folder().write("it.png", with_rows(png, spoilt(packed)));
    for (const char* command : {"check", "print"}) {
        const Run refused = run_playproof({command, ".", "--json"}, game.folder().path());
        CHECK(refused.exit_code == 2);
        CHECK(findings(refused.json(), "bad-image").size() == 1);
    }
}

TEST_CASE("whatever byte is changed, a file is either refused or can be decoded") {
    const std::string art = "-seed 3 -size 24x20 plasma:fractal -depth 8 ";
    Random random(7);
    for (const std::string& sound :
         {magick(art + "-interlace png", "png24"), magick(art + "-profile @a98", "jpeg"),
          magick(art + "-interlace jpeg", "jpeg"), magick(art, "webp"), magick(art, "gif"),
          magick(art + "-colors 4 -type palette -compress lzw", "tiff"),
          magick(art + "-alpha on -define tiff:tile-geometry=16x16 -compress zip", "tiff")}) {
        for (int trial = 0; trial < 150; ++trial) {
            std::string bytes = sound;
            bytes[random.below(static_cast<std::uint32_t>(bytes.size()))] =
                static_cast<char>(random.below(256));
            if (complaint_about(bytes).empty()) CHECK_FALSE(pixels_of(bytes).empty());
        }
    }
}

TEST_CASE("the harmless oddities of real files pass") {
    const std::string png = magick(noisy_art, "png24");
    const std::string rows = inflated(face::parse_png(png).packed_rows(), 480'400).value();
    for (const std::string& odd :
         {with_chunk(png, "tEXt", "a\0b"s).replace(after_png_header + 8, 1, "?"),
          with_chunk(png, "gAMA", four_bytes(0)), with_chunk(png, "cHRM", std::string(32, '\0')),
          with_chunk(png, "eXIf", "?"), with_rows(png, deflated(rows + "more")),
          with_rows(png, deflated(rows) + "more")}) {
        CHECK(pixels_of(odd) == pixels_of(png));
    }
    const std::string jpeg = magick(noisy_art, "jpeg");
    for (const std::string& odd : {std::string(jpeg).insert(jpeg.size() - 2, "a few strays"),
                                   std::string(jpeg).insert(jpeg.size() - 2, 3000, '\0'),
                                   std::string(jpeg).insert(jpeg.find("\xFF\xDB"), "ab")}) {
        CHECK(pixels_of(odd) == pixels_of(jpeg));
    }
}

TEST_CASE("the limits on pixels hold for every format, by its header alone") {
    const std::string side = "\0\x50"s; // 20,480, with its low byte first
    std::string jpeg = magick(green_art, "jpeg");
    jpeg.replace(jpeg.find("\xFF\xC0") + 5, 4, "\x50\0\x50\0"s);
    std::string tiff = magick(green_art + "-define tiff:endian=lsb -compress zip"s, "tiff");
    for (const char tag : {'\0', '\1'})
        tiff.replace(tiff.rfind(tag + "\1\3\0\1\0\0\0"s) + 8, 2, side);
    for (const std::string& bytes :
         {jpeg, tiff, magick(green_art, "gif").replace(6, 4, side + side),
          magick(green_art, "webp").replace(26, 4, "\xFF\x3F\xFF\x3F")}) {
        CHECK_CONTAINS(complaint_about(bytes), "is too large");
        CHECK_FALSE(face::to_plain_png(bytes));
    }
}

TEST_CASE("a format that is not read is named") {
    CHECK_CONTAINS(complaint_about("\0\0\0\x18"s + "ftypheic"), "is a HEIC file");
    CHECK_CONTAINS(complaint_about("\0\0\0\x18"s + "ftypavif"), "is an AVIF file");
    CHECK_CONTAINS(complaint_about(magick(green_art, "psd")), "Photoshop");
    CHECK_CONTAINS(complaint_about(magick(green_art, "bmp")), "is a BMP file");
    CHECK_CONTAINS(complaint_about("%PDF-1.4"), "PDF");
    CHECK_CONTAINS(
        complaint_about(magick(
            green_art + "-depth 32 -compress zip -define quantum:format=floating-point"s, "tiff")),
        "floating-point");
    CHECK_FALSE(face::to_plain_png("words"));

    const Folder folder;
    folder.write("fox.HEIC", "\0\0\0\x18"s + "ftypheic");
    folder.write("cards.csv", "name,art,text\nFox,fox.HEIC,Draw a card.\n");
    folder.write("game.toml", "[[deck]]\nid = 'd'\ncards = [{ name = 'a', back = 'fox.HEIC' }]\n");
    for (const char* game : {"cards.csv", "game.toml"})
        CHECK_CONTAINS(run_playproof({"print", game}, folder.path()).err, "is a HEIC file");

    folder.write("notes.csv", "name,source file\nFox,fox.HEIC\n");
    CHECK(run_playproof({"print", "notes.csv", "--strict"}, folder.path()).exit_code == 0);
}

TEST_CASE("a picture is known by its ending in any case, in a list and as a layout") {
    for (const std::string ending : {"WEBP", "Tif", "tiff", "gif"}) {
        const Folder folder;
        folder.write("fox." + ending, magick(green_art, ending[0] == 'T' ? "tiff" : ending));
        folder.write("cards.csv", "name,art,text\nFox,fox." + ending + ",Draw a card.\n");
        folder.write("game.toml", "[[deck]]\nid = 'd'\ncards = [{ name = 'a', layout = 'fox." +
                                      ending + "' }]\n");
        for (const char* game : {"cards.csv", "game.toml"}) {
            const std::string out = "from-"s + game;
            REQUIRE(run_playproof({"print", game, "--only", "cards", "-o", out}, folder.path())
                        .exit_code == 0);
            const auto shown = Pdf(folder / out / "cards.pdf").raster(1).extent_of(leaf_green);
            CHECK(shown.value().width > 30_mm);
        }
    }
}

TEST_CASE("a CMYK picture keeps its inks in a press file, within the limit") {
    using Inks = std::array<int, 4>;
    const std::string stripes = "-size 100x100 -colorspace cmyk xc:cmyk(0,0,0,255) "
                                "xc:cmyk(255,0,0,0) xc:cmyk(20,40,60,80) xc:cmyk(255,255,255,255) "
                                "+append -depth 8 -quality 100 ";
    for (const std::string& bytes :
         {magick(stripes, "tiff"), magick(stripes + "-profile @default_cmyk", "jpeg")}) {
        const TableTop game(R"(element = [
            { type = "image", file = "it", box = { left = "10mm", top = "10mm", width = "40mm", height = "10mm" } },
            { type = "image", file = "it", opacity = 0.5, box = { left = "10mm", top = "40mm", width = "40mm", height = "10mm" } },
            { type = "shape", fill = "black", box = { left = "20mm", top = "17mm", width = "10mm", height = "3mm" } }])",
                            "{ id = 'a' }");
        game.folder().write("it", bytes);
        const fs::path& folder = game.folder().path();
        REQUIRE(run_playproof({"export", ".", "--to", "press", "--dpi", "127", "--bleed", "0mm",
                               "-o", "out", "--force"},
                              folder)
                    .exit_code == 0);
        run({"gs", "-q", "-sDEVICE=tiff32nc", "-r127", "-dLastPage=1", "-o", "page-000.tif",
             "out/press/deck.pdf"},
            folder);
        const auto has = [&](int x_mm, int y_mm, const Inks& inks) {
            const std::string crop = fmt::format("1x1+{}+{}", x_mm * 5, y_mm * 5);
            const std::string found =
                run({"convert", "page-000.tif", "-crop", crop, "-depth", "8", "cmyk:-"}, folder)
                    .out;
            REQUIRE(found.size() == 4);
            return std::ranges::equal(found, inks, [](unsigned char ink, int wanted) {
                return std::abs(ink - wanted) <= (wanted == 0 ? 1 : 2);
            });
        };
        CHECK(has(15, 13, {0, 0, 0, 255}));
        CHECK(has(25, 13, {255, 0, 0, 0}));
        CHECK(has(35, 13, {20, 40, 60, 80}));
        CHECK(has(45, 13, {119, 119, 119, 255}));
        CHECK(has(25, 19, {153, 102, 102, 255}));
        CHECK(has(15, 45, {0, 0, 0, 128}));
        CHECK(has(15, 30, {0, 0, 0, 0}));
    }
}

} // namespace
} // namespace playproof::test
