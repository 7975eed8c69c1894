#pragma once

#include <fontconfig/fontconfig.h>
#include <pango/pango.h>

#include <memory>
#include <optional>
#include <string>

namespace playproof::face {

/// The installed fonts with a game's own. Null stands for the installed ones alone.
using FontConfig = std::shared_ptr<FcConfig>;

/// While it lives, the SVGs that this thread reads or draws set their text in these fonts.
/// librsvg offers no other way: it takes the thread's default Pango font map.
class SvgFonts {
public:
    explicit SvgFonts(FontConfig config);
    SvgFonts(const SvgFonts&) = delete;
    SvgFonts& operator=(const SvgFonts&) = delete;
    ~SvgFonts();

    static const FontConfig& current();
    /// Makes the current fonts the thread's default map, and gives that.
    static PangoFontMap* install();

    /// A font, as CSS describes one.
    struct Match {
        std::string family;
        bool is_own = false;
        /// Given where the name was one face's, such as "Cinzel-Bold". Else 0.
        int weight = 0;
        bool is_italic = false;
    };
    /// The family, or the face of that PostScript or full name.
    static std::optional<Match> find(const std::string& name);
    /// Whether a family of the same measures stands in for it, as Carlito does for Calibri. Arial,
    /// Helvetica, Times and Courier count as generic: programs write them when no font is chosen.
    static bool has_stand_in(const std::string& name);

private:
    FontConfig earlier_;
};

} // namespace playproof::face
