#include "base/files/read_file.hpp"
#include "face/raster/tiff_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <limits>

namespace playproof::face {
namespace {

/// A larger strip is read a row at a time.
constexpr std::uint64_t largest_whole_strip = 16 * mebibyte;
/// A tile may overhang a small picture, but not without bound.
constexpr std::size_t ordinary_tile_pixels = std::size_t{2048} * 2048;
constexpr std::size_t most_tiff_channels = 16;

[[noreturn]] void refuse_tiff(const std::string& reason) {
    throw RasterFault(RasterFault::Kind::unsupported, reason);
}

/// The pixels lie in blocks, which are strips or tiles. A block has all channels, or there is one
/// plane of blocks for each channel.
class TiffReader {
public:
    explicit TiffReader(std::string_view bytes)
        : file_(bytes), photometric_(file_.tag(TIFFTAG_PHOTOMETRIC)),
          bits_(file_.tag(TIFFTAG_BITSPERSAMPLE)), samples_(file_.tag(TIFFTAG_SAMPLESPERPIXEL)),
          is_planar_(file_.tag(TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE && samples_ > 1) {
        header_.width = file_.tag<std::uint32_t>(TIFFTAG_IMAGEWIDTH);
        header_.height = file_.tag<std::uint32_t>(TIFFTAG_IMAGELENGTH);
        header_.orientation = std::clamp<int>(file_.tag(TIFFTAG_ORIENTATION), 1, 8);
        header_.dpi = exif_resolution(bytes);
        std::uint32_t size = 0;
        if (char* profile = nullptr;
            libtiff().TIFFGetField(file_.get(), TIFFTAG_ICCPROFILE, &size, &profile))
            header_.profile.assign(profile, size);
        refuse_rare_kinds();
        find_model();
        find_alpha();
    }

    const RasterHeader& header() const { return header_; }

    /// With no sink, the blocks are only unpacked.
    void read(SampleSink* sink) {
        if (photometric_ == PHOTOMETRIC_YCBCR) return read_ycbcr(sink);
        if (sink) sink->start({header_.width, header_.height, alpha_.has_value(), bits_ == 16});
        const Block block = block_shape();
        const std::size_t plane_bytes = block.row_bytes * block.height;
        const std::size_t planes = is_planar_ ? samples_ : 1;
        const auto data = std::make_unique_for_overwrite<std::uint8_t[]>(plane_bytes * planes);
        for (std::size_t y = 0; y < header_.height; y += block.height) {
            for (std::size_t x = 0; x < header_.width; x += block.width) {
                for (std::size_t plane = 0; plane < planes; ++plane)
                    file_.check(unpack(block, x, y, plane, &data[plane * plane_bytes]));
                const std::size_t rows = sink ? std::min(block.height, header_.height - y) : 0;
                for (std::size_t row = 0; row < rows; ++row) {
                    const PixelRun run{x, y + row, std::min(block.width, header_.width - x)};
                    const std::uint8_t* in = &data[row * block.row_bytes];
                    bits_ == 16 ? put_row<std::uint16_t>(*sink, run, in, plane_bytes)
                                : put_row<std::uint8_t>(*sink, run, in, plane_bytes);
                }
            }
        }
    }

private:
    struct Block {
        std::size_t width = 0, height = 0, row_bytes = 0;
        bool is_row = false; ///< of a strip too large to unpack at once
    };

    void refuse_rare_kinds() const {
        // The first page of a camera's raw file is only a thumbnail.
        if ((file_.tag<std::uint32_t>(TIFFTAG_SUBFILETYPE) & FILETYPE_REDUCEDIMAGE) != 0)
            refuse_tiff("it starts with a preview, as a camera's raw file does");
        if (file_.tag(TIFFTAG_SAMPLEFORMAT) == SAMPLEFORMAT_IEEEFP)
            refuse_tiff("it has floating-point samples");
        if (file_.tag(TIFFTAG_SAMPLEFORMAT) == SAMPLEFORMAT_INT)
            refuse_tiff("it has signed samples");
        if (bits_ == 0 || 16 % bits_ != 0)
            refuse_tiff(fmt::format("it has {} bits a channel", bits_));
        if (samples_ > most_tiff_channels) refuse_tiff(fmt::format("it has {} channels", samples_));
        if (!libtiff().TIFFIsCODECConfigured(file_.tag(TIFFTAG_COMPRESSION)))
            refuse_tiff("its compression is unknown");
    }

    void find_model() {
        if (photometric_ == PHOTOMETRIC_YCBCR && !is_planar_ &&
            file_.tag(TIFFTAG_COMPRESSION) == COMPRESSION_JPEG) {
            libtiff().TIFFSetField(file_.get(), TIFFTAG_JPEGCOLORMODE, JPEGCOLORMODE_RGB);
            photometric_ = PHOTOMETRIC_RGB;
        }
        switch (photometric_) {
        case PHOTOMETRIC_MINISWHITE:
        case PHOTOMETRIC_MINISBLACK: header_.model = ColourModel::grey; break;
        case PHOTOMETRIC_SEPARATED: header_.model = ColourModel::cmyk; break;
        case PHOTOMETRIC_CIELAB:
        case PHOTOMETRIC_ICCLAB: header_.model = ColourModel::lab; break;
        case PHOTOMETRIC_PALETTE:
            file_.check(libtiff().TIFFGetField(file_.get(), TIFFTAG_COLORMAP, palette_.data(),
                                               &palette_[1], &palette_[2]));
            break;
        case PHOTOMETRIC_RGB:
        case PHOTOMETRIC_YCBCR: break;
        default: refuse_tiff("it is not grey, RGB, CMYK or Lab");
        }
        colours_ = photometric_ == PHOTOMETRIC_PALETTE ? 1 : channels_of(header_.model);
        if (samples_ < colours_ || file_.tag(TIFFTAG_INKSET) == INKSET_MULTIINK)
            refuse_tiff("it is not grey, RGB, CMYK or Lab");
    }

    /// Other extra channels are saved selections and the like, which do not show.
    void find_alpha() {
        std::uint16_t count = 0;
        std::uint16_t* kinds = nullptr;
        libtiff().TIFFGetField(file_.get(), TIFFTAG_EXTRASAMPLES, &count, &kinds);
        for (std::size_t extra = 0; extra < count && !alpha_; ++extra) {
            const std::size_t channel = samples_ - count + extra;
            if (kinds[extra] == EXTRASAMPLE_UNSPECIFIED || channel < colours_) continue;
            alpha_ = channel;
            is_premultiplied_ = kinds[extra] == EXTRASAMPLE_ASSOCALPHA;
        }
    }

    Block block_shape() const {
        TIFF* tiff = file_.get();
        Block block{header_.width, 1, libtiff().TIFFScanlineSize64(tiff)};
        if (libtiff().TIFFIsTiled(tiff)) {
            block = {file_.tag<std::uint32_t>(TIFFTAG_TILEWIDTH),
                     file_.tag<std::uint32_t>(TIFFTAG_TILELENGTH),
                     libtiff().TIFFTileRowSize64(tiff)};
            const std::size_t most = ordinary_tile_pixels + 2 * header_.width * header_.height;
            if (block.width * block.height > most) refuse_tiff("its tiles are far larger than it");
        } else if (is_planar_ || libtiff().TIFFStripSize64(tiff) <= largest_whole_strip) {
            block.height = std::min<std::size_t>(file_.tag<std::uint32_t>(TIFFTAG_ROWSPERSTRIP),
                                                 header_.height);
        } else {
            block.is_row = true;
        }
        const std::size_t row_bits = block.width * bits_ * (is_planar_ ? 1 : samples_);
        file_.check(block.width > 0 && block.height > 0 && block.row_bytes * 8 >= row_bits);
        return block;
    }

    bool unpack(const Block& block, std::size_t x, std::size_t y, std::size_t plane,
                void* into) const {
        TIFF* tiff = file_.get();
        const auto row = static_cast<std::uint32_t>(y);
        const auto sample = static_cast<std::uint16_t>(plane);
        if (block.is_row) return libtiff().TIFFReadScanline(tiff, into, row, sample) > 0;
        const auto size = static_cast<tmsize_t>(block.row_bytes * block.height);
        if (!libtiff().TIFFIsTiled(tiff))
            return libtiff().TIFFReadEncodedStrip(
                       tiff, libtiff().TIFFComputeStrip(tiff, row, sample), into, size) > 0;
        const std::uint32_t tile =
            libtiff().TIFFComputeTile(tiff, static_cast<std::uint32_t>(x), row, 0, sample);
        return libtiff().TIFFReadEncodedTile(tiff, tile, into, size) > 0;
    }

    unsigned sample_at(const std::uint8_t* row, std::size_t index) const {
        if (bits_ == 8) return row[index];
        if (bits_ == 16) {
            std::uint16_t sample = 0;
            std::memcpy(&sample, row + index * 2, 2);
            return sample;
        }
        const std::size_t bit = index * bits_;
        return static_cast<unsigned>(row[bit / 8] >> (8 - bits_ - bit % 8)) & ((1U << bits_) - 1);
    }

    template <typename Sample>
    void put_row(SampleSink& sink, const PixelRun& run, const std::uint8_t* in,
                 std::size_t plane_bytes) const {
        constexpr unsigned full = std::numeric_limits<Sample>::max();
        const unsigned scale = full / ((1U << bits_) - 1);
        const std::size_t channels = channels_of(header_.model);
        std::vector<Sample> row(run.count * (channels + 1));
        Sample* out = row.data();
        for (std::size_t x = 0; x < run.count; ++x) {
            const auto stored = [&](std::size_t channel) {
                return is_planar_ ? sample_at(in + channel * plane_bytes, x)
                                  : sample_at(in, x * samples_ + channel);
            };
            const unsigned alpha = alpha_ ? stored(*alpha_) * scale : full;
            for (std::size_t channel = 0; channel < channels; ++channel) {
                unsigned value = photometric_ == PHOTOMETRIC_PALETTE
                                     ? palette_[channel][stored(0)] / (65535 / full)
                                     : stored(channel) * scale;
                if (photometric_ == PHOTOMETRIC_CIELAB && channel > 0) {
                    value ^= full / 2 + 1; // stored with a sign
                } else if (is_premultiplied_ && alpha != 0 && alpha != full) {
                    value = std::min(full, (value * full + alpha / 2) / alpha);
                }
                if (photometric_ == PHOTOMETRIC_MINISWHITE) value = full - value;
                *out++ = static_cast<Sample>(value);
            }
            if (alpha_) *out++ = static_cast<Sample>(alpha);
        }
        sink.put(run, row.data());
    }

    /// Its colours are shared between pixels, which libtiff undoes only for a whole picture.
    void read_ycbcr(SampleSink* sink) const {
        std::vector<std::uint32_t> pixels(header_.width * header_.height);
        file_.check(libtiff().TIFFReadRGBAImageOriented(
            file_.get(), static_cast<std::uint32_t>(header_.width),
            static_cast<std::uint32_t>(header_.height), pixels.data(), header_.orientation, 1));
        if (!sink) return;
        sink->start({header_.width, header_.height});
        std::vector<std::uint8_t> row(header_.width * 3);
        for (std::size_t y = 0; y < header_.height; ++y) {
            for (std::size_t at = 0; at < row.size(); ++at)
                row[at] =
                    static_cast<std::uint8_t>(pixels[y * header_.width + at / 3] >> at % 3 * 8);
            sink->put({.y = y, .count = header_.width}, row.data());
        }
    }

    TiffFile file_;
    unsigned photometric_, bits_;
    std::size_t samples_; ///< for each pixel
    bool is_planar_;
    RasterHeader header_;
    std::size_t colours_ = 0;          ///< how many of a pixel's samples give its colour
    std::optional<std::size_t> alpha_; ///< which of them is its alpha
    bool is_premultiplied_ = false;
    std::array<std::uint16_t*, 3> palette_{};
};

bool is_tiff(std::string_view bytes) {
    const bool big_endian = bytes.starts_with("MM");
    const std::uint32_t version = number_at(bytes, 2, 2, big_endian);
    const bool is_canon_raw = number_at(bytes, 8, 3) == 0x435202;
    return (big_endian || bytes.starts_with("II")) && !is_canon_raw &&
           (version == TIFF_VERSION_CLASSIC || version == TIFF_VERSION_BIG);
}

} // namespace

const RasterFormat tiff_format{
    Picture::Format::tiff,
    "TIFF",
    is_tiff,
    [](std::string_view bytes) { return TiffReader(bytes).header(); },
    [](std::string_view bytes) { TiffReader(bytes).read(nullptr); },
    [](std::string_view bytes, double, SampleSink& sink) { TiffReader(bytes).read(&sink); }};

} // namespace playproof::face
