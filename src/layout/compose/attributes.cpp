#include "layout/compose/attributes.hpp"

#include "base/text.hpp"
#include "game/pictures.hpp"
#include "layout/file/layout_file.hpp"
#include "layout/template.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace playproof::layout {
namespace {

/// The entry of a recolouring whose field holds no colour, so that the card can be pointed at.
const Traced* wrong_new_colour(const Key& rule, const Traced& given) {
    if (rule.form != &form::recolouring) return nullptr;
    const auto wrong = std::ranges::find_if(given.parts, [](const Traced& part) {
        return part.field && !part.value.is_nothing() && !read_colour(part.value);
    });
    return wrong == given.parts.end() ? nullptr : &*wrong;
}

} // namespace

Attributes::Attributes(Scope& scope, const Element& element, const Attributes* column)
    : scope_(scope), element_(element), column_(column),
      origin_(std::make_shared<Origin>(Origin{element.name, element.keys.place})) {
    for (const Value& name : as_list(value("allow"))) {
        if (const auto code = find_code(name.to_text())) origin_->allowed.push_back(*code);
    }
    const std::string low_ink = word("low_ink");
    if (!low_ink.empty()) origin_->low_ink = low_ink == "keep" ? LowInk::keep : LowInk::hide;
}

const Node* Attributes::node(std::string_view key) const {
    if (const Node* own = element_.keys.find(key)) return own;
    if (column_ && (key == "align" || (key == "valign" && column_->word("direction") == "stack"))) {
        return column_->node(key);
    }
    return element_.inherited.find(key);
}

Traced Attributes::traced(std::string_view key) const {
    const Key& rule = declared(key);
    const Node* given = node(key);
    if (!given) return {rule.fallback};
    if (rule.form == &form::expression && given->value.is_text()) {
        return scope_.evaluate(without_braces(given->value.text()), given->place);
    }
    Traced result = scope_.resolve(*given);
    if (scope_.budget().is_passed()) return {rule.fallback};
    if (given->children.empty() && result.value == given->value) return result;

    const Origin at = origin_of(key, result);
    if (result.value.is_nothing() && !may_be_empty(rule)) {
        scope_.resolver().report(
            at, Severity::warning, Code::empty_value,
            fmt::format("{} = {} gives nothing for this card", key, given->value.to_toml()),
            "give it a value, or say what to use without one: \"{... or 'none'}\"");
    } else if (const Traced* colour = wrong_new_colour(rule, result)) {
        scope_.resolver().report(origin_of(key, *colour), Severity::error, Code::bad_value,
                                 fmt::format("{} is not a colour", colour->value.to_toml()),
                                 R"(write one such as "#b8860b" or "teal")");
        return {rule.fallback};
    } else if (!result.value.is_nothing() && !suits(rule, result.value)) {
        scope_.resolver().report(at, Severity::error, Code::bad_value,
                                 fmt::format("\"{}\" cannot be {}", key, result.value.to_toml()),
                                 hint_for(rule, result.value));
        return {rule.fallback};
    }
    const auto is_blank = [](const Traced& part) { return part.value.is_nothing(); };
    if (rule.form == &form::recolouring && std::ranges::any_of(result.parts, is_blank)) {
        scope_.resolver().report(at, Severity::note, Code::empty_value,
                                 "this card gives no new colour, so the picture keeps its own",
                                 "fill in its field, or give a default: \"{tone or 'grey'}\"");
    }
    if (result.value.is_nothing()) result.value = rule.fallback;
    return result;
}

std::string Attributes::word(std::string_view key) const {
    const Value given = value(key);
    return given == "center" ? "centre" : given.to_text();
}

std::optional<Length> Attributes::length(std::string_view key, Length whole) const {
    const auto measure = read_length(value(key));
    return measure ? std::optional(measure->of(whole)) : std::nullopt;
}

SizeRange Attributes::size() const {
    const Size card = scope_.deck().size;
    return read_size_range(value("size"), std::min(card.width, card.height))
        .value_or(SizeRange{9_pt, 9_pt});
}

std::optional<Paint> Attributes::paint(std::string_view key) const {
    const Traced given = traced(key);
    std::optional<Paint> paint = read_paint(given.value);
    if (!paint || !given.value.find("picture")) return paint;
    const auto& entries = given.value.map();
    const auto index = static_cast<std::size_t>(
        std::ranges::find(entries, "picture", &Value::Entry::key) - entries.begin());
    paint->brush.texture = picture(key, index < given.parts.size() ? given.parts[index]
                                                                   : Traced{entries[index].value});
    return paint;
}

fs::path Attributes::picture_path(std::string_view key, const Traced& typed) const {
    const Place& written = typed.field ? typed.field->place : node(key)->place;
    const Place& game = scope_.tools().cache().game().place;
    return picture_file(written.source && !is_built_in(written) ? written : game,
                        trim(typed.value.to_text()));
}

Origin Attributes::origin_of(std::string_view key, const Traced& typed) const {
    Origin at{.element = origin_->element, .place = node(key)->place, .allowed = origin_->allowed};
    if (typed.field) {
        at.field = typed.field->name;
        at.field_place = typed.field->place;
    }
    return at;
}

PicturePtr Attributes::picture(std::string_view key, const Traced& typed) const {
    const Origin at = origin_of(key, typed);
    try {
        PicturePtr found = scope_.tools().cache().picture(picture_path(key, typed), {});
        scope_.resolver().report_faults(at, *found);
        return found;
    } catch (const Failure& failure) {
        scope_.resolver().report(at, failure);
        return nullptr;
    }
}

double Attributes::share_before(std::string_view key, double otherwise) const {
    return layout::share_before(word(key), otherwise);
}

void Attributes::attribute_to(const Traced& traced) const {
    if (!traced.field) return;
    origin_->field = traced.field->name;
    origin_->field_place = traced.field->place;
}

double share_before(std::string_view alignment, double otherwise) {
    if (alignment == "left" || alignment == "top") return 0;
    if (alignment == "right" || alignment == "bottom") return 1;
    return alignment == "centre" || alignment == "center" || alignment == "middle" ? 0.5
                                                                                   : otherwise;
}

} // namespace playproof::layout
