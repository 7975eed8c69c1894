#include "pdf/image_splicer.hpp"

#include "base/parallel.hpp"
#include "base/terminal.hpp"
#include "base/text.hpp"
#include "pdf/part_writer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace playproof::pdf {
namespace {

// A stand-in is one row of pixels that spell this and then its number, and one pixel more.
constexpr std::string_view marker = "PlayproofStandIn#";
constexpr std::size_t number_digits = 7;
constexpr int stand_in_width = 9;

/// Pictures are converted together only up to this many pixels, whatever the number of cores.
constexpr double most_pixels_at_once = 16e6;

/// One for a tint is partly clear, so that Cairo takes the picture's transparency as a soft mask.
render::Surface numbered_image(std::size_t number, bool is_mask) {
    const std::string text = fmt::format("{}{:0{}}", marker, number, number_digits);
    render::Surface image =
        render::blank_image(is_mask ? CAIRO_FORMAT_ARGB32 : CAIRO_FORMAT_RGB24, stand_in_width, 1);
    const std::span<std::uint32_t> pixels = pixels_of(image.get());
    std::ranges::fill(pixels, 0xFF);
    for (std::size_t at = 0; at < text.size(); ++at) {
        pixels[at / 3] = pixels[at / 3] << 8U | static_cast<unsigned char>(text[at]);
    }
    pixels.back() = 0x80000000;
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
    return parse_whole(text.substr(marker.size(), number_digits));
}

render::PictureUse serving_both(const render::PictureUse& a, const render::PictureUse& b) {
    const double left = std::min(a.seen.x, b.seen.x);
    const double top = std::min(a.seen.y, b.seen.y);
    return {{std::max(a.size.width, b.size.width), std::max(a.size.height, b.size.height)},
            {left, top, std::max(a.seen.x + a.seen.width, b.seen.x + b.seen.width) - left,
             std::max(a.seen.y + a.seen.height, b.seen.y + b.seen.height) - top}};
}

bool are_alike(const render::PictureUse& a, const render::PictureUse& b) {
    return std::ranges::all_of(std::array{(a.size.width - b.size.width).pt(),
                                          (a.size.height - b.size.height).pt(), a.seen.x - b.seen.x,
                                          a.seen.y - b.seen.y, a.seen.width - b.seen.width,
                                          a.seen.height - b.seen.height},
                               [](double difference) { return std::abs(difference) < 1e-9; });
}

/// Those of its colours, or of its mask.
std::string image_keys(const ImageData& image, bool is_mask) {
    const int channels = is_mask ? 1 : image.channels;
    std::string space = channels == 3 ? "/DeviceRGB" : "/DeviceGray";
    if (!is_mask && !image.palette.empty()) {
        space = fmt::format("[/Indexed /DeviceRGB {} {}]", image.palette.size() / 3 - 1,
                            Object::newString(image.palette).unparseBinary());
    }
    const std::string filter =
        image.is_jpeg && !is_mask
            ? "/DCTDecode"
            : fmt::format("/FlateDecode /DecodeParms << /Predictor 15 /Colors {} "
                          "/BitsPerComponent {} /Columns {} >>",
                          channels, image.bits, image.width);
    return fmt::format("/Type /XObject /Subtype /Image /Width {} /Height {} /BitsPerComponent {} "
                       "/ColorSpace {} /Filter {}{}",
                       image.width, image.height, image.bits, space, filter,
                       image.is_smooth ? " /Interpolate true" : "");
}

void write_image(FileWriter& file, int number, const ImageData& image) {
    std::string keys = image_keys(image, false);
    if (!image.alpha.empty()) {
        keys += " /SMask " + reference(file.add_stream(image_keys(image, true), image.alpha));
    }
    if (!image.part) return file.write_stream(number, keys, image.colour);
    // The faces place the whole picture, so a form puts the part where it belongs in that.
    const auto [x, y, width, height] = *image.part;
    file.write_stream(number,
                      fmt::format("/Type /XObject /Subtype /Form /BBox [0 0 1 1] "
                                  "/Resources << /XObject << /Part {} >> >>",
                                  reference(file.add_stream(keys, image.colour))),
                      fmt::format("{:.7f} 0 0 {:.7f} {:.7f} {:.7f} cm /Part Do", width, height, x,
                                  1 - y - height));
}

} // namespace

std::size_t ImageSplicer::index_of(const face::PicturePtr& picture) {
    const auto [entry, is_new] = by_content_.try_emplace(picture->fingerprint, pictures_.size());
    if (is_new) pictures_.push_back({picture});
    return entry->second;
}

render::Surface ImageSplicer::stand_in(const face::ImageItem& image) {
    const std::size_t index = index_of(image.picture);
    render::Surface& surface =
        image.tint ? pictures_[index].mask_stand_in : pictures_[index].stand_in;
    if (!surface) surface = numbered_image(index, image.tint.has_value());
    return render::Surface(cairo_surface_reference(surface.get()));
}

void ImageSplicer::add_use(const face::PicturePtr& picture, const render::PictureUse& use,
                           std::size_t file) {
    if (use.seen.width <= 0 || use.seen.height <= 0) return;
    const std::size_t index = index_of(picture);
    std::optional<render::PictureUse>& all = pictures_[index].files[file].use;
    all = serving_both(all.value_or(use), use);
}

std::optional<int> ImageSplicer::number_for(const Object& object, std::size_t file) {
    const auto index = stand_in_number(object);
    if (!index || *index >= pictures_.size()) return std::nullopt;
    int& number = pictures_[*index].files[file].number;
    if (number == 0) number = files_[file].reserve();
    return number;
}

std::vector<ImageSplicer::Conversion> ImageSplicer::conversions() const {
    std::vector<Conversion> all;
    for (const Shown& shown : pictures_) {
        if (shown.picture->pdf) continue;
        const auto first = std::ssize(all);
        for (const auto& [file, in_file] : shown.files) {
            if (in_file.number == 0) continue;
            const render::PictureUse use = in_file.use.value_or(render::PictureUse());
            auto found = std::find_if(all.begin() + first, all.end(), [&](const Conversion& each) {
                return are_alike(each.use, use);
            });
            if (found == all.end()) found = all.insert(all.end(), {shown.picture, use});
            found->numbers[file] = in_file.number;
        }
    }
    return all;
}

void ImageSplicer::write_pdf_parts() {
    std::vector<PartWriter> writers(files_.begin(), files_.end());
    for (const Shown& shown : pictures_) {
        for (const auto& [file, in_file] : shown.files) {
            if (shown.picture->pdf && in_file.number != 0)
                writers[file].write(in_file.number, *shown.picture->pdf);
        }
    }
}

std::vector<std::uint64_t> ImageSplicer::write(const PictureLimits& limits, int jobs) {
    write_pdf_parts();
    const std::vector<Conversion> all = conversions();
    std::vector<std::uint64_t> sizes(files_.size());
    Progress progress("Pictures", std::ssize(all));
    for (std::span<const Conversion> rest = all; !rest.empty();) {
        std::vector<ImageData> images;
        double pixels = 0;
        for (const Conversion& next : rest) {
            pixels += next.picture->width * next.picture->height;
            if (!images.empty() && (jobs == 1 || pixels > most_pixels_at_once)) break;
            images.emplace_back();
        }
        parallel_for(images.size(), jobs, [&](std::size_t at, int) {
            images[at] = printed_image(*rest[at].picture, rest[at].use, limits);
            progress.advance();
        });
        for (std::size_t at = 0; at < images.size(); ++at) {
            for (const auto& [file, number] : rest[at].numbers) {
                write_image(files_[file], number, images[at]);
                sizes[file] += images[at].size();
            }
        }
        rest = rest.subspan(images.size());
    }
    return sizes;
}

} // namespace playproof::pdf
