#include "kit/sheets.hpp"

#include "base/fingerprint.hpp"
#include "base/text.hpp"
#include "kit/footer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

namespace playproof::kit {
namespace {

using face::Path;
using face::Transform;

Path path_of(const std::vector<sheet::Line>& lines) {
    Path path;
    for (const sheet::Line& line : lines) path.move_to(line.from).line_to(line.to);
    return path;
}

/// Dark on a light line, so that it shows on any picture.
void draw_cut_line(Canvas& canvas, const Path& path) {
    if (path.empty()) return;
    canvas.stroke(path, face::white, 0.3_mm);
    canvas.stroke(path, Look::ink, 0.12_mm);
}

/// With the version, or else a code that changes with the card.
face::FacePtr stamped(const Job& job, const face::FacePtr& card) {
    std::string text = job.edition();
    if (text.empty()) text = Fingerprint().add(face::fingerprint(*card)).hex().substr(12);
    return job.composer.stamped(card, text);
}

/// Lays one tray's prints out on sheets.
class TrayPrinter {
public:
    TrayPrinter(const Job& job, Tray tray, std::vector<const Print*> prints)
        : job_(job), tray_(tray), prints_(std::move(prints)), settings_(job.settings.sheet) {
        const auto has_back = [](const Print* print) { return print->back != nullptr; };
        settings_.sides = job.settings.sides.value_or(sheet::Sides::duplex);
        if (std::ranges::none_of(prints_, has_back)) settings_.sides = sheet::Sides::fronts;
        if (!in_grids()) {
            settings_.paper.fits_the_card = false;
            settings_.gap = job.settings.tile_gap;
            settings_.bleed = job.settings.tile_bleed;
            widen_margin_for_footer();
        }
    }

    Part print() {
        constexpr std::array titles{"Cards", "Player aids", "Tokens and tiles", "Boards"};
        const auto index = static_cast<std::size_t>(tray_);
        part_ = {.name = tray_name(tray_), .title = titles.at(index), .sides = settings_.sides};
        std::vector<const Print*> posters;
        for (const Print* print : prints_) {
            if (!make_room_for(*print->deck)) {
                posters.push_back(print);
                continue;
            }
            copies_.insert(copies_.end(), print->count, print);
            pieces_.insert(pieces_.end(), print->count,
                           {print->deck->size, print->deck->shape, print->back != nullptr});
        }
        part_.pieces = static_cast<int>(pieces_.size());
        if (pieces_.empty()) part_.sides = sheet::Sides::fronts;
        const auto sheets = in_grids() ? sheet::impose_cards(pieces_, settings_)
                                       : sheet::impose_tiles(pieces_, settings_);
        for (const sheet::Page& page : sheets) add_page(page, sheets.size());
        for (const Print* print : posters) add_poster(*print);
        part_.advice = advice(!posters.empty());
        return std::move(part_);
    }

private:
    bool in_grids() const { return tray_ == Tray::cards || tray_ == Tray::aids; }

    /// Rows of tiles run up to the margin on all sides, where grids of cards leave room.
    void widen_margin_for_footer() {
        sheet::Settings wider = settings_;
        wider.margin = std::max(wider.margin, 9_mm);
        const auto loses_its_place = [&](const Print* print) {
            const Size size = print->deck->size;
            return sheet::fits_on_paper(size, settings_) && !sheet::fits_on_paper(size, wider);
        };
        if (std::ranges::none_of(prints_, loses_its_place)) settings_ = wider;
    }

    /// An aid as large as the paper is printed without margins.
    bool make_room_for(const Deck& deck) {
        if (settings_.paper.fits_the_card || sheet::fits_on_paper(deck.size, settings_))
            return true;
        sheet::Settings borderless = settings_;
        borderless.margin = {};
        if (tray_ != Tray::aids || !sheet::fits_on_paper(deck.size, borderless)) return false;
        settings_ = borderless;
        return true;
    }

    void report_too_large(const Deck& deck) const {
        const bool folded = settings_.sides == sheet::Sides::fold;
        const Size room = sheet::rooms(settings_).front();
        job_.diagnostics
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

    void add_poster(const Print& print) {
        if (tray_ != Tray::boards) return report_too_large(*print.deck);
        std::string name = job_.deck_name(*print.deck);
        if (print.deck->cards.size() > 1) name += ": " + print.card->title();
        auto pages = board_pages(job_, print.front, name);
        if (pages.empty()) return report_too_large(*print.deck);
        if (print.back && settings_.sides != sheet::Sides::fronts) {
            const auto back = board_pages(job_, print.back, name + ", back");
            pages.insert(pages.end(), back.begin(), back.end());
        }
        part_.bookmarks.push_back({name, part_.pages.size()});
        part_.pieces += print.count;
        for (int copy = 0; copy < print.count; ++copy) {
            for (const pdf::Page& page : pages) {
                part_.pages.push_back(page);
                if (part_.sides == sheet::Sides::duplex) {
                    part_.pages.push_back(blank_reverse(job_, page.size));
                }
            }
        }
    }

    void add_slot(pdf::Page& page, const sheet::Slot& slot) {
        const Print& print = *copies_[slot.piece];
        const face::FacePtr& face = slot.is_back ? print.back : print.front;
        const Size size = slot.trim.size();
        const Transform turn =
            centred_on(size, sheet::whole(size).centre(), slot.upside_down * 180);
        const Transform place = turn.then(Transform::move({slot.trim.x, slot.trim.y}));
        const Rect ink{slot.ink.x - slot.trim.x, slot.ink.y - slot.trim.y, slot.ink.width,
                       slot.ink.height};
        Path clip = in_grids() ? Path::rectangle(turn.apply(ink))
                               : face::cut_outline(face->shape, face->trim(), -ink.x);
        const bool has_stamp = job_.settings.stamp && !slot.is_back && face->shape == Shape::card;
        page.layers.push_back(
            {has_stamp ? stamped(job_, face) : face, place, std::move(clip), true});
        if (bookmarked_.insert(print.deck).second) {
            part_.bookmarks.push_back({job_.deck_name(*print.deck), part_.pages.size()});
        }
    }

    face::FacePtr marks_of(const sheet::Page& page) const {
        Canvas canvas(job_);
        if (page.fold) {
            canvas.stroke(path_of({*page.fold}), Look::muted, 0.2_mm, {2_mm, 1.5_mm});
        }
        if (in_grids()) {
            const sheet::CutMarks marks = sheet::cut_marks(page, job_.settings.marks);
            draw_cut_line(canvas, path_of(marks.outside).append(path_of(marks.inside)));
        } else if (job_.settings.marks != sheet::MarkStyle::none) {
            Path outlines;
            for (const sheet::Slot& slot : page.slots) {
                if (slot.is_back) continue;
                outlines.append(face::cut_outline(pieces_[slot.piece].shape, slot.trim));
            }
            draw_cut_line(canvas, outlines);
        }
        return canvas.face(page.size);
    }

    void add_furniture(pdf::Page& page, const sheet::Page& sheet, std::size_t count) const {
        page.layers.push_back({marks_of(sheet)});
        const auto strip = sheet::footer_strip(sheet);
        if (!strip) return;
        Canvas canvas(job_);
        const char* side = sheet.slots.empty() ? " (no backs)" : " (backs)";
        draw_footer(canvas, job_, *strip,
                    fmt::format("{}{} · {}", page_name(part_.title, part_.pages.size(), count),
                                sheet.is_reverse ? side : "",
                                how_to_print(settings_.sides, settings_.flip)));
        page.layers.push_back({canvas.face(sheet.size)});
    }

    void check_offset(const sheet::Page& sheet, const Transform& to_paper, Rect paper) {
        const Length least = std::min(3_mm, settings_.margin);
        const Rect printable = paper.grown(sheet::tolerance - least);
        const auto is_lost = [&](const sheet::Slot& slot) {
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
        job_.diagnostics.warn(
            Code::offset_past_margin,
            fmt::format("the offset moves backs in {} to the paper's edge, where printers leave "
                        "it white",
                        part_.file_name()),
            {}, fmt::format("add --margin {:g}mm", std::ceil((most + least).mm())));
    }

    void add_page(const sheet::Page& sheet, std::size_t count) {
        pdf::Page page{.size = sheet.turned_upright ? sheet.size.turned() : sheet.size};
        for (const sheet::Slot& slot : sheet.slots) add_slot(page, slot);
        if (!settings_.paper.fits_the_card) add_furniture(page, sheet, count);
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
        part_.pages.push_back(std::move(page));
    }

    std::string advice(bool has_posters) const {
        std::string text = in_grids() ? "Use card stock" : "Glue to thick card";
        if (settings_.sides == sheet::Sides::fold) {
            text += ", fold along the dashed line and glue the halves together";
        }
        if (job_.settings.marks == sheet::MarkStyle::none || settings_.paper.fits_the_card) {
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

    const Job& job_;
    Tray tray_;
    std::vector<const Print*> prints_;
    sheet::Settings settings_;
    std::vector<sheet::Piece> pieces_;
    std::vector<const Print*> copies_; ///< one for each piece
    std::set<const Deck*> bookmarked_;
    bool has_warned_of_offset_ = false;
    Part part_;
};

void check_backs(const Job& job, const Prints& prints) {
    const auto sides = job.settings.sides;
    if (sides.value_or(sheet::Sides::fronts) == sheet::Sides::fronts) return;
    std::set<const Deck*> reported;
    for (const Print& print : prints) {
        const Deck& deck = *print.deck;
        if (print.back || deck.kind != ComponentKind::deck || print.tray != Tray::cards) continue;
        if (!reported.insert(&deck).second) continue;
        const bool some = std::ranges::any_of(deck.cards, [](auto& card) { return !!card.back; });
        job.diagnostics
            .error(Code::missing_back,
                   fmt::format("deck \"{}\" has no back{}, which {} printing needs", deck.id,
                               some ? fmt::format(" for \"{}\"", print.card->title()) : "",
                               sides_names()[static_cast<std::size_t>(*sides)]),
                   some ? print.card->place : deck.place,
                   "give the deck back = \"plain\" in the game file, which `playproof new DIR "
                   "--from TABLE` "
                   "writes for a bare table; or print with --sides fronts")
            .details.set("deck", deck.id);
    }
}

} // namespace

std::vector<Part> component_parts(const Job& job, const Prints& prints) {
    check_backs(job, prints);
    std::vector<Part> parts;
    for (const Tray tray : {Tray::cards, Tray::aids, Tray::tokens, Tray::boards}) {
        std::vector<const Print*> members;
        for (const Print& print : prints) {
            if (print.tray == tray) members.push_back(&print);
        }
        Part part = TrayPrinter(job, tray, std::move(members)).print();
        if (!part.pages.empty()) parts.push_back(std::move(part));
    }
    return parts;
}

} // namespace playproof::kit
