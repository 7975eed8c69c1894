#include "face/raster/pixels.hpp"

#include "face/raster/profile.hpp"

#include <png.h>

#include <bit>

namespace playproof::face {
namespace {

constexpr std::uint32_t opaque_bits = 0xFF000000;

std::uint32_t byte_of(std::uint8_t sample) { return sample; }
std::uint32_t byte_of(std::uint16_t sample) { return (sample + 128U) / 257U; }

template <typename Sample>
std::uint32_t rgb_of(Sample red, Sample green, Sample blue) {
    return byte_of(red) << 16U | byte_of(green) << 8U | byte_of(blue);
}

std::uint32_t premultiplied(std::uint32_t rgb, std::uint32_t alpha) {
    const auto part = [&](unsigned shift) {
        return ((rgb >> shift & 255U) * alpha + 127) / 255 << shift;
    };
    return part(16) | part(8) | part(0);
}

class PixelSink : public SampleSink {
public:
    PixelSink(const RasterHeader& header, const PixelRequest& request, const PixelStore& store)
        : channels_(channels_of(header.model)), space_(header), request_(request), store_(store) {}

    void start(const SampleLayout& layout) override {
        layout_ = layout;
        if (request_.plates == Picture::Plates::none) space_.prepare(layout);
        colours_.resize(layout.width);
        pixels_ = store_(static_cast<int>(layout.width), static_cast<int>(layout.height),
                         layout.has_alpha);
    }

    void put(const PixelRun& run, const void* samples) override {
        if (layout_.is_16_bit) return put_run(run, static_cast<const std::uint16_t*>(samples));
        put_run(run, static_cast<const std::uint8_t*>(samples));
    }

private:
    std::size_t stride() const { return channels_ + (layout_.has_alpha ? 1 : 0); }

    template <typename Sample>
    void find_colours(const Sample* in, std::size_t count) {
        const auto each = [&, step = stride(), out = colours_.data()](auto colour_of) {
            for (std::size_t x = 0; x < count; ++x) out[x] = colour_of(in + x * step);
        };
        switch (request_.plates) {
        case Picture::Plates::blank: return each([](const Sample*) { return 0U; });
        case Picture::Plates::black_and_cover:
            return each([](const Sample* at) { return byte_of(at[3]) << 16U | 0xFF00U; });
        case Picture::Plates::none:
            if (!space_.is_srgb()) return space_.convert(in, colours_.data(), count);
            break;
        case Picture::Plates::colours: break;
        }
        if (channels_ == 1) return each([](const Sample* at) { return byte_of(*at) * 0x010101U; });
        each([](const Sample* at) { return rgb_of(at[0], at[1], at[2]); });
    }

    template <typename Sample>
    void put_run(const PixelRun& run, const Sample* in) {
        find_colours(in, run.count);
        std::uint32_t* out = pixels_ + run.y * layout_.width + run.x;
        const std::uint32_t* colours = colours_.data();
        if (!layout_.has_alpha) {
            for (std::size_t x = 0; x < run.count; ++x)
                out[x * run.step] = opaque_bits | colours[x];
            return;
        }
        for (std::size_t x = 0; x < run.count; ++x) {
            const std::uint32_t alpha = byte_of(in[x * (channels_ + 1) + channels_]);
            const bool is_kept = alpha == 255 || !request_.is_premultiplied;
            out[x * run.step] = alpha << 24U | (is_kept ? colours[x] & ~opaque_bits
                                                        : premultiplied(colours[x], alpha));
        }
    }

    std::size_t channels_;
    ColourSpace space_;
    const PixelRequest& request_;
    const PixelStore& store_;
    SampleLayout layout_;
    std::vector<std::uint32_t> colours_;
    std::uint32_t* pixels_ = nullptr;
};

/// From orientation 5 on, the result is `height` pixels wide.
std::vector<std::uint32_t> turned_upright(const std::vector<std::uint32_t>& stored,
                                          std::size_t width, std::size_t height, int orientation) {
    const bool from_right = orientation == 2 || orientation == 3 || orientation >= 7;
    const bool from_bottom =
        orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
    std::vector<std::uint32_t> upright(stored.size());
    for (std::size_t y = 0; y < height; ++y) {
        const std::size_t row = from_bottom ? height - 1 - y : y;
        for (std::size_t x = 0; x < width; ++x) {
            const std::size_t column = from_right ? width - 1 - x : x;
            upright[orientation > 4 ? column * height + row : row * width + column] =
                stored[y * width + x];
        }
    }
    return upright;
}

} // namespace

void decode_pixels(const RasterFormat& format, std::string_view bytes, const PixelRequest& request,
                   const PixelStore& store) {
    PixelSink sink(format.header(bytes), request, store);
    format.read(bytes, request.needed, sink);
}

std::string upright_png(const RasterFormat& format, std::string_view bytes, int orientation) {
    png_image image{};
    image.version = PNG_IMAGE_VERSION;
    image.format = std::endian::native == std::endian::little ? PNG_FORMAT_BGRA : PNG_FORMAT_ARGB;
    image.flags = PNG_IMAGE_FLAG_FAST;
    std::vector<std::uint32_t> pixels;
    decode_pixels(format, bytes, {.is_premultiplied = false}, [&](int width, int height, bool) {
        image.width = static_cast<png_uint_32>(width);
        image.height = static_cast<png_uint_32>(height);
        pixels.resize(std::size_t{image.width} * image.height);
        return pixels.data();
    });
    if (orientation != 1) pixels = turned_upright(pixels, image.width, image.height, orientation);
    if (orientation > 4) std::swap(image.width, image.height);
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    const auto file = std::make_unique_for_overwrite<char[]>(size);
    if (!png_image_write_to_memory(&image, file.get(), &size, 0, pixels.data(), 0, nullptr))
        throw std::bad_alloc();
    return {file.get(), size};
}

} // namespace playproof::face
