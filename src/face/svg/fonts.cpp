#include "face/svg/fonts.hpp"

#include "base/text.hpp"
#include "face/glib_handles.hpp"
#include "face/svg/document.hpp"

#include <pango/pangocairo.h>
#include <pango/pangofc-fontmap.h>

#include <algorithm>
#include <set>
#include <utility>

namespace playproof::face {
namespace {

thread_local FontConfig wanted_fonts, installed_fonts;

/// Fontconfig ignores case and spaces.
std::string font_key(const std::string& name) { return replace_all(lower(name), " ", ""); }

bool has_font_name(const FcPattern* font, const char* kind, const std::string& key) {
    FcChar8* name = nullptr;
    for (int nth = 0; FcPatternGetString(font, kind, nth, &name) == FcResultMatch; ++nth) {
        if (font_key(reinterpret_cast<const char*>(name)) == key) return true;
    }
    return false;
}

std::optional<SvgFonts::Match> find_font(const std::string& name) {
    const std::string key = font_key(name);
    for (const FcSetName set : {FcSetApplication, FcSetSystem}) {
        const FcFontSet* fonts = FcConfigGetFonts(wanted_fonts.get(), set);
        for (const char* kind : {FC_FAMILY, FC_POSTSCRIPT_NAME, FC_FULLNAME}) {
            for (int index = 0; fonts && index < fonts->nfont; ++index) {
                const FcPattern* font = fonts->fonts[index];
                if (!has_font_name(font, kind, key)) continue;
                if (std::string_view(kind) == FC_FAMILY)
                    return SvgFonts::Match{name, set == FcSetApplication};
                FcChar8* family = nullptr;
                int weight = FC_WEIGHT_REGULAR, slant = FC_SLANT_ROMAN;
                if (FcPatternGetString(font, FC_FAMILY, 0, &family) != FcResultMatch) continue;
                FcPatternGetInteger(font, FC_WEIGHT, 0, &weight);
                FcPatternGetInteger(font, FC_SLANT, 0, &slant);
                return SvgFonts::Match{reinterpret_cast<const char*>(family),
                                       set == FcSetApplication, FcWeightToOpenType(weight),
                                       slant != FC_SLANT_ROMAN};
            }
        }
    }
    return std::nullopt;
}

std::set<std::string> substitutes_for(const std::string& name) {
    const Owned<FcPattern, FcPatternDestroy> pattern(FcPatternCreate());
    FcPatternAddString(pattern.get(), FC_FAMILY, reinterpret_cast<const FcChar8*>(name.c_str()));
    FcConfigSubstitute(wanted_fonts.get(), pattern.get(), FcMatchPattern);
    std::set<std::string> families;
    FcChar8* family = nullptr;
    for (int nth = 0; FcPatternGetString(pattern.get(), FC_FAMILY, nth, &family) == FcResultMatch;
         ++nth) {
        families.emplace(reinterpret_cast<const char*>(family));
    }
    return families;
}

} // namespace

SvgFonts::SvgFonts(FontConfig config) : earlier_(std::exchange(wanted_fonts, std::move(config))) {}

SvgFonts::~SvgFonts() { wanted_fonts = std::move(earlier_); }

const FontConfig& SvgFonts::current() { return wanted_fonts; }

PangoFontMap* SvgFonts::install() {
    if (installed_fonts != wanted_fonts) {
        const Object<PangoFontMap> map(pango_cairo_font_map_new_for_font_type(CAIRO_FONT_TYPE_FT));
        if (wanted_fonts)
            pango_fc_font_map_set_config(PANGO_FC_FONT_MAP(map.get()), wanted_fonts.get());
        pango_cairo_font_map_set_default(PANGO_CAIRO_FONT_MAP(map.get()));
        installed_fonts = wanted_fonts;
    }
    return pango_cairo_font_map_get_default();
}

std::optional<SvgFonts::Match> SvgFonts::find(const std::string& name) {
    if (auto match = find_font(name)) return match;
    // The PostScript name of a face whose family has a stand-in, such as "Arial-BoldMT".
    std::string family = name.substr(0, name.find('-'));
    const std::string style = lower(name.substr(family.size()));
    for (const std::string_view mark : {"MT", "PS"}) {
        if (family.ends_with(mark)) family.resize(family.size() - mark.size());
    }
    if (family == name || !has_stand_in(family)) return std::nullopt;
    const auto has = [&](const char* word) { return style.find(word) != std::string::npos; };
    return Match{family, false, has("bold") ? 700 : 400, has("italic") || has("oblique")};
}

bool SvgFonts::has_stand_in(const std::string& name) {
    // Any name at all is offered the fonts of a generic family.
    std::set<std::string> offered = substitutes_for(name);
    for (const char* generic : {"sans-serif", "serif", "monospace", "cursive", "fantasy"}) {
        for (const std::string& family : substitutes_for(generic)) offered.erase(family);
    }
    return std::ranges::any_of(offered,
                               [](const auto& each) { return find_font(each).has_value(); }) ||
           is_one_of(font_key(name), "arial helvetica times timesnewroman courier couriernew");
}

} // namespace playproof::face
