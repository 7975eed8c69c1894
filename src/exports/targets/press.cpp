#include "exports/face_files.hpp"

#include "exports/separation.hpp"

namespace playproof::exports {

void write_press_files(ExportRun& run, layout::Side first, bool turn_upright) {
    using layout::Side;
    const Separation separation(run.options.profile);
    for (const kit::PrintList& entries : run.by_deck()) {
        const Deck& deck = *entries.front().deck;
        const std::string file = file_stem(deck.id) + ".pdf";
        pdf::PressDocument document{run.kit.title() + ": " + run.kit.deck_name(deck),
                                    separation.profile(), separation.condition()};
        std::vector<face::FacePtr> faces;
        std::map<std::uint64_t, std::size_t> positions;
        const auto add_page = [&](const kit::PrintEntry& entry, Side side) {
            face::FacePtr face = side_of(entry, side);
            if (turn_upright) face = upright(face, side);
            const auto [at, added] = positions.try_emplace(face::fingerprint(*face), faces.size());
            if (added) faces.push_back(face);
            document.pages.push_back(at->second);
        };
        for (const kit::PrintEntry& entry : entries) {
            const std::size_t page = document.pages.size() + 1;
            run.output.list(entry, {{"file", file},
                                    {"front_page", first == Side::front ? page : page + 1},
                                    {"back_page", first == Side::front ? page + 1 : page}});
            for (int copy = 0; copy < entry.count; ++copy) {
                add_page(entry, first);
                add_page(entry, first == Side::front ? Side::back : Side::front);
            }
        }
        document.pictures.resize(faces.size());
        run.paint_each(faces.size(), [&](std::size_t index, render::Painter& painter) {
            document.pictures[index] =
                separation.separate(painter, *faces[index], run.options.dpi.value_or(600),
                                    run.options.bleed.value_or(face::full_bleed));
        });
        run.output.add(file, pdf::press_pdf(std::move(document)));
    }
}

ExportTarget press_target() {
    return {.name = "press",
            .about = "PDF/X-1a in CMYK for a print shop",
            .write = [](ExportRun& run) { write_press_files(run, layout::Side::front, false); },
            .flags = {"dpi", "bleed", "profile"},
            .takes_tiles = false,
            .next_step = "Each file is one deck: front 1, back 1, front 2..."};
}

} // namespace playproof::exports
