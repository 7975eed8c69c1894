#include "layout/compose/text_resolver.hpp"

#include "base/text.hpp"
#include "face/svg/svg.hpp"
#include "game/board.hpp"
#include "layout/compose/keyword_setter.hpp"
#include "layout/compose/unknown_symbols.hpp"
#include "layout/findings.hpp"
#include "layout/option_words.hpp"
#include "layout/page.hpp"
#include "typeset/style_marks.hpp"

#include <fmt/core.h>
#include <glib.h>

#include <algorithm>

namespace playproof::layout {
namespace {

/// Fields that name each other many times over would otherwise grow without bound.
constexpr std::int64_t most_bytes_filled = 1'000'000;
constexpr int most_names_in_names = 2'000;

/// In lower case, without icons, names and marks. Each wide letter counts as a word.
std::set<std::string> words_in(std::string_view text) {
    static const auto any_icon = std::make_shared<const Picture>();
    const std::string bare = fill_in_names(clean_text(text), [](std::string_view) { return " "; });
    std::set<std::string> words;
    for (const Span& span :
         parse_card_text(bare, [](std::string_view, bool) { return any_icon; })) {
        for (const std::string& word : split(slug(span.text, ' '), ' ')) {
            const bool is_wide = g_unichar_iswide(g_utf8_get_char(word.c_str()));
            for (const char* at = word.c_str(); is_wide && *at != 0; at = g_utf8_next_char(at))
                words.emplace(at, static_cast<std::size_t>(g_utf8_next_char(at) - at));
            if (!is_wide && word.size() > 2 && has_words(word)) words.insert(word);
        }
    }
    return words;
}

} // namespace

TextResolver::TextResolver(LayoutCache& cache, const FaceRequest& request, const Fields& names,
                           Diagnostics& findings)
    : cache_(cache), request_(request), fields_(request.card ? request.card->fields : names),
      findings_(findings), language_(language_of(cache.game(), request)),
      translation_(cache.game().translation(language_)) {}

const Field* TextResolver::field(std::string_view name) const {
    if (const Field* named = find_field(fields_, name)) return named;
    const auto labelled = std::ranges::find(fields_, name, &Field::label);
    if (labelled != fields_.end()) return &*labelled;
    const auto capitalised = std::ranges::find_if(fields_, [&](const Field& each) {
        return std::ranges::equal(each.name, name, {}, g_ascii_tolower, g_ascii_tolower);
    });
    return capitalised == fields_.end() || cache_.game().option(name) ? nullptr : &*capitalised;
}

std::optional<Value> TextResolver::source_value(std::string_view name) const {
    if (const Field* own = field(name)) return own->value;
    if (const Option* option = cache_.game().option(name)) return option->value;
    if (request_.card && name == "id") return request_.card->id;
    if (request_.card && name == "count") return request_.card->count;
    const std::size_t dot = name.rfind('.');
    if (dot == std::string_view::npos) return std::nullopt;
    const std::string_view part = name.substr(dot + 1);
    const auto whole = source_value(name.substr(0, dot));
    if (!whole) return std::nullopt;
    if (const Value* entry = whole->find(part)) return *entry;
    const std::int64_t number = parse_whole(part).value_or(0);
    if (whole->is_list() && number >= 1 && number <= std::ssize(whole->list())) {
        return (*whole)[static_cast<std::size_t>(number - 1)];
    }
    const Option* option = cache_.game().option(name.substr(0, dot));
    if (!option || number < 1 || number > 32) return std::nullopt;
    return option->for_players(static_cast<int>(number));
}

const Option* TextResolver::option(std::string_view name) const {
    const std::string_view head = name.substr(0, name.find('.'));
    return field(head) ? nullptr : game().option(head);
}

bool TextResolver::is_game_string(const Field& source) const {
    return find_field(cache_.game().strings, source.name) == &source;
}

std::optional<Field> TextResolver::translation_of(const Field& source) const {
    if (!translation_) return std::nullopt;
    if (is_game_string(source)) {
        const Field* found = find_field(translation_->strings, source.name);
        return found ? std::optional(*found) : std::nullopt;
    }
    return request_.card ? translation_->field(*request_.deck, *request_.card, source.name)
                         : std::nullopt;
}

Field TextResolver::translated(const Field& source) const {
    return translation_of(source).value_or(source);
}

/// A card pinned to a language may simply be typed in it, unless its words are those of a card
/// in another language or the translation has begun on it.
bool TextResolver::is_written_in_its_language(const Field& source) const {
    if (!request_.card) return !is_game_string(source);
    const Card& card = *request_.card;
    if (card.lang.empty() || is_game_string(source)) return false;
    const std::string& deck = request_.deck->id;
    for (const std::string& key : {deck, deck + '/' + card.id, deck + '/' + card.design}) {
        if (translation_->cards.contains(key)) return false;
    }
    return std::ranges::none_of(request_.deck->cards, [&](const Card& other) {
        return other.lang != card.lang && other.value(source.name) == source.value;
    });
}

Field TextResolver::for_print(const Field& source, const Origin& origin) {
    if (auto found = translation_of(source)) return std::move(*found);
    if (translation_ && !source.value.is_map() && !source.value.is_flag() &&
        !source.value.is_number() && has_words(source.text()) &&
        !is_written_in_its_language(source) && !lexicon().markup().as_pips(source.text()) &&
        !is_all_keywords(source.text(), game().vocabulary.keywords)) {
        Origin at = origin;
        at.field = source.name;
        at.field_place = source.place;
        const bool is_string = is_game_string(source);
        const bool is_space = !is_string && as_space(*request_.deck, *request_.card);
        const bool names_deck = !is_string && !is_space && source.name == "name" &&
                                source.text() == request_.deck->name;
        const std::string table =
            is_string    ? "strings"
            : names_deck ? "decks"
                         : fmt::format("cards.\"{}/{}\"", request_.deck->id, request_.card->design);
        report(
            at, Severity::warning, Code::missing_translation,
            fmt::format("{} \"{}\"{} has no translation into {}", is_string ? "string" : "field",
                        source.name,
                        is_space ? fmt::format(" of the space \"{}\"", request_.card->title()) : "",
                        language_),
            fmt::format("add {} = \"...\" under [{}] in lang/{}.toml",
                        names_deck ? toml_key(request_.deck->id) : source.name, table, language_));
    }
    return source;
}

Value TextResolver::for_print(const Option& option, const Value& value, const Origin& origin) {
    if (!translation_) return value;
    std::vector<std::string> missing;
    Value printed = option_in_words(*translation_, option.name, value, missing);
    for (const std::string& text : missing) {
        report({.place = option.place, .allowed = origin.allowed}, Severity::note,
               Code::missing_translation,
               fmt::format(R"(the value "{}" of the option "{}" has no translation into {})", text,
                           option.name, language_),
               fmt::format("add {} = \"...\" under [values.{}] in lang/{}.toml", toml_key(text),
                           toml_key(option.name), language_));
    }
    return printed;
}

Value TextResolver::space_id_for_print(const Origin& origin) {
    const Card& space = *request_.card;
    if (!translation_ || space.field("name") || space.field("title")) return space.id;
    if (const auto name = translation_->field(*request_.deck, space, "name")) return name->value;
    // An id such as "b12" reads the same in any language.
    if (has_words(space.id) && space.id.find_first_of("0123456789") == std::string::npos) {
        report({.place = space.place, .allowed = origin.allowed}, Severity::note,
               Code::missing_translation,
               fmt::format("the space \"{}\" prints its id, which has no translation into {}",
                           space.id, language_),
               fmt::format(R"(add name = "..." under [cards."{}/{}"] in lang/{}.toml)",
                           request_.deck->id, space.id, language_));
    }
    return space.id;
}

bool TextResolver::passes_over_translation(const Field& source, std::string_view result) const {
    const auto translation = translation_of(source);
    if (!translation) return false;
    const std::set<std::string> shown = words_in(result), kept = words_in(translation->text());
    return std::ranges::any_of(words_in(source.text()), [&](const std::string& word) {
        return shown.contains(word) && !kept.contains(word);
    });
}

std::vector<std::string> TextResolver::known_names() const {
    std::vector<std::string> names;
    if (request_.deck) names = cache_.facts(*request_.deck).field_names;
    for (const Field& each : fields_) {
        if (!request_.deck) names.push_back(each.name);
    }
    if (request_.page) {
        for (const Value::Entry& given : request_.page->names) names.push_back(given.key);
    }
    for (const Option& option : cache_.game().options) names.push_back(option.name);
    return names;
}

std::optional<std::string> TextResolver::text_for(std::string_view name, const Origin& origin) {
    if (!find_field(fields_, name) && lexicon().markup().has_braced(name)) return std::nullopt;
    if (const Field* named = field(name)) {
        const bool is_circular = std::ranges::find(being_filled_, named) != being_filled_.end() ||
                                 (!being_filled_.empty() && ++names_filled_ > most_names_in_names);
        if (is_circular) {
            report(origin, Severity::warning, Code::unknown_name,
                   fmt::format("{{{}}} is part of its own text, so it prints as typed", name),
                   "name another field");
            return std::nullopt;
        }
        being_filled_.push_back(named);
        std::string text = fill_in(for_print(*named, origin), origin);
        being_filled_.pop_back();
        return text;
    }
    if (const auto quoted =
            request_.page ? request_.page->quote(std::string(name), origin.place) : std::nullopt)
        return quoted->to_text();
    if (const auto value = source_value(name)) {
        const Option* named = option(name);
        return clean_text((named ? for_print(*named, *value, origin) : *value).to_text());
    }
    if (const auto meant = nearest(name, known_names())) {
        report(origin, Severity::warning, Code::unknown_name,
               fmt::format("{{{}}} is no field of this card and no option, so it prints as typed",
                           name),
               *meant == name ? fmt::format("give this card a \"{}\"", name)
                              : fmt::format("did you mean {{{}}}?", *meant));
    }
    return std::nullopt;
}

std::string TextResolver::fill_in(std::string_view text, const Origin& origin) {
    return with_names_filled(clean_text(text), origin);
}

std::string TextResolver::fill_in(const Field& printed, const Origin& origin) {
    if (!printed.extras) return fill_in(printed.text(), origin);
    return with_names_filled(with_style_marks(printed.text(), printed.extras->runs), origin);
}

std::string TextResolver::with_names_filled(std::string_view clean, const Origin& origin) {
    std::size_t done = 0;
    // In ":{remove}:" an option's value names an icon, and is no word to translate.
    const auto icon_named_by = [&](std::string_view name) -> std::optional<Value> {
        if (!translation_ || !option(name)) return std::nullopt;
        const std::size_t at = clean.find(fmt::format("{{{}}}", name), done);
        if (at == std::string_view::npos) return std::nullopt;
        done = at + name.size() + 2;
        const bool is_icon = at > 0 && clean[at - 1] == ':' && clean.substr(done).starts_with(':');
        return is_icon ? source_value(name) : std::nullopt;
    };
    return fill_in_names(clean, [&](std::string_view name) -> std::optional<std::string> {
        if (bytes_filled_ > most_bytes_filled) return "";
        const auto named = icon_named_by(name);
        auto filled = named ? std::optional(clean_text(named->to_text())) : text_for(name, origin);
        if (!filled || bytes_filled_ > most_bytes_filled) return filled;
        bytes_filled_ += std::ssize(*filled);
        if (bytes_filled_ > most_bytes_filled) {
            report(origin, Severity::error, Code::too_large,
                   fmt::format("the names in this text fill in more than {} bytes",
                               thousands(most_bytes_filled)),
                   "look for fields that each name another several times");
        }
        return filled;
    });
}

RichText TextResolver::parse(std::string_view filled, const Origin& origin, Emphasis emphasis) {
    RichText text = parse_card_text(
        filled, [&](std::string_view name, bool is_meant) { return icon(name, origin, is_meant); },
        emphasis, lexicon().markup());
    report_unknown_symbols(text, *this, origin);
    report_unknown_styles(text, *this, origin);
    return text;
}

PicturePtr TextResolver::icon(std::string_view name, const Origin& origin, bool is_meant) {
    try {
        if (PicturePtr found = cache_.icon(name)) {
            report_faults(origin, *found);
            return found;
        }
    } catch (const Failure& failure) {
        report(origin, failure);
        return nullptr;
    }
    if (is_meant) {
        const auto meant = nearest(name, cache_.icon_names());
        report(origin, Severity::warning, Code::unknown_icon,
               fmt::format("there is no icon \"{}\"", name),
               meant ? fmt::format("did you mean \"{}\"?", *meant)
                     : fmt::format("add icons/{}.svg to the game's folder", name));
    }
    return nullptr;
}

void TextResolver::report(const Origin& origin, Severity severity, Code code, std::string message,
                          std::string hint) {
    overflows_ = overflows_ || code == Code::text_overflow || code == Code::group_overflow;
    if (code == Code::text_overflow) {
        // A text that overflows also overflows each group round it. Only the first is reported.
        const Place& place = origin.field_place.source ? origin.field_place : origin.place;
        if (!overflowed_.emplace(origin.element, origin.field, place.to_text()).second) return;
    }
    if (auto finding = finding_at(origin, severity, code, std::move(message), std::move(hint))) {
        findings_.add(std::move(*finding));
    }
}

void TextResolver::report(const Origin& origin, const Failure& failure) {
    const Diagnostic& fault = failure.diagnostic();
    auto finding = finding_at(origin, Severity::error, fault.code, fault.message, fault.hint);
    if (!finding) return;
    finding->not_understood = fault.code == Code::bad_image || fault.code == Code::too_large;
    findings_.add(std::move(*finding));
}

void TextResolver::report_faults(const Origin& origin, const Picture& picture) {
    const SvgPicture* svg = as_svg(picture);
    if (!svg) return;
    for (const Diagnostic& fault : svg->faults)
        report(origin, fault.severity, fault.code, fault.message, fault.hint);
}

} // namespace playproof::layout
