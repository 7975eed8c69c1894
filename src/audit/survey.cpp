#include "audit/survey.hpp"

#include "audit/cell_findings.hpp"
#include "audit/wording.hpp"
#include "base/text.hpp"
#include "game/heading_words.hpp"

#include <algorithm>
#include <array>
#include <limits>

namespace playproof::audit {
namespace {

constexpr std::string_view reference_words =
    "id uid uuid guid slug code url link art artwork image img picture pic file filename path "
    "sprite icon emoji bild imagen";
constexpr std::string_view aside_words =
    "rarity rareté seltenheit rareza set edition expansion artist illustrator credit author note "
    "notes comment comments todo status version fluff story ambiance saveur artiste illustrateur "
    "commentaire commentaires remarque remarques notiz notizen kommentar nota notas ambientación";

std::string words_for(Words meaning) { return join(heading_words().at(meaning), " "); }

/// What the cells of a column hold.
struct Contents {
    std::size_t numbers = 0, tables = 0, references = 0, texts = 0, long_texts = 0, distinct = 0;
};

bool is_reference(std::string_view text) {
    return text.starts_with("http://") || text.starts_with("https://") || names_a_picture(text) ||
           (text.starts_with('#') && text.find(' ') == std::string_view::npos);
}

Contents contents_of(const Column& column) {
    constexpr std::size_t longest_label = 32;
    constexpr std::ptrdiff_t most_spaces_in_a_label = 3;
    Contents contents;
    std::unordered_set<std::string_view> seen;
    for (const FilledCell& cell : column.cells) {
        const Value& value = cell.field->value;
        contents.numbers += value.is_number();
        contents.tables += value.is_map();
        for (const std::string_view text : texts_in(value)) {
            ++contents.texts;
            seen.insert(text);
            contents.references += is_reference(text);
            contents.long_texts += display_width(text) > longest_label || text.ends_with('.') ||
                                   std::ranges::count(text, ' ') > most_spaces_in_a_label;
        }
    }
    contents.distinct = seen.size();
    return contents;
}

/// A collector's number, which says nothing of what a card does. One that is headed as a value or
/// a rank may count up in the same way.
bool is_serial(const Column& column, const Contents& contents) {
    constexpr std::size_t shortest_run = 8;
    if (contents.numbers < column.cells.size() || contents.numbers < 2) return false;
    std::unordered_set<double> numbers;
    bool counts_up = contents.numbers >= shortest_run;
    const double first = column.cells.front().field->value.number();
    for (const FilledCell& cell : column.cells) {
        const double number = cell.field->value.number();
        counts_up = counts_up && number == first + static_cast<double>(numbers.size());
        if (!numbers.insert(number).second) return false;
    }
    if (column.label.ends_with('#') || column.is_called("no nr num index collector")) return true;
    return counts_up && !column.is_called(words_for(Words::statistic)) &&
           !column.is_called(words_for(Words::shown_value)) &&
           !column.is_called(words_for(Words::shown_cost));
}

Role role_of(const Column& column) {
    constexpr std::size_t few_values = 12;
    constexpr std::size_t several_values = 24;
    const Contents contents = contents_of(column);
    const std::size_t cells = column.cells.size();
    if (contents.tables * 2 > cells) return Role::table;
    // "art" is also the German for a kind, and an icon may stand for a suit.
    const bool repeats = contents.distinct * 2 <= contents.texts;
    const bool is_named_one = column.is_called(reference_words) || column.name.ends_with("icon") ||
                              column.name.ends_with("image");
    if (contents.references * 2 > cells || (is_named_one && !repeats) || column.name == "id" ||
        is_serial(column, contents)) {
        return Role::reference;
    }
    if (contents.numbers * 5 >= cells * 3) return Role::number;
    if (contents.long_texts * 4 > contents.texts) return Role::text;
    if (repeats) return Role::category;
    const bool is_prose = column.is_called(words_for(Words::text)) ||
                          column.is_called(words_for(Words::shown_flavour));
    const bool is_few =
        contents.distinct <= few_values &&
        (contents.distinct < contents.texts || column.is_called(words_for(Words::shown_type)));
    const bool often_repeats =
        contents.distinct <= several_values && contents.distinct * 4 <= contents.texts * 3;
    return (is_few || often_repeats) && !is_prose ? Role::category : Role::text;
}

/// The column with the likeliest of these names, alone or as in "card_type".
std::optional<std::size_t> find_called(const Survey& survey, Words meaning,
                                       std::optional<Role> role) {
    for (const std::string& word : heading_words().at(meaning)) {
        for (std::size_t at = 0; at < survey.columns.size(); ++at) {
            const Column& column = survey.columns[at];
            const std::string name = lower(column.name);
            const bool fits = role ? column.role == *role : column.role != Role::reference;
            if (fits && (name == word || name == "card_" + word || name == "card" + word))
                return at;
        }
    }
    return std::nullopt;
}

/// A column that the first cards leave blank is met late, but the designer knows it by its place.
void order_as_in_sheet(std::vector<Column>& columns, const Deck& deck) {
    if (!deck.reading) return;
    std::unordered_map<std::string, int> numbers;
    for (const ColumnReading& column : deck.reading->columns)
        numbers.try_emplace(column.field.substr(0, column.field.find('.')), column.number);
    std::ranges::stable_sort(columns, {}, [&](const Column& column) {
        const auto found = numbers.find(column.name);
        return found == numbers.end() ? std::numeric_limits<int>::max() : found->second;
    });
}

} // namespace

std::string_view role_name(Role role) {
    constexpr std::array<std::string_view, 6> names{"name", "number",    "category",
                                                    "text", "reference", "table"};
    return names.at(static_cast<std::size_t>(role));
}

std::vector<std::string_view> texts_in(const Value& value) {
    if (value.is_text()) return {trim(value.text())};
    std::vector<std::string_view> texts;
    if (!value.is_list()) return texts;
    for (const Value& item : value.list()) {
        if (item.is_text()) texts.push_back(trim(item.text()));
    }
    return texts;
}

const Field* Column::of(const Card& card) const {
    // A deck's cards lie in one array, so their addresses are in order.
    const auto found = std::ranges::lower_bound(all_cells, &card, {}, &FilledCell::card);
    return found != all_cells.end() && found->card == &card ? found->field : nullptr;
}

bool Column::is_called(std::string_view words) const {
    const std::string all = ' ' + std::string(words) + ' ';
    return std::ranges::any_of(split(lower(name), '_'), [&](const std::string& word) {
        return all.find(' ' + word + ' ') != std::string::npos;
    });
}

const Column* Survey::column(std::string_view field) const {
    const auto found = std::ranges::find(columns, field, &Column::name);
    return found == columns.end() ? nullptr : &*found;
}

Survey survey_of(const Deck& deck) {
    Survey survey{&deck};
    std::unordered_set<std::string_view> designs;
    std::unordered_map<std::string_view, std::size_t> positions;
    for (const Card& card : deck.cards) {
        const bool is_first = designs.insert(card.design).second;
        if (is_first) survey.designs.push_back(&card);
        for (const Field& field : card.fields) {
            if (is_blank(field.value)) continue;
            const auto [position, is_new] =
                positions.try_emplace(field.name, survey.columns.size());
            if (is_new) survey.columns.push_back({field.name, field.label});
            Column& column = survey.columns[position->second];
            column.all_cells.push_back({&card, &field});
            if (is_first) column.cells.push_back({&card, &field});
        }
    }
    order_as_in_sheet(survey.columns, deck);
    for (Column& column : survey.columns) {
        column.role = column.cells.empty() ? Role::text : role_of(column);
        column.is_aside =
            column.is_called(aside_words) || column.is_called(words_for(Words::shown_flavour));
    }
    survey.name_at = find_called(survey, Words::shown_title, std::nullopt);
    if (!survey.name_at && !survey.columns.empty() && names_a_thing(survey.columns[0].name) &&
        survey.columns[0].role != Role::number &&
        contents_of(survey.columns[0]).distinct * 2 > survey.designs.size()) {
        survey.name_at = 0;
    }
    if (survey.name_at) survey.columns[*survey.name_at].role = Role::name;
    survey.kind_at = find_called(survey, Words::shown_type, Role::category);
    return survey;
}

std::string Doubts::key_of(const Field* field) const {
    if (!field) return {};
    const auto found = meant.find(field);
    return lower(trim(found == meant.end() ? field->value.to_text() : found->second));
}

} // namespace playproof::audit
