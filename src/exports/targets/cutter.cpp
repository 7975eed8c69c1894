#include "exports/export_run.hpp"
#include "exports/silhouette.hpp"
#include "kit/components/standee.hpp"
#include "kit/drawing/drawing.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace playproof::exports {
namespace {

using face::Path;

constexpr Length cutter_bleed = 1.5_mm;

/// Silhouette Studio shows inches unless it is told otherwise.
std::string in_both_units(Length length) {
    return fmt::format("{:g} mm ({:.3f} in)", length.mm(), length.in());
}

std::string svg_path(const Path& path) {
    std::string data;
    path.for_each_step([&](Path::Verb verb, std::span<const Point> points) {
        data += "MLCZ"[static_cast<std::size_t>(verb)];
        for (const Point at : points) data += fmt::format("{:.3f} {:.3f} ", at.x.mm(), at.y.mm());
    });
    return fmt::format("<path d=\"{}\"/>\n", data);
}

std::string cut_svg(Size page, const Path& marks, const std::vector<Path>& cuts) {
    std::string svg = fmt::format(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{0:.3f}mm\" height=\"{1:.3f}mm\" "
        "viewBox=\"0 0 {0:.3f} {1:.3f}\">\n<g id=\"marks\">\n{2}</g>\n"
        "<g id=\"cut\" fill=\"none\" stroke=\"#ff0000\" stroke-width=\"0.1\">\n",
        page.width.mm(), page.height.mm(), svg_path(marks));
    for (const Path& cut : cuts) svg += svg_path(cut);
    return svg + "</g>\n</svg>\n";
}

/// Release 12, which every cutter's program reads. Its y grows upwards.
std::string cut_dxf(Size page, const Path& marks, const std::vector<Path>& cuts) {
    std::string dxf =
        "0\nSECTION\n2\nHEADER\n9\n$ACADVER\n1\nAC1009\n9\n$INSUNITS\n70\n4\n0\nENDSEC\n"
        "0\nSECTION\n2\nENTITIES\n";
    const auto add = [&](const Path& path, const char* layer) {
        for (const std::vector<Point>& loop : path.flattened()) {
            dxf += fmt::format("0\nPOLYLINE\n8\n{}\n66\n1\n70\n1\n10\n0\n20\n0\n", layer);
            for (const Point& point : loop) {
                dxf += fmt::format("0\nVERTEX\n8\n{}\n10\n{:.3f}\n20\n{:.3f}\n", layer,
                                   point.x.mm(), (page.height - point.y).mm());
            }
            dxf += fmt::format("0\nSEQEND\n8\n{}\n", layer);
        }
    };
    add(marks, "MARKS");
    for (const Path& cut : cuts) add(cut, "CUT");
    return dxf + "0\nENDSEC\n0\nEOF\n";
}

/// A standee is a strip to fold, and perhaps a base.
kit::PrintList things_to_cut(const ExportRun& run) {
    kit::PrintList all;
    for (const kit::PrintEntry& entry : run.entries) {
        const kit::PrintList own =
            entry.deck->is_standee() ? kit::standee_pieces(run.kit, entry) : kit::PrintList{entry};
        all.insert(all.end(), own.begin(), own.end());
    }
    return all;
}

class CutterSheets {
public:
    explicit CutterSheets(ExportRun& run)
        : run_(run), entries_(things_to_cut(run)), settings_(run.kit.settings.sheet) {
        const bool has_backs =
            std::ranges::any_of(entries_, [](const auto& entry) { return entry.back != nullptr; });
        settings_.paper.fits_the_card = false;
        const bool duplex = has_backs && run.kit.settings.sides != sheet::Sides::fronts;
        settings_.sides = duplex ? sheet::Sides::duplex : sheet::Sides::fronts;
        settings_.flip = sheet::Flip::long_edge;
        settings_.orientation = sheet::Orientation::best;
        // The marks stand beside the pieces, which leaves those the whole height between them.
        settings_.margin = SilhouetteMarks::inset + cutter_bleed;
        settings_.side_room = SilhouetteMarks::square + cutter_bleed;
        settings_.bleed = cutter_bleed;
        settings_.gap = cutter_bleed * 2;
        document_.title = run.kit.title();
        document_.duplex = duplex ? pdf::Duplex::long_edge : pdf::Duplex::off;
    }

    void write() {
        std::vector<sheet::Piece> pieces;
        for (const kit::PrintEntry& entry : entries_) {
            const face::Face& front = *entry.front;
            if (!sheet::fits_on_paper(front.size, settings_)) {
                throw Failure(
                    Code::card_too_large,
                    fmt::format("\"{}\" is {}, which does not fit between the marks on {}",
                                entry.deck->id, to_text(front.size), settings_.paper.name),
                    entry.deck->size_place,
                    "choose a larger --paper" + run_.or_leave_out(*entry.deck));
            }
            for (int copy = 0; copy < entry.count; ++copy) {
                pieces.push_back({front.size, front.shape, entry.back != nullptr});
                copies_.push_back(&entry);
            }
        }
        for (const sheet::SheetSide& page : clear_of_marks(pieces)) add_page(page);
        describe_marks();
        pdf::write_documents({&document_, 1}, {}, [&](std::size_t, std::string_view bytes) {
            run_.output.add("sheets.pdf", bytes);
        });
    }

private:
    /// Where pieces would crowd the marks, the margins grow; where they cannot, the marks shrink.
    std::vector<sheet::SheetSide> clear_of_marks(const std::vector<sheet::Piece>& pieces) {
        std::vector<sheet::SheetSide> tight = sheet::impose_tiles(pieces, settings_);
        const auto is_clear = [&](const sheet::SheetSide& side) {
            return side.is_reverse || std::ranges::all_of(side.slots, [&](const auto& slot) {
                       return marks_.are_clear_of(slot.ink, side.size);
                   });
        };
        if (std::ranges::all_of(tight, is_clear)) return tight;
        sheet::PageSetup roomy = settings_;
        roomy.margin += 3.5_mm;
        const auto fits = [&](const auto& piece) {
            return sheet::fits_on_paper(piece.size, roomy);
        };
        if (std::ranges::all_of(pieces, fits)) return sheet::impose_tiles(pieces, roomy);
        marks_.length = SilhouetteMarks::least_length;
        return tight;
    }

    void describe_marks() {
        run_.output.describe("marks", Value::Map{{"type", 1},
                                                 {"length_mm", marks_.length.mm()},
                                                 {"thickness_mm", SilhouetteMarks::thickness.mm()},
                                                 {"inset_mm", SilhouetteMarks::inset.mm()}});
        run_.remarks.push_back(fmt::format("In Silhouette Studio's Page Setup, turn on "
                                           "registration marks of Type 1, with a length "
                                           "of {}, a thickness of {} and every inset at {}.",
                                           in_both_units(marks_.length),
                                           in_both_units(SilhouetteMarks::thickness),
                                           in_both_units(SilhouetteMarks::inset)));
    }

    /// Below the pieces, and well away from the angle that the machine looks for there.
    void write_settings(kit::Drawing& drawing, Size page, const std::string& stem) const {
        const std::string settings = run_.kit.say(
            "Silhouette: page {page}, marks of Type 1, length {length}, thickness {thickness}, "
            "inset {inset}",
            {{"page", to_text(page)},
             {"length", in_both_units(marks_.length)},
             {"thickness", in_both_units(SilhouetteMarks::thickness)},
             {"inset", in_both_units(SilhouetteMarks::inset)}});
        const Length left = SilhouetteMarks::inset + marks_.length + 8_mm;
        drawing.fitted(
            {{.text = stem + "\u2003", .bold = true}, {settings}},
            kit::Theme::body(7_pt, kit::Theme::muted),
            {left, page.height - SilhouetteMarks::inset + 0.7_mm, page.width - left - 6_mm, 4_mm});
    }

    void add_page(const sheet::SheetSide& sheet) {
        pdf::Page& page = document_.pages.emplace_back(pdf::Page{sheet.size});
        const std::string stem = fmt::format("sheet-{}", sheet.is_reverse ? 0 : ++sheet_count_);
        std::vector<Path> cuts;
        for (const sheet::Placement& slot : sheet.slots) {
            const kit::PrintEntry& entry = *copies_[slot.piece];
            const face::FacePtr& face = slot.is_back ? entry.back : entry.front;
            const auto place =
                kit::centred_on(face->size, slot.trim.centre(), slot.upside_down ? 180 : 0);
            page.layers.push_back({face, place.then(face::Transform::move(sheet.shift)),
                                   face::cut_outline(face->shape, face->trim(), cutter_bleed),
                                   true});
            if (slot.is_back) continue;
            const Length usual = face->shape == Shape::card ? 3_mm : 1_mm;
            cuts.push_back(face::cut_outline(face->shape, slot.trim, {},
                                             run_.options.corners.value_or(usual)));
            kit::PrintEntry one = entry;
            one.count = 1;
            run_.output.list(one, {{"page", document_.pages.size()},
                                   {"cut", stem + ".svg"},
                                   {"x_mm", slot.trim.x.mm()},
                                   {"y_mm", slot.trim.y.mm()}});
        }
        if (sheet.is_reverse) return;
        kit::Drawing drawing(run_.kit);
        const Path marks = marks_.on(sheet.size);
        drawing.fill(marks, face::black);
        write_settings(drawing, sheet.size, stem);
        page.layers.push_back({drawing.face(sheet.size)});
        run_.output.add(stem + ".svg", cut_svg(sheet.size, marks, cuts));
        run_.output.add(stem + ".dxf", cut_dxf(sheet.size, marks, cuts));
    }

    ExportRun& run_;
    kit::PrintList entries_;
    sheet::PageSetup settings_;
    SilhouetteMarks marks_;
    std::vector<const kit::PrintEntry*> copies_;
    pdf::Document document_;
    int sheet_count_ = 0;
};

} // namespace

ExportTarget cutter_target() {
    return {.name = "cutter",
            .about = "marked sheets and cut paths for a cutting machine",
            .write = [](ExportRun& run) { CutterSheets(run).write(); },
            .flags = {"corners", "paper"},
            .bleed = cutter_bleed,
            .next_step =
                "Print sheets.pdf at 100%, and cut each sheet with the file that it names."};
}

} // namespace playproof::exports
