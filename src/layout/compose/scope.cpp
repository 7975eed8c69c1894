#include "layout/compose/scope.hpp"

#include "base/text.hpp"
#include "base/value_size.hpp"
#include "game/board.hpp"
#include "game/outline.hpp"
#include "layout/file/layout_file.hpp"
#include "layout/page.hpp"
#include "layout/template.hpp"
#include "layout/values.hpp"
#include "script/expressions.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace playproof::layout {
namespace {

constexpr int most_repetitions = 1'000;
/// Besides its Lua instructions and the size of what it reads and gives.
constexpr int steps_per_expression = 200;

using Use = FaceBudget::Use;

const Fields no_names;

/// Lua's division gives 2.0, which a card prints as 2.
Value tidied(Value value) {
    if (!value.is_number() || value.is_whole() || !(std::abs(value.number()) < 1e12)) return value;
    const double rounded = std::round(value.number() * 1e6) / 1e6;
    return rounded == std::floor(rounded) ? Value(static_cast<std::int64_t>(rounded))
                                          : Value(rounded);
}

/// The middle and size of a large box inside the safe zone, in millimetres.
Value room_on(const Shape& shape, Size size) {
    const Rect room =
        box_inside(cut_outline(shape, {{}, {}, size.width, size.height}, -safe_margin_of(size)));
    return Value::Map{{"x", tidied(room.centre().x.mm())},
                      {"y", tidied(room.centre().y.mm())},
                      {"width", tidied(room.width.mm())},
                      {"height", tidied(room.height.mm())}};
}

bool is_blank(const Value& value) { return value.is_text() && trim(value.text()).empty(); }

void add_sources(const Traced& traced, std::vector<const Field*>& sources) {
    const auto add = [&](const Field* field) {
        if (field && std::ranges::find(sources, field) == sources.end()) sources.push_back(field);
    };
    add(traced.field);
    std::ranges::for_each(traced.sources, add);
}

} // namespace

Scope::Scope(ThreadTools& tools, const Layout& layout, const FaceRequest& request,
             Diagnostics& findings, Placements& placements)
    : tools_(tools), game_(tools.cache().game()), layout_(layout), request_(request),
      findings_(findings), placements_(placements),
      resolver_(tools.cache(), request, no_names, findings) {}

Scope::Scope(Scope& outer, const FaceRequest& request, Value::Map names)
    : tools_(outer.tools_), game_(outer.game_), layout_(outer.layout_), request_(request),
      findings_(outer.findings_), placements_(outer.placements_),
      resolver_(tools_.cache(), request, no_names, findings_), outer_(&outer),
      names_(std::move(names)) {}

std::optional<Traced> Scope::definition(std::string_view name) {
    const Node* node = layout_.definitions.find(name);
    // Inside its own definition a name is the field again.
    if (!node || std::ranges::find(being_defined_, node) != being_defined_.end()) return {};
    if (const auto known = defined_.find(node); known != defined_.end()) return known->second;
    auto& kept = repetition_ ? defined_in_repetition_ : defined_;
    if (const auto known = kept.find(node); known != kept.end()) return known->second;
    if (!budget_.spend(Use::depth, 1, node->place)) return Traced();
    being_defined_.push_back(node);
    const bool was_translating = std::exchange(reads_translations_, false);
    Traced value = resolve(*node);
    reads_translations_ = was_translating;
    being_defined_.pop_back();
    budget_.spend(Use::depth, -1, node->place);
    if (!budget_.spend(Use::defined, size_of(value.value), node->place)) return Traced();
    return kept[node] = std::move(value);
}

std::optional<Value> Scope::fact(std::string_view name) {
    const Translation* translation = resolver_.translation();
    if (name == "game_name")
        return translation ? translation->game_name.value_or(game_.name) : game_.name;
    if (name == "game_version") return game_.version;
    if (name == "game_credit")
        return translation ? translation->credit.value_or(game_.credit) : game_.credit;
    if (name == "min_players") return game_.players.min;
    if (name == "max_players") return game_.players.max;
    if (name == "deck_id") return deck().id;
    if (name == "deck_name") {
        const bool is_translated = translation && translation->deck_names.contains(deck().id);
        return is_translated ? translation->deck_names.at(deck().id) : deck().name;
    }
    if (name == "card_shape") return std::string(deck().shape.name());
    if (name == "card_side") return request_.side == Side::back ? "back" : "front";
    if (name == "card_room") return room_on(shape_of(request_), deck().size);
    if (name == "language") {
        minds_language_ = true;
        return resolver_.language();
    }
    if (name == "card_width") return tidied(deck().size.width.mm());
    if (name == "card_height") return tidied(deck().size.height.mm());
    if (const Space* space = as_space(deck(), *request_.card)) {
        if (name == "design_total" || name == "deck_total") return deck().spaces.size();
        if (name != "design_number" && name != "card_number") return std::nullopt;
        return space - deck().spaces.data() + 1;
    }
    if (name.ends_with("_total") || name.ends_with("_number")) ++numbers_read_;
    if (name == "design_total") return deck().cards.size();
    const auto index = static_cast<std::size_t>(request_.card - deck().cards.data());
    if (name == "design_number") return index + 1;
    if (name == "deck_total") return tools_.cache().facts(deck()).cards_before.back();
    if (name != "card_number") return std::nullopt;
    for (Scope* scope = this; scope; scope = scope->outer_)
        scope->differs_by_copy_ = request_.card->count > 1;
    return tools_.cache().facts(deck()).cards_before.at(index) + request_.copy + 1;
}

Value Scope::printed_table(const Fields& fields, std::string_view name,
                           const std::string& expression) {
    Value entries = Value::Map{};
    for (const Field& field : fields) {
        if (is_blank(field.value)) continue;
        const std::string use = fmt::format("{}.{}", name, field.name);
        const std::size_t at = expression.find(use);
        const bool is_used = at != std::string::npos && !is_name_char(expression[at + use.size()]);
        const Field printed = is_used
                                  ? resolver_.for_print(field, printing_ ? *printing_ : Origin())
                                  : resolver_.translated(field);
        entries.set(field.name, printed.shown ? Value(*printed.shown) : printed.value);
    }
    return entries;
}

void Scope::read_options(const std::string& expression) {
    if (!resolver_.translation()) return;
    for (const Option& option : game_.options) {
        if (expression.find(option.name) == std::string::npos) continue;
        read_.push_back({.value = option.value, .option = &option});
        for (const Option::ForPlayers& entry : option.by_players)
            read_.push_back({.value = entry.value, .option = &option});
    }
}

std::optional<Value> Scope::table(std::string_view name, const std::string& expression) {
    if (name == "options" || name == "options_for") read_options(expression);
    if (name == "palette") return layout_.palette;
    if (name == "options") return game_.option_values(std::nullopt);
    if (name == "strings") return printed_table(game_.strings, name, expression);
    if (name == "printed") return printed_table(request_.card->fields, name, expression);
    Value entries = Value::Map{};
    if (name == "options_for") {
        for (int players = 1; players <= std::max(game_.players.max, 8); ++players) {
            entries.set(std::to_string(players), game_.option_values(players));
        }
        return entries;
    }
    if (request_.page && name == "count") {
        if (expression.find("count.") == std::string::npos &&
            expression.find("count[") == std::string::npos)
            return game_.total();
        for (const Deck& each : game_.decks) entries.set(each.id, each.pieces());
        return entries;
    }
    if (name != "card") return std::nullopt;
    for (const Field& field : request_.card->fields) {
        if (is_blank(field.value)) continue;
        const bool is_named = expression.find(field.name) != std::string::npos;
        entries.set(field.name, is_named && reads_translations_ ? resolver_.translated(field).value
                                                                : field.value);
        if (is_named || expression.find("card[") != std::string::npos) consulted_.push_back(&field);
        if (is_named) read_.push_back({field.value, &field});
    }
    return entries;
}

/// A name that no card has is usually a slip, but a condition may be asking whether it is there.
void Scope::note_unknown(std::string_view name, const std::string& expression, const Place& place) {
    if (is_built_in(place) || tools_.cache().field_names().contains(std::string(name))) return;
    if (expression.find(" or ") != std::string::npos) return;
    std::vector<std::string> known = resolver_.known_names();
    for (const Node& defined : layout_.definitions.children) known.push_back(defined.key);
    const auto meant = nearest(name, known);
    if (meant == name || (!meant && !(printing_ && expression == name))) return;
    Origin at = printing_ ? *printing_ : Origin();
    at.place = place;
    at.field.clear();
    at.field_place = {};
    resolver_.report(at, Severity::warning, Code::unknown_name,
                     fmt::format("no card has a field \"{}\", and it is no option", name),
                     suggest(name, known));
}

std::optional<Traced> Scope::lookup(std::string_view name, const std::string& expression,
                                    const Place& place) {
    if (repetition_ && name == "i") return Traced{repetition_->number};
    if (repetition_ && name == "item") return repetition_->item;
    if (repetition_ && name == "key") return Traced{repetition_->key};
    const auto given = std::ranges::find(names_, name, &Value::Entry::key);
    if (given != names_.end()) return Traced{given->value};
    const Field* field = resolver_.field(name);
    // The user's own layout means the user's own field, whatever a built-in one under it defines.
    const Node* same_name = field ? layout_.definitions.find(name) : nullptr;
    if (!same_name || !is_built_in(same_name->place) || is_built_in(place)) {
        if (auto defined = definition(name)) return is_blank(defined->value) ? Traced() : *defined;
    }
    if (const Value* value = page_name(name)) return is_blank(*value) ? Traced() : Traced{*value};
    // In "card.cost" or "table.concat", a column that happens to be called so is not meant.
    const bool is_indexed = expression.find(std::string(name) + '.') != std::string::npos ||
                            expression.find(std::string(name) + '[') != std::string::npos;
    if (!field || (is_indexed && !field->value.is_map() && !field->value.is_list())) {
        if (field || !game_.option(name)) {
            if (auto entries = table(name, expression)) return Traced{std::move(*entries)};
            if (expression != name && ThreadTools::is_function(name)) return std::nullopt;
        }
    }
    if (field) return is_blank(field->value) ? Traced() : Traced{field->value, field};
    if (auto value = resolver_.source_value(name)) {
        return Traced{.value = std::move(*value),
                      .option = resolver_.translation() ? resolver_.option(name) : nullptr};
    }
    if (auto value = fact(name)) return is_blank(*value) ? Traced() : Traced{std::move(*value)};
    if (!is_numbered_name(name)) note_unknown(name, expression, place);
    return Traced();
}

const Value* Scope::page_name(std::string_view name) const {
    if (!request_.page) return nullptr;
    const auto given = std::ranges::find(request_.page->names, name, &Value::Entry::key);
    return given == request_.page->names.end() ? nullptr : &given->value;
}

std::optional<Value> Scope::quote(const std::string& expression, const Place& place) {
    if (!request_.page || is_built_in(place)) return std::nullopt;
    const std::string head = expression.substr(0, expression.find_first_of("./"));
    const bool is_round = repetition_ && (head == "i" || head == "item" || head == "key");
    // A deck may share its id with one of the page's names, as in "cards/ace.name".
    const bool is_deck = game_.deck(head) && expression.substr(head.size()).starts_with('/');
    const bool is_own = is_round || layout_.definitions.find(head) || page_name(head) ||
                        head.starts_with("card_") || head == "strings" || head == "palette" ||
                        head == "options";
    if (is_own && !is_deck) return std::nullopt;
    const bool is_lua = expression.find_first_of(" ([*+") != std::string::npos &&
                        !tools_.lua().names_in(expression).failed();
    return is_lua ? std::nullopt : request_.page->quote(expression, place);
}

Traced Scope::evaluate(const std::string& expression, const Place& place) {
    if (!budget_.spend(Use::work, steps_per_expression, place)) return {};
    if (auto quoted = quote(expression, place)) return {std::move(*quoted)};
    const bool is_name = is_plain_name(expression) || is_numbered_name(expression) ||
                         tools_.cache().field_names().contains(expression);
    Traced result = is_name ? lookup(expression, expression, place).value_or(Traced())
                            : evaluate_in_lua(expression, place);
    return budget_.spend(Use::work, size_of(result.value), place) ? std::move(result) : Traced();
}

Traced Scope::evaluate_in_lua(const std::string& expression, const Place& place) {
    // Names are looked up before Lua runs, since a definition needs Lua itself.
    script::Expressions& lua = tools_.lua();
    std::vector<Traced> outer = std::exchange(read_, {});
    std::vector<const Field*> outer_sources = std::exchange(consulted_, {});
    Value::Map names;
    for (const Value& name : as_list(lua.names_in(expression).value)) {
        auto found = lookup(name.text(), expression, place);
        if (!found) continue;
        budget_.spend(Use::work, size_of(found->value) / 10, place);
        if (found->field && !found->item && reads_translations_)
            found->value = resolver_.translated(*found->field).value;
        if (found->option && reads_translations_) {
            found->value = resolver_.for_print(*std::exchange(found->option, nullptr), found->value,
                                               printing_ ? *printing_ : Origin());
        }
        if (found->field || found->option) read_.push_back(*found);
        add_sources(*found, consulted_);
        std::ranges::copy_if(found->parts, std::back_inserter(read_), &Traced::field);
        if (found->typed) read_.push_back(*found);
        std::ranges::copy_if(found->parts, std::back_inserter(read_), &Traced::typed);
        names.push_back({name.text(), std::move(found->value)});
    }
    std::vector<Traced> read = std::exchange(read_, std::move(outer));
    if (rewords()) std::ranges::stable_partition(read, &Traced::field);
    std::vector<const Field*> sources = std::exchange(consulted_, std::move(outer_sources));
    if (budget_.is_passed()) return {};
    script::Evaluated result = lua.evaluate(expression, [&](std::string_view name) {
        const auto found = std::ranges::find(names, name, &Value::Entry::key);
        return found == names.end() ? std::nullopt : std::optional(found->value);
    });
    budget_.spend(Use::work, result.instructions, place);
    if (result.failed()) {
        if (result.hint.empty())
            result.hint = "if some cards lack a field, write (field or 0), or add a when";
        last_error_ = {fmt::format("\"{}\" failed: {}", expression, result.error), result.hint};
        findings_.error(Code::bad_expression, last_error_->message, place, last_error_->hint);
        return {};
    }
    const auto unchanged = std::ranges::find(read, result.value, &Traced::value);
    return unchanged == read.end()
               ? Traced{.value = tidied(std::move(result.value)), .sources = std::move(sources)}
               : *unchanged;
}

Traced Scope::resolve(const Node& node) {
    if (node.is_list() || node.is_table()) {
        Traced whole{node.value};
        for (const Node& child : node.children) {
            const Value& part = whole.parts.emplace_back(resolve(child)).value;
            node.is_list() ? whole.value.push(part) : whole.value.set(child.key, part);
        }
        return whole;
    }
    // A long text may be a path, which takes ten times the memory once it is read.
    if (!budget_.spend(Use::work, 10 * size_of(node.value), node.place)) return {};
    const Node* typed = node.value.is_text() && rewords() ? &node : nullptr;
    if (!node.value.is_text() || node.value.text().find('{') == std::string::npos)
        return {.value = node.value, .typed = typed};
    const std::vector<TemplatePart> parts = parts_of(node.value.text());
    if (parts.size() == 1 && parts.front().is_expression)
        return evaluate(parts.front().text, node.place);
    std::string text;
    std::vector<const Field*> sources;
    for (const TemplatePart& part : parts) {
        const Traced piece =
            part.is_expression ? evaluate(part.text, node.place) : Traced{part.text};
        text += piece.value.to_text();
        add_sources(piece, sources);
    }
    return {.value = std::move(text), .sources = std::move(sources), .typed = typed};
}

std::vector<Repetition> Scope::repetitions(const Traced& over, const Place& place) {
    const Value& value = over.value;
    const bool is_collection = value.is_list() || value.is_map();
    const auto count = value.is_list()  ? static_cast<double>(value.list().size())
                       : value.is_map() ? static_cast<double>(value.map().size())
                       : is_true(value) ? read_number(value)
                                        : 0.0;
    std::vector<Repetition> all;
    if (!count || *count > most_repetitions || *count < 0 || *count != std::floor(*count)) {
        Origin at{.place = place};
        if (over.field) at = {.field = over.field->name, .field_place = over.field->place};
        resolver_.report(at, Severity::error, Code::bad_value,
                         fmt::format("cannot repeat something {} times",
                                     is_collection ? Value(*count).to_text() : value.to_toml()),
                         fmt::format("give a list, or a whole number from 0 to {}",
                                     thousands(most_repetitions)));
        return all;
    }
    for (std::size_t index = 0; index < static_cast<std::size_t>(*count); ++index) {
        Repetition& each =
            all.emplace_back(Repetition{static_cast<int>(index + 1), {index + 1}, index + 1});
        if (value.is_list()) each.item = {value[index], over.item ? nullptr : over.field, index};
        if (value.is_list()) each.item.option = over.option;
        if (value.is_map()) {
            each.item = {value.map()[index].value, over.item ? nullptr : over.field, index};
            const auto number = parse_whole(value.map()[index].key);
            each.key = number ? Value(*number) : Value(value.map()[index].key);
        }
        if (index < over.parts.size()) each.item = over.parts[index];
    }
    return all;
}

void Scope::during(const Repetition& each, const std::function<void()>& work) {
    const Repetition* outer = std::exchange(repetition_, &each);
    auto outer_names = std::exchange(defined_in_repetition_, {});
    if (budget_.spend(Use::work, steps_per_expression, deck().place)) work();
    for (const auto& [node, name] : defined_in_repetition_)
        budget_.spend(Use::defined, -size_of(name.value), node->place);
    defined_in_repetition_ = std::move(outer_names);
    repetition_ = outer;
}

} // namespace playproof::layout
