#include "kit/kit.hpp"

#include "kit/extras.hpp"
#include "kit/footer.hpp"
#include "kit/rulebook.hpp"
#include "kit/sheets.hpp"

#include <algorithm>
#include <array>

namespace playproof::kit {
namespace {

using Parts = std::vector<Part>;

bool always(const Job&, const Parts&) { return true; }

bool has_duplex_pieces(const Job&, const Parts& parts) {
    return std::ranges::any_of(parts, [](const Part& part) {
        return part.pieces > 0 && part.sides == sheet::Sides::duplex;
    });
}

/// What follows the components.
struct Extra {
    std::string_view kind;
    /// Whether the whole kit has it, given the parts before. `--only` gets it regardless.
    bool (*is_usual)(const Job&, const Parts&);
    Parts (*make)(const Job&, const Prints&);
};

constexpr std::array extras{
    Extra{"rulebook", always, [](const Job& job, const Prints&) { return rulebook_parts(job); }},
    Extra{"booklet", always, [](const Job& job, const Prints&) { return booklet_parts(job); }},
    Extra{"tuck-box", [](const Job& job, const Parts&) { return job.settings.tuck_box; },
          [](const Job& job, const Prints& prints) { return Parts{tuck_box_part(job, prints)}; }},
    Extra{"score-pad", [](const Job& job, const Parts&) { return job.settings.score_pad; },
          [](const Job& job, const Prints&) { return Parts{score_pad_part(job)}; }},
    Extra{"feedback", [](const Job& job, const Parts&) { return job.settings.feedback; },
          [](const Job& job, const Prints&) { return Parts{feedback_part(job)}; }},
    Extra{"calibration", has_duplex_pieces,
          [](const Job& job, const Prints&) { return Parts{calibration_part(job)}; }},
};

/// If any pieces need both sides, it is all arranged to be printed that way in one go.
Part combined(const Job& job, const Parts& parts) {
    Part whole{.name = "kit", .title = "Playtest kit"};
    if (has_duplex_pieces(job, parts)) whole.sides = sheet::Sides::duplex;
    for (const Part& part : parts) {
        if (!part.in_combined) continue;
        const bool spaced = whole.sides == sheet::Sides::duplex && part.sides != whole.sides;
        std::vector<std::size_t> numbers;
        for (const pdf::Page& page : part.pages) {
            const bool starts_sheet = spaced || numbers.empty();
            if (whole.sides == sheet::Sides::duplex && starts_sheet &&
                whole.pages.size() % 2 == 1) {
                whole.pages.push_back(blank_reverse(job, whole.pages.back().size));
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

pdf::Document document_of(const Job& job, const Part& part) {
    const bool long_edge = job.settings.sheet.flip == sheet::Flip::long_edge;
    const auto both_sides = long_edge ? pdf::Duplex::long_edge : pdf::Duplex::short_edge;
    return {job.title() + ": " + part.title, job.credit(job.language()), part.pages, part.bookmarks,
            part.sides == sheet::Sides::duplex ? both_sides : pdf::Duplex::off};
}

} // namespace

std::vector<std::string> component_kinds() {
    return {tray_name(Tray::cards), tray_name(Tray::aids), tray_name(Tray::tokens),
            tray_name(Tray::boards)};
}

std::vector<std::string> part_kinds() {
    std::vector<std::string> kinds = component_kinds();
    kinds.insert(kinds.begin(), "cover");
    for (const Extra& extra : extras) kinds.emplace_back(extra.kind);
    return kinds;
}

Parts make_parts(const Job& job, const Prints& prints, const std::vector<std::string>& kinds) {
    const auto is_asked = [&](std::string_view kind) {
        return std::ranges::count(kinds, kind) > 0;
    };
    // The cover lists the whole kit, so it needs all of it made.
    const bool whole_kit = kinds.empty() || is_asked("cover");
    Prints wanted = prints;
    std::erase_if(wanted,
                  [&](auto& print) { return !whole_kit && !is_asked(tray_name(print.tray)); });
    Parts made = component_parts(job, wanted);
    Parts asked = made;
    std::erase_if(asked, [&](const Part& part) { return !kinds.empty() && !is_asked(part.name); });
    for (const Extra& extra : extras) {
        if (!is_asked(extra.kind) && !(whole_kit && extra.is_usual(job, made))) continue;
        for (const Part& part : extra.make(job, prints)) {
            if (part.pages.empty()) continue;
            made.push_back(part);
            if (kinds.empty() || is_asked(extra.kind)) asked.push_back(part);
        }
    }
    if (whole_kit) asked.insert(asked.begin(), cover_part(job, prints, made));
    if (kinds.empty()) asked.push_back(combined(job, asked));
    return asked;
}

std::vector<WrittenFile> write_parts(const Job& job, const Parts& parts, const fs::path& folder,
                                     OutputFiles& files) {
    std::vector<pdf::Document> documents;
    for (const Part& part : parts) documents.push_back(document_of(job, part));
    std::vector<WrittenFile> written;
    pdf::write_documents(
        documents, {.low_ink = job.settings.low_ink, .guides = job.settings.guides},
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
