#include "base/files/read_file.hpp"
#include "base/text.hpp"
#include "game/built_in.hpp"
#include "game/heading_words.hpp"
#include "game/pictures.hpp"
#include "layout/file/layout_file.hpp"
#include "layout/framing.hpp"
#include "layout/layouts.hpp"
#include "layout/word_colours.hpp"
#include "typeset/card_text.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace playproof::layout {
namespace {

/// What one field holds, over a whole deck.
struct FieldProfile {
    std::string name, label;
    int position = 0; ///< in its spreadsheet
    int filled = 0, numbers = 0, pictures = 0, hex_colours = 0;
    int unreadable_pictures = 0; ///< files that are there, in a format that is not read
    int file_names = 0;          ///< or addresses, of any kind
    int fit_the_corner = 0;
    std::string false_text; ///< as the sheet shows it
    std::size_t letters = 0, longest = 0;
    std::set<std::string> different; ///< up to a few dozen
    bool is_taken = false;

    std::size_t mean_length() const { return letters / static_cast<std::size_t>(filled); }
    bool names_colours() const { return lower(name) == "colour" || lower(name) == "color"; }
    bool names_files() const { return file_names * 2 >= filled; }
    bool is_words() const { return numbers * 2 < filled && !names_files(); }
};

/// In bytes, as a layout's `#` counts them: six mana symbols in braces, or four emoji.
constexpr std::size_t longest_corner_cost = 18;

/// "art/fox.psd" or a link, but not "Dr.No", "v1.2" or "Wait...".
bool looks_like_a_file(const std::string& text) {
    if (names_a_picture(text) || names_another_format(text)) return true;
    if (text.find(' ') != std::string::npos) return false;
    const std::string ending = fs::path(text).extension().string();
    return text.find("://") != std::string::npos || (ending.size() >= 4 && ending.size() <= 10 &&
                                                     ending[1] >= 'a' && ending == lower(ending));
}

/// Whether the heading says that it holds files' names, which may be written without endings.
bool is_headed_as_files(const FieldProfile& column) {
    static const auto words = split(
        "file filename path url link image img art artwork picture icon icone icône icono icona",
        ' ');
    return std::ranges::any_of(split(lower(column.name), '_'), [](const std::string& word) {
        return std::ranges::count(words, word) > 0;
    });
}

/// Ranks and years are titles too, under a heading that cannot mean a card's number.
bool suits_a_title(const FieldProfile& column) {
    const std::string name = lower(column.name);
    const bool is_plain = name == "name" || name == "title";
    if (is_headed_as_files(column) || column.pictures * 2 >= column.filled) return false;
    const bool is_sure = name != "card" && name != "nombre" && name.find('_') == std::string::npos;
    return is_plain || column.is_words() || (is_sure && !column.names_files());
}

bool is_sign(const std::string& text) {
    return display_width(text) <= 2 && !typeset::has_words(text) && (text.front() & 0x80) != 0;
}

void count_in(FieldProfile& column, const Field& field) {
    const std::string text(trim(field.text()));
    if (text.empty()) return;
    ++column.filled;
    column.numbers += field.value.is_number() || field.value.is_flag();
    column.hex_colours += text.size() == 7 && text.starts_with('#') && parse_colour(text);
    column.file_names += looks_like_a_file(text);
    column.fit_the_corner += text.size() <= longest_corner_cost;
    if (field.value == false) column.false_text = text;
    column.letters += display_width(text);
    column.longest = std::max(column.longest, display_width(text));
    if (column.different.size() < 40) column.different.insert(text);
    std::error_code ignored;
    if (names_another_format(text))
        column.unreadable_pictures += fs::exists(resolve_path(field.place, text), ignored);
    column.pictures += shows_picture(field);
}

class RoleFinder {
public:
    explicit RoleFinder(const Deck& deck) {
        std::map<std::string, std::size_t> positions;
        for (const Card& card : deck.cards) {
            for (const Field& field : card.fields) {
                if (frames_a_picture(card, field)) continue;
                const auto [position, is_new] = positions.try_emplace(field.name, columns_.size());
                if (is_new)
                    columns_.push_back({field.name, field.label.empty() ? field.name : field.label,
                                        field.place.cell_column});
                count_in(columns_[position->second], field);
            }
        }
        std::erase_if(columns_, [](const FieldProfile& column) { return column.filled == 0; });
        std::ranges::stable_sort(columns_, {}, &FieldProfile::position);
    }

    using Test = std::function<bool(const FieldProfile&)>;

    const FieldProfile* first(const Test& suits) {
        for (FieldProfile& column : columns_) {
            if (column.is_taken || !suits(column)) continue;
            column.is_taken = true;
            return &column;
        }
        return nullptr;
    }

    /// By its whole heading, else by its heading's last or first word.
    const FieldProfile* headed(Words part, const Test& suits) {
        for (const bool whole : {true, false}) {
            for (const std::string& word : heading_words().at(part)) {
                const FieldProfile* found = first([&](const FieldProfile& column) {
                    const std::string name = lower(column.name);
                    const bool is_part = name.ends_with('_' + word) || name.starts_with(word + '_');
                    return (whole ? name == word : is_part && word != "card") && suits(column);
                });
                if (found) return found;
            }
        }
        return nullptr;
    }

    /// Unheaded among headed ones, and not always filled, as where some cells have spilled over.
    bool is_stray(const FieldProfile& column) const {
        const auto is_unheaded = [](const FieldProfile& each) {
            return each.name.starts_with("column_");
        };
        return is_unheaded(column) && !std::ranges::all_of(columns_, is_unheaded) &&
               column.filled < std::ranges::max(columns_, {}, &FieldProfile::filled).filled;
    }

    const FieldProfile* longest_words() {
        std::size_t most = 20;
        for (const FieldProfile& column : columns_) {
            if (!column.is_taken && column.is_words()) most = std::max(most, column.mean_length());
        }
        return first([&](const FieldProfile& column) {
            return column.is_words() && column.mean_length() == most;
        });
    }

private:
    std::vector<FieldProfile> columns_;
};

/// Whether the layout may mean something of its own by it.
bool is_taken_name(const std::string& name) {
    const std::string_view basic = built_in_layout_text("basic");
    return name == "labels" || name == "notes" || name == "i" || name == "item" || name == "key" ||
           basic.substr(0, basic.find("[style]")).find('\n' + name + " = ") !=
               std::string_view::npos;
}

/// The field as an expression writes it.
std::string expression_for(const FieldProfile& column) {
    const bool is_plain =
        column.name.find_first_of("{}'\"") == std::string::npos && !is_taken_name(column.name);
    return is_plain ? column.name : fmt::format("card[{}]", Value(column.name).to_toml());
}

/// The field as a layout's string writes it.
std::string reference(const FieldProfile* column) {
    return column ? Value('{' + expression_for(*column) + '}').to_toml() : "\"\"";
}

/// A cost for the corner, or with ">" one that is too long for it.
std::string cost_reference(const FieldProfile& cost, std::string_view comparison) {
    return Value(fmt::format("{{#tostring({0} or '') {1} {2} and {0} or nil}}",
                             expression_for(cost), comparison, longest_corner_cost))
        .to_toml();
}

std::string as_typed(const std::string& text) {
    return Value(replace_all(replace_all(replace_all(text, "\n", " "), "{", "{{"), "}", "}}"))
        .to_toml();
}

std::string labelled(const FieldProfile& column, const std::string& value) {
    return fmt::format("  [{}, {}{}],\n", as_typed(column.label), value,
                       column.false_text.empty() ? "" : ", " + as_typed(column.false_text));
}

/// The column for each part of the card; any may be null.
struct Roles {
    const FieldProfile *title, *cost, *type, *art, *icon, *value, *text, *flavour, *tone;
    std::vector<const FieldProfile*> labels, notes;
};

Roles find_roles(RoleFinder& finder) {
    const auto is_words = [](const FieldProfile& column) { return column.is_words(); };
    const auto is_phrase = [](const FieldProfile& column) {
        return column.is_words() && column.longest <= 60;
    };
    const auto is_short = [](const FieldProfile& column) { return column.longest <= 4; };
    Roles roles{};
    roles.icon = finder.headed(Words::shown_icon, [](const FieldProfile& column) {
        return column.pictures == column.filled;
    });
    roles.art = finder.first(
        [](const FieldProfile& column) { return column.pictures * 2 > column.filled; });
    if (!roles.art) {
        // So that the format is refused by name, and the file's name is not printed as a word.
        // Under another heading, such as "Source file", it may well be meant as one.
        roles.art = finder.first([](const FieldProfile& column) {
            const auto headings = split("art artwork image picture illustration photo", ' ');
            return std::ranges::count(headings, lower(column.name)) > 0 &&
                   (column.pictures + column.unreadable_pictures) * 2 > column.filled;
        });
    }
    roles.tone = finder.first(
        [](const FieldProfile& column) { return column.hex_colours == column.filled; });
    roles.flavour = finder.headed(Words::shown_flavour, is_words);
    roles.title = finder.headed(Words::shown_title, suits_a_title);
    roles.cost = finder.headed(Words::shown_cost, is_short);
    if (!roles.cost) {
        roles.cost = finder.headed(Words::shown_cost, [](const FieldProfile& column) {
            return column.fit_the_corner * 2 > column.filled && !column.names_files();
        });
    }
    roles.type = finder.headed(Words::shown_type, is_phrase);
    // `back_text` is a column headed Back, which says nothing of its being the card's text.
    roles.text = finder.headed(Words::shown_text, [](const FieldProfile& column) {
        return column.is_words() &&
               (!column.name.ends_with("_text") || lower(column.label).ends_with("text"));
    });
    if (!roles.title) {
        roles.title = finder.first([&](const FieldProfile& column) {
            const bool is_brief = column.mean_length() <= 36 && column.longest <= 90;
            return (is_phrase(column) || (column.is_words() && is_brief)) &&
                   !column.names_colours() && !is_headed_as_files(column) &&
                   !finder.is_stray(column);
        });
    }
    if (!roles.text) roles.text = finder.longest_words();
    if (!roles.text && !roles.art) roles.value = finder.headed(Words::shown_value, is_short);
    while (const FieldProfile* other = finder.first([](const FieldProfile&) { return true; })) {
        (other->mean_length() > 24 || other->longest > 40 ? roles.notes : roles.labels)
            .push_back(other);
        if (!roles.tone && other->names_colours()) roles.tone = other;
    }
    if (!roles.tone) roles.tone = roles.type;
    // A suit's sign is the card's picture, not a line of small type.
    if (roles.type && !roles.icon && !roles.art &&
        std::ranges::all_of(roles.type->different, is_sign)) {
        std::swap(roles.type, roles.icon);
    }
    return roles;
}

std::string labelled_list(const std::vector<const FieldProfile*>& columns, std::string rows = {}) {
    for (const FieldProfile* column : columns) rows += labelled(*column, reference(column));
    return rows.empty() ? "[]" : "[\n" + rows + ']';
}

std::string definitions(const Roles& roles) {
    std::string text = "[define]\n# Which field goes where.\n";
    const std::pair<const char*, const FieldProfile*> parts[] = {
        {"shown_title", roles.title}, {"shown_cost", roles.cost},
        {"shown_type", roles.type},   {"shown_art", roles.art},
        {"shown_icon", roles.icon},   {"shown_value", roles.value},
        {"shown_text", roles.text},   {"shown_flavour", roles.flavour},
        {"tone_from", roles.tone}};
    const bool has_long_costs = roles.cost && roles.cost->fit_the_corner < roles.cost->filled;
    for (const auto& [name, column] : parts) {
        const bool is_split = has_long_costs && column == roles.cost;
        text += fmt::format("{} = {}\n", name,
                            is_split ? cost_reference(*column, "<=") : reference(column));
    }
    const std::string long_cost =
        has_long_costs ? labelled(*roles.cost, cost_reference(*roles.cost, ">")) : "";
    return text +
           fmt::format(
               "# Short fields are labels, and long ones paragraphs. Delete any that are not for "
               "printing.\n"
               "labels = {}\nnotes = {}\nhas_details = {}\n"
               "# With \"warn\", cards print before their art exists.\nart_is_optional = {}\n"
               "# What does not fit is left off or cut short. With false, it is an "
               "error.\nis_prototype = true\n",
               labelled_list(roles.labels, long_cost), labelled_list(roles.notes),
               !roles.labels.empty() || !roles.notes.empty(),
               (roles.art ? roles.art->unreadable_pictures == 0 : roles.icon != nullptr)
                   ? "\"warn\""
                   : "false");
}

std::string palette_of(const FieldProfile* tone) {
    return tone && tone->hex_colours == 0 ? palette_lines(tone->different) : "";
}

/// A built-in layout's text, from the line that starts with `start`.
std::string_view text_from(std::string_view layout, std::string_view start) {
    const std::string_view text = built_in_layout_text(layout);
    return text.substr(text.find('\n' + std::string(start)) + 1);
}

} // namespace

std::string auto_layout_toml(const Deck& deck) {
    RoleFinder finder(deck);
    const Roles roles = find_roles(finder);
    const std::string palette = "[palette.tone]\n";
    return fmt::format("# The layout of the deck {}. Elements are drawn in order, each over the "
                       "last.\nformat = 1\n\n{}\n{}\n{}",
                       Value(deck.id).to_toml(), definitions(roles),
                       replace_all(std::string(text_from("basic", "# Colours")), palette,
                                   palette + palette_of(roles.tone)),
                       text_from("auto", "[[element]]"));
}

} // namespace playproof::layout
