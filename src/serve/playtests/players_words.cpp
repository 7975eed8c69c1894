#include "serve/playtests/players_words.hpp"

#include "base/terminal.hpp"
#include "base/text.hpp"

#include <algorithm>

namespace playproof::serve {
namespace {

constexpr std::int64_t longest_name = 24, longest_text = 2'000, most_flags_of_a_seat = 50;

std::string typed_words(const Stored& typed, std::int64_t most) {
    if (!typed.present()) return "";
    std::string text(trim(printable(typed.text())));
    const auto starts_character = [](unsigned char byte) { return (byte & 0xC0U) != 0x80; };
    if (std::ranges::count_if(text, starts_character) > most) {
        typed.reject("at most " + counted(most, "character"));
    }
    return text;
}

} // namespace

std::string player_name(const Stored& typed) {
    return replace_all(typed_words(typed, longest_name), "\n", " ");
}

std::string player_text(const Stored& typed) { return typed_words(typed, longest_text); }

GivenAnswer GivenAnswer::of(const Parameters& given) {
    return {static_cast<std::size_t>(given.whole("question", 0, any_whole)),
            static_cast<int>(given.whole("rating", 0, 5, 0)), player_text(given["text"])};
}

void note_flag(PlaytestRecord& record, FlaggedMoment flag) {
    if (std::ranges::count(record.flags, flag.seat, &FlaggedMoment::seat) >= most_flags_of_a_seat) {
        throw Failure(Code::too_large,
                      "a player may flag " + counted(most_flags_of_a_seat, "moment"), {},
                      "put the rest in the answers at the end");
    }
    record.flags.push_back(std::move(flag));
}

void note_answer(PlaytestRecord& record, const Value& form, int seat, const GivenAnswer& given) {
    const Value& question = form[given.question];
    if (!question.is_map() || seat == 0) throw Damaged("there is no such question");
    if (question["low"].is_text() ? !given.text.empty() : given.rating > 0) {
        throw Damaged("that question takes another kind of answer");
    }
    if (!record.ending) {
        throw Failure(Code::not_ready, "the questions come at the end of the game", {}, "");
    }
    std::erase_if(record.answers, [&](const FeedbackAnswer& each) {
        return each.seat == seat && each.question == question["text"].text();
    });
    if (given.rating > 0 || !given.text.empty()) {
        record.answers.push_back({seat, question["text"].text(), given.rating, given.text});
    }
}

Value answer_of(const PlaytestRecord& record, int seat, const std::string& question) {
    for (const FeedbackAnswer& each : record.answers) {
        if (each.seat != seat || each.question != question) continue;
        return each.rating > 0 ? Value(each.rating) : each.text;
    }
    return {};
}

} // namespace playproof::serve
