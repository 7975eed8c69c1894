#include "layout/findings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace playproof::layout {

std::optional<Diagnostic> finding_at(const Origin& origin, Severity severity, Code code,
                                     std::string message, std::string hint) {
    if (std::ranges::find(origin.allowed, code) != origin.allowed.end()) return std::nullopt;
    Diagnostic finding{severity, code, std::move(message), origin.place, std::move(hint)};
    if (!origin.field.empty()) finding.details.set("field", origin.field);
    if (!origin.element.empty()) finding.details.set("element", origin.element);
    if (origin.field_place.source) {
        finding.place = origin.field_place;
        if (origin.place.source && !origin.element.empty()) {
            finding.notes.push_back(
                fmt::format("drawn by \"{}\" at {}", origin.element, origin.place.to_text()));
        }
    }
    return finding;
}

std::string subject_of(const Origin& origin) {
    return origin.field.empty() ? fmt::format("element \"{}\"", origin.element)
                                : fmt::format("field \"{}\"", origin.field);
}

std::string language_of(const Game& game, const FaceRequest& request) {
    if (request.card && !request.card->lang.empty()) return request.card->lang;
    return request.language.empty() ? game.languages.front() : request.language;
}

void name_the_card(Diagnostic& finding, const Game& game, const FaceRequest& request) {
    const std::string language = language_of(game, request);
    finding.context = fmt::format("card \"{}/{}\"", request.deck->id, request.card->id);
    if (language != game.languages.front()) finding.context += " in " + language;
    finding.details.set("deck", request.deck->id);
    finding.details.set("card", request.card->id);
    finding.details.set("side", request.side == Side::back ? "back" : "front");
    finding.details.set("language", language);
    // A picture that serves as a layout is the place of its own faults, unless it is not there.
    const bool is_back = request.side == Side::back && request.card->back;
    const LayoutRef& layout = is_back ? *request.card->back : request.card->layout;
    if (finding.code == Code::missing_image && layout.is_picture() && layout.place.source)
        finding.place = layout.place;
}

Diagnostic with_card_title(Diagnostic finding, const FaceRequest& request) {
    finding.message = fmt::format("{}\"{}\": {}", request.side == Side::back ? "the back of " : "",
                                  request.card->title(), finding.message);
    return finding;
}

std::string shortfall(Size needed, Size room, bool is_too_wide) {
    const Length wanted = is_too_wide ? needed.width : needed.height;
    const Length given = is_too_wide ? room.width : room.height;
    double steps = 100;
    while (steps < 1e6 && std::round(wanted.mm() * steps) == std::round(given.mm() * steps))
        steps *= 10;
    const auto finely = [&](Length length) {
        return fmt::format("{:.12g} mm", std::round(length.mm() * steps) / steps);
    };
    const bool read_alike = to_text(wanted) == to_text(given);
    return fmt::format("needs a {} of {} and has {}", is_too_wide ? "width" : "height",
                       read_alike ? finely(wanted) : to_text(wanted),
                       read_alike ? finely(given) : to_text(given));
}

std::string in_points(Length size) {
    return fmt::format("{:g} pt", std::round(size.pt() * 10) / 10);
}

} // namespace playproof::layout
