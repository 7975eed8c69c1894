#include "game/card.hpp"

#include "base/text.hpp"
#include "game/pictures.hpp"

#include <algorithm>

namespace playproof {
namespace {

std::string ending_of(std::string_view path) {
    return lower(path.substr(std::min(path.size(), path.rfind('.'))));
}

} // namespace

const Field* find_field(const Fields& fields, std::string_view name) {
    const auto found = std::ranges::find(fields, name, &Field::name);
    return found == fields.end() ? nullptr : &*found;
}

void set_field(Fields& fields, Field field) {
    const auto found = std::ranges::find(fields, field.name, &Field::name);
    if (found == fields.end()) {
        fields.push_back(std::move(field));
    } else {
        *found = std::move(field);
    }
}

std::string field_name(std::string_view label) {
    std::string name = slug(label, '_');
    // A heading of only symbols or emoji stands for itself.
    return name.empty() ? std::string(trim(label)) : name;
}

const std::vector<std::string>& picture_endings() {
    static const std::vector<std::string> endings{".png",  ".jpg", ".jpeg", ".jpe",  ".jfif",
                                                  ".webp", ".gif", ".tif",  ".tiff", ".svg"};
    return endings;
}

bool names_a_picture(std::string_view path) {
    return std::ranges::count(picture_endings(), ending_of(path)) > 0;
}

bool names_another_format(std::string_view path) {
    static const std::vector<std::string> endings{".heic", ".heif", ".avif", ".jxl",
                                                  ".jp2",  ".bmp",  ".psd",  ".xcf",
                                                  ".kra",  ".pdf",  ".ai",   ".eps"};
    return std::ranges::count(endings, ending_of(path)) > 0;
}

LayoutRef LayoutRef::named(std::string name, const Place& place) {
    const bool is_path = name.find_first_of("./\\") != std::string::npos;
    fs::path file = is_path ? picture_file(place, name) : fs::path();
    return {std::move(name), std::move(file), place};
}

bool LayoutRef::is_picture() const {
    const std::string& path = file.native();
    return names_a_picture(path) || names_another_format(path) || is_address(path);
}

const Value& Card::value(std::string_view name) const {
    static const Value nothing;
    const Field* found = field(name);
    return found ? found->value : nothing;
}

std::string Card::title() const {
    for (const char* name : {"name", "title", "card_name", "card_title"}) {
        const Field* found = field(name);
        if (found && !trim(found->text()).empty()) {
            return replace_all(std::string(trim(found->text())), "\n", " ");
        }
    }
    return id;
}

bool is_reserved_field(std::string_view name) {
    return name == "count" || name == "layout" || name == "back" || name == "lang";
}

void set_card_field(Card& card, Field field) {
    if (field.name == "count") {
        card.count = static_cast<int>(field.value.whole());
    } else if (field.name == "layout") {
        card.layout = LayoutRef::named(field.value.text(), field.place);
        card.layout.extras = field.extras;
    } else if (field.name == "back") {
        card.back = LayoutRef::named(field.value.text(), field.place);
        card.back->extras = field.extras;
    } else if (field.name == "lang") {
        card.lang = field.value.text();
    } else {
        set_field(card.fields, std::move(field));
    }
}

} // namespace playproof
