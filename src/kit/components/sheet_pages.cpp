// Draws sheets that have been laid out: their pieces, marks and footers.

#include "base/fingerprint.hpp"
#include "kit/components/sheet_run.hpp"
#include "kit/drawing/drawing.hpp"
#include "sheet/label_sheet.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

namespace playproof::kit {
namespace {

using face::Path;
using face::Transform;

/// With the version, or else a code that changes with the card.
face::FacePtr stamped(const Kit& kit, const face::FacePtr& card) {
    std::string text = kit.edition();
    if (text.empty()) text = Fingerprint().add(face::fingerprint(*card)).hex().substr(12);
    return kit.composer.stamped(card, text);
}

class SheetPainter {
public:
    SheetPainter(const Kit& kit, std::size_t page_count, KitPart& part)
        : kit_(kit), page_count_(page_count), part_(part) {}

    void add(const SheetRun& run) {
        for (const sheet::SheetSide& side : run.sheets) {
            add_page(run, side);
            if (part_.sides == sheet::Sides::duplex && run.setup.sides != part_.sides)
                part_.pages.push_back(blank_reverse(kit_, side.size));
        }
    }

private:
    /// In the face's own coordinates.
    Path clip_of(const SheetRun& run, const sheet::Placement& slot, const face::Face& face,
                 const Transform& place) {
        if (!slot.ink_corners.empty())
            return Path::polygon(slot.ink_corners).transformed(place.inverse());
        if (run.labels || face.shape.is_rectangular())
            return Path::rectangle(place.inverse().apply(slot.ink));
        const Length bleed = slot.trim.x - slot.ink.x;
        const auto [known, is_new] = bleeds_.try_emplace({&face, std::lround(bleed / 0.001_mm)});
        if (is_new) known->second = face::cut_outline(face.shape, face.trim(), bleed);
        return known->second;
    }

    void add_slot(pdf::Page& page, const SheetRun& run, const sheet::Placement& slot) {
        const PrintEntry& entry = run.entries[run.entry_of[slot.piece]];
        const face::FacePtr& face = slot.is_back ? entry.back : entry.front;
        const Transform place = centred_on(face->size, slot.trim.centre(), slot.degrees());
        const bool has_stamp = kit_.settings.stamp && !slot.is_back && face->shape == Shape::card;
        page.layers.push_back({has_stamp ? stamped(kit_, face) : face, place,
                               clip_of(run, slot, *face, place), true});
        if (bookmarked_.insert(entry.deck).second)
            part_.bookmarks.push_back({kit_.deck_name(*entry.deck), part_.pages.size()});
    }

    void draw_block_marks(Drawing& drawing, const SheetRun& run,
                          const sheet::SheetSide& page) const {
        const sheet::BlockMarks marks = sheet::block_marks(page, kit_.settings.marks);
        Path cuts = path_of(marks.ticks).append(path_of(marks.cuts));
        for (const sheet::Block& block : page.blocks) {
            if (block.kind != sheet::Block::Kind::loose) continue;
            for (const auto& slot : std::span(page.slots).subspan(block.first, block.count)) {
                const PrintEntry& entry = run.entries[run.entry_of[slot.piece]];
                // A standee's line lies just outside it, and is cut away.
                cuts.append(face::cut_outline(entry.front->shape, slot.trim,
                                              run.has_standees ? 0.2_mm : Length()));
            }
        }
        drawing.cut_line(cuts);
        if (!marks.partings.empty())
            drawing.stroke(path_of(marks.partings), Theme::muted, 0.25_mm, {0.25_mm, 0.9_mm});
    }

    /// Most sheets have the same marks, and share one face for them.
    face::FacePtr marks_of(const SheetRun& run, const sheet::SheetSide& page) {
        Drawing drawing(kit_);
        if (page.fold) drawing.stroke(path_of({*page.fold}), Theme::muted, 0.2_mm, {2_mm, 1.5_mm});
        if (run.is_of_cards()) {
            const sheet::CutMarks marks = sheet::cut_marks(page, kit_.settings.marks);
            drawing.cut_line(path_of(marks.outside).append(path_of(marks.inside)));
        } else if (kit_.settings.marks != sheet::MarkStyle::none &&
                   run.part != ComponentPart::nets) {
            draw_block_marks(drawing, run, page);
        }
        const face::FacePtr marks = drawing.face(page.size);
        return marks_.try_emplace(face::fingerprint(*marks), marks).first->second;
    }

    void add_footer(pdf::Page& page, const SheetRun& run, sheet::SheetSide side) const {
        std::string name = page_name(kit_, kit_.say(part_.title), part_.pages.size(), page_count_);
        if (side.is_reverse) {
            name = side.slots.empty() ? kit_.say("{page} (no backs)", {{"page", name}})
                                      : kit_.say("{page} (backs)", {{"page", name}});
        }
        // A one-sided sheet in a two-sided file goes through the printer like the rest.
        const bool is_padded = part_.sides == sheet::Sides::duplex && !side.fold &&
                               !(run.labels && run.labels->is_sticky);
        std::string what =
            name + " · " + sides_in_words(kit_, is_padded ? part_.sides : run.setup.sides);
        if (run.labels) {
            what += " · " + labels_in_words(kit_, *run.labels);
            // Empty labels stay clean, on whichever side of the sheet they lie.
            const Rect all = run.labels->bounds();
            side.slots.push_back({.ink = all});
            if (side.is_reverse) {
                side.slots.push_back(
                    {.ink = {side.size.width - all.right(), side.size.height - all.bottom(),
                             all.width, all.height}});
            }
        }
        Drawing drawing(kit_);
        if (drawing.footer(side, what, &run.setup.paper))
            page.layers.push_back({drawing.face(side.size)});
    }

    void check_offset(const SheetRun& run, const sheet::SheetSide& side, const Transform& to_paper,
                      Rect paper) {
        const Length least = std::min(3_mm, run.setup.margin);
        const Rect printable = paper.grown(sheet::tolerance - least);
        const auto is_lost = [&](const sheet::Placement& slot) {
            const Rect trim = to_paper.apply(slot.trim);
            return trim.x < printable.x || trim.y < printable.y ||
                   trim.right() > printable.right() || trim.bottom() > printable.bottom();
        };
        if (run.setup.paper.fits_the_card || run.labels || has_warned_of_offset_ ||
            std::ranges::none_of(side.slots, is_lost)) {
            return;
        }
        has_warned_of_offset_ = true;
        const Length most = std::max({side.shift.x, -side.shift.x, side.shift.y, -side.shift.y});
        kit_.diagnostics.warn(
            Code::offset_past_margin,
            fmt::format("the offset moves backs in {} to the paper's edge, where printers leave "
                        "it white",
                        part_.file_name()),
            {}, fmt::format("add --margin {:g}mm", std::ceil((most + least).mm())));
    }

    void add_page(const SheetRun& run, const sheet::SheetSide& side) {
        pdf::Page page{.size = side.turned_upright ? side.size.turned() : side.size};
        for (const sheet::Placement& slot : side.slots) add_slot(page, run, slot);
        if (!run.setup.paper.fits_the_card) {
            if (!run.labels) page.layers.push_back({marks_of(run, side)});
            add_footer(page, run, side);
        }
        const Rect paper = sheet::whole(page.size);
        const Transform to_paper = centred_on(side.size, paper.centre(), side.turned_upright * 90)
                                       .then(Transform::move(side.shift));
        for (pdf::Layer& layer : page.layers) layer.transform = layer.transform.then(to_paper);
        if (side.shift != Point{}) check_offset(run, side, to_paper, paper);
        if (side.trim_box) {
            const Rect trim = to_paper.apply(*side.trim_box);
            page.trim_box = face::overlap(trim, paper);
            page.bleed_box = face::overlap(trim.grown(run.setup.bleed), paper);
        }
        part_.pages.push_back(std::move(page));
    }

    const Kit& kit_;
    std::size_t page_count_;
    KitPart& part_;
    std::set<const Deck*> bookmarked_;
    std::map<std::uint64_t, face::FacePtr> marks_;
    std::map<std::pair<const face::Face*, long>, Path> bleeds_;
    bool has_warned_of_offset_ = false;
};

} // namespace

Path path_of(const std::vector<sheet::Segment>& lines) {
    Path path;
    for (const sheet::Segment& line : lines) path.move_to(line.from).line_to(line.to);
    return path;
}

void add_sheet_pages(const Kit& kit, std::span<const SheetRun> runs, std::size_t page_count,
                     KitPart& part) {
    SheetPainter painter(kit, page_count, part);
    for (const SheetRun& run : runs) painter.add(run);
}

} // namespace playproof::kit
