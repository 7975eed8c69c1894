#include "layout/values.hpp"

#include "base/text.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace playproof::layout {
namespace {

constexpr Length widest_blur = 25_mm;
constexpr std::size_t most_recoloured = 64, most_features = 32;

bool add_term(std::string_view term, double sign, RelativeLength& sum) {
    term = trim(term);
    if (term.ends_with('%')) {
        const auto percent = parse_number(trim(term.substr(0, term.size() - 1)));
        sum.share += sign * percent.value_or(0) / 100;
        return percent && std::abs(*percent) <= 10'000;
    }
    const auto length = parse_length(term);
    sum.fixed += length.value_or(Length()) * sign;
    return length.has_value();
}

bool read_extent(const Value& box, const std::array<const char*, 4>& keys, Extent& extent) {
    const std::array parts{&extent.start, &extent.end, &extent.size, &extent.centre};
    for (std::size_t index = 0; index < parts.size(); ++index) {
        const Value& given = box[keys[index]];
        if (given.is_nothing()) continue;
        *parts[index] = index < 2 ? read_edge(given) : read_length(given);
        if (!*parts[index]) return false;
    }
    const bool says_too_much = (extent.start && extent.end && extent.size) ||
                               (extent.centre && (extent.start || extent.end));
    return !says_too_much && (!extent.size || extent.size->of(100_mm) >= Length());
}

} // namespace

Brush Paint::over(const Rect& box) const {
    Brush placed = brush;
    if (const PicturePtr& texture = brush.texture) {
        const double proportion = texture->width / texture->height;
        const Length width = tile ? std::max(tile->of(box.width), 0.5_mm)
                                  : std::max({box.width, box.height * proportion, 0.5_mm});
        const Size size{width, width / proportion};
        placed.from = {box.centre().x - size.width / 2, box.centre().y - size.height / 2};
        placed.to = {placed.from.x + size.width, placed.from.y + size.height};
    }
    if (brush.stops.size() < 2) return placed;
    const Point centre = box.centre();
    if (brush.radial) {
        placed.from = centre;
        placed.to = {box.right(), box.bottom()};
        return placed;
    }
    const double across = std::cos(angle * std::numbers::pi / 180);
    const double down = std::sin(angle * std::numbers::pi / 180);
    const Length reach = (box.width * std::abs(across) + box.height * std::abs(down)) / 2;
    placed.from = {centre.x - reach * across, centre.y - reach * down};
    placed.to = {centre.x + reach * across, centre.y + reach * down};
    return placed;
}

std::optional<double> read_number(const Value& value) {
    const auto number = value.is_number() ? std::optional(value.number())
                        : value.is_text() ? parse_number(trim(value.text()))
                                          : std::nullopt;
    return number && std::isfinite(*number) ? number : std::nullopt;
}

std::optional<RelativeLength> read_length(const Value& value) {
    if (value.is_number() && value.number() == 0) return RelativeLength();
    if (!value.is_text()) return std::nullopt;
    RelativeLength sum;
    double sign = 1;
    for (std::string_view rest = trim(value.text()); !rest.empty();) {
        if (rest.front() == '-' || rest.front() == '+') {
            if (rest.front() == '-') sign = -sign;
            rest = trim(rest.substr(1));
            continue;
        }
        const std::size_t end = std::min(rest.size(), rest.find_first_of("+-"));
        if (!add_term(rest.substr(0, end), sign, sum)) break;
        if (end == rest.size()) return sum;
        rest.remove_prefix(end);
        sign = 1;
    }
    return std::nullopt;
}

std::optional<RelativeLength> read_edge(const Value& value) {
    if (value == "bleed") return RelativeLength{.anchor = RelativeLength::Anchor::bleed};
    if (value == "trim") return RelativeLength{.anchor = RelativeLength::Anchor::trim};
    if (value == "safe") return RelativeLength{.anchor = RelativeLength::Anchor::safe};
    return read_length(value);
}

std::optional<std::vector<RelativeLength>> read_lengths(const Value& value) {
    std::vector<RelativeLength> measures;
    for (const Value& item : as_list(value)) {
        const auto measure = read_length(item);
        if (!measure || measure->of(100_mm) < Length()) return std::nullopt;
        measures.push_back(*measure);
    }
    return measures.empty() ? std::nullopt : std::optional(measures);
}

std::optional<Sides> read_sides(const Value& value) {
    const auto given = read_lengths(value);
    if (!given || 4 % given->size() != 0) return std::nullopt;
    Sides sides;
    for (std::size_t side = 0; side < 4; ++side) sides[side] = (*given)[side % given->size()];
    return sides;
}

std::optional<Box> read_box(const Value& value) {
    Box box;
    if (value.is_map()) {
        const bool fine = read_extent(value, {"left", "right", "width", "x"}, box.across) &&
                          read_extent(value, {"top", "bottom", "height", "y"}, box.down);
        return fine ? std::optional(box) : std::nullopt;
    }
    const auto edge = read_edge(value);
    if (!edge) return std::nullopt;
    return Box{{edge, edge}, {edge, edge}};
}

std::optional<SizeRange> read_size_range(const Value& value, Length whole) {
    const auto max = read_length(value.is_map() ? value["max"] : value);
    const auto min = value.find("min") ? read_length(value["min"]) : max;
    if (!max || !min) return std::nullopt;
    const SizeRange range{max->of(whole), min->of(whole)};
    const bool is_reversed = range.min > range.max && max->share == 0 && min->share == 0;
    if (is_reversed || std::min(range.min, range.max) < 0.1_pt) return std::nullopt;
    return SizeRange{std::max(range.max, range.min), range.min};
}

std::optional<Colour> read_colour(const Value& value) {
    return value.is_text() ? parse_colour(value.text()) : std::nullopt;
}

std::optional<Paint> read_paint(const Value& value) {
    if (!value.is_map()) {
        const auto colour = read_colour(value);
        return colour ? std::optional(Paint{*colour}) : std::nullopt;
    }
    if (const Value* picture = value.find("picture")) {
        const auto tile = read_length(value["tile"]);
        const bool is_sound = picture->is_text() && !value.find("colours") &&
                              (!value.find("tile") || (tile && tile->of(100_mm) > Length()));
        return is_sound ? std::optional(Paint{.brush = Colour::rgb(0x808080), .tile = tile})
                        : std::nullopt;
    }
    const Value::List colours = as_list(value["colours"]);
    const Value::List stops = as_list(value["stops"]);
    if (colours.size() < 2 || (!stops.empty() && stops.size() != colours.size())) return {};
    Paint paint{.angle = read_number(value["angle"]).value_or(90)};
    paint.brush.radial = value["radial"] == true;
    for (std::size_t index = 0; index < colours.size(); ++index) {
        const auto colour = read_colour(colours[index]);
        const auto at = stops.empty()
                            ? static_cast<double>(index) / static_cast<double>(colours.size() - 1)
                            : read_number(stops[index]);
        if (!colour || !at || *at < 0 || *at > 1) return std::nullopt;
        paint.brush.stops.push_back({*at, *colour});
    }
    return paint;
}

std::optional<Length> read_blur(const Value& value) {
    const auto length = read_length(value);
    if (!length || length->share != 0 || length->fixed < Length() || length->fixed > widest_blur)
        return {};
    return length->fixed;
}

std::optional<Halo> read_halo(const Value& value, Halo usual) {
    if (value.is_flag()) return value.flag() ? usual : Halo{{0, 0, 0, 0}};
    if (const Value& given = value.is_map() ? value["colour"] : value; !given.is_nothing()) {
        const auto colour = read_colour(given);
        if (!colour) return std::nullopt;
        usual.colour = *colour;
    }
    for (const auto& [key, part] : {std::pair{"blur", &usual.blur},
                                    {"spread", &usual.spread},
                                    {"x", &usual.offset.x},
                                    {"y", &usual.offset.y}}) {
        if (value[key].is_nothing()) continue;
        const auto length = read_length(value[key]);
        const bool is_offset = part == &usual.offset.x || part == &usual.offset.y;
        if (!length || length->share != 0 || (!is_offset && !read_blur(value[key]))) return {};
        *part = length->fixed;
    }
    return usual;
}

std::optional<std::array<double, 2>> read_focus(const Value& value) {
    std::array<double, 2> focus{0.5, 0.5};
    std::size_t shares = 0, words = 0;
    for (const std::string& part : split(replace_all(lower(value.to_text()), ",", " "), ' ')) {
        if (part.empty()) continue;
        const auto percent = parse_number(std::string_view(part).substr(0, part.size() - 1));
        if (part.ends_with('%') && percent >= 0.0 && percent <= 100.0 && shares < 2) {
            focus.at(shares++) = *percent / 100;
            continue;
        }
        ++words;
        if (part == "left" || part == "right") {
            focus[0] = part == "left" ? 0 : 1;
        } else if (part == "top" || part == "bottom") {
            focus[1] = part == "top" ? 0 : 1;
        } else if (part != "centre" && part != "center" && part != "middle") {
            return std::nullopt;
        }
    }
    const bool is_whole = shares == 0 ? words == 1 || words == 2 : shares == 2 && words == 0;
    return is_whole ? std::optional(focus) : std::nullopt;
}

std::optional<double> read_zoom(const Value& value) {
    const auto share = read_length(value);
    const auto zoom = share && share->fixed == Length() ? share->share : read_number(value);
    return zoom >= 1.0 && zoom <= 20.0 ? zoom : std::nullopt;
}

std::optional<std::vector<std::pair<Colour, Colour>>> read_recolouring(const Value& value) {
    if (!value.is_map() || value.map().size() > most_recoloured) return std::nullopt;
    std::vector<std::pair<Colour, Colour>> changes;
    for (const auto& [typed, wanted] : value.map()) {
        // A card that gives no colour keeps the picture's own.
        if (wanted.is_nothing()) continue;
        const auto from = parse_colour(typed), to = read_colour(wanted);
        if (!from || !to) return std::nullopt;
        changes.emplace_back(*from, *to);
    }
    return changes;
}

std::optional<std::vector<std::string>> read_features(const Value& value) {
    std::vector<std::string> tags = split(replace_all(value.to_text(), ",", " "), ' ');
    std::erase(tags, "");
    const auto is_tag = [](std::string_view tag) {
        tag.remove_prefix(tag.starts_with('-') ? 1 : 0);
        return tag.size() == 4 && std::ranges::all_of(tag, is_name_char);
    };
    const bool is_sound = (value.is_text() || value.is_list()) && tags.size() <= most_features &&
                          std::ranges::all_of(tags, is_tag);
    return is_sound ? std::optional(tags) : std::nullopt;
}

std::optional<std::vector<std::array<RelativeLength, 2>>> read_points(const Value& value) {
    std::vector<std::array<RelativeLength, 2>> points;
    for (const Value& point : as_list(value)) {
        if (!point.is_list() || point.list().size() != 2) return std::nullopt;
        const auto x = read_length(point.list().front());
        const auto y = read_length(point.list().back());
        if (!x || !y) return std::nullopt;
        points.push_back({*x, *y});
    }
    return points.size() < 2 ? std::nullopt : std::optional(points);
}

Value::List as_list(const Value& value) {
    if (value.is_list()) return value.list();
    Value::List list;
    if (!value.is_nothing()) list.push_back(value);
    return list;
}

bool is_true(const Value& value) {
    if (value.is_text()) return !trim(value.text()).empty();
    return value.is_flag() ? value.flag() : !value.is_nothing();
}

} // namespace playproof::layout
