#include "base/deflate.hpp"
#include "base/files/read_file.hpp"
#include "face/raster/profile.hpp"
#include "face/raster/raster_file.hpp"

#include <png.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>

namespace playproof::face {
namespace {

/// Rows up to this size are unpacked in one piece, which is several times quicker than one by one.
constexpr std::size_t most_bytes_at_once = 32 * mebibyte;
constexpr std::size_t largest_png_profile = 16 * mebibyte;
constexpr unsigned char last_png_filter = 4;

bool matches_its_checksum(std::string_view chunk) {
    return crc32_of(chunk.substr(0, chunk.size() - 4)) == number_at(chunk, chunk.size() - 4, 4);
}

/// The data of an optional chunk. Viewers pass over one whose checksum is wrong.
std::optional<std::string_view> optional_chunk(const RasterFile& png, std::string_view name) {
    for (const std::string_view chunk : png.optional_chunks) {
        if (chunk.starts_with(name) && matches_its_checksum(chunk))
            return chunk.substr(4, chunk.size() - 8);
    }
    return std::nullopt;
}

/// Empty if it cannot be unpacked.
std::string unpacked_profile(std::string_view data) {
    const std::size_t name_end = data.find('\0');
    if (name_end == std::string_view::npos || name_end + 2 > data.size()) return {};
    const std::string_view packed = data.substr(name_end + 2);
    for (std::size_t room = 4096; room <= largest_png_profile; room *= 8) {
        const std::size_t size = inflated_size(packed, room);
        if (size != SIZE_MAX) return inflated(packed, size).value_or("");
    }
    return {};
}

/// Many programs write a gamma of 2.2 to mean sRGB. Values that describe no colours are passed
/// over.
std::string profile_of_chunks(const RasterFile& png, ColourModel model) {
    constexpr double unit = 100'000;
    std::optional<double> gamma;
    if (const auto chunk = optional_chunk(png, "gAMA")) {
        const double stored = number_at(*chunk, 0, 4) / unit;
        if (stored > 0.1 && stored < 10 && std::abs(stored - 1 / 2.2) > 0.01) gamma = 1 / stored;
    }
    std::optional<Chromaticities> primaries;
    if (const auto chunk = optional_chunk(png, "cHRM"); chunk && chunk->size() == 32) {
        Chromaticities at{};
        for (std::size_t index = 0; index < at.size(); ++index)
            at[index] = number_at(*chunk, index * 4, 4) / unit;
        if (at[1] > 0 && std::ranges::max(at) <= 1) primaries = at;
    }
    return gamma || primaries ? profile_of_gamma(model, gamma, primaries) : "";
}

/// ImageMagick, GIMP and others keep Exif data as hexadecimal text, after two lines of heading.
std::string exif_in_text(const RasterFile& png) {
    for (const std::string_view chunk : png.optional_chunks) {
        const bool is_packed = chunk.starts_with("zTXt");
        const std::string_view data = chunk.substr(4, chunk.size() - 8);
        const bool is_exif =
            data.starts_with("Raw profile type exif") || data.starts_with("Raw profile type APP1");
        if (!is_exif || (!is_packed && !chunk.starts_with("tEXt"))) continue;
        const std::string text = is_packed ? unpacked_profile(data) : std::string(data);
        std::size_t at = 0;
        for (int line = 0; line < 3; ++line) at = text.find('\n', at) + 1;
        std::string exif;
        std::size_t digits = 0;
        for (const char letter : std::string_view(text).substr(at)) {
            const std::size_t digit = std::string_view("0123456789abcdef").find(letter);
            if (digit == std::string_view::npos) continue;
            if (digits++ % 2 == 0) exif += '\0';
            exif.back() = static_cast<char>(static_cast<std::size_t>(exif.back()) << 4U | digit);
        }
        return exif;
    }
    return {};
}

RasterHeader png_header(std::string_view bytes) {
    const RasterFile png = parse_png(bytes);
    RasterHeader header{.width = png.width, .height = png.height, .suits_pdf = true};
    if (png.chunks.empty() && png.is_truncated) throw RasterFault(RasterFault::Kind::truncated);
    if (png.channels == 1 && !png.is_indexed) header.model = ColourModel::grey;
    const auto exif = optional_chunk(png, "eXIf");
    header.orientation = exif ? exif_orientation(*exif) : exif_orientation(exif_in_text(png));
    if (const auto size = optional_chunk(png, "pHYs"); size && number_at(*size, 8, 1) == 1)
        header.dpi = number_at(*size, 0, 4) * 0.0254; // it counts by the metre
    const auto profile = std::ranges::find_if(
        png.optional_chunks, [](std::string_view chunk) { return chunk.starts_with("iCCP"); });
    const bool says_srgb = optional_chunk(png, "sRGB").has_value();
    if (profile != png.optional_chunks.end()) {
        // The packed profile has a checksum of its own.
        header.profile = unpacked_profile(profile->substr(4, profile->size() - 8));
        header.is_profile_broken = header.profile.empty();
    } else if (!says_srgb) {
        header.profile = profile_of_chunks(png, header.model);
    }
    return header;
}

class PngReader {
public:
    explicit PngReader(std::string_view bytes)
        : rest_(bytes), png_(png_create_read_struct(PNG_LIBPNG_VER_STRING, nullptr, fail, warn)),
          info_(png_create_info_struct(png_)) {
        if (!info_) throw std::bad_alloc();
        png_set_read_fn(png_, &rest_, take);
        // Some programs understate how far back their compressed data refers.
        png_set_option(png_, PNG_MAXIMUM_INFLATE_WINDOW, PNG_OPTION_ON);
        // Only the pixels are wanted: the header has been read already.
        png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
    }
    PngReader(const PngReader&) = delete;
    PngReader& operator=(const PngReader&) = delete;
    ~PngReader() { png_destroy_read_struct(&png_, &info_, nullptr); }

    void read(SampleSink& sink) {
        png_read_info(png_, info_);
        png_set_expand(png_);
        if (std::endian::native == std::endian::little) png_set_swap(png_);
        png_read_update_info(png_, info_);
        const png_uint_32 width = png_get_image_width(png_, info_);
        const png_uint_32 height = png_get_image_height(png_, info_);
        sink.start({width, height, (png_get_color_type(png_, info_) & PNG_COLOR_MASK_ALPHA) != 0,
                    png_get_bit_depth(png_, info_) == 16});
        std::vector<png_byte> row(png_get_rowbytes(png_, info_));
        const auto read_rows = [&](PixelRun run, std::size_t rows_apart) {
            for (; run.count > 0 && run.y < height; run.y += rows_apart) {
                png_read_row(png_, row.data(), nullptr);
                sink.put(run, row.data());
            }
        };
        if (png_get_interlace_type(png_, info_) == PNG_INTERLACE_NONE)
            return read_rows({.count = width}, 1);
        for (unsigned pass = 0; pass < PNG_INTERLACE_ADAM7_PASSES; ++pass) {
            read_rows({PNG_PASS_START_COL(pass), PNG_PASS_START_ROW(pass),
                       PNG_PASS_COLS(width, pass),
                       static_cast<std::size_t>(PNG_PASS_COL_OFFSET(pass))},
                      static_cast<std::size_t>(PNG_PASS_ROW_OFFSET(pass)));
        }
    }

private:
    [[noreturn]] static void fail(png_structp /*png*/, const char* message) {
        throw RasterFault(RasterFault::Kind::damaged, message);
    }

    /// A wrong checksum after the last row is only a warning to libpng.
    static void warn(png_structp png, const char* message) {
        if (std::string_view(message) == "IDAT: incorrect data check") fail(png, message);
    }

    static void take(png_structp png, png_bytep into, std::size_t size) {
        auto& rest = *static_cast<std::string_view*>(png_get_io_ptr(png));
        if (size > rest.size()) throw RasterFault(RasterFault::Kind::truncated);
        std::memcpy(into, rest.data(), size);
        rest.remove_prefix(size);
    }

    std::string_view rest_;
    png_structp png_;
    png_infop info_;
};

/// True if the rows unpack to the right size and checksum, and each names a filter. Undoing the
/// filters cannot fail, so it is left out. False leaves the question open.
bool is_surely_sound(const RasterFile& png) {
    if (png.is_interlaced || png.is_indexed || png.channels == 0 || png.bits != 8) return false;
    const std::size_t row = 1 + png.width * (png.channels + (png.has_alpha ? 1U : 0U));
    const std::size_t size = row * png.height;
    if (size > most_bytes_at_once) return false;
    const auto rows = std::make_unique_for_overwrite<char[]>(size);
    if (inflate_into({rows.get(), size}, png.packed_rows()) != size) return false;
    for (std::size_t at = 0; at < size; at += row) {
        if (static_cast<unsigned char>(rows[at]) > last_png_filter) return false;
    }
    return true;
}

void verify_png(std::string_view bytes) {
    const RasterFile png = parse_png(bytes);
    if (!std::ranges::all_of(png.chunks, matches_its_checksum))
        throw RasterFault(RasterFault::Kind::damaged);
    if (png.is_truncated) throw RasterFault(RasterFault::Kind::truncated);
    if (is_surely_sound(png)) return;
    SampleSink nowhere;
    PngReader(bytes).read(nowhere);
}

} // namespace

const RasterFormat png_format{
    Picture::Format::png,
    "PNG",
    [](std::string_view bytes) { return bytes.starts_with(png_signature); },
    png_header,
    verify_png,
    [](std::string_view bytes, double, SampleSink& sink) { PngReader(bytes).read(sink); }};

} // namespace playproof::face
