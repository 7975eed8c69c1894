#include "exports/separation.hpp"

#include "base/deflate.hpp"
#include "base/read_file.hpp"
#include "face/shaped_line.hpp"

#include <lcms2.h>

#include <algorithm>
#include <array>
#include <bit>

namespace playproof::exports {
namespace {

using Inks = std::array<std::uint8_t, 4>;
using Profile = Owned<void, cmsCloseProfile>;

constexpr int most_ink = 255 * 240 / 100;
constexpr Inks rich_black{153, 102, 102, 255};

fs::path installed_profile() {
    for (const char* path : {"/usr/share/color/icc/ghostscript/default_cmyk.icc",
                             "/usr/share/ghostscript/iccprofiles/default_cmyk.icc"}) {
        if (fs::exists(path)) return path;
    }
    throw Failure(Code::missing_profile, "no CMYK profile is installed", {},
                  "give your printer's with --profile FILE.icc, or install Debian's libgs-common");
}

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

const std::uint32_t* row_of(const render::Surface& image, int y) {
    return reinterpret_cast<const std::uint32_t*>(cairo_image_surface_get_data(image.get()) +
                                                  std::ptrdiff_t{y} *
                                                      cairo_image_surface_get_stride(image.get()));
}

/// `text` is how much of the pixel black text covers, out of 255.
void finish_pixel(Inks& inks, std::uint32_t rgb, int text) {
    if (rgb == 0) inks = rich_black;
    if (rgb == 0xFFFFFF) inks = {};
    inks[3] = static_cast<std::uint8_t>(std::min(255, inks[3] + text));
    const int colour = inks[0] + inks[1] + inks[2];
    const int room = most_ink - inks[3];
    if (colour <= room) return;
    for (std::size_t ink = 0; ink < 3; ++ink)
        inks[ink] = static_cast<std::uint8_t>(inks[ink] * room / colour);
}

} // namespace

Separation::Separation(const std::optional<fs::path>& profile_file) {
    const fs::path path = profile_file ? *profile_file : installed_profile();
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

pdf::InkPicture Separation::separate(render::Painter& painter, const face::Face& face, double dpi,
                                     Length bleed) const {
    // Painted once with its black text white and once black, the face differs just where that text
    // shows, whatever lies over it. The first is separated, and the difference is added in K.
    face::Face knocked_out = face;
    const bool has_text = repaint_black_text(knocked_out.items, 1);
    const render::Surface art = render::rasterise(painter, knocked_out, {dpi, bleed});
    face::Face inked = face;
    repaint_black_text(inked.items, 0);
    const render::Surface lettered =
        has_text ? render::rasterise(painter, inked, {dpi, bleed}) : nullptr;

    const int width = cairo_image_surface_get_width(art.get());
    const int height = cairo_image_surface_get_height(art.get());
    std::vector<Inks> inks(static_cast<std::size_t>(width) * static_cast<std::size_t>(height));
    for (int y = 0; y < height; ++y) {
        const std::uint32_t* plain = row_of(art, y);
        const std::uint32_t* dark = lettered ? row_of(lettered, y) : plain;
        Inks* row = &inks[static_cast<std::size_t>(y) * static_cast<std::size_t>(width)];
        cmsDoTransform(transform_.get(), plain, row, static_cast<cmsUInt32Number>(width));
        for (int x = 0; x < width; ++x) {
            const int text = static_cast<int>(plain[x] & 0xFFU) - static_cast<int>(dark[x] & 0xFFU);
            finish_pixel(row[x], plain[x] & 0xFFFFFFU, std::max(text, 0));
        }
    }
    return {face.size, bleed, width, height,
            deflated({reinterpret_cast<const char*>(inks.data()), inks.size() * sizeof(Inks)})};
}

} // namespace playproof::exports
