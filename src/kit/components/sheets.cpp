#include "kit/parts.hpp"

#include "base/fingerprint.hpp"
#include "base/text.hpp"
#include "kit/drawing/drawing.hpp"
#include "sheet/poster.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

namespace playproof::kit {
namespace {

using face::Path;
using face::Transform;

Path path_of(const std::vector<sheet::Segment>& lines) {
    Path path;
    for (const sheet::Segment& line : lines) path.move_to(line.from).line_to(line.to);
    return path;
}

/// With the version, or else a code that changes with the card.
face::FacePtr stamped(const Kit& kit, const face::FacePtr& card) {
    std::string text = kit.edition();
    if (text.empty()) text = Fingerprint().add(face::fingerprint(*card)).hex().substr(12);
    return kit.composer.stamped(card, text);
}

/// Lays the components of one part out on sheets.
class SheetMaker {
public:
    SheetMaker(const Kit& kit, ComponentPart part, std::vector<const PrintEntry*> entries)
        : kit_(kit), part_(part), entries_(std::move(entries)), settings_(kit.settings.sheet) {
        const auto has_back = [](const PrintEntry* entry) { return entry->back != nullptr; };
        settings_.sides = kit.settings.sides.value_or(sheet::Sides::duplex);
        if (std::ranges::none_of(entries_, has_back)) settings_.sides = sheet::Sides::fronts;
        if (!in_grids()) {
            settings_.paper.fits_the_card = false;
            settings_.gap = kit.settings.tile_gap;
            settings_.bleed = kit.settings.tile_bleed;
            // A net's own lines are its edge, and it needs room for the scissors.
            if (part_ == ComponentPart::nets) settings_.gap = std::max(settings_.gap, 4_mm);
            widen_margin_for_footer();
        }
    }

    KitPart make() {
        made_ = {
            .name = kind_of(part_).name, .title = kind_of(part_).title, .sides = settings_.sides};
        std::vector<const PrintEntry*> posters;
        for (const PrintEntry* entry : entries_) {
            if (!make_room_for(entry->front->size)) {
                posters.push_back(entry);
                continue;
            }
            copies_.insert(copies_.end(), entry->count, entry);
            pieces_.insert(pieces_.end(), entry->count,
                           {entry->front->size, entry->front->shape, entry->back != nullptr});
        }
        made_.pieces = static_cast<int>(pieces_.size());
        if (pieces_.empty()) made_.sides = sheet::Sides::fronts;
        const auto sheets = in_grids() ? sheet::impose_cards(pieces_, settings_)
                                       : sheet::impose_tiles(pieces_, settings_);
        for (const sheet::SheetSide& page : sheets) add_page(page, sheets.size());
        check_poster_pages(posters);
        for (const PrintEntry* entry : posters) add_poster(*entry);
        made_.advice = advice(!posters.empty());
        return std::move(made_);
    }

    /// Reports what `make` would leave out, without laying out the rest.
    void report_misfits() {
        std::vector<const PrintEntry*> posters;
        for (const PrintEntry* entry : entries_) {
            if (!make_room_for(entry->front->size)) posters.push_back(entry);
        }
        check_poster_pages(posters);
        for (const PrintEntry* entry : posters) add_poster(*entry);
    }

private:
    bool in_grids() const { return part_ == ComponentPart::cards || part_ == ComponentPart::aids; }

    /// Rows of tiles run up to the margin on all sides, where grids of cards leave room.
    void widen_margin_for_footer() {
        sheet::PageSetup wider = settings_;
        wider.margin = std::max(wider.margin, 9_mm);
        const auto loses_its_place = [&](const PrintEntry* entry) {
            const Size size = entry->front->size;
            return sheet::fits_on_paper(size, settings_) && !sheet::fits_on_paper(size, wider);
        };
        if (std::ranges::none_of(entries_, loses_its_place)) settings_ = wider;
    }

    /// An aid as large as the paper is printed without margins.
    bool make_room_for(Size size) {
        if (settings_.paper.fits_the_card || sheet::fits_on_paper(size, settings_)) return true;
        sheet::PageSetup borderless = settings_;
        borderless.margin = {};
        if (part_ != ComponentPart::aids || !sheet::fits_on_paper(size, borderless)) return false;
        settings_ = borderless;
        return true;
    }

    void report_too_large(const Deck& deck) const {
        const bool folded = settings_.sides == sheet::Sides::fold;
        const Size room = sheet::rooms(settings_).front();
        kit_.diagnostics
            .error(Code::card_too_large,
                   fmt::format("{} \"{}\" is {}, which is larger than the paper: {}{} has room for "
                               "{} inside its margins",
                               kind_name(deck.kind), deck.id, to_text(deck.size),
                               folded ? "folded " : "", settings_.paper.name,
                               to_text(Size{std::max(room.width, {}), std::max(room.height, {})})),
                   deck.size_place.source ? deck.size_place : deck.place,
                   "nothing is ever scaled: choose a larger --paper or a smaller --margin, or make "
                   "it a [[board]], which is tiled over pages")
            .details.set("deck", deck.id);
    }

    void report_net_too_large(const PrintEntry& net) const {
        const Deck& die = *net.deck;
        kit_.diagnostics
            .error(
                Code::card_too_large,
                fmt::format("the net of \"{}\" is {}, which does not fit on {}", die.id,
                            to_text(net.front->size), settings_.paper.name),
                die.dice.net_place.source ? die.dice.net_place : die.place,
                "give the die a shorter edge, such as net = \"16mm\", or choose a larger --paper")
            .details.set("deck", die.id);
    }

    void check_poster_pages(const std::vector<const PrintEntry*>& posters) const {
        constexpr std::int64_t most_pages = 1'000;
        if (part_ != ComponentPart::boards) return;
        std::int64_t pages = 0;
        for (const PrintEntry* entry : posters) {
            const Deck& board = *entry->deck;
            pages += sheet::poster_page_count(board.size, kit_.settings.sheet) * entry->count;
            if (pages <= most_pages) continue;
            throw Failure(
                Code::too_large,
                fmt::format("with \"{}\" ({}), the boards take {} pages of {}; the limit is {}",
                            board.id, to_text(board.size), thousands(pages),
                            kit_.settings.sheet.paper.name, thousands(most_pages)),
                board.size_place.source ? board.size_place : board.place,
                "check its size, unit and count, or choose a larger --paper");
        }
    }

    void add_poster(const PrintEntry& entry) {
        if (part_ == ComponentPart::nets) return report_net_too_large(entry);
        if (part_ != ComponentPart::boards) return report_too_large(*entry.deck);
        std::string name = kit_.deck_name(*entry.deck);
        if (entry.deck->cards.size() > 1) name += ": " + entry.card->title();
        auto pages = board_pages(kit_, entry.front, name);
        if (pages.empty()) return report_too_large(*entry.deck);
        if (entry.back && settings_.sides != sheet::Sides::fronts) {
            const auto back = board_pages(kit_, entry.back, name + ", back");
            pages.insert(pages.end(), back.begin(), back.end());
        }
        made_.bookmarks.push_back({name, made_.pages.size()});
        made_.pieces += entry.count;
        for (int copy = 0; copy < entry.count; ++copy) {
            for (const pdf::Page& page : pages) {
                made_.pages.push_back(page);
                if (made_.sides == sheet::Sides::duplex) {
                    made_.pages.push_back(blank_reverse(kit_, page.size));
                }
            }
        }
    }

    void add_slot(pdf::Page& page, const sheet::Placement& slot) {
        const PrintEntry& entry = *copies_[slot.piece];
        const face::FacePtr& face = slot.is_back ? entry.back : entry.front;
        const Size size = slot.trim.size();
        const Transform turn =
            centred_on(size, sheet::whole(size).centre(), slot.upside_down * 180);
        const Transform place = turn.then(Transform::move({slot.trim.x, slot.trim.y}));
        const Rect ink{slot.ink.x - slot.trim.x, slot.ink.y - slot.trim.y, slot.ink.width,
                       slot.ink.height};
        Path clip = in_grids() ? Path::rectangle(turn.apply(ink))
                               : face::cut_outline(face->shape, face->trim(), -ink.x);
        const bool has_stamp = kit_.settings.stamp && !slot.is_back && face->shape == Shape::card;
        page.layers.push_back(
            {has_stamp ? stamped(kit_, face) : face, place, std::move(clip), true});
        if (bookmarked_.insert(entry.deck).second) {
            made_.bookmarks.push_back({kit_.deck_name(*entry.deck), made_.pages.size()});
        }
    }

    /// Most sheets have the same marks, and share one face for them.
    face::FacePtr marks_of(const sheet::SheetSide& page) {
        Drawing drawing(kit_);
        if (page.fold) {
            drawing.stroke(path_of({*page.fold}), Theme::muted, 0.2_mm, {2_mm, 1.5_mm});
        }
        if (in_grids()) {
            const sheet::CutMarks marks = sheet::cut_marks(page, kit_.settings.marks);
            drawing.cut_line(path_of(marks.outside).append(path_of(marks.inside)));
        } else if (kit_.settings.marks != sheet::MarkStyle::none && part_ != ComponentPart::nets) {
            Path outlines;
            for (const sheet::Placement& slot : page.slots) {
                if (slot.is_back) continue;
                outlines.append(face::cut_outline(pieces_[slot.piece].shape, slot.trim));
            }
            drawing.cut_line(outlines);
        }
        const face::FacePtr marks = drawing.face(page.size);
        return marks_.try_emplace(face::fingerprint(*marks), marks).first->second;
    }

    void add_marks_and_footer(pdf::Page& page, const sheet::SheetSide& sheet, std::size_t count) {
        page.layers.push_back({marks_of(sheet)});
        const char* side = sheet.slots.empty() ? " (no backs)" : " (backs)";
        const std::string what = fmt::format(
            "{}{} · {}", page_name(made_.title, made_.pages.size(), count),
            sheet.is_reverse ? side : "", how_to_print(settings_.sides, settings_.flip));
        Drawing drawing(kit_);
        if (drawing.footer(sheet, what)) page.layers.push_back({drawing.face(sheet.size)});
    }

    void check_offset(const sheet::SheetSide& sheet, const Transform& to_paper, Rect paper) {
        const Length least = std::min(3_mm, settings_.margin);
        const Rect printable = paper.grown(sheet::tolerance - least);
        const auto is_lost = [&](const sheet::Placement& slot) {
            const Rect trim = to_paper.apply(slot.trim);
            return trim.x < printable.x || trim.y < printable.y ||
                   trim.right() > printable.right() || trim.bottom() > printable.bottom();
        };
        if (settings_.paper.fits_the_card || has_warned_of_offset_ ||
            std::ranges::none_of(sheet.slots, is_lost)) {
            return;
        }
        has_warned_of_offset_ = true;
        const Length most =
            std::max({sheet.shift.x, -sheet.shift.x, sheet.shift.y, -sheet.shift.y});
        kit_.diagnostics.warn(
            Code::offset_past_margin,
            fmt::format("the offset moves backs in {} to the paper's edge, where printers leave "
                        "it white",
                        made_.file_name()),
            {}, fmt::format("add --margin {:g}mm", std::ceil((most + least).mm())));
    }

    void add_page(const sheet::SheetSide& sheet, std::size_t count) {
        pdf::Page page{.size = sheet.turned_upright ? sheet.size.turned() : sheet.size};
        for (const sheet::Placement& slot : sheet.slots) add_slot(page, slot);
        if (!settings_.paper.fits_the_card) add_marks_and_footer(page, sheet, count);
        const Rect paper = sheet::whole(page.size);
        const Transform to_paper = centred_on(sheet.size, paper.centre(), sheet.turned_upright * 90)
                                       .then(Transform::move(sheet.shift));
        for (pdf::Layer& layer : page.layers) layer.transform = layer.transform.then(to_paper);
        if (sheet.shift != Point{}) check_offset(sheet, to_paper, paper);
        if (sheet.trim_box) {
            const Rect trim = to_paper.apply(*sheet.trim_box);
            page.trim_box = face::overlap(trim, paper);
            page.bleed_box = face::overlap(trim.grown(settings_.bleed), paper);
        }
        made_.pages.push_back(std::move(page));
    }

    std::string advice(bool has_posters) const {
        if (part_ == ComponentPart::stickers)
            return "Use label paper, then cut them out and stick them on blank dice.";
        if (part_ == ComponentPart::nets)
            return "Instead of stickers. Card stock: cut solid, fold dashed and glue the tabs "
                   "inside.";
        std::string text = in_grids() ? "Use card stock" : "Glue to thick card";
        if (settings_.sides == sheet::Sides::fold) {
            text += ", fold along the dashed line and glue the halves together";
        }
        if (kit_.settings.marks == sheet::MarkStyle::none || settings_.paper.fits_the_card) {
            text += ", then cut to size.";
        } else {
            text += in_grids() ? ", then cut from mark to mark." : ", then cut along the outlines.";
        }
        if (has_posters) {
            text +=
                " For a board on several pages, trim each page's top and left edges and glue it "
                "over its neighbours' strips so that the targets meet.";
        }
        return text;
    }

    const Kit& kit_;
    ComponentPart part_;
    std::vector<const PrintEntry*> entries_;
    sheet::PageSetup settings_;
    std::vector<sheet::Piece> pieces_;
    std::vector<const PrintEntry*> copies_; ///< one for each piece
    std::set<const Deck*> bookmarked_;
    std::map<std::uint64_t, face::FacePtr> marks_;
    bool has_warned_of_offset_ = false;
    KitPart made_;
};

void check_backs(const Kit& kit, const PrintList& entries) {
    const auto sides = kit.settings.sides;
    if (sides.value_or(sheet::Sides::fronts) == sheet::Sides::fronts) return;
    std::set<const Deck*> reported;
    for (const PrintEntry& entry : entries) {
        const Deck& deck = *entry.deck;
        if (entry.back || deck.kind != ComponentKind::deck || entry.part != ComponentPart::cards)
            continue;
        if (!reported.insert(&deck).second) continue;
        const bool some = std::ranges::any_of(deck.cards, [](auto& card) { return !!card.back; });
        kit.diagnostics
            .error(Code::missing_back,
                   fmt::format("deck \"{}\" has no back{}, which {} printing needs", deck.id,
                               some ? fmt::format(" for \"{}\"", entry.card->title()) : "",
                               sides_names()[static_cast<std::size_t>(*sides)]),
                   some ? entry.card->place : deck.place,
                   "give the deck back = \"plain\" in the game file, which `playproof new DIR "
                   "--from TABLE` "
                   "writes for a bare table; or print with --sides fronts")
            .details.set("deck", deck.id);
    }
}

std::vector<const PrintEntry*> members_of(ComponentPart part, const PrintList& entries) {
    std::vector<const PrintEntry*> members;
    for (const PrintEntry& entry : entries) {
        if (entry.part == part) members.push_back(&entry);
    }
    return members;
}

/// A deck's cards have one size, so one with a back and one without stand for all.
std::vector<const Card*> sample_of_cards(const Game& game) {
    std::vector<const Card*> cards;
    for (const Deck& deck : game.decks) {
        std::set<bool> seen;
        for (const Card& card : deck.cards) {
            const bool counts = card.count > 0 && seen.insert(card.back.has_value()).second;
            if (counts || deck.kind == ComponentKind::die) cards.push_back(&card);
        }
    }
    return cards;
}

} // namespace

void note_unprintable_components(layout::Composer& composer, Diagnostics& diagnostics) {
    Diagnostics found;
    const Kit kit(composer, {}, "", found);
    try {
        const PrintList entries = make_print_list(kit, sample_of_cards(kit.game));
        check_backs(kit, entries);
        for (const ComponentPart part : all_component_parts)
            SheetMaker(kit, part, members_of(part, entries)).report_misfits();
    } catch (const Failure& failure) {
        found.add(failure.diagnostic());
    }
    found.drop_repeats();
    for (Diagnostic& finding : found.all()) {
        if (finding.severity != Severity::error) continue;
        finding.severity = Severity::note;
        finding.not_understood = false;
        finding.notes.emplace_back("`print` stops at this, unless its flags settle it");
        diagnostics.add(std::move(finding));
    }
}

Parts component_parts(const Kit& kit, const PrintList& entries) {
    check_backs(kit, entries);
    Parts parts;
    for (const ComponentPart part : all_component_parts) {
        KitPart made = SheetMaker(kit, part, members_of(part, entries)).make();
        if (!made.pages.empty()) parts.push_back(std::move(made));
    }
    return parts;
}

} // namespace playproof::kit
