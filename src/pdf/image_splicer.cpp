#include "pdf/image_splicer.hpp"

#include "base/text.hpp"
#include "pdf/objects.hpp"

#include <fmt/core.h>

#include "base/deflate.hpp"
#include "face/raster_file.hpp"
#include <cstring>

namespace playproof::pdf {
namespace {

// A stand-in is one row of pixels that spell this and then its number.
constexpr std::string_view marker = "PlayproofStandIn#";
constexpr int stand_in_width = 9;

/// A filter only ever refers to the same channel of other pixels, so the channels can be parted
/// while they are still filtered.
bool split_off_alpha(ImageData& image) {
    const auto sample = static_cast<std::size_t>(image.bits / 8);
    const std::size_t colour_bytes = sample * static_cast<std::size_t>(image.channels);
    const auto rows =
        inflated(image.colour, image.height * (1 + image.width * (colour_bytes + sample)));
    if (!rows) return false;
    std::string colour(image.height * (1 + image.width * colour_bytes), '\0');
    std::string alpha(image.height * (1 + image.width * sample), '\0');
    const char* from = rows->data();
    char* to_colour = colour.data();
    char* to_alpha = alpha.data();
    for (std::size_t y = 0; y < image.height; ++y) {
        *to_colour++ = *to_alpha++ = *from++;
        for (std::size_t x = 0; x < image.width; ++x) {
            for (std::size_t byte = 0; byte < colour_bytes; ++byte) *to_colour++ = *from++;
            for (std::size_t byte = 0; byte < sample; ++byte) *to_alpha++ = *from++;
        }
    }
    image.colour = deflated(colour);
    image.alpha = deflated(alpha);
    return true;
}

/// Nothing for the kinds that have to be decoded: a PNG that is interlaced or has a colour that
/// stands for clear, and a JPEG that is not 8-bit grey or RGB.
std::optional<ImageData> image_data(std::string bytes) {
    const auto file = face::parse_raster_file(bytes);
    if (!file || (file->channels != 1 && file->channels != 3)) return std::nullopt;
    ImageData image{file->format == face::Picture::Format::jpeg,
                    file->width,
                    file->height,
                    file->bits,
                    file->channels,
                    std::string(file->palette)};
    const bool needs_decoding =
        image.is_jpeg ? file->bits != 8 : file->is_interlaced || file->has_clear_colour;
    if (needs_decoding || (file->is_indexed && file->palette.empty())) return std::nullopt;
    image.colour = image.is_jpeg ? std::move(bytes) : file->packed_rows();
    if (file->has_alpha && (image.bits < 8 || !split_off_alpha(image))) return std::nullopt;
    return image;
}

render::Surface numbered_image(std::size_t number) {
    const std::string text = fmt::format("{}{:010}", marker, number);
    render::Surface image(cairo_image_surface_create(CAIRO_FORMAT_RGB24, stand_in_width, 1));
    unsigned char* row = cairo_image_surface_get_data(image.get());
    if (!row) throw std::bad_alloc();
    for (std::size_t x = 0; x < stand_in_width; ++x) {
        std::uint32_t pixel = 0xFF;
        for (const char byte : text.substr(x * 3, 3)) {
            pixel = pixel << 8U | static_cast<unsigned char>(byte);
        }
        std::memcpy(row + x * sizeof pixel, &pixel, sizeof pixel);
    }
    cairo_surface_mark_dirty(image.get());
    return image;
}

std::optional<std::size_t> stand_in_number(Object object) {
    if (!object.isImage()) return std::nullopt;
    Object keys = object.getDict();
    if (keys.getKey("/Width").getIntValue() != stand_in_width ||
        keys.getKey("/Height").getIntValue() != 1 ||
        !keys.getKey("/Filter").isNameAndEquals("/FlateDecode")) {
        return std::nullopt;
    }
    const auto data = object.getStreamData();
    const std::string_view text = view_of(*data);
    if (!text.starts_with(marker)) return std::nullopt;
    return parse_whole(text.substr(marker.size()));
}

void fill_image(Object image, const ImageData& pixels, std::string data, int channels) {
    image.replaceDict(Object::parse(
        fmt::format("<< /Type /XObject /Subtype /Image /Width {} /Height {} /BitsPerComponent {} "
                    "/ColorSpace /Device{} >>",
                    pixels.width, pixels.height, pixels.bits, channels == 3 ? "RGB" : "Gray")));
    if (pixels.is_jpeg) return set_encoded(image, std::move(data), "/DCTDecode");
    set_encoded(
        image, std::move(data), "/FlateDecode",
        Object::parse(fmt::format("<< /Predictor 15 /Colors {} /BitsPerComponent {} /Columns {} >>",
                                  channels, pixels.bits, pixels.width)));
}

void replace_stand_in(QPDF& file, Object image, ImageData& pixels) {
    fill_image(image, pixels, std::move(pixels.colour), pixels.channels);
    if (!pixels.palette.empty()) {
        const auto last = static_cast<long long>(pixels.palette.size() / 3) - 1;
        image.getDict().replaceKey(
            "/ColorSpace",
            Object::newArray({Object::newName("/Indexed"), Object::newName("/DeviceRGB"),
                              Object::newInteger(last), Object::newString(pixels.palette)}));
    }
    if (!pixels.alpha.empty()) {
        const Object mask = Object::newStream(&file);
        fill_image(mask, pixels, std::move(pixels.alpha), 1);
        image.getDict().replaceKey("/SMask", mask);
    }
}

/// Cairo writes an image again when it is used in another way. The copy becomes a form that shows
/// the first.
void draw_through(Object copy, const Object& first) {
    Object keys = Object::parse(
        "<< /Type /XObject /Subtype /Form /BBox [0 0 1 1] /Resources << /XObject << >> >> >>");
    keys.getKey("/Resources").getKey("/XObject").replaceKey("/Image", first);
    copy.replaceDict(keys);
    set_content(copy, "/Image Do");
}

} // namespace

render::Surface ImageSplicer::stand_in(const face::Picture& picture) {
    if (picture.format == face::Picture::Format::svg) return nullptr;
    const auto [entry, is_new] = by_content_.try_emplace(picture.fingerprint);
    if (is_new) {
        if (auto data = image_data(picture.bytes())) {
            entry->second = numbered_image(pictures_.size());
            pictures_.push_back(std::move(*data));
        }
    }
    return render::Surface(cairo_surface_reference(entry->second.get()));
}

void ImageSplicer::splice(QPDF& file) {
    if (pictures_.empty()) return;
    std::vector<Object> first_use(pictures_.size());
    for (Object& object : file.getAllObjects()) {
        const auto number = stand_in_number(object);
        if (!number || *number >= pictures_.size()) continue;
        Object& first = first_use[*number];
        if (first.isInitialized()) {
            draw_through(object, first);
        } else {
            replace_stand_in(file, object, pictures_[*number]);
            first = object;
        }
    }
}

} // namespace playproof::pdf
