#include "kit/parts.hpp"

#include "base/text.hpp"
#include "kit/drawing/drawing.hpp"
#include "kit/wording.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace playproof::kit {
namespace {

bool has_duplex_pieces(const Kit&, const Parts& parts) {
    return std::ranges::any_of(parts, [](const KitPart& part) {
        return part.pieces > 0 && part.sides == sheet::Sides::duplex;
    });
}

KitPart named(KitPart part, const PartKind& kind) {
    part.name = kind.name;
    part.title = kind.title;
    return part;
}

/// A rulebook's title goes on with its language, which needs no words.
std::string title_in_language(const Kit& kit, const KitPart& part) {
    if (is_english(kit.language()) || !part.title.starts_with("Rulebook"))
        return kit.say(part.title);
    const std::size_t code = part.title.find(" (");
    return (part.name.ends_with("-booklet") ? kit.say("Booklet") : kit.say("Rulebook")) +
           (code == std::string::npos ? ""
                                      : part.title.substr(code, part.title.find(')') + 1 - code));
}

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
        whole.bookmarks.push_back({title_in_language(kit, part), numbers.front()});
        for (const pdf::Bookmark& mark : part.bookmarks) {
            whole.bookmarks.push_back({mark.title, numbers[mark.page], mark.depth + 1});
        }
    }
    return whole;
}

pdf::Document document_of(const Kit& kit, const KitPart& part) {
    const bool long_edge = kit.settings.sheet.flip == sheet::Flip::long_edge;
    const auto both_sides = long_edge ? pdf::Duplex::long_edge : pdf::Duplex::short_edge;
    return {kit.title() + ": " + title_in_language(kit, part), kit.credit(), part.pages,
            part.bookmarks, part.sides == sheet::Sides::duplex ? both_sides : pdf::Duplex::off};
}

/// `sizes` has the bytes of pictures in each file.
void note_large_files(const Kit& kit, const Parts& parts, const std::vector<std::uint64_t>& sizes) {
    constexpr std::uint64_t megabyte = 1'000'000;
    std::vector<std::string> names;
    for (std::size_t index = 0; index < sizes.size(); ++index) {
        if (sizes[index] <= 100 * megabyte) continue;
        names.push_back(
            fmt::format("{} MB in {}", sizes[index] / megabyte, parts[index].file_name()));
    }
    if (names.empty()) return;
    kit.diagnostics.note(
        Code::large_pdf, "pictures take " + listed(names, "and"), {},
        kit.settings.small
            ? "for smaller files, add a lower --max-dpi, or print one --deck at a time"
            : "to mail it or upload it to a copy shop, add --small");
}

} // namespace

const std::vector<PartKind>& part_kinds() {
    static const std::vector<PartKind> kinds{
        {"cover", "Cover",
         "the parts list, which values are provisional, and how to print and assemble each file"},
        // In the order of ComponentPart.
        {"cards", "Cards", "every deck of cards, and every aid up to 3.5 x 5.5 in"},
        {"aids", "Player aids", "larger aids, and aids in the game's further languages"},
        {"tokens", "Tokens and tiles", "tokens, and whatever else is round, square, hex or oblong"},
        {"boards", "Boards", "boards, with their maps and tracks"},
        {"stickers", "Dice stickers", "a sticker for each side of each die"},
        {"nets", "Dice nets", "each die as one piece to fold and glue"},

        {"rulebook", "Rulebook", "the rulebook, and each translation of it", rulebook_parts,
         nullptr, "`rulebook.pdf`, `rulebook-fr.pdf`"},
        {"booklet", "Booklet", "the rulebook on half pages, in the order for folding",
         booklet_parts, nullptr, "`rulebook-booklet.pdf`, `rulebook-fr-booklet.pdf`"},
        {"tuck-box", "Tuck box", "a box for each size of card", tuck_box_parts,
         [](const Kit& kit, const Parts&) { return kit.settings.tuck_box; }},
        {"score-pad", "Score pad", "score tables, with a column for each player, up to eight",
         score_pad_parts, [](const Kit& kit, const Parts&) { return kit.settings.score_pad; }},
        {"feedback", "Feedback form", "a form for playtesters", feedback_parts,
         [](const Kit& kit, const Parts&) { return kit.settings.feedback; }},
        {"sell-sheet", "Sell sheet", "one page that presents the game to a publisher",
         sell_sheet_parts,
         [](const Kit& kit, const Parts&) {
             return kit.settings.sell_sheet.is_wanted.value_or(!kit.game.about.empty());
         }},
        {"calibration", "Calibration", "the sheet that lines up backs, when any are duplex",
         calibration_parts, has_duplex_pieces},
    };
    return kinds;
}

const PartKind& kind_of(ComponentPart part) {
    return part_kinds()[1 + static_cast<std::size_t>(part)];
}

std::vector<std::string> component_kinds() {
    std::vector<std::string> names;
    for (const ComponentPart part : all_component_parts) names.push_back(kind_of(part).name);
    return names;
}

Parts make_parts(const Kit& kit, const PrintList& entries, const std::vector<std::string>& kinds) {
    const auto is_asked = [&](std::string_view kind) {
        return std::ranges::count(kinds, kind) > 0;
    };
    // The cover lists the whole kit, so it needs all of it made.
    const bool whole_kit = kinds.empty() || is_asked("cover");
    PrintList wanted = entries;
    std::erase_if(wanted,
                  [&](auto& entry) { return !whole_kit && !is_asked(kind_of(entry.part).name); });
    Parts made = component_parts(kit, wanted);
    Parts asked = made;
    std::erase_if(asked,
                  [&](const KitPart& part) { return !kinds.empty() && !is_asked(part.name); });
    for (const PartKind& kind : part_kinds()) {
        const bool is_usual = whole_kit && (!kind.is_usual || kind.is_usual(kit, made));
        if (!kind.make || !(is_usual || is_asked(kind.name))) continue;
        for (KitPart& part : kind.make(kit, entries)) {
            if (part.pages.empty()) continue;
            made.push_back(part.name.empty() ? named(std::move(part), kind) : std::move(part));
            if (kinds.empty() || is_asked(kind.name)) asked.push_back(made.back());
        }
    }
    if (whole_kit)
        asked.insert(asked.begin(), named(cover_part(kit, entries, made), part_kinds().front()));
    if (kinds.empty()) asked.push_back(combined(kit, asked));
    return asked;
}

std::vector<WrittenFile> write_parts(const Kit& kit, const Parts& parts, const fs::path& folder,
                                     OutputFiles& files) {
    std::vector<pdf::Document> documents;
    for (const KitPart& part : parts) documents.push_back(document_of(kit, part));
    const pdf::WriteOptions options{
        .paint = {.low_ink = kit.settings.low_ink, .guides = kit.settings.guides},
        .pictures = {static_cast<double>(kit.settings.max_dpi), kit.settings.small},
        .jobs = kit.jobs};
    std::vector<WrittenFile> written(parts.size());
    std::vector<ByteSink> sinks;
    // They are written side by side, so each file is opened while those before it are open.
    const std::function<void()> open_next = [&] {
        if (sinks.size() == parts.size()) {
            return note_large_files(kit, parts, pdf::stream_documents(documents, options, sinks));
        }
        WrittenFile& file = written[sinks.size()];
        file.name = parts[sinks.size()].file_name();
        file.checksum = files.stream(folder / file.name, [&](const ByteSink& sink) {
            sinks.push_back(sink);
            open_next();
        });
    };
    open_next();
    return written;
}

face::FacePtr face_of(const pdf::Page& page) {
    face::Face face{.size = page.size, .shape = Shape::oblong};
    for (const pdf::Layer& layer : page.layers) {
        face::Items items{{face::FaceItem{face::made_in_full(layer.face), {}, face::full_bleed}}};
        if (!layer.is_component) items = layer.face->items;
        face.items.emplace_back().what =
            face::GroupItem{std::move(items), layer.transform, layer.clip};
    }
    return std::make_shared<const face::Face>(std::move(face));
}

} // namespace playproof::kit
