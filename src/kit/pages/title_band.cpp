#include "kit/pages/title_band.hpp"

#include "kit/pages/layout_pages.hpp"
#include "typeset/card_text.hpp"

#include <algorithm>

namespace playproof::kit {

face::FacePtr own_title_band(const Kit& kit, const std::string& language, Size room,
                             const std::string& above, const std::string& title,
                             const std::string& below) {
    if (!kit.settings.layouts.title_band || kit.settings.low_ink) return nullptr;
    Kit in_language = kit;
    in_language.only_language = language;
    const PrintList no_entries;
    PageMaker maker(in_language, no_entries, *kit.settings.layouts.title_band, "the title band");
    maker.set("kind", typeset::verbatim(above));
    maker.set("game_name", typeset::verbatim(title));
    maker.set("about", typeset::verbatim(below));
    face::Face band = *maker.face(room);
    band.size.height = std::clamp(face::bounds_of(band.items).bottom(), 1_mm, room.height);
    return std::make_shared<const face::Face>(std::move(band));
}

} // namespace playproof::kit
