#include "exports/press/separation.hpp"

#include "base/files/read_file.hpp"
#include "face/raster/profile.hpp"
#include "face/shaped_line.hpp"

#include <lcms2.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

namespace playproof::exports {
namespace {

using pdf::Inks;
using Plates = face::Picture::Plates;
using Profile = Owned<void, cmsCloseProfile>;

constexpr int most_ink = 255 * 240 / 100;
constexpr Inks rich_black{153, 102, 102, 255};
/// A grey that no colour of eight bits is.
constexpr double black_text_level = 0.00123;

/// Designers' "black" is often a very dark grey.
bool is_black_ink(const face::Colour& colour) {
    const auto [least, most] = std::minmax({colour.red, colour.green, colour.blue});
    return most < 0.2 && most - least < 0.07;
}

/// Gives all black text this brightness. True if there was any.
bool repaint_black_text(face::Items& items, double level) {
    bool found = false;
    const auto repaint = [&](face::Colour& colour) {
        if (!is_black_ink(colour)) return;
        colour = {level, level, level, colour.alpha};
        found = true;
    };
    for (face::Item& item : items) {
        if (auto* group = std::get_if<face::GroupItem>(&item.what)) {
            found = repaint_black_text(group->items, level) || found;
        } else if (auto* text = std::get_if<face::TextItem>(&item.what)) {
            if (text->fill.stops.size() == 1) repaint(text->fill.stops.front().colour);
            auto line = std::make_shared<face::ShapedLine>(*text->line);
            for (face::GlyphRun& run : line->runs) {
                if (run.colour) repaint(*run.colour);
            }
            text->line = std::move(line);
        }
    }
    return found;
}

/// Makes each CMYK picture show those plates. True if there was any.
bool show_plates(face::Items& items, Plates plates) {
    bool found = false;
    for (face::Item& item : items) {
        if (auto* group = std::get_if<face::GroupItem>(&item.what)) {
            found = show_plates(group->items, plates) || found;
        } else if (auto* image = std::get_if<face::ImageItem>(&item.what)) {
            if (!image->picture->is_cmyk || image->tint) continue;
            image->picture = face::plates_of(image->picture, plates);
            found = true;
        }
    }
    return found;
}

const std::uint32_t* row_of(const render::Surface& image, int y) {
    return reinterpret_cast<const std::uint32_t*>(cairo_image_surface_get_data(image.get()) +
                                                  std::ptrdiff_t{y} *
                                                      cairo_image_surface_get_stride(image.get()));
}

/// How far a channel of one pixel is above that of another.
int rise(std::uint32_t from, std::uint32_t to, unsigned shift) {
    return std::max(0,
                    static_cast<int>(to >> shift & 255U) - static_cast<int>(from >> shift & 255U));
}

/// What CMYK pictures bring to a pixel.
struct OwnInks {
    int cover = 0;             ///< how much of the pixel is theirs, out of 255
    std::array<int, 4> inks{}; ///< already thinned by that
};

/// From one pixel, painted with each of the three kinds of plates.
OwnInks own_inks(std::uint32_t blank, std::uint32_t colours, std::uint32_t black_and_cover) {
    return {rise(blank, black_and_cover, 8),
            {rise(blank, colours, 16), rise(blank, colours, 8), rise(blank, colours, 0),
             rise(blank, black_and_cover, 16)}};
}

/// The colour of what shares a pixel with blank plates that cover so much of it.
std::uint32_t colour_beside(std::uint32_t blank, int cover) {
    if (cover == 0 || cover == 255) return blank & 0xFFFFFFU;
    const auto rest = static_cast<std::uint32_t>(255 - cover);
    const auto part = [&](unsigned shift) {
        return std::min(255U, ((blank >> shift & 255U) * 255 + rest / 2) / rest) << shift;
    };
    return part(16) | part(8) | part(0);
}

/// `inks` are those of `rgb`, and `text` is how much of the pixel black text covers, out of 255.
void finish_pixel(Inks& inks, std::uint32_t rgb, const OwnInks& own, int text) {
    if (rgb == 0) inks = rich_black;
    if (rgb == 0xFFFFFF) inks = {};
    for (std::size_t ink = 0; own.cover > 0 && ink < inks.size(); ++ink) {
        const int beside = (inks[ink] * (255 - own.cover) + 127) / 255;
        inks[ink] = static_cast<std::uint8_t>(std::min(255, own.inks[ink] + beside));
    }
    inks[3] = static_cast<std::uint8_t>(std::min(255, inks[3] + text));
    const int colour = inks[0] + inks[1] + inks[2];
    const int room = most_ink - inks[3];
    if (colour <= room) return;
    for (std::size_t ink = 0; ink < 3; ++ink)
        inks[ink] = static_cast<std::uint8_t>(inks[ink] * room / colour);
}

} // namespace

void mark_black_text(face::Items& items) { repaint_black_text(items, black_text_level); }

Separation::Separation(const std::optional<fs::path>& profile_file) {
    const fs::path path =
        profile_file
            ? *profile_file
            : face::installed_cmyk_profile(
                  "give your printer's with --profile FILE.icc, or install Debian's libgs-common");
    profile_ = read_bytes(path);
    const Profile press(
        cmsOpenProfileFromMem(profile_.data(), static_cast<cmsUInt32Number>(profile_.size())));
    const Profile screen(cmsCreate_sRGBProfile());
    constexpr bool blue_first = std::endian::native == std::endian::little;
    void* transform =
        press && cmsGetColorSpace(press.get()) == cmsSigCmykData
            ? cmsCreateTransform(screen.get(), blue_first ? TYPE_BGRA_8 : TYPE_ARGB_8, press.get(),
                                 TYPE_CMYK_8, INTENT_RELATIVE_COLORIMETRIC,
                                 cmsFLAGS_BLACKPOINTCOMPENSATION)
            : nullptr;
    if (!transform) {
        throw Failure(Code::bad_profile, "this is not the ICC profile of a CMYK press",
                      place_of_file(path), "ask your printer for theirs, or leave out --profile");
    }
    transform_.reset(transform, cmsDeleteTransform);
    std::array<char, 200> name{};
    cmsGetProfileInfoASCII(press.get(), cmsInfoDescription, "en", "US", name.data(), name.size());
    condition_ = name[0] == '\0' ? path.stem().string() : name.data();
}

Inks Separation::inks_of(const face::Colour& colour) const {
    std::uint32_t rgb = 0;
    bool is_black_text = true;
    for (const double part : {colour.red, colour.green, colour.blue}) {
        rgb = rgb << 8U | static_cast<std::uint32_t>(std::lround(std::clamp(part, 0.0, 1.0) * 255));
        is_black_text = is_black_text && std::abs(part - black_text_level) < 1e-6;
    }
    if (is_black_text) return {0, 0, 0, 255};
    Inks inks{};
    cmsDoTransform(transform_.get(), &rgb, inks.data(), 1);
    finish_pixel(inks, rgb, {}, 0);
    return inks;
}

pdf::InkPicture Separation::separate(render::Painter& painter, const face::Face& face, double dpi,
                                     Length bleed) const {
    // Painted once with its black text white and once black, the face differs just where that text
    // shows, whatever lies over it. The first is separated, and the difference is added in K. The
    // inks of CMYK pictures are found in the same way, as what their plates add to blank ones.
    const auto painted = [&](double text_level, Plates plates) {
        face::Face changed = face;
        repaint_black_text(changed.items, text_level);
        show_plates(changed.items, plates);
        return render::rasterise(painter, changed, {dpi, bleed});
    };
    face::Items trial = face.items;
    const bool has_text = repaint_black_text(trial, 1);
    const bool has_cmyk = show_plates(trial, Plates::blank);
    const render::Surface art = painted(1, Plates::blank);
    const render::Surface lettered = has_text ? painted(0, Plates::blank) : nullptr;
    const render::Surface colours = has_cmyk ? painted(1, Plates::colours) : nullptr;
    const render::Surface black = has_cmyk ? painted(1, Plates::black_and_cover) : nullptr;

    const int width = cairo_image_surface_get_width(art.get());
    const int height = cairo_image_surface_get_height(art.get());
    const auto across = static_cast<std::size_t>(width);
    std::vector<Inks> inks(across * static_cast<std::size_t>(height));
    std::vector<OwnInks> own(across);
    std::vector<std::uint32_t> rgb(across);
    for (int y = 0; y < height; ++y) {
        const std::uint32_t* plain = row_of(art, y);
        const auto row_or_plain = [&](const render::Surface& image) {
            return image ? row_of(image, y) : plain;
        };
        const std::uint32_t* dark = row_or_plain(lettered);
        const std::uint32_t* colour_row = row_or_plain(colours);
        const std::uint32_t* black_row = row_or_plain(black);
        for (std::size_t x = 0; x < across; ++x) {
            if (has_cmyk) own[x] = own_inks(plain[x], colour_row[x], black_row[x]);
            rgb[x] = colour_beside(plain[x], own[x].cover);
        }
        Inks* row = &inks[static_cast<std::size_t>(y) * across];
        cmsDoTransform(transform_.get(), rgb.data(), row, static_cast<cmsUInt32Number>(width));
        for (std::size_t x = 0; x < across; ++x)
            finish_pixel(row[x], rgb[x], own[x], rise(dark[x], plain[x], 0));
    }
    return pdf::InkPicture::packed(width, inks);
}

} // namespace playproof::exports
