#include "serve/playtests/handouts.hpp"

#include "game/phrasebook.hpp"
#include "kit/pages/feedback.hpp"
#include "kit/rulebook/rulebook.hpp"

namespace playproof::serve {
namespace {

/// The faults that it meets are the quick check's to report.
kit::Kit kit_in(layout::Composer& composer, const std::string& language, Diagnostics& unheard) {
    return {composer, {}, language.empty() ? composer.game().languages.front() : language, unheard};
}

/// An icon is called by its name.
std::string words_of(const typeset::RichText& text) {
    std::string words;
    for (const typeset::Span& span : text) {
        if (span.pip && !span.pip->text.empty())
            words += span.pip->text;
        else
            words += span.icon ? span.icon->path.stem().string() : span.text;
    }
    return words;
}

} // namespace

Value feedback_form_for_screens(layout::Composer& composer, const std::string& language) {
    const Phrasebook phrases(composer.game(), language);
    Value form = Value::List{};
    for (const auto& [question, low, high] : kit::feedback_ratings) {
        form.push(Value::Map{{"text", phrases.say(question)},
                             {"low", phrases.say(low)},
                             {"high", phrases.say(high)}});
    }
    Diagnostics unheard;
    for (const auto& question : kit::feedback_questions(kit_in(composer, language, unheard))) {
        form.push(Value().set("text", phrases.say(words_of(question))));
    }
    return form;
}

std::vector<face::FacePtr> rulebook_for_phones(layout::Composer& composer,
                                               const std::string& language) {
    Diagnostics unheard;
    std::vector<face::FacePtr> faces;
    for (const pdf::Page& page :
         kit::rulebook_on(kit_in(composer, language, unheard), {96_mm, 170_mm})) {
        faces.push_back(kit::face_of(page));
    }
    return faces;
}

} // namespace playproof::serve
