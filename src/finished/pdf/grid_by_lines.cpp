#include "finished/pdf/grid.hpp"
#include "finished/sizes.hpp"

#include <algorithm>

namespace playproof::finished {
namespace {

constexpr Length least_cell = 15_mm;
constexpr Length least_tick = 0.9_mm;
constexpr std::size_t most_lines_tried = 80;
constexpr std::size_t most_frames_tried = 30;

/// All the rules that lie on one line, such as a tick above the cards and another below them.
struct CutLine {
    Length at, from, to;

    bool spans(Length first, Length last) const { return from <= first && to >= last; }
};

std::vector<CutLine> cut_lines(const PageView& page, bool down) {
    const auto fold = fold_of(page);
    std::vector<CutLine> rules;
    for (const Mark& mark : page.marks()) {
        const Rect& box = mark.box;
        if (mark.kind != Mark::Kind::rule || mark.is_unseen || (box.width < box.height) != down ||
            (fold && is_the_fold(mark, page.size(), *fold)))
            continue;
        rules.push_back(down ? CutLine{box.x, box.y, box.bottom()}
                             : CutLine{box.y, box.x, box.right()});
    }
    std::ranges::sort(rules, {}, &CutLine::at);
    std::vector<CutLine> lines;
    for (auto first = rules.begin(), last = first; first != rules.end(); first = last) {
        do {
            ++last;
        } while (last != rules.end() && last->at - std::prev(last)->at <= 0.3_mm &&
                 last->at - first->at <= 0.6_mm);
        CutLine line{{},
                     std::ranges::min_element(first, last, {}, &CutLine::from)->from,
                     std::ranges::max_element(first, last, {}, &CutLine::to)->to};
        // Its place is that of the rules at its ends, and not of what lies near it on a card.
        int ends = 0;
        for (const CutLine& rule : std::span(first, last)) {
            if (rule.from > line.from + 0.4_mm && rule.to < line.to - 0.4_mm) continue;
            line.at += (rule.at - line.at) / ++ends;
        }
        if (line.to - line.from >= least_cell) lines.push_back(line);
    }
    std::ranges::stable_sort(lines, {}, [](const CutLine& line) { return line.from - line.to; });
    lines.resize(std::min(lines.size(), most_lines_tried));
    std::ranges::sort(lines, {}, &CutLine::at);
    return lines;
}

/// Four lines that cross, the largest first.
std::vector<Rect> frames_of(const std::vector<CutLine>& downs, const std::vector<CutLine>& acrosses,
                            Length leeway) {
    std::vector<Rect> frames;
    for (const CutLine& left : downs) {
        for (const CutLine& right : downs) {
            if (right.at - left.at < least_cell) continue;
            std::vector<Length> crossing;
            for (const CutLine& line : acrosses) {
                const auto is_met_by = [&](const CutLine& other) {
                    return other.spans(line.at + leeway, line.at - leeway);
                };
                if (line.spans(left.at + leeway, right.at - leeway) && is_met_by(left) &&
                    is_met_by(right))
                    crossing.push_back(line.at);
            }
            if (crossing.empty() || crossing.back() - crossing.front() < least_cell) continue;
            frames.push_back({left.at, crossing.front(), right.at - left.at,
                              crossing.back() - crossing.front()});
        }
    }
    std::ranges::stable_sort(frames, {},
                             [](const Rect& box) { return -box.width.pt() * box.height.pt(); });
    frames.resize(std::min(frames.size(), most_frames_tried));
    return frames;
}

struct CutAxis {
    std::vector<Length> middles; ///< of its cards; none if the cuts are not regular
    Length size;
    bool has_ticks = false;
};

/// The cuts from `first` to `last`, which must each run from `from` to `to`.
CutAxis axis_of(const std::vector<CutLine>& lines, Length first, Length last, Length from,
                Length to, Length leeway) {
    const auto cuts_reaching = [&](Length past) {
        std::vector<Length> cuts;
        for (const CutLine& line : lines) {
            if (line.at >= first - 0.01_mm && line.at <= last + 0.01_mm &&
                line.spans(from - past, to + past))
                cuts.push_back(line.at);
        }
        return cuts;
    };
    std::vector<Length> cuts = cuts_reaching(least_tick);
    CutAxis axis;
    axis.has_ticks = cuts.size() > 1 && cuts.back() - cuts.front() > last - first - 0.1_mm;
    if (!axis.has_ticks) cuts = cuts_reaching(-leeway);
    Length widest;
    for (std::size_t at = 1; at < cuts.size(); ++at)
        widest = std::max(widest, cuts[at] - cuts[at - 1]);
    for (std::size_t at = 1; at < cuts.size(); ++at) {
        const Length size = cuts[at] - cuts[at - 1];
        if (size < std::min(widest / 2, 30_mm)) continue; // a gap
        if (size < least_cell || size < widest - leeway * 1.5) return {};
        axis.middles.push_back(cuts[at] - size / 2);
        axis.size += (size - axis.size) / static_cast<double>(axis.middles.size());
    }
    return axis;
}

/// Whether the line at `at` runs on past the frame only to end on another, as in a table or a net.
bool is_boxed_in(const std::vector<CutLine>& lines, Length at, Length from, Length to,
                 const std::vector<CutLine>& others) {
    const CutLine line = std::ranges::min(
        lines, {}, [&](const CutLine& each) { return distance_between(each.at, at); });
    return std::ranges::any_of(others, [&](const CutLine& other) {
        const bool is_at_an_end = std::min(distance_between(other.at, line.from),
                                           distance_between(other.at, line.to)) < 0.4_mm;
        return is_at_an_end && (other.at < from - 1_mm || other.at > to + 1_mm) &&
               other.spans(at + 0.4_mm, at - 0.4_mm);
    });
}

} // namespace

std::optional<Grid> grid_by_lines(const PageView& page) {
    constexpr std::size_t most_cells = 400;
    const Length leeway = page.leeway() + 0.1_mm;
    const std::vector<CutLine> downs = cut_lines(page, true), acrosses = cut_lines(page, false);
    for (const Rect& frame : frames_of(downs, acrosses, leeway)) {
        const CutAxis columns =
            axis_of(downs, frame.x, frame.right(), frame.y, frame.bottom(), leeway);
        const CutAxis rows =
            axis_of(acrosses, frame.y, frame.bottom(), frame.x, frame.right(), leeway);
        const bool has_ticks = columns.has_ticks || rows.has_ticks;
        const std::size_t count = columns.middles.size() * rows.middles.size();
        // One box is a border round the page, and a strip is a row of a table.
        const bool is_border = count == 1 && std::min(columns.size, rows.size) > 135_mm;
        if (count == 0 || count > most_cells || is_border ||
            (!has_ticks && std::max(columns.size / rows.size, rows.size / columns.size) > 2.05))
            continue;
        if (usual_cards({columns.size, rows.size}, leeway, Length()).empty() &&
            (is_boxed_in(downs, frame.x, frame.y, frame.bottom(), acrosses) ||
             is_boxed_in(acrosses, frame.y, frame.x, frame.right(), downs)))
            continue;
        Grid grid{has_ticks ? Evidence::ticks : Evidence::outlines, {}, page.size()};
        for (const Length y : rows.middles) {
            for (const Length x : columns.middles)
                grid.cells.push_back(
                    {x - columns.size / 2, y - rows.size / 2, columns.size, rows.size});
        }
        return grid;
    }
    return std::nullopt;
}

} // namespace playproof::finished
