#include "base/text.hpp"
#include "layout/compose/space_painter.hpp"
#include "layout/tracks.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace playproof::layout {
namespace {

struct TrackCell {
    int column = 0, row = 0;
};

class TrackContent : public Content {
public:
    TrackContent(const Attributes& attributes, TrackRange range)
        : painter_(attributes, "{step}"), origin_(attributes.origin()), range_(range),
          steps_(static_cast<int>(range.last - range.first + 1)), route_(attributes.word("route")),
          gap_(read_length(attributes.value("gap")).value()),
          radius_(read_length(attributes.value("space_radius")).value()),
          link_colour_(read_colour(attributes.value("link_colour")).value_or(black)),
          share_left_(attributes.share_before("align", 0.5)),
          share_above_(attributes.share_before("valign", 0.5)) {
        if (const auto columns = read_number(attributes.value("columns")))
            columns_ = std::clamp(static_cast<int>(*columns), 1, steps_);
        if (route_ == "border" && steps_ < 8) route_ = "snake";
    }

    Sizing sizing() const override { return Sizing::filling; }
    Size measure(Size /*room*/, double /*shrink*/) override { return {}; }

    void draw(const Rect& box, double /*shrink*/, Items& items) override {
        const std::vector<Rect> cells = place_steps(box);
        const Length side = std::min(cells.front().width, cells.front().height);
        if (side < smallest_space) {
            painter_.report_crowding(
                fmt::format("the track's {} are {} wide, too small for a marker",
                            counted(steps_, "step"), to_text(side)),
                "enlarge the track or its board, or lower the counter's max");
        }
        if (route_ != "rows") draw_thread(cells, side, items);
        Items above;
        std::int64_t step = range_.first;
        for (const Rect& cell : cells) {
            painter_.paint({.names = {{"step", step}, {"is_start", step == range_.start}},
                            .outline = Path::rectangle(cell, radius_.of(side)),
                            .inside = cell.grown(side * -0.06)},
                           items, above);
            ++step;
        }
        std::ranges::move(above, std::back_inserter(items));
    }

private:
    int rows_for(int columns) const {
        if (route_ != "border") return (steps_ + columns - 1) / columns;
        return std::max((steps_ + 1) / 2 + 2 - columns, 2);
    }

    Size cell_size(Size room, int columns, Length gap) const {
        const int rows = rows_for(columns);
        return {std::max((room.width - gap * (columns - 1)) / columns, 0.01_mm),
                std::max((room.height - gap * (rows - 1)) / rows, 0.01_mm)};
    }

    /// Those that make the largest cells. Rows of five or ten are easier to count along.
    int best_columns(Size room, Length gap) const {
        int best = 0;
        Length largest;
        for (int columns = route_ == "border" ? 2 : 1; columns <= steps_; ++columns) {
            const Size cell = cell_size(room, columns, gap);
            const bool is_round = route_ != "border" && columns % 5 == 0;
            const Length side = std::min(cell.width, cell.height) * (is_round ? 1.2 : 1);
            if (side < largest) continue;
            largest = side;
            best = columns;
        }
        return best;
    }

    TrackCell cell_of(int index, int columns) const {
        if (route_ != "border") {
            const int row = index / columns, along = index % columns;
            return {route_ == "snake" && row % 2 == 1 ? columns - 1 - along : along, row};
        }
        const int across = columns - 1, down = rows_for(columns) - 1;
        if (index < across) return {index, 0};
        if (index < across + down) return {across, index - across};
        if (index < across * 2 + down) return {across * 2 + down - index, down};
        return {0, (across + down) * 2 - index};
    }

    std::vector<Rect> place_steps(const Rect& box) const {
        const Length gap = gap_.of(std::min(box.width, box.height));
        const int columns = std::max(columns_ > 0 ? columns_ : best_columns(box.size(), gap),
                                     route_ == "border" ? 2 : 1);
        Size cell = cell_size(box.size(), columns, gap);
        // A border keeps to the edges of its box, and rows keep their cells nearly square.
        if (route_ != "border")
            cell = {std::min(cell.width, cell.height * 1.3),
                    std::min(cell.height, cell.width * 1.3)};
        const Rect whole = aligned(
            {(cell.width + gap) * columns - gap, (cell.height + gap) * rows_for(columns) - gap},
            box, share_left_, share_above_);
        std::vector<Rect> cells;
        for (int index = 0; index < steps_; ++index) {
            const auto [column, row] = cell_of(index, columns);
            cells.push_back({whole.x + (cell.width + gap) * column,
                             whole.y + (cell.height + gap) * row, cell.width, cell.height});
        }
        return cells;
    }

    /// Across each gap, to show the way round the bends.
    void draw_thread(const std::vector<Rect>& cells, Length side, Items& items) const {
        Path thread;
        for (std::size_t at = 1; at < cells.size(); ++at) {
            const Point from = cells[at - 1].centre(), to = cells[at].centre();
            const Length across =
                std::clamp(to.x - from.x, cells[at].width * -0.5, cells[at].width / 2);
            const Length down =
                std::clamp(to.y - from.y, cells[at].height * -0.5, cells[at].height / 2);
            thread.append(
                Path::line({from.x + across, from.y + down}, {to.x - across, to.y - down}));
        }
        if (!thread.empty())
            items.push_back({ShapeItem{thread, {}, {link_colour_, side * 0.16}}, origin_});
    }

    SpacePainter painter_;
    std::shared_ptr<const Origin> origin_;
    TrackRange range_;
    int steps_, columns_ = 0;
    std::string route_;
    RelativeLength gap_, radius_;
    Colour link_colour_;
    double share_left_, share_above_;
};

std::unique_ptr<Content> make_track(Attributes& attributes) {
    const Traced counter = attributes.traced("counter");
    if (counter.value.is_nothing()) return nullptr;
    Origin at = *attributes.origin();
    at.field_place = counter.field ? counter.field->place : attributes.node("counter")->place;
    Diagnostics faults;
    const auto range = track_range(attributes.scope().tools().cache().game(),
                                   counter.value.to_text(), at.field_place, faults);
    for (const Diagnostic& fault : faults.all())
        attributes.scope().resolver().report(at, Severity::error, fault.code, fault.message,
                                             fault.hint);
    return range ? std::make_unique<TrackContent>(attributes, *range) : nullptr;
}

} // namespace

const ElementType& track_element() {
    static const std::vector<Key> own = with_space_keys(
        {{"counter", form::name, "The counter that it shows, as the rules name it.",
          Needed{R"(counter = "score")"}},
         {"route", form::choice,
          "`snake` turns at the end of each row, `rows` starts each at the left, and `border` runs "
          "clockwise round the box.",
          OneOf{"snake rows border"}, Default{"snake"}},
         {"columns", form::positive, "The steps in a row.", Otherwise{"for the largest steps"}},
         {"gap", form::length, "The distance between steps.", Default{"1mm"}},
         {"link_colour", form::colour, "Of the line that joins the steps, except in `rows`.",
          Default{"#4a4a52"}},
         {"space_radius", form::length, "Rounds a step's corners. `%` is of its shorter side.",
          Default{"15%"}}});
    static const ElementType type{
        .name = "track", .keys = styled_element_keys(own), .make = make_track, .is_parent = true};
    return type;
}

} // namespace playproof::layout
