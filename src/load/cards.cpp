#include "base/text.hpp"
#include "base/value_size.hpp"
#include "game/heading_words.hpp"
#include "game/select.hpp"
#include "load/readers.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>

namespace playproof::load {
namespace {

constexpr std::size_t most_fields_of_a_card = 1'000;

/// A key keeps its capitals, since the designer will type `card.HP` as they wrote it.
std::string name_of_key(const std::string& key) {
    std::string tidy = field_name(key);
    const bool ours = card_keys.find(tidy) || tidy == "name" || tidy == "title" || tidy == "text";
    return !ours && std::ranges::all_of(key, is_name_char) ? key : tidy;
}

bool looks_like_count(const Field& field) {
    const std::string name = lower(field.name);
    return field.value.is_whole() &&
           (std::ranges::is_permutation(name, std::string_view("count")) ||
            std::ranges::count(heading_words().at(Words::miscount), name) > 0);
}

std::string id_from_title(const Fields& fields) {
    constexpr std::size_t longest_id = 60;
    Card titled{.fields = {}};
    for (const Field& field : fields) {
        if (field.name.ends_with("name") || field.name.ends_with("title")) {
            titled.fields.push_back(field);
        }
    }
    std::string id = slug(titled.title());
    if (const auto gap = id.find('-', longest_id); gap != std::string::npos) id.resize(gap);
    return id;
}

/// Gives out ids that are unique in a deck, and that the designer's own ids never lose to.
class UniqueIds {
public:
    void reserve(const std::string& id, const Place& place, Diagnostics& diagnostics) {
        const auto [first, added] = taken_.emplace(id, place);
        if (!added) report_duplicate_id(id, place, first->second, diagnostics);
    }

    std::string unique(const std::string& wanted) {
        std::string id = wanted;
        int& serial = serials_.try_emplace(wanted, 1).first->second;
        while (!taken_.emplace(id, Place()).second) id = fmt::format("{}-{}", wanted, ++serial);
        return id;
    }

private:
    std::unordered_map<std::string, Place> taken_;
    std::unordered_map<std::string, int> serials_;
};

std::vector<std::string> design_ids(const std::string& deck_id, const std::vector<Draft>& drafts,
                                    Diagnostics& diagnostics) {
    UniqueIds taken;
    std::vector<std::string> ids(drafts.size());
    for (std::size_t i = 0; i < drafts.size(); ++i) {
        const Field* id = find_field(drafts[i].fields, "id");
        if (!id || drafts[i].from_table) continue;
        const Value typed = id->value.is_whole() ? id->text() : id->value;
        if (!check_id({typed, id->place, "id"}, diagnostics)) continue;
        ids[i] = typed.text();
        taken.reserve(ids[i], id->place, diagnostics);
    }
    for (std::size_t i = 0; i < drafts.size(); ++i) {
        if (!ids[i].empty()) continue;
        const Field* id = find_field(drafts[i].fields, "id");
        std::string wanted = id ? std::string(trim(id->text())) : "";
        if (wanted.find_first_of(not_in_ids) != std::string::npos) wanted = slug(wanted);
        if (wanted.empty()) wanted = id_from_title(drafts[i].fields);
        if (wanted.empty()) wanted = drafts.size() == 1 ? deck_id : fmt::format("card-{}", i + 1);
        ids[i] = taken.unique(wanted);
    }
    return ids;
}

void drop_unsound_fields(const Game& game, Fields& fields, Diagnostics& diagnostics) {
    std::erase_if(fields, [&](const Field& field) {
        return is_reserved_field(field.name) && !check_reserved_field(game, field, diagnostics);
    });
}

void refuse_clash_with_each(const Draft& draft, const Fields& set, Diagnostics& diagnostics) {
    for (const Field& field : set) {
        const Field* own = find_field(draft.fields, field.name);
        if (!own) continue;
        diagnostics.refuse(Code::duplicate_field,
                           fmt::format("this card sets \"{}\", and so does each", own->name),
                           own->place, "take it off the card, or move the card to another deck");
    }
}

Card make_card(Fields own, const Fields& set, const Fields& defaults) {
    Card card;
    card.fields.reserve(own.size() + set.size());
    for (const Field& field : defaults) {
        if (is_reserved_field(field.name)) set_card_field(card, field);
    }
    for (Field& field : own) {
        if (is_reserved_field(field.name)) {
            set_card_field(card, std::move(field));
        } else {
            card.fields.push_back(std::move(field));
        }
    }
    for (const Field& field : set) set_card_field(card, field);
    for (const Field& field : defaults) {
        if (!is_reserved_field(field.name) && !card.field(field.name)) card.fields.push_back(field);
    }
    return card;
}

double bytes_of(const Fields& fields) {
    std::int64_t bytes = 0;
    for (const Field& field : fields) bytes += std::ssize(field.name) + size_of(field.value);
    return static_cast<double>(bytes);
}

std::string id_in_set(std::string id, const Fields& set) {
    for (const Field& field : set) {
        const std::string text = field.text();
        const bool negative = field.value.is_number() && field.value.number() < 0;
        const std::string part = slug(text);
        id += (negative ? "-minus-" : "-") + (part.empty() ? replace_all(text, "/", "-") : part);
    }
    return id;
}

} // namespace

bool check_id(const Node& id, Diagnostics& diagnostics) {
    if (!check_form(id, form::text, diagnostics)) return false;
    const std::string& text = id.value.text();
    if (!trim(text).empty() && text.find_first_of(not_in_ids) == std::string::npos) return true;
    diagnostics.refuse(Code::bad_value, fmt::format("\"{}\" cannot be an id", text), id.place,
                       "an id is not empty and has no slash or dot, such as \"old-purse\"");
    return false;
}

void report_duplicate_id(const std::string& id, const Place& again, const Place& first,
                         Diagnostics& diagnostics) {
    diagnostics
        .refuse(Code::duplicate_id, fmt::format("the id \"{}\" is used twice", id), again,
                "give each its own id; for more copies of one card, use count")
        .notes.push_back("first used at " + first.to_text());
}

Fields read_fields(const Node& table, Diagnostics& diagnostics) {
    Fields fields;
    if (!table.holds_at_most(most_fields_of_a_card, "field", diagnostics)) return fields;
    for (const Node& child : table.children) {
        Field field{name_of_key(child.key), child.key, child.to_value(), child.place};
        if (const Field* twin = find_field(fields, field.name)) {
            diagnostics.refuse(Code::duplicate_field,
                               fmt::format(R"("{}" and "{}" are both the field "{}")", twin->label,
                                           field.label, field.name),
                               child.key_place, "remove or rename one");
        } else {
            fields.push_back(std::move(field));
        }
    }
    return fields;
}

Draft read_draft(const Node& table, Diagnostics& diagnostics) {
    Draft draft{read_fields(table, diagnostics), table.place};
    const auto suspect = std::ranges::find_if(draft.fields, looks_like_count);
    if (suspect != draft.fields.end() && !find_field(draft.fields, "count")) {
        diagnostics.warn(
            Code::count_lookalike,
            fmt::format("\"{}\" is an ordinary field, so there is one of this card",
                        suspect->label),
            suspect->place,
            fmt::format("write count = {} for copies, or add count = 1 if it is as you mean",
                        suspect->text()));
    }
    return draft;
}

std::vector<Fields> read_each(const Node& table, CardBudget& budget, Diagnostics& diagnostics) {
    std::vector<Fields> axes;
    CardBudget::Amount one_card;
    double count = 1;
    for (const Node& axis : table.children) {
        if (!axis.is_list() || axis.children.empty()) {
            report_wrong_type(axis, "a list of one or more values", diagnostics);
            continue;
        }
        Fields& values = axes.emplace_back();
        for (const Node& item : axis.children) {
            values.push_back({name_of_key(axis.key), axis.key, item.to_value(), item.place});
        }
        count *= static_cast<double>(values.size());
        one_card.bytes += bytes_of(values) / static_cast<double>(values.size());
        if (!budget.allows({count, count * ++one_card.fields, count * one_card.bytes}, axis.place,
                           diagnostics)) {
            return {{}};
        }
    }
    // The last list changes fastest.
    std::vector<Fields> sets(static_cast<std::size_t>(count));
    std::size_t run = sets.size();
    for (const Fields& values : axes) {
        run /= values.size();
        for (std::size_t at = 0; at < sets.size(); ++at)
            sets[at].push_back(values[at / run % values.size()]);
    }
    return sets;
}

CardBudget::Amount amount_of(const std::vector<Draft>& drafts, const CardDefaults& shared) {
    const auto sets = static_cast<double>(shared.sets.size());
    const auto designs = static_cast<double>(drafts.size());
    CardBudget::Amount amount{designs * sets};
    const auto add = [&](const Fields& fields, double times) {
        amount.fields += static_cast<double>(fields.size()) * times;
        amount.bytes += bytes_of(fields) * times;
    };
    for (const Draft& draft : drafts) add(draft.fields, sets);
    for (const Fields& set : shared.sets) add(set, designs);
    add(shared.defaults, amount.cards);
    return amount;
}

std::vector<Card> make_cards(const Game& game, const std::string& deck_id,
                             std::vector<Draft> drafts, const CardDefaults& shared,
                             Diagnostics& diagnostics) {
    CardDefaults sound = shared;
    drop_unsound_fields(game, sound.defaults, diagnostics);
    for (Fields& set : sound.sets) drop_unsound_fields(game, set, diagnostics);
    for (Draft& draft : drafts) {
        drop_unsound_fields(game, draft.fields, diagnostics);
        refuse_clash_with_each(draft, sound.sets.front(), diagnostics);
    }
    const std::vector<std::string> designs = design_ids(deck_id, drafts, diagnostics);

    UniqueIds taken;
    std::vector<Card> cards;
    cards.reserve(drafts.size() * sound.sets.size());
    for (const Fields& set : sound.sets) {
        const bool last_use = &set == &sound.sets.back();
        for (std::size_t i = 0; i < drafts.size(); ++i) {
            Fields own = last_use ? std::move(drafts[i].fields) : drafts[i].fields;
            Card& card = cards.emplace_back(make_card(std::move(own), set, sound.defaults));
            card.design = designs[i];
            card.id = taken.unique(id_in_set(designs[i], set));
            card.place = drafts[i].place;
            if (const auto& faces = drafts[i].finished) {
                card.layout = faces->layout;
                if (faces->back) card.back = faces->back;
            }
        }
    }
    return cards;
}

} // namespace playproof::load
