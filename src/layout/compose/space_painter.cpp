#include "layout/compose/space_painter.hpp"

#include "layout/file/layout_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace playproof::layout {
namespace {

Node written_key(std::string key, const Value& value, const Place& place) {
    Node node{value.is_map() ? Value(Value::Map{}) : value, place, std::move(key), place};
    if (!value.is_map()) return node;
    for (const Value::Entry& entry : value.map())
        node.children.push_back(written_key(entry.key, entry.value, place));
    return node;
}

double rounded_mm(Length length) { return std::round(length.mm() * 1000) / 1000; }

} // namespace

std::vector<Key> with_space_keys(std::vector<Key> own) {
    own.emplace_back("space_fill", form::paint, "The colour or gradient inside a space.",
                     Default{"white"});
    own.emplace_back("space_stroke", form::paint, "The colour of its edge.", Default{"#4a4a52"});
    own.emplace_back("space_stroke_width", form::length, "The width of its edge.",
                     Default{"0.4mm"});
    return own;
}

SpacePainter::SpacePainter(const Attributes& attributes, std::string label)
    : scope_(attributes.scope()), element_(attributes.element()), origin_(attributes.origin()),
      label_(std::move(label)) {
    if (scope_.repetition()) repetition_ = *scope_.repetition();
}

Element SpacePainter::label_for(Size room, Colour fill) const {
    const Place& place = element_.keys.place;
    const Length side = std::min(room.width, room.height);
    const std::string largest = fmt::format("{:.2f}pt", std::clamp(side.pt() * 0.3, 6.0, 16.0));
    Element label{&text_element(), element_.name};
    label.keys = written_key(
        "", Value::Map{{"text", label_}, {"align", "centre"}, {"valign", "middle"}}, place);
    label.inherited =
        written_key("",
                    Value::Map{{"size", Value::Map{{"max", largest}, {"min", "6pt"}}},
                               {"colour", fill.luminance() < 0.2 ? "white" : "black"}},
                    place);
    overlay(label.inherited, element_.inherited);
    Node own = element_.keys;
    std::erase_if(own.children,
                  [](const Node& key) { return !style_keys.find(key.key) && key.key != "allow"; });
    overlay(label.keys, own);
    return label;
}

void SpacePainter::paint(Spot spot, Items& below, Items& above) const {
    if (scope_.budget().is_passed()) return;
    spot.names.push_back({"space_width", rounded_mm(spot.inside.width)});
    spot.names.push_back({"space_height", rounded_mm(spot.inside.height)});
    FaceRequest request = scope_.request();
    request.language = scope_.resolver().language();
    if (spot.card) request = {spot.deck, spot.card, request.side, request.language};
    Scope scope(scope_, request, std::move(spot.names));
    const auto draw = [&] {
        const Attributes keys(scope, element_, nullptr);
        const auto brush = [&](std::string_view key) {
            return keys.paint(key).value_or(Paint()).over(spot.outline.bounds());
        };
        const Brush fill = brush("space_fill");
        const Stroke edge{brush("space_stroke"),
                          keys.length("space_stroke_width", spot.inside.width).value()};
        below.push_back({ShapeItem{spot.outline, fill, edge}, origin_});
        std::vector<Element> label;
        if (element_.children.empty())
            label.push_back(label_for(spot.inside.size(), fill.empty() ? white : fill.average()));
        std::vector<ElementBlock> blocks;
        make_blocks(scope, label.empty() ? element_.children : label, nullptr, blocks);
        for (ElementBlock& block : blocks) block.draw_within(spot.inside, above);
    };
    repetition_ ? scope.during(*repetition_, draw) : draw();
}

void SpacePainter::report_crowding(std::string message, std::string hint,
                                   const Place& place) const {
    Origin at = *origin_;
    if (place.source) at.field_place = place;
    scope_.resolver().report(at, Severity::warning, Code::crowded_spaces, std::move(message),
                             std::move(hint));
}

} // namespace playproof::layout
