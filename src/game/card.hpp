#pragma once

#include "base/place.hpp"
#include "base/value.hpp"

#include <optional>

namespace playproof {

struct CellExtras;
struct FinishedFace;

struct Field {
    std::string name;  ///< "card_name": how layouts and rules ask for it
    std::string label; ///< "Card Name": as the designer wrote it
    Value value;
    Place place;
    /// How a spreadsheet shows the value, where that differs: "25%" for 0.25.
    std::optional<std::string> shown;
    /// Its cell's styled runs, or its picture. Null for most.
    std::shared_ptr<const CellExtras> extras;

    std::string text() const { return shown ? *shown : value.to_text(); }
};

using Fields = std::vector<Field>;

const Field* find_field(const Fields& fields, std::string_view name);
/// Replaces the field of that name, or adds it.
void set_field(Fields& fields, Field field);
/// The field that a heading or key stands for: "Card Name" is "card_name".
std::string field_name(std::string_view label);

/// How the names of pictures that can be printed end, in lower case and with the dot.
const std::vector<std::string>& picture_endings();
/// Whether it has one of those endings, in any case.
bool names_a_picture(std::string_view path);
/// Whether it ends as a picture in a format that is not read. Such a file is still taken for a
/// picture, so that it is refused as one.
bool names_another_format(std::string_view path);

/// A built-in layout's name, or a layout file.
struct LayoutRef {
    std::string name; ///< as typed
    fs::path file;    ///< empty for a built-in one
    Place place;
    std::shared_ptr<const CellExtras> extras; ///< of the cell that holds its picture
    /// Where the card lies in its picture or PDF. Null if the picture must tell that itself.
    std::shared_ptr<const FinishedFace> finished;

    static LayoutRef named(std::string name, const Place& place);
    /// A picture stands for a layout that shows only it.
    bool is_picture() const;
};

/// One design, printed `count` times. Tokens, boards and aids are made of these too.
struct Card {
    std::string id; ///< unique in its deck
    /// The id before `each` made sets of it; variants and translations may name either.
    std::string design;
    int count = 1;
    Fields fields;
    LayoutRef layout;              ///< its own, else its deck's
    std::optional<LayoutRef> back; ///< its own, else its deck's
    std::string lang;              ///< empty unless pinned to one language
    Place place;

    const Field* field(std::string_view name) const { return find_field(fields, name); }
    /// Nothing when it has no such field.
    const Value& value(std::string_view name) const;
    /// What to call it in a message: its name or title, else its id.
    std::string title() const;
};

/// "count", "layout", "back" or "lang": kept in the card's members, not among its fields.
bool is_reserved_field(std::string_view name);
/// Sets a field of either sort. A reserved one must have passed `check_reserved_field`.
void set_card_field(Card& card, Field field);

} // namespace playproof
