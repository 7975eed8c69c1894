#include "kit/extras.hpp"
#include "kit/typesetter.hpp"

#include <array>

namespace playproof::kit {
namespace {

using typeset::Align;

constexpr Length writing_line = 7.5_mm;

struct Scale {
    const char *question, *low, *high;
};

constexpr std::array scales{
    Scale{"Learning the rules was", "hard", "easy"},
    Scale{"The game felt", "too short", "too long"},
    Scale{"The result came from", "luck", "my choices"},
    Scale{"Between my turns I was", "bored", "absorbed"},
    Scale{"I would play again", "never", "right now"},
};

constexpr std::array usual_questions{
    "What was your best moment?",
    "What confused you, or made you look up a rule?",
    "Did any card or plan seem too strong, or useless?",
    "If you could change one thing, what would it be?",
};

void add_blanks(Typesetter& type, const Job& job) {
    constexpr std::array<std::pair<const char*, double>, 5> blanks{
        {{"NAME", 0.32}, {"DATE", 0.2}, {"PLAYERS", 0.16}, {"MINUTES", 0.16}, {"MY PLACE", 0.16}}};
    Canvas canvas(job);
    Length x;
    for (const auto& [name, share] : blanks) {
        const Length width = (type.width() + 4_mm) * share - 4_mm;
        canvas.line({x, writing_line}, {x + width, writing_line}, Look::muted);
        canvas.fitted(plain(name), Look::label(Look::muted),
                      {x, writing_line + 0.5_mm, width, 4_mm});
        x += width + 4_mm;
    }
    type.drawing(canvas.take(), writing_line + 7_mm, 1_mm);
}

void add_scale(Typesetter& type, const Job& job, const Scale& scale, bool shaded) {
    const Look look(job.settings);
    const Length width = type.width();
    const Length height = 8_mm;
    const auto cell = [&](double from, double to) {
        return Rect{width * from, {}, width * (to - from), height};
    };
    Canvas canvas(job);
    if (shaded) canvas.fill(face::Path::rectangle(cell(0, 1), 1.5_mm), look.tint);
    canvas.fitted(plain(scale.question), Look::strong(9.5_pt), cell(0.015, 0.37));
    const auto ends = Look::body(8.5_pt, Look::muted);
    canvas.fitted(plain(scale.low), aligned(ends, Align::right), cell(0.38, 0.52));
    canvas.fitted(plain(scale.high), aligned(ends, Align::left), cell(0.85, 0.99));
    for (int mark = 1; mark <= 5; ++mark) {
        const Rect ring = sheet::centred({5_mm, 5_mm}, {width * (0.505 + 0.06 * mark), height / 2});
        canvas.fill(face::Path::ellipse(ring), face::white);
        canvas.stroke(face::Path::ellipse(ring), look.accent, 0.2_mm);
        canvas.fitted(plain(std::to_string(mark)),
                      aligned(Look::body(7_pt, Look::muted), Align::centre), ring);
    }
    type.drawing(canvas.take(), height, {});
}

Part set_form(const Job& job, const std::vector<typeset::RichText>& questions, int lines) {
    Typesetter type(job, job.paper(), 1, job.language());
    type.title("PLAYTEST FEEDBACK", plain(job.game_name(job.language())), {});
    add_blanks(type, job);
    for (std::size_t row = 0; row < scales.size(); ++row)
        add_scale(type, job, scales[row], row % 2 == 0);
    for (const typeset::RichText& question : questions) {
        type.heading(4, question);
        Canvas canvas(job);
        for (int line = 1; line <= lines; ++line) {
            canvas.line({{}, writing_line * line}, {type.width(), writing_line * line});
        }
        type.drawing(canvas.take(), writing_line * lines, {});
    }
    return type.finish(job.title());
}

} // namespace

Part feedback_part(const Job& job) {
    std::vector<typeset::RichText> questions;
    for (const Node& question : job.settings.questions) {
        questions.push_back(job.composer.card_text(
            question.value.text(), {question.place, job.language()}, job.diagnostics));
    }
    for (const char* question : usual_questions) questions.push_back(plain(question));
    // As many lines for each answer as the pages have room for.
    Part part = set_form(job, questions, 1);
    for (int lines = 2; lines <= 4; ++lines) {
        Part roomier = set_form(job, questions, lines);
        if (roomier.pages.size() > part.pages.size()) break;
        part = std::move(roomier);
    }
    part.name = "feedback";
    part.title = "Feedback form";
    part.advice = "Plain paper; a copy for each player.";
    return part;
}

} // namespace playproof::kit
