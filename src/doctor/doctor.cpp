#include "doctor/doctor.hpp"

#include "base/diagnostic.hpp"
#include "base/platform.hpp"
#include "face/raster/profile.hpp"
#include "face/svg/svg.hpp"
#include "typeset/fonts.hpp"
#include "typeset/hyphenation.hpp"

#include <fmt/core.h>
#include <librsvg/rsvg.h>
#include <lua.hpp>
#include <qpdf/qpdf-c.h>

namespace playproof::doctor {
namespace {

using Surface = Owned<cairo_surface_t, cairo_surface_destroy>;
using Canvas = Owned<cairo_t, cairo_destroy>;

/// librsvg leaves such a picture out, in silence, where its loader is missing.
bool draws_pictures_in_svg() {
    const Surface dot(cairo_image_surface_create(CAIRO_FORMAT_RGB24, 1, 1));
    std::string png;
    cairo_surface_write_to_png_stream(
        dot.get(),
        [](void* bytes, const unsigned char* more, unsigned size) {
            static_cast<std::string*>(bytes)->append(reinterpret_cast<const char*>(more), size);
            return CAIRO_STATUS_SUCCESS;
        },
        &png);
    const std::string svg = fmt::format(
        R"(<svg xmlns="http://www.w3.org/2000/svg" xmlns:x="http://www.w3.org/1999/xlink" )"
        R"(viewBox="0 0 1 1"><image width="1" height="1" x:href="{}"/></svg>)",
        face::data_uri("image/png", png));
    const face::Object<RsvgHandle> handle(rsvg_handle_new_from_data(
        reinterpret_cast<const guint8*>(svg.data()), svg.size(), nullptr));
    const Surface drawn(cairo_image_surface_create(CAIRO_FORMAT_ARGB32, 1, 1));
    const RsvgRectangle whole{0, 0, 1, 1};
    if (!handle || !rsvg_handle_render_document(
                       handle.get(), Canvas(cairo_create(drawn.get())).get(), &whole, nullptr))
        return false;
    cairo_surface_flush(drawn.get());
    return *reinterpret_cast<const std::uint32_t*>(cairo_image_surface_get_data(drawn.get())) != 0;
}

std::string if_it_loads(const char* library) {
    return platform::load_library(library) ? library : "";
}

std::string cmyk_profile() {
    try {
        return face::installed_cmyk_profile({}).string();
    } catch (const Failure&) {
        return {};
    }
}

void add_fonts(std::vector<Need>& all) {
    const typeset::FontCatalogue catalogue({});
    const auto add = [&](const char* family, const char* cost, const char* package) {
        all.push_back({"font", family, catalogue.family(family) ? "installed" : "", cost, package});
    };
    for (const char* family : {"Noto Sans", "Noto Serif"}) {
        add(family, "the built-in layouts and the kit do not print", "fonts-noto-core");
        all.back().is_vital = true;
    }
    add("Noto Sans Symbols2", "some symbols, such as dice and chessmen, cannot be printed",
        "fonts-noto-core");
    add("Noto Sans CJK JP", "Chinese, Japanese and Korean need a font in the game's folder",
        "fonts-noto-cjk");
    add("Noto Color Emoji", "emoji cannot be printed in colour", "fonts-noto-color-emoji");
}

} // namespace

std::vector<Need> needs() {
    std::vector<Need> all;
    add_fonts(all);
    for (const std::string language : {"de", "en", "es", "fr", "it"}) {
        all.push_back({"hyphenation", language, typeset::can_hyphenate(language) ? "installed" : "",
                       "words in this language are not divided, so text may be set smaller",
                       "hyphen-" + (language == "en" ? "en-us" : language)});
    }
    all.push_back({"loader", "pictures inside SVG", draws_pictures_in_svg() ? "works" : "",
                   "a PNG or JPEG inside an SVG is left out", "shared-mime-info"});
    all.push_back({"loader", "TIFF", if_it_loads(PLAYPROOF_LIBTIFF), "TIFF pictures are refused",
                   "libtiff6"});
    all.push_back({"loader", "PDF", if_it_loads(PLAYPROOF_LIBPOPPLER),
                   "finished cards in a PDF are refused", "libpoppler-glib8"});
    all.push_back({"loader", "downloads", if_it_loads(PLAYPROOF_LIBCURL),
                   "`pull` cannot fetch sheets or art", "libcurl4"});
    all.push_back({"profile", "CMYK", cmyk_profile(),
                   "press files need --profile, and a CMYK picture needs a profile of its own",
                   "libgs-common"});
    all.push_back({"program", "browser opener", platform::browser_opener(),
                   "`serve` gives an address for you to open yourself", "xdg-utils"});
    return all;
}

std::vector<Library> libraries() {
    const int fontconfig = FcGetVersion();
    return {{"Cairo", cairo_version_string()},
            {"Pango", pango_version_string()},
            {"HarfBuzz", hb_version_string()},
            {"Fontconfig", fmt::format("{}.{}.{}", fontconfig / 10'000, fontconfig / 100 % 100,
                                       fontconfig % 100)},
            {"librsvg",
             fmt::format("{}.{}.{}", rsvg_major_version, rsvg_minor_version, rsvg_micro_version)},
            {"qpdf", qpdf_get_qpdf_version()},
            {"Lua", LUA_VERSION_MAJOR "." LUA_VERSION_MINOR "." LUA_VERSION_RELEASE}};
}

} // namespace playproof::doctor
