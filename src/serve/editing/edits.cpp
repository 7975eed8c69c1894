#include "serve/editing/edits.hpp"

#include "base/files/read_file.hpp"
#include "base/text.hpp"
#include "layout/template.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace playproof::serve {
namespace {

constexpr Length least_side = 0.5_mm;

std::string in_mm(Length length) {
    return fmt::format("{:g}mm", std::round(length.mm() * 100) / 100 + 0.0);
}

/// "5mm" gives "6mm", and "50%" gives "50% + 1mm".
std::string plus(const Value& typed, Length change) {
    std::string text(trim(typed.to_text()));
    const std::size_t sign = text.find_last_of("+-");
    const bool is_one_term = text == "0" || (text.ends_with("mm") && parse_length(text));
    if (is_one_term) return in_mm(parse_length(text).value_or(Length()) + change);
    if (sign != std::string::npos && text.ends_with("mm")) {
        if (const auto last = parse_length(trim(std::string_view(text).substr(sign + 1)))) {
            change += text[sign] == '-' ? -*last : *last;
            text = std::string(trim(std::string_view(text).substr(0, sign)));
        }
    }
    if (std::abs(change.mm()) < 0.005) return text;
    return change < Length() ? text + " - " + in_mm(-change) : text + " + " + in_mm(change);
}

/// One direction of a box: its keys, where it is, and how far its two edges moved.
struct BoxAxis {
    const char *start, *end, *size, *centre;
    Length before, length, after; ///< the parent's room on either side of it
    Length from, to;

    void shift(Value& box, bool is_free) const {
        if (from == Length() && to == Length()) return;
        if (length + to - from < least_side && to < from)
            refuse_edit("that would leave nothing of the box", "drag its edge less far");
        const auto add = [&](const char* key, Length change, Length now) {
            const Value& typed = box[key];
            const bool is_word =
                typed.is_nothing() || typed == "bleed" || typed == "trim" || typed == "safe";
            if (change != Length() || typed.is_nothing())
                box.set(key, is_word ? in_mm(now + change) : plus(typed, change));
        };
        const bool is_placed = box.find(start) || box.find(end) || box.find(centre);
        if (is_free && !is_placed && box.find(size)) box.set(centre, "50%");
        const bool fills = is_free && !is_placed && !box.find(size);
        if (box.find(start) || fills) add(start, from, before);
        if (box.find(end) || fills) add(end, -to, after);
        if (box.find(centre)) add(centre, (from + to) / 2, {});
        if (to != from && !(box.find(start) && box.find(end))) add(size, to - from, length);
    }
};

bool is_toml(const Place& place) {
    return place.source && lower(place.source->path().extension().string()) == ".toml";
}

const Node& own_table(EditedFile& file, const Place& place) {
    const Node* table = file.table_at(place);
    if (!table)
        refuse_edit("the page cannot find what is written at " + place.to_text(),
                    "change it by hand");
    return *table;
}

/// The card's field that holds the focus; empty if the layout gives it.
std::string focus_field(const layout::PlacedElement& element, const face::Origin& origin) {
    const Node* key = element.keys.find("focus");
    if (!key) return origin.field.empty() ? "" : origin.field + "_focus";
    const std::string typed = key->to_value().to_text();
    if (typed.find('{') == std::string::npos) return "";
    std::string name = layout::without_braces(typed);
    if (name.starts_with("card.")) name.erase(0, name.find('.') + 1);
    if (layout::is_plain_name(name)) return name;
    refuse_edit(fmt::format("the focus is worked out at {}", key->place.to_text()),
                "to drag it, write focus = \"{focus}\" there");
}

} // namespace

Value shifted_box(const layout::PlacedElement& element, const EdgeShifts& shifts) {
    const Node* typed = element.keys.find("box");
    Value box = typed && typed->is_table() ? typed->to_value() : Value::Map{};
    if (typed && !typed->is_table()) {
        if (layout::without_braces(typed->value.to_text()) != typed->value.to_text())
            refuse_edit(fmt::format("this box is worked out at {}", typed->place.to_text()),
                        "change it there");
        for (const char* edge : {"left", "right", "top", "bottom"}) box.set(edge, typed->value);
    }
    if (!element.parent && shifts.left == shifts.right && shifts.top == shifts.bottom) {
        refuse_edit(fmt::format("\"{}\" is placed by its row or column", element.name),
                    "move that group, or change this one's size");
    }
    const Rect own = element.box, parent = element.parent.value_or(own);
    BoxAxis{"left",
            "right",
            "width",
            "x",
            own.x - parent.x,
            own.width,
            parent.right() - own.right(),
            shifts.left,
            shifts.right}
        .shift(box, element.parent.has_value());
    BoxAxis{"top",
            "bottom",
            "height",
            "y",
            own.y - parent.y,
            own.height,
            parent.bottom() - own.bottom(),
            shifts.top,
            shifts.bottom}
        .shift(box, element.parent.has_value());
    return box;
}

FileChange change_box(const layout::PlacedElement& element, const LayoutRef& layout,
                      const EdgeShifts& shifts) {
    if (layout.file.empty()) refuse_edit("this layout is built in", "make a copy of it first");
    if (layout.is_picture())
        refuse_edit("this face is a picture, not a layout",
                    "give it a layout that shows the picture");
    const Value box = shifted_box(element, shifts);
    if (element.is_built_in) {
        if (!element.keys.find("id"))
            refuse_edit("this built-in element has no id", "draw one of your own over it");
        EditedFile file(read_source(layout.file));
        file.root();
        file.append(fmt::format("[[element]]\nid = {}\nbox = {}\n", Value(element.name).to_toml(),
                                box.to_toml()));
        return file.finish();
    }
    EditedFile file(element.keys.place.source);
    const Node& table = own_table(file, element.keys.place);
    const Node* own = table.find("box");
    if (!own || !own->is_table()) {
        file.set_key(table, "box", box.to_toml());
        return file.finish();
    }
    for (const auto& [key, value] : box.map()) {
        if (!own->find(key) || own->find(key)->value != value)
            file.set_key(*own, key, value.to_toml());
    }
    return file.finish();
}

std::optional<face::Leaf> cropped_picture(const layout::PlacedElement& element,
                                          const face::Face& face) {
    for (const face::Leaf& leaf : face::leaves(face)) {
        const auto* image = std::get_if<face::ImageItem>(&leaf.item->what);
        const face::Origin* origin = leaf.item->origin.get();
        if (!image || image->is_icon || !origin || origin->element != element.name ||
            origin->place.line != element.keys.place.line)
            continue;
        const Rect whole = leaf.transform.apply(image->box).grown(-0.05_mm);
        if (whole.width > element.box.width || whole.height > element.box.height) return leaf;
    }
    return std::nullopt;
}

FileChange change_focus(const layout::PlacedElement& element, const face::Face& face,
                        const Card& card, Point dragged) {
    const auto leaf = cropped_picture(element, face);
    if (!leaf) refuse_edit("all of this picture shows already", "give it a zoom, and then drag it");
    const Rect whole = std::get<face::ImageItem>(leaf->item->what).box;
    const Point centre = element.box.centre();
    const Point at =
        leaf->transform.inverse().apply(Point{centre.x - dragged.x, centre.y - dragged.y});
    const auto percent = [](double share) {
        return std::round(std::clamp(share, 0.0, 1.0) * 1000) / 10;
    };
    const std::string focus = fmt::format("{:g}% {:g}%", percent((at.x - whole.x) / whole.width),
                                          percent((at.y - whole.y) / whole.height));
    const face::Origin& origin = *leaf->item->origin;
    const std::string name = focus_field(element, origin);
    if (name.empty()) {
        if (element.is_built_in || !is_toml(element.keys.place))
            refuse_edit("this picture has no layout of your own",
                        "give it one, with focus = \"" + focus + '"');
        EditedFile file(element.keys.place.source);
        file.set_key(own_table(file, element.keys.place), "focus", Value(focus).to_toml());
        return file.finish();
    }
    // It goes beside a field that the card has of its own: this one, else the picture's.
    const Field* beside = card.field(name) ? card.field(name) : card.field(origin.field);
    if (!beside && !card.fields.empty()) beside = &card.fields.front();
    const std::string ending = beside && beside->place.source
                                   ? lower(beside->place.source->path().extension().string())
                                   : "";
    if (ending != ".toml" && ending != ".csv" && ending != ".tsv") {
        refuse_edit("the page can write a focus only into a TOML, CSV or TSV file",
                    fmt::format("give this card {} in a field called {}", focus, name));
    }
    EditedFile file(beside->place.source);
    if (ending != ".toml") {
        file.set_cell(beside->place, beside->text(), name, focus);
    } else if (const Node* table = file.table_holding(beside->place)) {
        file.set_key(*table, beside->name == name ? beside->label : name, Value(focus).to_toml());
    } else {
        refuse_stale_edit(beside->place.source->path());
    }
    return file.finish();
}

std::vector<FileChange> copy_layout(const Game& game, const layout::FaceRequest& request) {
    const bool is_back = request.side == layout::Side::back;
    const LayoutRef& layout = is_back ? request.card->back.value() : request.card->layout;
    const std::string key = is_back ? "back" : "layout";
    if (!layout.file.empty())
        refuse_edit("this layout is your own already", "drag an element of it");
    const bool is_named_in_table = layout.place.cell_row > 0 && layout.place.cell_column > 0;
    if (!is_toml(game.place) || is_named_in_table) {
        refuse_edit(
            "only a game file's layouts can be copied here",
            is_toml(game.place)
                ? fmt::format("write a file with extends = \"{}\", and name it in this card's cell",
                              layout.name)
                : "make a game of this spreadsheet with playproof new --from");
    }
    const std::string stem = slug(request.deck->id) + '-' + key;
    std::string name = stem + ".toml";
    std::error_code ignored;
    for (int number = 2; fs::exists(fs::symlink_status(game.folder / name, ignored)); ++number)
        name = fmt::format("{}-{}.toml", stem, number);
    EditedFile file(game.place.source);
    const Node* table = is_toml(layout.place) ? file.table_holding(layout.place) : nullptr;
    if (!table || !table->find(key)) table = &own_table(file, request.deck->place);
    file.set_key(*table, key, Value(name).to_toml());
    return {{game.folder / name, std::nullopt,
             fmt::format("format = 1\nextends = {}\n", Value(layout.name).to_toml())},
            file.finish()};
}

} // namespace playproof::serve
