// Where the letters of an SVG's text go: by lists of positions, along a path, or in a frame.

#include "face/svg/text.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numbers>

namespace playproof::face {
namespace {

constexpr const char* to_paths_hint = "turn the text into paths in your drawing program";

Point svg_point(double x, double y) { return {Length::from_pt(x), Length::from_pt(y)}; }

/// A `textPath`'s path, measured along its length.
class Track {
public:
    Track(const SvgDocument& document, const SvgNode& text_path) {
        const SvgNode* shape = document.find(text_path.attribute("href"));
        std::optional<Path> path = parse_svg_path(text_path.attribute("path"));
        if (!path && shape) {
            path = outline_of(*shape, view_of(document.root));
            if (path) path = path->transformed(transform_of(*shape));
        }
        if (!path) return;
        for (const std::vector<Point>& part : with_closing_lines(*path).flattened()) {
            for (std::size_t at = 0; at < part.size(); ++at) {
                const Point from = part[at == 0 ? 0 : at - 1];
                length += std::hypot((part[at].x - from.x).pt(), (part[at].y - from.y).pt());
                marks_.emplace_back(length, part[at]);
            }
        }
        is_reversed_ = text_path.attribute("side") == "right";
        const std::string_view offset = text_path.attribute("startOffset");
        const double stated = shape ? svg_length(shape->attribute("pathLength")) : 0;
        start = svg_length(offset, 0, length, font_size_of(text_path)) *
                (stated > 0 && !offset.ends_with('%') ? length / stated : 1);
    }

    /// Stands a letter of that width on the path, `from` its start. Nothing if it falls off.
    std::optional<Transform> stand(double from, double width) const {
        const double middle = from + width / 2;
        if (!(length > 0 && middle >= 0 && middle <= length)) return std::nullopt;
        const double reach = std::max(width / 2, length / 1000);
        const Point before = point_at(middle - reach), after = point_at(middle + reach);
        const double angle = std::atan2((after.y - before.y).pt(), (after.x - before.x).pt());
        return Transform::move(svg_point(-width / 2, 0))
            .then(Transform::turn(angle * 180 / std::numbers::pi))
            .then(Transform::move(point_at(middle)));
    }

    double length = 0, start = 0;

private:
    static Path with_closing_lines(const Path& path) {
        Path open;
        Point first;
        path.for_each_step([&](Path::Verb verb, std::span<const Point> at) {
            if (verb == Path::Verb::move) open.move_to(first = at[0]);
            if (verb == Path::Verb::line) open.line_to(at[0]);
            if (verb == Path::Verb::curve) open.curve_to(at[0], at[1], at[2]);
            if (verb == Path::Verb::close) open.line_to(first);
        });
        return open;
    }

    Point point_at(double distance) const {
        distance = std::clamp(is_reversed_ ? length - distance : distance, 0.0, length);
        const auto next = std::ranges::lower_bound(marks_, distance, {}, &Mark::first);
        if (next == marks_.begin()) return next->second;
        const auto& [passed, from] = *(next - 1);
        const double share = (distance - passed) / (next->first - passed);
        return {from.x + (next->second.x - from.x) * share,
                from.y + (next->second.y - from.y) * share};
    }

    using Mark = std::pair<double, Point>;
    std::vector<Mark> marks_;
    bool is_reversed_ = false;
};

void read_position_lists(const SvgSpan& span, Size view, std::vector<SvgLetter>& letters) {
    const SvgNode& element = *span.element;
    const double em = font_size_of(element);
    const auto spread = [&](const char* key, Length whole, auto member) {
        const std::vector<double> values = svg_lengths(element.attribute(key), whole.pt(), em);
        const bool repeats = std::string_view(key) == "rotate" && !values.empty();
        for (std::size_t at = 0; span.first + at < span.end && (repeats || at < values.size());
             ++at)
            letters[span.first + at].*member = values[std::min(at, values.size() - 1)];
    };
    spread("x", view.width, &SvgLetter::x);
    spread("y", view.height, &SvgLetter::y);
    spread("dx", view.width, &SvgLetter::dx);
    spread("dy", view.height, &SvgLetter::dy);
    spread("rotate", {}, &SvgLetter::degrees);
}

double width_of_letters(std::span<const SvgLetter> letters) {
    double width = 0;
    for (const SvgLetter& letter : letters) width += letter.advance;
    return width;
}

void fit_text_length(const SvgNode& element, Size view, std::span<SvgLetter> letters) {
    const double wanted =
        svg_length(element.attribute("textLength"), 0, view.width.pt(), font_size_of(element));
    const double width = width_of_letters(letters);
    if (wanted <= 0 || width <= 0) return;
    for (SvgLetter& letter : letters) {
        if (element.attribute("lengthAdjust") == "spacingAndGlyphs") {
            letter.advance *= wanted / width;
            for (auto& glyph : letter.glyphs)
                glyph.map = glyph.map.then(Transform::scale(wanted / width, 1));
        } else if (&letter != &letters.back()) {
            letter.advance += (wanted - width) / static_cast<double>(letters.size() - 1);
        }
    }
}

/// How far below the text's position the letter's baseline is.
double baseline_drop(const SvgLetter& letter) {
    const double size = font_size_of(*letter.source);
    std::string_view line = letter.source->parent->own("alignment-baseline");
    if (line.empty() || line == "auto") line = letter.source->inherited("dominant-baseline");
    double drop = line == "middle"         ? size * 0.265
                  : line == "central"      ? (letter.ascent - letter.descent) / 2
                  : line == "hanging"      ? letter.ascent * 0.8
                  : line == "mathematical" ? letter.ascent / 2
                  : line.ends_with("before-edge") || line == "text-top"   ? letter.ascent
                  : line.ends_with("after-edge") || line == "ideographic" ? -letter.descent
                                                                          : 0;
    const std::string_view shift = letter.source->inherited("baseline-shift");
    drop -= shift == "super" ? size * 0.4
            : shift == "sub" ? size * -0.2
                             : svg_length(shift, 0, size, size);
    return drop;
}

/// The share of a line that lies before its position.
double anchor_share(std::string_view word) {
    return is_one_of(word, "middle center") ? 0.5 : is_one_of(word, "end right") ? 1 : 0;
}

/// The rectangle that a text flows in. Nothing if it is another shape.
std::optional<Rect> frame_of(const SvgDocument& document, const SvgNode& text) {
    const SvgNode* shape = document.find(text.own("shape-inside"));
    for (const SvgNode& region : text.children) {
        if (region.name != "flowRegion") continue;
        for (const SvgNode& part : region.children) {
            if (part.name.empty()) continue;
            if (shape) return std::nullopt;
            shape = part.name == "use" ? document.find(part.attribute("href")) : &part;
        }
    }
    if (!shape) return std::nullopt;
    const auto outline = outline_of(*shape, view_of(document.root));
    if (!outline || outline->points.size() > 5) return std::nullopt;
    return outline->transformed(transform_of(*shape)).bounds();
}

/// One past the last letter of the line that starts at `first`.
std::size_t line_end(const std::vector<SvgLetter>& letters, std::size_t first, double room) {
    std::size_t last_break = first;
    for (std::size_t at = first; at < letters.size(); ++at) {
        const char32_t character = letters[at].character;
        if (character == '\n') return at + 1;
        room -= letters[at].advance;
        if (room < 0 && character != ' ')
            return last_break > first ? last_break : std::max(at, first + 1);
        if (character == ' ' || character == '-' || g_unichar_iswide(character))
            last_break = at + 1;
    }
    return letters.size();
}

/// Gives the first letter of each line its position, and drops the lines below the frame.
void break_into_lines(SvgDocument& document, const SvgNode& text, std::vector<SvgLetter>& letters) {
    const double inline_size = svg_length(text.own("inline-size"));
    std::optional<Rect> frame = frame_of(document, text);
    const bool has_frame = frame.has_value();
    if (!frame && inline_size > 0) {
        const double left =
            letters[0].x.value_or(0) - inline_size * anchor_share(text.inherited("text-anchor"));
        const Point at = svg_point(left, letters[0].y.value_or(0));
        frame = {at.x, at.y, Length::from_pt(inline_size), 1e9_pt};
    }
    if (!frame) {
        letters.clear();
        return document.report(
            text, "flows in a shape that is not one rectangle, and cannot be drawn", to_paths_hint);
    }
    double top = frame->y.pt();
    for (std::size_t first = 0, end = 0; first < letters.size(); first = end) {
        end = line_end(letters, first, frame->width.pt());
        double above = 0, below = 0;
        auto line = std::span(letters).subspan(first, end - first);
        for (SvgLetter& letter : line) {
            const double size = font_size_of(*letter.source);
            const std::string_view height = letter.source->inherited("line-height");
            const bool is_factor = !height.empty() && g_ascii_isdigit(height.back());
            const double pitch =
                svg_length(height, size * 1.25, size, size) * (is_factor ? size : 1);
            const double spare = (pitch - letter.ascent - letter.descent) / 2;
            above = std::max(above, letter.ascent + spare);
            below = std::max(below, letter.descent + spare);
            letter.x = letter.y = std::nullopt;
        }
        if (first == 0 && !has_frame) top -= above;
        if (top + above > frame->bottom().pt()) {
            const bool is_lost =
                std::ranges::any_of(std::span(letters).subspan(first),
                                    [](const auto& each) { return each.character > ' '; });
            letters.resize(first);
            if (is_lost)
                document.report(text, "has more text than fits its frame", "enlarge the frame");
            return;
        }
        while (line.size() > 1 && line.back().character <= ' ') line = line.first(line.size() - 1);
        const std::string_view align =
            line[0].source->inherited(has_frame ? "text-align" : "text-anchor");
        const double spare = frame->width.pt() - width_of_letters(line);
        line[0].x = frame->x.pt() + spare * anchor_share(align);
        line[0].y = top + above;
        top += above + below;
        if (align != "justify" || end == letters.size() || letters[end - 1].character == '\n')
            continue;
        const auto gaps =
            static_cast<double>(std::ranges::count(line, U' ', &SvgLetter::character));
        for (SvgLetter& letter : line) letter.advance += letter.character == ' ' ? spare / gaps : 0;
    }
}

/// Letters that follow one position, and are anchored together. Moves `pen` past them.
void place_chunk(std::span<SvgLetter> chunk, const Track* track, bool is_anchored, Point& pen) {
    double x = chunk[0].x.value_or(track ? 0 : pen.x.pt()) + (track ? track->start : 0);
    double y = track ? 0 : chunk[0].y.value_or(pen.y.pt());
    double width = width_of_letters(chunk);
    for (const SvgLetter& letter : chunk.subspan(1)) width += letter.dx;
    if (is_anchored) {
        const double share = anchor_share(chunk[0].source->inherited("text-anchor"));
        x -= width * (chunk[0].source->inherited("direction") == "rtl" ? 1 - share : share);
    }
    for (auto first = chunk.begin(); first != chunk.end();) {
        first = std::find_if(first, chunk.end(), std::mem_fn(&SvgLetter::is_right_to_left));
        const auto end = std::find_if(first, chunk.end(), [](const SvgLetter& letter) {
            return !letter.is_right_to_left && letter.advance > 0;
        });
        std::reverse(first, end);
        first = end;
    }
    for (SvgLetter& letter : chunk) {
        x += letter.dx;
        y += letter.dy;
        const Transform upright = Transform::move(svg_point(0, baseline_drop(letter)))
                                      .then(Transform::turn(letter.degrees))
                                      .then(Transform::move(svg_point(track ? 0 : x, y)));
        const auto stood = track ? track->stand(x, letter.advance) : Transform();
        if (stood) letter.placement = upright.then(*stood);
        x += letter.advance;
        if (stood) pen = stood->apply(svg_point(track ? letter.advance : x, y));
    }
}

} // namespace

bool is_flowed(const SvgNode& text) {
    if (text.name == "flowRoot") return true;
    return (!url_in(text.own("shape-inside")).empty() || svg_length(text.own("inline-size")) > 0) &&
           std::ranges::none_of(text.children,
                                [](const SvgNode& line) { return !line.attribute("y").empty(); });
}

void place_svg_letters(SvgDocument& document, std::vector<SvgLetter>& letters,
                       const std::vector<SvgSpan>& spans) {
    if (letters.empty()) return;
    const Size view = view_of(document.root);
    for (auto span = spans.rbegin(); span != spans.rend(); ++span)
        read_position_lists(*span, view, letters);
    for (const auto& [element, first, end] : spans) {
        if (first < end)
            fit_text_length(*element, view, std::span(letters).subspan(first, end - first));
    }
    const SvgNode& text = *spans.back().element;
    const bool flows = is_flowed(text);
    if (flows) break_into_lines(document, text, letters);
    std::map<const SvgNode*, Track> tracks;
    Point pen;
    for (std::size_t first = 0, end = 0; first < letters.size(); first = end) {
        const SvgNode* path = letters[first].path;
        for (end = first + 1; end < letters.size(); ++end) {
            if (letters[end].path != path || letters[end].x || (letters[end].y && !path)) break;
        }
        const Track* track =
            path ? &tracks.try_emplace(path, document, *path).first->second : nullptr;
        const auto chunk = std::span(letters).subspan(first, end - first);
        place_chunk(chunk, track, !flows, pen);
        if (track && !(track->length > 0)) {
            document.report(*path, "has no path to follow, and cannot be drawn", to_paths_hint);
        } else if (std::ranges::any_of(chunk, [](const SvgLetter& letter) {
                       return !letter.placement && letter.character > ' ';
                   })) {
            document.report(*path, "has letters that run off the end of its path",
                            "lengthen the path, or make the text smaller");
        }
    }
}

} // namespace playproof::face
