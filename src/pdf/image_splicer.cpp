#include "pdf/image_splicer.hpp"

#include "base/text.hpp"
#include "pdf/objects.hpp"

#include <fmt/core.h>

#include <cstring>

namespace playproof::pdf {
namespace {

// A stand-in is one row of pixels that spell this and then its number.
constexpr std::string_view marker = "PlayproofStandIn#";
constexpr int stand_in_width = 9;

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
        const bool is_png = picture.format == face::Picture::Format::png;
        if (auto data = is_png ? png_data(picture.bytes()) : jpeg_data(picture.bytes())) {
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
