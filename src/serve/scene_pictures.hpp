#pragma once

#include "play/names.hpp"
#include "serve/preview.hpp"

namespace playproof::serve {

/// The pictures of one scene, each asked of the preview once.
class ScenePictures {
public:
    ScenePictures(Preview& preview, const play::Names& names) : preview_(preview), names_(names) {}

    Value front(table::FaceId face);
    /// Nothing if the back belongs to that design alone, and so would say which card it is.
    const Value& back(table::FaceId face);
    Value token(const Deck& token);
    /// Its `label` and `picture`.
    Value die_face(const table::DieFace& face);
    /// A card that is seen: its `title`, `picture`, `numbers`, and `design`, which orders a hand.
    const Value& card(table::FaceId face);

private:
    const Value& picture(const Deck& deck, const Card& card, layout::Side side);

    Preview& preview_;
    const play::Names& names_;
    std::map<std::pair<const Card*, layout::Side>, Value> pictures_;
    std::map<table::FaceId, Value> cards_, backs_;
};

Value seat_number(std::optional<table::Seat> seat);
/// Left, top, width and height in a grid; nothing elsewhere.
Value spot_entry(table::Spot spot);

} // namespace playproof::serve
