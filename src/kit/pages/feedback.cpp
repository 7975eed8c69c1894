#include "kit/pages/feedback.hpp"

#include "kit/pages/own_lines.hpp"
#include "kit/parts.hpp"
#include "kit/text/typesetter.hpp"

#include <array>

namespace playproof::kit {
namespace {

using typeset::Align;

constexpr Length writing_line = 7.5_mm;

constexpr std::array usual_questions{
    "What was your best moment?",
    "What confused you, or made you look up a rule?",
    "Did any card or plan seem too strong, or useless?",
    "If you could change one thing, what would it be?",
};

void add_blanks(Typesetter& type, const Kit& kit) {
    constexpr std::array<std::pair<const char*, double>, 5> blanks{
        {{"NAME", 0.32}, {"DATE", 0.2}, {"PLAYERS", 0.16}, {"MINUTES", 0.16}, {"MY PLACE", 0.16}}};
    Drawing drawing(kit);
    Length x;
    for (const auto& [name, share] : blanks) {
        const Length width = (type.width() + 4_mm) * share - 4_mm;
        drawing.line({x, writing_line}, {x + width, writing_line}, Theme::muted);
        drawing.fitted(plain(name), Theme::label(Theme::muted),
                       {x, writing_line + 0.5_mm, width, 4_mm});
        x += width + 4_mm;
    }
    type.add_drawing(drawing.take(), writing_line + 7_mm, 1_mm);
}

void add_rating(Typesetter& type, const Kit& kit, const Rating& rating, bool shaded) {
    const Theme theme(kit.settings);
    const Length width = type.width();
    const Length height = 8_mm;
    const auto cell = [&](double from, double to) {
        return Rect{width * from, {}, width * (to - from), height};
    };
    Drawing drawing(kit);
    if (shaded) drawing.fill(face::Path::rectangle(cell(0, 1), 1.5_mm), theme.tint);
    drawing.fitted(plain(rating.question), Theme::strong(9.5_pt), cell(0.015, 0.37));
    const auto ends = Theme::body(8.5_pt, Theme::muted);
    drawing.fitted(plain(rating.low), aligned(ends, Align::right), cell(0.38, 0.52));
    drawing.fitted(plain(rating.high), aligned(ends, Align::left), cell(0.85, 0.99));
    for (int mark = 1; mark <= 5; ++mark) {
        const Rect ring = sheet::centred({5_mm, 5_mm}, {width * (0.505 + 0.06 * mark), height / 2});
        drawing.fill(face::Path::ellipse(ring), face::white);
        drawing.stroke(face::Path::ellipse(ring), theme.accent, 0.2_mm);
        drawing.fitted(plain(std::to_string(mark)),
                       aligned(Theme::body(7_pt, Theme::muted), Align::centre), ring);
    }
    type.add_drawing(drawing.take(), height, {});
}

KitPart set_form(const Kit& kit, const std::vector<typeset::RichText>& questions, int lines) {
    Typesetter type(kit, kit.paper(), 1, kit.language());
    type.title("PLAYTEST FEEDBACK", plain(kit.game_name()), {});
    add_blanks(type, kit);
    for (std::size_t row = 0; row < feedback_ratings.size(); ++row)
        add_rating(type, kit, feedback_ratings[row], row % 2 == 0);
    for (const typeset::RichText& question : questions) {
        type.heading(4, question);
        Drawing drawing(kit);
        for (int line = 1; line <= lines; ++line) {
            drawing.line({{}, writing_line * line}, {type.width(), writing_line * line});
        }
        type.add_drawing(drawing.take(), writing_line * lines, {});
    }
    return type.finish(kit.title());
}

} // namespace

std::vector<typeset::RichText> feedback_questions(const Kit& kit) {
    auto questions = own_lines(kit, kit.settings.questions, &Translation::questions, "questions");
    for (const char* question : usual_questions) questions.push_back(plain(question));
    return questions;
}

Parts feedback_parts(const Kit& kit, const PrintList& /*entries*/) {
    const std::vector<typeset::RichText> questions = feedback_questions(kit);
    // As many lines for each answer as the pages have room for.
    KitPart part = set_form(kit, questions, 1);
    for (int lines = 2; lines <= 4; ++lines) {
        KitPart roomier = set_form(kit, questions, lines);
        if (roomier.pages.size() > part.pages.size()) break;
        part = std::move(roomier);
    }
    part.advice = "Plain paper; a copy for each player.";
    return {std::move(part)};
}

} // namespace playproof::kit
