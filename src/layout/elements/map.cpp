#include "base/name_index.hpp"
#include "base/text.hpp"
#include "layout/compose/map_plan.hpp"
#include "layout/compose/space_painter.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace playproof::layout {
namespace {

std::optional<std::array<double, 4>> read_area(const Value& value) {
    if (!value.is_list() || value.list().size() != 4) return std::nullopt;
    std::array<double, 4> edges{};
    for (std::size_t side = 0; side < edges.size(); ++side) {
        const auto edge = read_number(value[side]);
        if (!edge || !std::isfinite(*edge)) return std::nullopt;
        edges[side] = *edge;
    }
    const bool has_room = edges[2] - edges[0] > 1e-3 && edges[3] - edges[1] > 1e-3;
    return has_room ? std::optional(edges) : std::nullopt;
}

/// With its tip at `tip`, pointing away from `behind`.
Path arrowhead(Point behind, Point tip, Length length) {
    const double angle = std::atan2((tip.y - behind.y).pt(), (tip.x - behind.x).pt());
    const auto corner = [&](double back, double aside) {
        return Point{tip.x - length * (back * std::cos(angle) + aside * std::sin(angle)),
                     tip.y - length * (back * std::sin(angle) - aside * std::cos(angle))};
    };
    return Path::polygon({tip, corner(1, 0.5), corner(1, -0.5)});
}

Path dot_at(Point at, Length radius) { return Path::ellipse(Rect{at.x, at.y}.grown(radius)); }

Length length_between(Point a, Point b) {
    return Length::from_pt(std::hypot((a.x - b.x).pt(), (a.y - b.y).pt()));
}

/// Takes that much off the line's end.
void shorten(std::vector<Point>& line, Length by) {
    const Point end = line.back();
    while (line.size() > 2 && length_between(line[line.size() - 2], end) <= by) line.pop_back();
    const Point before = line[line.size() - 2];
    const double share = std::min(by / std::max(length_between(before, end), 0.001_mm), 1.0);
    line.back() = {end.x + (before.x - end.x) * share, end.y + (before.y - end.y) * share};
}

class MapContent : public Content {
public:
    MapContent(const Attributes& attributes, const Deck& board)
        : scope_(attributes.scope()), origin_(attributes.origin()), board_(board),
          painter_(attributes, "{name or title or id}"),
          size_(read_length(attributes.value("space_size"))),
          link_width_(read_length(attributes.value("link_width")).value()),
          link_colour_(read_colour(attributes.value("link_colour")).value_or(black)),
          dashes_(read_lengths(attributes.value("link_dash")).value_or(Dashes())) {
        const std::string shape = attributes.word("space_shape");
        settings_ = {shape == "hex"      ? SpaceShape::hex
                     : shape == "square" ? SpaceShape::square
                                         : SpaceShape::circle,
                     {},
                     read_area(attributes.value("area")),
                     attributes.share_before("align", 0.5),
                     attributes.share_before("valign", 0.5)};
    }

    Sizing sizing() const override { return Sizing::filling; }
    Size measure(Size /*room*/, double /*shrink*/) override { return {}; }

    void draw(const Rect& box, double /*shrink*/, Items& items) override {
        if (size_) settings_.size = std::max(size_->of(std::min(box.width, box.height)), 0.1_mm);
        const MapPlan plan(board_, settings_, box);
        const bool is_sound = check_spaces(plan);
        Items above;
        for (std::size_t at = 0; at < board_.spaces.size(); ++at) {
            painter_.paint({&board_, &board_.spaces[at], {}, plan.outline(at), plan.inside(at)},
                           items, above);
        }
        if (link_colour_.alpha > 0) draw_links(plan, is_sound, items);
        std::ranges::move(above, std::back_inserter(items));
    }

private:
    using Dashes = std::vector<RelativeLength>;

    const std::string& id(std::size_t space) const { return board_.spaces[space].id; }

    /// False if they are drawn so badly that a fault of a link would only follow from it.
    bool check_spaces(const MapPlan& plan) const {
        if (const auto pair = plan.overlap()) {
            painter_.report_crowding(fmt::format(R"(the spaces "{}" and "{}" overlap)",
                                                 id(pair->first), id(pair->second)),
                                     size_ ? "move them apart, or lower space_size"
                                           : "give them different x and y",
                                     board_.spaces[pair->second].place);
            return false;
        }
        if (plan.size() < smallest_space) {
            painter_.report_crowding(
                fmt::format("the spaces of \"{}\" are {} wide, too small for a piece", board_.id,
                            to_text(plan.size())),
                board_.tiling == Tiling::free
                    ? "move the two closest apart, or give the board a larger size"
                    : "give the board a larger size, or fewer cells",
                board_.size_place);
            return false;
        }
        for (std::size_t at = 0; at < board_.spaces.size(); ++at) {
            if (plan.is_in_the_box(at)) continue;
            painter_.report_crowding(
                fmt::format("the space \"{}\" reaches outside the map's box", id(at)),
                "move it in, widen the map's area or box, or lower space_size",
                board_.spaces[at].place);
            return false;
        }
        return true;
    }

    void draw_links(const MapPlan& plan, bool checks_routes, Items& items) const {
        Stroke stroke{link_colour_, std::max(link_width_.of(plan.size()), 0.1_mm)};
        for (const RelativeLength& dash : dashes_)
            stroke.dashes.push_back(std::max(dash.of(plan.size()), 0.1_mm));
        const Length head = std::min(std::max(stroke.width * 3.6, 2.5_mm), plan.size() * 0.24);
        Path lines, heads;
        for (std::size_t from = 0; from < board_.spaces.size(); ++from) {
            for (const Link& link : board_.spaces[from].links) {
                if (link.by_grid || (!link.one_way && link.to < from)) continue;
                std::vector<Point> line = line_of(plan, from, link, checks_routes);
                if (line.empty()) continue;
                // Across a grid, dots tell the cells that it joins from those that it passes over.
                if (board_.tiling != Tiling::free && !plan.touch(from, link.to)) {
                    heads.append(dot_at(line.front(), stroke.width * 1.6));
                    if (!link.one_way) heads.append(dot_at(line.back(), stroke.width * 1.6));
                }
                if (link.one_way) {
                    const Point tip = line.back();
                    shorten(line, head * 0.9);
                    heads.append(arrowhead(line.back(), tip, head));
                }
                lines.move_to(line.front());
                for (const Point at : std::span(line).subspan(1)) lines.line_to(at);
            }
        }
        if (!lines.empty()) items.push_back({ShapeItem{lines, {}, stroke}, origin_});
        if (!heads.empty()) items.push_back({ShapeItem{heads, link_colour_}, origin_});
    }

    std::vector<Point> line_of(const MapPlan& plan, std::size_t from, const Link& link,
                               bool& checks_routes) const {
        if (plan.touch(from, link.to)) {
            const Point a = plan.centre(from), b = plan.centre(link.to);
            const auto at = [&](double share) {
                return Point{a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share};
            };
            return {at(0.34), at(0.66)};
        }
        if (scope_.budget().is_passed()) return {};
        std::int64_t work = 0;
        MapPlan::Route route = plan.route(from, link.to, work);
        scope_.budget().spend(FaceBudget::Use::work, work, origin_->place);
        if (route.through && checks_routes) {
            checks_routes = false;
            painter_.report_crowding(
                fmt::format(R"(the link from "{}" to "{}" runs through "{}")", id(from),
                            id(link.to), id(*route.through)),
                "players would read it as two links: move one of the three spaces",
                board_.spaces[from].place);
        }
        return std::move(route.points);
    }

    Scope& scope_;
    std::shared_ptr<const Origin> origin_;
    const Deck& board_;
    SpacePainter painter_;
    MapSettings settings_;
    std::optional<RelativeLength> size_;
    RelativeLength link_width_;
    Colour link_colour_;
    Dashes dashes_;
};

std::unique_ptr<Content> make_map(Attributes& attributes) {
    Scope& scope = attributes.scope();
    const Game& game = scope.tools().cache().game();
    const Node* named = attributes.node("board");
    const std::string id = named ? attributes.word("board") : scope.deck().id;
    const Deck* board = game.deck(id);
    if (board && !board->spaces.empty()) return std::make_unique<MapContent>(attributes, *board);
    std::vector<std::string> maps;
    for (const Deck& deck : game.decks) {
        if (!deck.spaces.empty()) maps.push_back(deck.id);
    }
    Origin at = *attributes.origin();
    at.field_place = named ? named->place : scope.deck().place;
    scope.resolver().report(
        at, Severity::error, Code::bad_value,
        fmt::format("there is no board \"{}\" with spaces for the map to draw", id),
        maps.empty() ? "give a [[board]] spaces or a grid"
        : named      ? suggest(id, maps)
                     : "say which in the layout: board = " + Value(maps.front()).to_toml());
    return nullptr;
}

} // namespace

const ElementType& map_element() {
    static const Form area_form{"the x and y of the left, top, right and bottom edges", "[number]",
                                [](const Value& value) { return read_area(value).has_value(); },
                                "[0, 0, 400, 300]"};
    static const std::vector<Key> own = with_space_keys(
        {{"board", form::name, "The id of the board whose spaces it draws.",
          Otherwise{"this component"}},
         {"area", area_form,
          "The `x` and `y` at the box's edges, to match a picture: `[left, top, right, bottom]`.",
          Otherwise{"all spaces, as large as fits"}},
         {"link_colour", form::colour, "Of the links. `none` leaves them out.", Default{"#4a4a52"}},
         {"link_width", form::length, "Their width. `%` is of a space's size.", Default{"4%"}},
         {"link_dash", form::lengths, "The lengths of their dashes and gaps."},
         {"space_size", form::length, "The width of a space.", Otherwise{"as large as fits"}},
         {"space_shape", form::choice, "Its outline, unless it is a cell of a grid.",
          OneOf{"circle square hex"}, Default{"circle"}}});
    static const ElementType type{
        .name = "map", .keys = styled_element_keys(own), .make = make_map, .is_parent = true};
    return type;
}

} // namespace playproof::layout
