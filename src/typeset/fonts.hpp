#pragma once

#include "face/glib_handles.hpp"
#include "face/shaped_line.hpp"
#include "face/svg/fonts.hpp"

#include <fontconfig/fontconfig.h>
#include <pango/pango.h>

#include <filesystem>
#include <map>

namespace playproof::typeset {

using namespace face;

/// The installed fonts and a game's own. Threads share one.
class FontCatalogue {
public:
    explicit FontCatalogue(const std::vector<std::filesystem::path>& own_files);

    struct Family {
        std::string name;
        bool has_bold = false, has_italic = false, is_own = false;
    };

    const Family* family(std::string_view name) const;
    std::vector<std::string> family_names(bool only_own) const;
    const std::vector<std::filesystem::path>& unreadable() const { return unreadable_; }
    /// Null where the system's configuration serves.
    const FontConfig& config() const { return config_; }

private:
    void list(FcSetName set);
    void prefer_own_fonts();

    FontConfig config_;
    std::map<std::string, Family> families_; ///< by the name in lower case
    std::vector<std::filesystem::path> unreadable_;
};

using FontDescription = Owned<PangoFontDescription, pango_font_description_free>;

/// A font's name as understood.
struct FontChoice {
    FontDescription description;
    double cap_height = 0.7; ///< for a size of one
    bool has_minus = true;
    bool is_missing = false;    ///< so Noto Sans stands in
    std::string imitated_style; ///< "bold" or "italic", if the family lacks the one named
    Object<PangoFont> loaded;

    /// The tags of its OpenType features.
    std::vector<std::string> features() const;
};

/// One thread's Pango.
class Fonts {
public:
    /// All text is shaped at this size in Pango's units, and scaled: each font loads once, and
    /// lines break alike at every size and on every surface.
    static constexpr int em = 64 * PANGO_SCALE;

    explicit Fonts(const FontCatalogue& catalogue);

    const FontCatalogue& catalogue() const { return catalogue_; }
    PangoContext* context(const std::string& language);
    const FontChoice& choose(const std::string& name, const std::string& language);
    const std::shared_ptr<const Font>& font_of(PangoFont* font);
    /// Measures a run of a colour font, which Pango cannot. Adds to `missing` the characters that
    /// the font claims to have, but has nothing to draw for.
    void check_ink(PangoFont* font, GlyphRun& run, std::vector<std::string>& missing);
    /// The font that `check_ink` found the character blank in, if it did.
    std::string blank_in(const std::string& character) const;

private:
    struct Loaded {
        Object<PangoFont> keeps_the_key;
        std::shared_ptr<const Font> font;
        std::map<gunichar, hb_codepoint_t> blanks; ///< each character seen, and its glyph if blank
    };

    const FontCatalogue& catalogue_;
    Object<PangoFontMap> map_;
    std::map<std::string, Object<PangoContext>> contexts_;
    std::map<std::pair<std::string, std::string>, FontChoice> choices_;
    std::map<PangoFont*, Loaded> loaded_;
    std::map<std::string, std::string> blank_in_;
};

} // namespace playproof::typeset
