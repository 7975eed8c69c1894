#include "typeset/fonts.hpp"

#include "base/text.hpp"

#include <hb-ot.h>
#include <pango/pangocairo.h>
#include <pango/pangofc-fontmap.h>

namespace playproof::typeset {
namespace {

constexpr std::string_view default_family = "Noto Sans";

/// A language as fontconfig names it, and the region of the Noto CJK fonts that suit it.
struct Writing {
    std::string language;
    std::string region;
};

Writing writing_of(const std::string& language) {
    const std::string code = replace_all(lower(language), "_", "-") + '-';
    const auto has = [&](const char* part) { return code.find(part) != std::string::npos; };
    if (code.starts_with("ja-")) return {"ja", "JP"};
    if (code.starts_with("ko-")) return {"ko", "KR"};
    if (!code.starts_with("zh-") && !code.starts_with("yue-")) return {language, ""};
    if (has("-hans-")) return {"zh-cn", "SC"};
    if (has("-hk-") || has("-mo-") || has("yue-")) return {"zh-hk", "HK"};
    if (has("-hant-") || has("-tw-")) return {"zh-tw", "TC"};
    return {"zh-cn", "SC"};
}

std::string without_alias(const std::string& family) {
    const std::string name = lower(family);
    if (name == "sans" || name == "sans-serif") return std::string(default_family);
    if (name == "serif") return "Noto Serif";
    if (name == "mono" || name == "monospace") return "Noto Sans Mono CJK JP";
    return family;
}

/// "Times New Roman Bold": the longest start that is a family, since Pango alone would take
/// "Roman" for a style. The rest must be all style words.
const FontCatalogue::Family* read_font_name(const FontCatalogue& catalogue, std::string_view name,
                                            FontDescription& description) {
    for (std::size_t end = name.size(); end != std::string_view::npos && end > 0;
         end = name.rfind(' ', end - 1)) {
        const auto* family = catalogue.family(without_alias(std::string(name.substr(0, end))));
        if (!family) continue;
        FontDescription styles(
            pango_font_description_from_string(std::string(name.substr(end)).c_str()));
        if (pango_font_description_get_family(styles.get()) ||
            pango_font_description_get_size(styles.get()) != 0) {
            continue;
        }
        description = std::move(styles);
        return family;
    }
    description.reset(pango_font_description_new());
    return nullptr;
}

double cap_height_of(PangoFont* font) {
    hb_font_t* shaper = pango_font_get_hb_font(font);
    hb_codepoint_t glyph = 0;
    hb_glyph_extents_t extents{};
    const bool found = shaper && hb_font_get_nominal_glyph(shaper, 'H', &glyph) &&
                       hb_font_get_glyph_extents(shaper, glyph, &extents);
    return found ? std::abs(static_cast<double>(extents.y_bearing)) / Fonts::em : 0.7;
}

} // namespace

FontCatalogue::FontCatalogue(const std::vector<std::filesystem::path>& own_files) {
    if (!own_files.empty()) config_.reset(FcInitLoadConfigAndFonts());
    for (const auto& file : own_files) {
        const std::string path = std::filesystem::absolute(file).string();
        if (!FcConfigAppFontAddFile(config_.get(),
                                    reinterpret_cast<const FcChar8*>(path.c_str()))) {
            unreadable_.push_back(file);
        }
    }
    list(FcSetSystem);
    list(FcSetApplication);
}

void FontCatalogue::list(FcSetName set) {
    const FcFontSet* fonts = FcConfigGetFonts(config_.get(), set);
    for (int index = 0; fonts && index < fonts->nfont; ++index) {
        const FcPattern* font = fonts->fonts[index];
        int weight = FC_WEIGHT_BOLD; // A variable font has a range, which reads as no integer.
        int slant = FC_SLANT_ROMAN;
        FcPatternGetInteger(font, FC_WEIGHT, 0, &weight);
        FcPatternGetInteger(font, FC_SLANT, 0, &slant);
        FcChar8* name = nullptr;
        for (int nth = 0; FcPatternGetString(font, FC_FAMILY, nth, &name) == FcResultMatch; ++nth) {
            const std::string text = reinterpret_cast<const char*>(name);
            Family& family = families_[lower(text)];
            family.name = text;
            family.has_bold = family.has_bold || weight >= FC_WEIGHT_DEMIBOLD;
            family.has_italic = family.has_italic || slant != FC_SLANT_ROMAN;
            family.is_own = set == FcSetApplication;
        }
    }
}

const FontCatalogue::Family* FontCatalogue::family(std::string_view name) const {
    const auto found = families_.find(lower(trim(name)));
    return found == families_.end() ? nullptr : &found->second;
}

std::vector<std::string> FontCatalogue::family_names(bool only_own) const {
    std::vector<std::string> names;
    for (const auto& [key, family] : families_) {
        if (family.is_own || !only_own) names.push_back(family.name);
    }
    return names;
}

Fonts::Fonts(const FontCatalogue& catalogue)
    : catalogue_(catalogue), map_(pango_cairo_font_map_new_for_font_type(CAIRO_FONT_TYPE_FT)) {
    if (catalogue.config()) {
        pango_fc_font_map_set_config(PANGO_FC_FONT_MAP(map_.get()), catalogue.config());
    }
}

PangoContext* Fonts::context(const std::string& language) {
    Object<PangoContext>& context = contexts_[language];
    if (!context) {
        context.reset(pango_font_map_create_context(map_.get()));
        pango_cairo_context_set_font_options(context.get(), unhinted_font_options());
        pango_context_set_round_glyph_positions(context.get(), FALSE);
        pango_context_set_language(
            context.get(), pango_language_from_string(writing_of(language).language.c_str()));
    }
    return context.get();
}

const FontChoice& Fonts::choose(const std::string& name, const std::string& language) {
    FontChoice& choice = choices_[{name, language}];
    if (choice.description) return choice;
    const auto* family = read_font_name(catalogue_, trim(name), choice.description);
    PangoFontDescription* description = choice.description.get();
    choice.is_missing = !family;
    if (family && !family->has_bold &&
        pango_font_description_get_weight(description) >= PANGO_WEIGHT_SEMIBOLD) {
        choice.imitated_style = "bold";
    } else if (family && !family->has_italic &&
               pango_font_description_get_style(description) != PANGO_STYLE_NORMAL) {
        choice.imitated_style = "italic";
    }

    std::string families = family ? family->name : std::string(default_family);
    const std::string noto =
        families.find("Serif") == std::string::npos ? ",Noto Sans" : ",Noto Serif";
    families += noto;
    const std::string region = writing_of(language).region;
    if (!region.empty()) families += noto + " CJK " + region + ",Noto Sans CJK " + region;
    pango_font_description_set_family(description, families.c_str());
    pango_font_description_set_absolute_size(description, em);
    const Object<PangoFont> font(pango_context_load_font(context(language), description));
    if (font) {
        choice.cap_height = cap_height_of(font.get());
        choice.has_minus = pango_font_has_char(font.get(), 0x2212);
    }
    return choice;
}

const std::shared_ptr<const Font>& Fonts::font_of(PangoFont* font) {
    Loaded& loaded = loaded_[font];
    if (loaded.font) return loaded.font;
    loaded.keeps_the_key.reset(PANGO_FONT(g_object_ref(font)));
    auto made = std::make_shared<Font>();
    if (cairo_scaled_font_t* scaled = pango_cairo_font_get_scaled_font(PANGO_CAIRO_FONT(font))) {
        made->face.reset(cairo_font_face_reference(cairo_scaled_font_get_font_face(scaled)));
        cairo_scaled_font_get_font_matrix(scaled, &made->matrix);
        const double to_one = static_cast<double>(PANGO_SCALE) / em;
        cairo_matrix_scale(&made->matrix, to_one, to_one);
    }
    const FontDescription description(pango_font_describe(font));
    pango_font_description_unset_fields(description.get(), PANGO_FONT_MASK_SIZE);
    made->name = GlibText(pango_font_description_to_string(description.get())).get();
    hb_face_t* face = hb_font_get_face(pango_font_get_hb_font(font));
    made->has_colour = hb_ot_color_has_png(face);
    return loaded.font = std::move(made);
}

} // namespace playproof::typeset
