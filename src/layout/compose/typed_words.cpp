#include "layout/compose/typed_words.hpp"

#include "game/phrasebook.hpp"
#include "layout/compose/keyword_setter.hpp"
#include "layout/file/layout_file.hpp"
#include "layout/page.hpp"
#include "layout/template.hpp"

#include <fmt/core.h>

namespace playproof::layout {
namespace {

/// An expression leaves a digit, so that the tags and icons that it helps to name stay whole.
std::string without_expressions(const std::string& typed) {
    std::string words;
    for (const TemplatePart& part : parts_of(typed)) words += part.is_expression ? "0" : part.text;
    return words;
}

} // namespace

std::optional<std::string> reworded(const std::string& typed, const Origin& at,
                                    const FaceRequest& request, TextResolver& resolver,
                                    bool may_be_foreign) {
    const std::string words = without_expressions(typed);
    if (!has_words(words)) return std::nullopt;
    if (request.page && is_built_in(at.place)) return request.page->say(typed);
    const Phrasebook phrases(resolver.game(), resolver.language());
    // A card says only what its designer wrote.
    const bool is_worded = request.page || phrases.own().contains(typed);
    if (const std::string* found = is_worded ? phrases.find(typed) : nullptr) return *found;
    if (!may_be_foreign || !resolver.translation() || resolver.lexicon().markup().as_pips(words) ||
        is_all_keywords(words, resolver.game().vocabulary.keywords))
        return std::nullopt;
    const std::string key = Value(typed).to_toml();
    resolver.report(
        {.element = at.element,
         .place = is_built_in(at.place) ? request.deck->place : at.place,
         .allowed = at.allowed},
        request.page && has_several_words(words) ? Severity::warning : Severity::note,
        Code::missing_translation,
        fmt::format("the layout's own text {} has no translation into {}", key,
                    resolver.language()),
        fmt::format("add {} = \"...\" under [words] in lang/{}.toml", key, resolver.language()));
    return std::nullopt;
}

} // namespace playproof::layout
