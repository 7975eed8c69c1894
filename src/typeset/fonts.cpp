#include "typeset/fonts.hpp"

#include "base/text.hpp"
#include "face/colour_glyphs.hpp"

#include <hb-ot.h>
#include <pango/pangocairo.h>
#include <pango/pangofc-fontmap.h>

#include <algorithm>
#include <climits>
#include <span>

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

bool share_a_family(const FcPattern* one, const FcPattern* other) {
    FcChar8 *a = nullptr, *b = nullptr;
    for (int nth = 0; FcPatternGetString(one, FC_FAMILY, nth, &a) == FcResultMatch; ++nth) {
        for (int mth = 0; FcPatternGetString(other, FC_FAMILY, mth, &b) == FcResultMatch; ++mth) {
            if (FcStrCmpIgnoreCase(a, b) == 0) return true;
        }
    }
    return false;
}

/// The character's glyph if that has nothing to draw, and otherwise 0.
hb_codepoint_t blank_glyph(hb_font_t* shaper, const Font& font, gunichar character) {
    hb_codepoint_t glyph = 0;
    if (!leaves_a_mark(character) || !hb_font_get_nominal_glyph(shaper, character, &glyph))
        return 0;
    if (font.colour_glyphs) return font.colour_glyphs->glyph(glyph).is_blank() ? glyph : 0;
    hb_glyph_extents_t ink{};
    const bool is_measured = hb_font_get_glyph_extents(shaper, glyph, &ink);
    return is_measured && ink.width == 0 && ink.height == 0 ? glyph : 0;
}

} // namespace

std::vector<std::string> FontChoice::features() const {
    std::vector<std::string> names;
    if (!loaded) return names;
    hb_face_t* face = hb_font_get_face(pango_font_get_hb_font(loaded.get()));
    for (const hb_tag_t table : {HB_OT_TAG_GSUB, HB_OT_TAG_GPOS}) {
        unsigned count = hb_ot_layout_table_get_feature_tags(face, table, 0, nullptr, nullptr);
        std::vector<hb_tag_t> tags(count);
        hb_ot_layout_table_get_feature_tags(face, table, 0, &count, tags.data());
        for (const hb_tag_t tag : tags) hb_tag_to_string(tag, names.emplace_back(4, ' ').data());
    }
    std::ranges::sort(names);
    names.erase(std::unique(names.begin(), names.end()), names.end());
    return names;
}

FontCatalogue::FontCatalogue(const std::vector<std::filesystem::path>& own_files) {
    if (!own_files.empty()) config_.reset(FcInitLoadConfigAndFonts(), FcConfigDestroy);
    for (const auto& file : own_files) {
        const std::string path = std::filesystem::absolute(file).string();
        if (!FcConfigAppFontAddFile(config_.get(),
                                    reinterpret_cast<const FcChar8*>(path.c_str()))) {
            unreadable_.push_back(file);
        }
    }
    list(FcSetSystem);
    list(FcSetApplication);
    if (config_) prefer_own_fonts();
}

/// Among faces of one family, Fontconfig looks at their languages, then at their styles, and last
/// at their versions. So the game's own claim the installed ones' languages and the latest version.
void FontCatalogue::prefer_own_fonts() {
    const FcFontSet* own = FcConfigGetFonts(config_.get(), FcSetApplication);
    const FcFontSet* installed = FcConfigGetFonts(config_.get(), FcSetSystem);
    for (int index = 0; own && installed && index < own->nfont; ++index) {
        FcPattern* font = own->fonts[index];
        FcPatternDel(font, FC_FONTVERSION);
        FcPatternAddInteger(font, FC_FONTVERSION, INT_MAX);
        for (const FcPattern* rival : std::span(installed->fonts, installed->nfont)) {
            if (!share_a_family(font, rival)) continue;
            FcLangSet *mine = nullptr, *theirs = nullptr;
            if (FcPatternGetLangSet(font, FC_LANG, 0, &mine) == FcResultMatch &&
                FcPatternGetLangSet(rival, FC_LANG, 0, &theirs) == FcResultMatch) {
                const Owned<FcLangSet, FcLangSetDestroy> both(FcLangSetUnion(mine, theirs));
                FcPatternDel(font, FC_LANG);
                FcPatternAddLangSet(font, FC_LANG, both.get());
            }
            int weight = 0;
            if (FcPatternGetInteger(font, FC_WEIGHT, 0, &weight) == FcResultMatch &&
                weight == FC_WEIGHT_BOOK) {
                FcPatternDel(font, FC_WEIGHT);
                FcPatternAddInteger(font, FC_WEIGHT, FC_WEIGHT_REGULAR);
            }
        }
    }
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
        pango_fc_font_map_set_config(PANGO_FC_FONT_MAP(map_.get()), catalogue.config().get());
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
    // Pango also asks for the bare family, and ranks every installed font anew for each spelling.
    if (families != noto.substr(1)) families += noto;
    const std::string region = writing_of(language).region;
    if (!region.empty()) families += noto + " CJK " + region + ",Noto Sans CJK " + region;
    pango_font_description_set_family(description, families.c_str());
    pango_font_description_set_absolute_size(description, em);
    choice.loaded.reset(pango_context_load_font(context(language), description));
    if (choice.loaded) {
        choice.cap_height = cap_height_of(choice.loaded.get());
        choice.has_minus = pango_font_has_char(choice.loaded.get(), 0x2212);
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
    const Owned<hb_blob_t, hb_blob_destroy> bitmaps(
        hb_face_reference_table(face, HB_TAG('C', 'B', 'D', 'T')));
    made->has_colour = hb_blob_get_length(bitmaps.get()) > 0;
    if (!made->has_colour) made->colour_glyphs = ColourGlyphs::of(pango_font_get_hb_font(font));
    return loaded.font = std::move(made);
}

void Fonts::check_ink(PangoFont* font, GlyphRun& run, std::vector<std::string>& missing) {
    auto& blanks = loaded_[font].blanks;
    for (const char* at = run.text.c_str(); *at != '\0'; at = g_utf8_next_char(at)) {
        const auto [blank, is_new] = blanks.try_emplace(g_utf8_get_char(at));
        if (is_new)
            blank->second = blank_glyph(pango_font_get_hb_font(font), *run.font, blank->first);
        // A ligature may have taken its place.
        if (blank->second == 0 ||
            std::ranges::find(run.glyphs, blank->second, &cairo_glyph_t::index) == run.glyphs.end())
            continue;
        const std::string character(at, static_cast<std::size_t>(g_utf8_next_char(at) - at));
        blank_in_[character] = run.font->name;
        if (std::ranges::find(missing, character) == missing.end()) missing.push_back(character);
    }
    if (!run.font->colour_glyphs) return;
    std::optional<Rect> ink;
    for (const cairo_glyph_t& placed : run.glyphs) {
        const ColourGlyph& glyph =
            run.font->colour_glyphs->glyph(static_cast<unsigned>(placed.index));
        if (glyph.is_blank()) continue;
        const Rect box = Transform::move({1_pt * placed.x, 1_pt * placed.y}).apply(glyph.box);
        ink = ink ? united(*ink, box) : box;
    }
    if (ink) run.ink = {ink->x.pt(), ink->y.pt(), ink->width.pt(), ink->height.pt()};
}

std::string Fonts::blank_in(const std::string& character) const {
    const auto found = blank_in_.find(character);
    return found == blank_in_.end() ? "" : found->second;
}

} // namespace playproof::typeset
