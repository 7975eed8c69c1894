// How a scope turns values into text to set: translated, and with their names filled in.

#include "game/board.hpp"
#include "layout/compose/scope.hpp"
#include "layout/compose/typed_words.hpp"
#include "layout/template.hpp"
#include "layout/values.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace playproof::layout {
namespace {

/// A longer text is an overflow, and is never set.
std::int64_t bytes_to_set(const std::string& text) {
    return std::min<std::int64_t>(std::ssize(text), longest_text);
}

/// Whether it neither tests a value nor looks one up, which only work as the game is written.
bool only_rewrites(const std::string& expression) {
    return std::ranges::none_of(
        std::array{"==", "~=", "[", "find", "match", "has_icon", "function", "tonumber", "sub("},
        [&](std::string_view sign) {
            const std::size_t at = expression.find(sign);
            return at != std::string::npos &&
                   !(sign == "sub(" && at > 0 && expression[at - 1] == 'g');
        });
}

} // namespace

Traced Scope::evaluate_for_print(const std::string& expression, const Place& place) {
    Traced source = evaluate(expression, place);
    const auto is_lost = [&](const Field* field) {
        return resolver_.passes_over_translation(*field, source.value.to_text());
    };
    const auto is_joined_in = [&](const Option& option) {
        return option.value.is_text() && !source.option && !source.field &&
               expression.find("..") != std::string::npos &&
               expression.find(option.name) != std::string::npos &&
               source.value.to_text().find(option.value.text()) != std::string::npos;
    };
    if (!resolver_.translation() || !only_rewrites(expression) ||
        (std::ranges::none_of(source.sources, is_lost) &&
         std::ranges::none_of(game_.options, is_joined_in)))
        return source;
    reads_translations_ = true;
    Traced translated = evaluate_in_lua(expression, place);
    reads_translations_ = false;
    if (!is_true(translated.value)) return source;
    // A name from [define] was worked out already, so its fields may still be lost.
    return {.value = std::move(translated.value), .sources = std::move(source.sources)};
}

void Scope::note_lost_translations(const Traced& traced, const Origin& origin) {
    for (const Field* field : traced.sources) {
        if (!resolver_.passes_over_translation(*field, traced.value.to_text())) continue;
        resolver_.report(
            {.element = origin.element,
             .place = origin.place,
             .field = field->name,
             .allowed = origin.allowed},
            Severity::note, Code::missing_translation,
            fmt::format("an expression prints field \"{}\" as it is written, and not in {}",
                        field->name, resolver_.language()),
            fmt::format("where the expression prints it, write printed.{}", field->name));
    }
}

std::string Scope::filled_in(const Field& text, const Origin& origin) {
    if (budget_.is_passed()) return "";
    std::string filled = resolver_.fill_in(text, origin);
    return budget_.spend(FaceBudget::Use::text, bytes_to_set(filled), origin.place) ? filled : "";
}

std::string Scope::print(const Traced& traced, Origin& origin) {
    if (traced.value == false) return "";
    if (const Node* typed = traced.typed) {
        if (auto text = print_reworded(typed->value.text(), typed->place, origin)) return *text;
    }
    if (traced.option)
        return filled_in({.value = resolver_.for_print(*traced.option, traced.value, origin)},
                         origin);
    if (!traced.field && resolver_.translation() && as_space(deck(), *request_.card) &&
        traced.value == Value(request_.card->id))
        return filled_in({.value = resolver_.space_id_for_print(origin)}, origin);
    if (!traced.field && resolver_.translation()) note_lost_translations(traced, origin);
    if (!traced.field) return filled_in({.value = traced.value}, origin);
    Field printed = resolver_.for_print(*traced.field, origin);
    if (traced.item) {
        const Value& item = printed.value.is_map() && traced.field->value.is_map()
                                ? printed.value[traced.field->value.map()[*traced.item].key]
                                : printed.value[*traced.item];
        printed = {.value = item.is_nothing() ? traced.value : item, .place = printed.place};
    }
    Origin own = origin;
    own.field = traced.field->name;
    own.field_place = printed.place;
    // Of several fields in one text, the longest is the one to shorten.
    const Field* earlier = resolver_.field(origin.field);
    if (!earlier || earlier->text().size() < traced.field->text().size()) origin = own;
    return filled_in(printed, own);
}

std::optional<std::string> Scope::print_reworded(const std::string& typed, const Place& place,
                                                 Origin& origin) {
    const bool may_be_foreign = !minds_language_ && request_.card->lang.empty();
    const auto wording =
        reworded(typed, {.element = origin.element, .place = place, .allowed = origin.allowed},
                 request_, resolver_, may_be_foreign);
    if (!wording) return std::nullopt;
    // A wording may name the very text that it words.
    if (!budget_.spend(FaceBudget::Use::depth, 1, place)) return "";
    std::string text = print_template(*wording, place, origin);
    budget_.spend(FaceBudget::Use::depth, -1, place);
    return text;
}

std::string Scope::print_result(const Traced& result, const std::string& expression,
                                const Place& place, Origin& origin) {
    const auto is_quoted = [&](char quote) {
        return expression.find(quote + result.value.text() + quote) != std::string::npos;
    };
    if (rewords() && !result.field && !result.typed && result.value.is_text() &&
        (is_quoted('\'') || is_quoted('"'))) {
        if (auto text = print_reworded(result.value.text(), place, origin)) return *text;
    }
    return print(result, origin);
}

std::string Scope::print(const Node& node, Origin& origin) {
    const std::string typed = node.to_value().to_text();
    auto text = rewords() ? print_reworded(typed, node.place, origin) : std::nullopt;
    return text ? std::move(*text) : print_template(typed, node.place, origin);
}

std::string Scope::print_template(const std::string& typed, const Place& place, Origin& origin) {
    const Origin* outer = std::exchange(printing_, &origin);
    const std::vector<TemplatePart> parts = parts_of(typed);
    std::string text, unnumbered;
    bool is_numbering = false;
    for (std::size_t index = 0; index < parts.size(); ++index) {
        if (!parts[index].is_expression) {
            if (!budget_.spend(FaceBudget::Use::text, bytes_to_set(parts[index].text), place))
                break;
            text += clean_text(parts[index].text);
            unnumbered += parts[index].text;
            continue;
        }
        const std::string& expression = parts[index].text;
        if (!find_field(request_.card->fields, expression) &&
            resolver_.lexicon().markup().has_braced(expression)) {
            text += '{' + clean_text(expression) + '}';
            continue;
        }
        const int numbers_before = numbers_read_;
        const bool names_an_icon = text.ends_with(':') && index + 1 < parts.size() &&
                                   parts[index + 1].text.starts_with(':');
        const Traced traced =
            names_an_icon ? evaluate(expression, place) : evaluate_for_print(expression, place);
        const std::string piece = names_an_icon ? clean_text(traced.value.to_text())
                                                : print_result(traced, expression, place, origin);
        text += inserted(piece);
        const bool is_number =
            numbers_read_ > numbers_before && !traced.field && traced.sources.empty();
        is_numbering = is_numbering || is_number;
        if (!is_number) unnumbered += piece;
    }
    if (is_numbering) origin.unnumbered = std::move(unnumbered);
    printing_ = outer;
    return text;
}

} // namespace playproof::layout
