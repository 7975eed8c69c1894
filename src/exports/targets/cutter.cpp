#include "exports/export_run.hpp"
#include "kit/drawing/drawing.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace playproof::exports {
namespace {

using face::Path;

constexpr Length mark_inset = 10_mm;
constexpr Length mark_size = 5_mm;
constexpr Length cutter_bleed = 1.5_mm;

/// A square at the top left and an angle at two more corners, so that no turn looks the same.
Path registration_marks(Size page) {
    constexpr Length line = 0.5_mm;
    const Rect frame = Rect{{}, {}, page.width, page.height}.grown(-mark_inset);
    Path marks = Path::rectangle({frame.x, frame.y, mark_size, mark_size});
    const auto angle = [&](Point corner, double across, double down) {
        const auto at = [&](Length x, Length y) {
            return Point{corner.x + x * across, corner.y + y * down};
        };
        marks.append(Path::polygon({at({}, {}), at(mark_size, {}), at(mark_size, line),
                                    at(line, line), at(line, mark_size), at({}, mark_size)}));
    };
    angle({frame.right(), frame.y}, -1, 1);
    angle({frame.x, frame.bottom()}, 1, -1);
    return marks;
}

std::string svg_path(const Path& path) {
    std::string data;
    path.for_each_step([&](Path::Verb verb, std::span<const Point> points) {
        data += "MLCZ"[static_cast<std::size_t>(verb)];
        for (const Point at : points) data += fmt::format("{:.3f} {:.3f} ", at.x.mm(), at.y.mm());
    });
    return fmt::format("<path d=\"{}\"/>\n", data);
}

std::string cut_svg(Size page, const std::vector<Path>& cuts) {
    std::string svg = fmt::format(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{0:.3f}mm\" height=\"{1:.3f}mm\" "
        "viewBox=\"0 0 {0:.3f} {1:.3f}\">\n<g id=\"marks\">\n{2}</g>\n"
        "<g id=\"cut\" fill=\"none\" stroke=\"#ff0000\" stroke-width=\"0.1\">\n",
        page.width.mm(), page.height.mm(), svg_path(registration_marks(page)));
    for (const Path& cut : cuts) svg += svg_path(cut);
    return svg + "</g>\n</svg>\n";
}

/// Release 12, which every cutter's program reads. Its y grows upwards.
std::string cut_dxf(Size page, const std::vector<Path>& cuts) {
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
    add(registration_marks(page), "MARKS");
    for (const Path& cut : cuts) add(cut, "CUT");
    return dxf + "0\nENDSEC\n0\nEOF\n";
}

class CutterSheets {
public:
    explicit CutterSheets(ExportRun& run) : run_(run), settings_(run.kit.settings.sheet) {
        const bool has_backs = std::ranges::any_of(
            run.entries, [](const auto& entry) { return entry.back != nullptr; });
        settings_.paper.fits_the_card = false;
        const bool duplex = has_backs && run.kit.settings.sides != sheet::Sides::fronts;
        settings_.sides = duplex ? sheet::Sides::duplex : sheet::Sides::fronts;
        settings_.flip = sheet::Flip::long_edge;
        settings_.orientation = sheet::Orientation::best;
        // The marks stand beside the pieces, which leaves those the whole height between them.
        settings_.margin = mark_inset + cutter_bleed;
        settings_.side_room = mark_size + cutter_bleed;
        settings_.bleed = cutter_bleed;
        settings_.gap = cutter_bleed * 2;
        document_.title = run.kit.title();
        document_.duplex = duplex ? pdf::Duplex::long_edge : pdf::Duplex::off;
    }

    void write() {
        std::vector<sheet::Piece> pieces;
        for (const kit::PrintList& entries : run_.by_deck()) {
            const Deck& deck = *entries.front().deck;
            if (sheet::fits_on_paper(deck.size, settings_)) continue;
            throw Failure(Code::card_too_large,
                          fmt::format("\"{}\" is {}, which does not fit between the marks on {}",
                                      deck.id, to_text(deck.size), settings_.paper.name),
                          deck.size_place, "choose a larger --paper, or leave it out with --deck");
        }
        for (const kit::PrintEntry& entry : run_.entries) {
            for (int copy = 0; copy < entry.count; ++copy) {
                pieces.push_back({entry.deck->size, entry.deck->shape, entry.back != nullptr});
                copies_.push_back(&entry);
            }
        }
        for (const sheet::SheetSide& page : sheet::impose_tiles(pieces, settings_)) add_page(page);
        pdf::write_documents({&document_, 1}, {}, [&](std::size_t, std::string_view bytes) {
            run_.output.add("sheets.pdf", bytes);
        });
    }

private:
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
        drawing.fill(registration_marks(sheet.size), face::black);
        drawing.text(kit::plain(stem), kit::Theme::body(7_pt, kit::Theme::muted),
                     {sheet.size.width / 2 - 6_mm, sheet.size.height - mark_inset + 1_mm}, 40_mm);
        page.layers.push_back({drawing.face(sheet.size)});
        run_.output.add(stem + ".svg", cut_svg(sheet.size, cuts));
        run_.output.add(stem + ".dxf", cut_dxf(sheet.size, cuts));
    }

    ExportRun& run_;
    sheet::PageSetup settings_;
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
