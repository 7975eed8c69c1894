#include "kit/parts.hpp"

#include "kit/drawing/footer.hpp"
#include "kit/extras.hpp"
#include "kit/rulebook.hpp"
#include "kit/sheets.hpp"

#include <algorithm>
#include <array>

namespace playproof::kit {
namespace {

using Parts = std::vector<KitPart>;

bool always(const Kit&, const Parts&) { return true; }

bool has_duplex_pieces(const Kit&, const Parts& parts) {
    return std::ranges::any_of(parts, [](const KitPart& part) {
        return part.pieces > 0 && part.sides == sheet::Sides::duplex;
    });
}

/// What follows the components.
struct Extra {
    std::string_view kind;
    /// Whether the whole kit has it, given the parts before. `--only` gets it regardless.
    bool (*is_usual)(const Kit&, const Parts&);
    Parts (*make)(const Kit&, const PrintList&);
};

constexpr std::array extras{
    Extra{"rulebook", always, [](const Kit& kit, const PrintList&) { return rulebook_parts(kit); }},
    Extra{"booklet", always, [](const Kit& kit, const PrintList&) { return booklet_parts(kit); }},
    Extra{"tuck-box", [](const Kit& kit, const Parts&) { return kit.settings.tuck_box; },
          [](const Kit& kit, const PrintList& entries) {
              return Parts{tuck_box_part(kit, entries)};
          }},
    Extra{"score-pad", [](const Kit& kit, const Parts&) { return kit.settings.score_pad; },
          [](const Kit& kit, const PrintList&) { return Parts{score_pad_part(kit)}; }},
    Extra{"feedback", [](const Kit& kit, const Parts&) { return kit.settings.feedback; },
          [](const Kit& kit, const PrintList&) { return Parts{feedback_part(kit)}; }},
    Extra{"calibration", has_duplex_pieces,
          [](const Kit& kit, const PrintList&) { return Parts{calibration_part(kit)}; }},
};

/// If any pieces need both sides, it is all arranged to be printed that way in one go.
KitPart combined(const Kit& kit, const Parts& parts) {
    KitPart whole{.name = "kit", .title = "Playtest kit"};
    if (has_duplex_pieces(kit, parts)) whole.sides = sheet::Sides::duplex;
    for (const KitPart& part : parts) {
        if (!part.in_combined) continue;
        const bool spaced = whole.sides == sheet::Sides::duplex && part.sides != whole.sides;
        std::vector<std::size_t> numbers;
        for (const pdf::Page& page : part.pages) {
            const bool starts_sheet = spaced || numbers.empty();
            if (whole.sides == sheet::Sides::duplex && starts_sheet &&
                whole.pages.size() % 2 == 1) {
                whole.pages.push_back(blank_reverse(kit, whole.pages.back().size));
            }
            numbers.push_back(whole.pages.size());
            whole.pages.push_back(page);
        }
        whole.bookmarks.push_back({part.title, numbers.front()});
        for (const pdf::Bookmark& mark : part.bookmarks) {
            whole.bookmarks.push_back({mark.title, numbers[mark.page], mark.depth + 1});
        }
    }
    return whole;
}

pdf::Document document_of(const Kit& kit, const KitPart& part) {
    const bool long_edge = kit.settings.sheet.flip == sheet::Flip::long_edge;
    const auto both_sides = long_edge ? pdf::Duplex::long_edge : pdf::Duplex::short_edge;
    return {kit.title() + ": " + part.title, kit.credit(kit.language()), part.pages, part.bookmarks,
            part.sides == sheet::Sides::duplex ? both_sides : pdf::Duplex::off};
}

} // namespace

std::vector<std::string> component_kinds() {
    return {part_name(ComponentPart::cards), part_name(ComponentPart::aids),
            part_name(ComponentPart::tokens), part_name(ComponentPart::boards)};
}

std::vector<std::string> part_kinds() {
    std::vector<std::string> kinds = component_kinds();
    kinds.insert(kinds.begin(), "cover");
    for (const Extra& extra : extras) kinds.emplace_back(extra.kind);
    return kinds;
}

Parts make_parts(const Kit& kit, const PrintList& entries, const std::vector<std::string>& kinds) {
    const auto is_asked = [&](std::string_view kind) {
        return std::ranges::count(kinds, kind) > 0;
    };
    // The cover lists the whole kit, so it needs all of it made.
    const bool whole_kit = kinds.empty() || is_asked("cover");
    PrintList wanted = entries;
    std::erase_if(wanted,
                  [&](auto& entry) { return !whole_kit && !is_asked(part_name(entry.part)); });
    Parts made = component_parts(kit, wanted);
    Parts asked = made;
    std::erase_if(asked,
                  [&](const KitPart& part) { return !kinds.empty() && !is_asked(part.name); });
    for (const Extra& extra : extras) {
        if (!is_asked(extra.kind) && !(whole_kit && extra.is_usual(kit, made))) continue;
        for (const KitPart& part : extra.make(kit, entries)) {
            if (part.pages.empty()) continue;
            made.push_back(part);
            if (kinds.empty() || is_asked(extra.kind)) asked.push_back(part);
        }
    }
    if (whole_kit) asked.insert(asked.begin(), cover_part(kit, entries, made));
    if (kinds.empty()) asked.push_back(combined(kit, asked));
    return asked;
}

std::vector<WrittenFile> write_parts(const Kit& kit, const Parts& parts, const fs::path& folder,
                                     OutputFiles& files) {
    std::vector<pdf::Document> documents;
    for (const KitPart& part : parts) documents.push_back(document_of(kit, part));
    std::vector<WrittenFile> written;
    pdf::write_documents(
        documents, {.low_ink = kit.settings.low_ink, .guides = kit.settings.guides},
        [&](std::size_t index, std::string_view bytes) {
            written.push_back(stage_file(folder, parts[index].file_name(), bytes, files));
        });
    return written;
}

face::FacePtr face_of(const pdf::Page& page) {
    face::Face face{.size = page.size, .shape = Shape::oblong};
    for (const pdf::Layer& layer : page.layers) {
        face::Items items{{face::FaceItem{layer.face, {}, face::full_bleed}}};
        if (!layer.is_component) items = layer.face->items;
        face.items.push_back({face::GroupItem{std::move(items), layer.transform, layer.clip}});
    }
    return std::make_shared<const face::Face>(std::move(face));
}

} // namespace playproof::kit
