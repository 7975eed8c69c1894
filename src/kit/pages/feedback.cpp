#include "kit/pages/feedback.hpp"

#include "kit/pages/layout_pages.hpp"
#include "kit/pages/own_lines.hpp"

namespace playproof::kit {
namespace {

std::vector<std::string> all_questions(const Kit& kit) {
    auto questions = own_lines(kit, kit.settings.questions, &Translation::questions, "questions");
    questions.insert(questions.end(),
                     {kit.say("What was your best moment?"),
                      kit.say("What confused you, or made you look up a rule?"),
                      kit.say("Did any card or plan seem too strong, or useless?"),
                      kit.say("If you could change one thing, what would it be?")});
    return questions;
}

} // namespace

std::vector<typeset::RichText> feedback_questions(const Kit& kit) {
    std::vector<typeset::RichText> questions;
    for (const std::string& question : all_questions(kit)) {
        questions.push_back(
            kit.composer.card_text(question, {{}, kit.language()}, kit.diagnostics));
    }
    return questions;
}

Parts feedback_parts(const Kit& kit, const PrintList& entries) {
    Value::List ratings;
    for (const Rating& rating : feedback_ratings) {
        ratings.emplace_back(Value::Map{{"question", kit.say(rating.question)},
                                        {"low", kit.say(rating.low)},
                                        {"high", kit.say(rating.high)}});
    }
    const std::vector<std::string> questions = all_questions(kit);
    PageMaker form(kit, entries, kit.settings.layouts.feedback, "the feedback form");
    KitPart part{.pages =
                     form.pages({{"ratings", std::move(ratings)},
                                 {"questions", Value::List(questions.begin(), questions.end())}}),
                 .advice = kit.say("Plain paper; a copy for each player.")};
    if (part.pages.size() > 1) part.sides = sheet::Sides::duplex;
    return {std::move(part)};
}

} // namespace playproof::kit
