#include "base/read_file.hpp"
#include "base/text.hpp"
#include "layout/colour.hpp"
#include "layout/layout_file.hpp"
#include "layout/layouts.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace playproof::layout {
namespace {

/// Headings that name each part of a card, the likeliest first.
constexpr std::string_view title_words =
    "name title card nom titre titel nombre título titulo nome titolo naam nazwa "
    "название имя 名前 名称 名稱 カード名";
constexpr std::string_view cost_words =
    "cost price mana coût cout prix kosten preis coste costo custo precio prezzo "
    "koszt стоимость コスト 费用 費用";
constexpr std::string_view type_words =
    "type kind category class suit faction template typ art tipo catégorie "
    "kategorie categoría categoria soort тип 種類 种类 类型 類型";
constexpr std::string_view body_words =
    "text rules effect ability description body action power desc texte effet "
    "effekt beschreibung texto efecto descripción testo effetto tekst текст 効果 テキスト 效果";
constexpr std::string_view flavour_words =
    "flavour flavor quote lore subtext subtitle snark citation zitat";

/// What one field holds, over a whole deck.
struct Column {
    std::string name, label;
    int filled = 0, numbers = 0, pictures = 0, pictures_found = 0, colours = 0;
    std::size_t letters = 0, longest = 0;
    std::set<std::string> different; ///< up to a few dozen
    bool is_taken = false;

    std::size_t mean_length() const { return letters / static_cast<std::size_t>(filled); }
    bool is_words() const { return numbers * 2 < filled && pictures * 2 < filled; }
};

bool names_a_picture(const std::string& text) {
    const std::string ending = lower(text.substr(std::min(text.size(), text.rfind('.'))));
    return text.find("://") == std::string::npos &&
           (ending == ".png" || ending == ".jpg" || ending == ".jpeg" || ending == ".svg");
}

void count_in(Column& column, const Field& field) {
    const std::string text(trim(field.text()));
    if (text.empty()) return;
    ++column.filled;
    column.numbers += field.value.is_number() || field.value.is_flag();
    column.colours += field.name.starts_with("colo");
    column.letters += display_width(text);
    column.longest = std::max(column.longest, display_width(text));
    if (column.different.size() < 40) column.different.insert(text);
    if (!names_a_picture(text)) return;
    ++column.pictures;
    std::error_code ignored;
    if (column.pictures_found == 0)
        column.pictures_found += fs::exists(resolve_path(field.place, text), ignored);
}

class RoleFinder {
public:
    explicit RoleFinder(const Deck& deck) {
        std::map<std::string, std::size_t> positions;
        for (const Card& card : deck.cards) {
            for (const Field& field : card.fields) {
                const auto [position, is_new] = positions.try_emplace(field.name, columns_.size());
                if (is_new)
                    columns_.push_back(
                        {field.name, field.label.empty() ? field.name : field.label});
                count_in(columns_[position->second], field);
            }
        }
        std::erase_if(columns_, [](const Column& column) { return column.filled == 0; });
    }

    using Test = std::function<bool(const Column&)>;

    const Column* first(const Test& suits) {
        for (Column& column : columns_) {
            if (column.is_taken || !suits(column)) continue;
            column.is_taken = true;
            return &column;
        }
        return nullptr;
    }

    /// By its whole heading, else by its heading's last or first word.
    const Column* headed(std::string_view words, const Test& suits) {
        for (const bool whole : {true, false}) {
            for (const std::string& word : split(words, ' ')) {
                const Column* found = first([&](const Column& column) {
                    const bool is_part =
                        column.name.ends_with('_' + word) || column.name.starts_with(word + '_');
                    return (whole ? column.name == word : is_part && word != "card") &&
                           suits(column);
                });
                if (found) return found;
            }
        }
        return nullptr;
    }

    const Column* longest_words() {
        std::size_t most = 20;
        for (const Column& column : columns_) {
            if (!column.is_taken && column.is_words()) most = std::max(most, column.mean_length());
        }
        return first([&](const Column& column) {
            return column.is_words() && column.mean_length() == most;
        });
    }

private:
    std::vector<Column> columns_;
};

/// The field as a layout's string writes it.
std::string reference(const Column* column) {
    if (!column) return "\"\"";
    const bool is_plain = column->name.find_first_of("{}'\"") == std::string::npos;
    return Value(is_plain ? '{' + column->name + '}'
                          : fmt::format("{{card[{}]}}", Value(column->name).to_toml()))
        .to_toml();
}

std::string labelled(const Column& column) {
    const std::string label =
        replace_all(replace_all(replace_all(column.label, "\n", " "), "{", "{{"), "}", "}}");
    return fmt::format("  [{}, {}],\n", Value(label).to_toml(), reference(&column));
}

std::string definitions(const Deck& deck) {
    RoleFinder finder(deck);
    const auto is_words = [](const Column& column) { return column.is_words(); };
    const auto is_phrase = [](const Column& column) {
        return column.is_words() && column.longest <= 60;
    };
    const auto is_picture = [](const Column& column) { return column.pictures == column.filled; };
    const Column* icon = finder.headed("icon symbol", is_picture);
    const Column* art =
        finder.first([](const Column& column) { return column.pictures * 2 > column.filled; });
    const Column* colour = finder.headed("colour color", [](const Column& column) {
        return std::ranges::all_of(column.different, [](const std::string& text) {
            return text.starts_with('#') && parse_colour(text);
        });
    });
    const Column* flavour = finder.headed(flavour_words, is_words);
    const Column* title = finder.headed(title_words, [](const Column& column) {
        return column.is_words() || column.name == "name" || column.name == "title";
    });
    const Column* cost =
        finder.headed(cost_words, [](const Column& column) { return column.longest <= 3; });
    const Column* type = finder.headed(type_words, is_phrase);
    const Column* body = finder.headed(body_words, is_words);
    if (!title)
        title = finder.first(
            [&](const Column& column) { return is_phrase(column) && !column.colours; });
    if (!body) body = finder.longest_words();
    const Column* value =
        body || art ? nullptr : finder.headed("value number rank points", [](const Column& column) {
            return column.longest <= 4;
        });

    std::string labels;
    std::string notes;
    std::string tone = colour ? reference(colour) : "";
    while (const Column* other = finder.first([](const Column&) { return true; })) {
        (other->mean_length() > 24 || other->longest > 40 ? notes : labels) += labelled(*other);
        if (tone.empty() && other->colours) tone = reference(other);
    }
    if (tone.empty()) tone = type ? reference(type) : "\"\"";
    const auto list = [](const std::string& rows) {
        return rows.empty() ? "[]" : "[\n" + rows + ']';
    };
    return fmt::format("[define]\n# Which field goes where.\nshown_title = {}\nshown_cost = "
                       "{}\nshown_type = {}\nshown_art = {}\n"
                       "shown_icon = {}\nshown_value = {}\nshown_text = {}\nshown_flavour = {}\n"
                       "# Each value of this field gets a colour of its own.\ntone_from = {}\n"
                       "# Short fields are labels, and long ones paragraphs. Delete those that are "
                       "not for printing.\n"
                       "labels = {}\nnotes = {}\n# With \"warn\", cards print before their art "
                       "exists.\nart_is_optional = {}\n",
                       reference(title), reference(cost), reference(type), reference(art),
                       reference(icon), reference(value), reference(body), reference(flavour), tone,
                       list(labels), list(notes),
                       art && art->pictures_found == 0 ? "\"warn\"" : "false");
}

/// A built-in layout's text, from the line that starts with `start`.
std::string_view text_from(std::string_view layout, std::string_view start) {
    const std::string_view text = built_in_layout_text(layout);
    return text.substr(text.find('\n' + std::string(start)) + 1);
}

} // namespace

std::string auto_layout_toml(const Deck& deck) {
    return fmt::format("# The layout of the deck {}. Elements are drawn in order, each over the "
                       "last.\nformat = 1\n\n{}\n{}\n{}",
                       Value(deck.id).to_toml(), definitions(deck), text_from("basic", "# Colours"),
                       text_from("auto", "[[element]]"));
}

} // namespace playproof::layout
