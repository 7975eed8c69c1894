#include "layout/framing.hpp"

#include "game/pictures.hpp"
#include "layout/values.hpp"

namespace playproof::layout {

bool frames_a_picture(const Card& card, const Field& field) {
    const bool is_framing = (field.name.ends_with("_focus") && read_focus(field.value)) ||
                            (field.name.ends_with("_zoom") && read_zoom(field.value));
    const Field* picture =
        is_framing ? card.field(field.name.substr(0, field.name.rfind('_'))) : nullptr;
    return picture && shows_picture(*picture);
}

} // namespace playproof::layout
