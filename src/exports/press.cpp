#include "exports/press.hpp"

#include "exports/separation.hpp"

namespace playproof::exports {

void write_press_files(const Order& order, layout::Side first, bool turn_upright) {
    using layout::Side;
    const Separation separation(order.options.profile);
    for (const kit::Prints& prints : order.by_deck()) {
        const Deck& deck = *prints.front().deck;
        const std::string file = file_stem(deck.id) + ".pdf";
        pdf::PressDocument document{order.job.title() + ": " + order.job.deck_name(deck),
                                    separation.profile(), separation.condition()};
        std::vector<face::FacePtr> faces;
        std::map<std::uint64_t, std::size_t> positions;
        const auto add_page = [&](const kit::Print& print, Side side) {
            face::FacePtr face = side == Side::front ? print.front : back_or_blank(print);
            if (turn_upright) face = upright(face, side);
            const auto [at, added] = positions.try_emplace(face::fingerprint(*face), faces.size());
            if (added) faces.push_back(face);
            document.pages.push_back(at->second);
        };
        for (const kit::Print& print : prints) {
            const std::size_t page = document.pages.size() + 1;
            order.parcel.list(print, {{"file", file},
                                      {"front_page", first == Side::front ? page : page + 1},
                                      {"back_page", first == Side::front ? page + 1 : page}});
            for (int copy = 0; copy < print.count; ++copy) {
                add_page(print, first);
                add_page(print, first == Side::front ? Side::back : Side::front);
            }
        }
        document.pictures.resize(faces.size());
        order.paint_each(faces.size(), [&](std::size_t index, render::Painter& painter) {
            document.pictures[index] =
                separation.separate(painter, *faces[index], order.options.dpi.value_or(600),
                                    order.options.bleed.value_or(face::full_bleed));
        });
        order.parcel.add(file, pdf::press_pdf(std::move(document)));
    }
}

Target press_target() {
    return {
        .name = "press",
        .about = "PDF/X-1a in CMYK for a print shop",
        .write = [](const Order& order) { write_press_files(order, layout::Side::front, false); },
        .flags = {"dpi", "bleed", "profile"},
        .takes_tiles = false,
        .next_step = "Each file is one deck: front 1, back 1, front 2..."};
}

} // namespace playproof::exports
