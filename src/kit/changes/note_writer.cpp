#include "base/text.hpp"
#include "kit/changes/release_notes.hpp"
#include "kit/wording.hpp"

#include <algorithm>

namespace playproof::kit {
namespace {

constexpr std::size_t longest_whole_value = 60, longest_value = 240;
constexpr std::size_t most_fields_named = 8;

std::string on_one_line(const Value& value) {
    return replace_all(replace_all(replace_all(value.to_text(), "\n", " "), "<br>", " "), "**", "");
}

std::string shortened(std::string text) {
    if (text.size() <= longest_value) return text;
    std::size_t end = longest_value;
    while (end > 0 && (text[end] & 0xC0) == 0x80) --end;
    return text.substr(0, end) + "…";
}

/// Of two long texts, the words that differ and a few on either side.
void keep_what_differs(std::string& was, std::string& now) {
    constexpr std::ptrdiff_t context = 3;
    if (std::max(was.size(), now.size()) <= longest_whole_value) return;
    const std::vector<std::string> old_words = split(was, ' '), new_words = split(now, ' ');
    const auto same_start = std::ranges::mismatch(old_words, new_words).in1 - old_words.begin();
    const auto same_end = std::mismatch(old_words.rbegin(), old_words.rend() - same_start,
                                        new_words.rbegin(), new_words.rend() - same_start)
                              .first -
                          old_words.rbegin();
    const std::ptrdiff_t before = std::max<std::ptrdiff_t>(same_start - context, 0);
    const std::ptrdiff_t after = std::max<std::ptrdiff_t>(same_end - context, 0);
    const auto middle = [&](const std::vector<std::string>& words) {
        return (before > 0 ? "…" : "") + join({words.begin() + before, words.end() - after}, " ") +
               (after > 0 ? "…" : "");
    };
    was = middle(old_words);
    now = middle(new_words);
}

} // namespace

std::string NoteWriter::say(std::string_view phrase, Phrasebook::Blanks blanks) const {
    return kit_ ? kit_->say(phrase, blanks) : fill_blanks(phrase, blanks);
}

std::string NoteWriter::phrase(const ValueChange& change) const {
    std::string field = kit_ ? label_text(*kit_, change.name) : replace_all(change.name, "_", " ");
    if (change.players.max > 0) {
        const std::string players =
            change.players.max == 1
                ? say("1 player")
                : say("{n} players", {{"n", player_range_text(change.players)}});
        field = say("{name} ({which})", {{"name", field}, {"which", players}});
    }
    std::string was = on_one_line(change.was), now = on_one_line(change.now);
    if (was == now) return say("{field} is set differently", {{"field", field}});
    keep_what_differs(was, now);
    const auto shown = [&](const Value& value, const std::string& text) {
        if (value.is_flag()) return value.flag() ? say("yes") : say("no");
        return value.is_number() ? text : say("“{text}”", {{"text", shortened(text)}});
    };
    const std::string old_value = shown(change.was, was), new_value = shown(change.now, now);
    if (was.empty()) return say("{field} {now} added", {{"field", field}, {"now", new_value}});
    if (now.empty()) return say("{field} {was} removed", {{"field", field}, {"was", old_value}});
    return say("{field} {was} to {now}",
               {{"field", field}, {"was", old_value}, {"now", new_value}});
}

std::vector<std::string> NoteWriter::phrases(const CardChangeNote& note) const {
    if (!note.was) return {say("new")};
    if (!note.now) return {say("removed from the game")};
    std::vector<std::string> said;
    for (const ValueChange& change : note.fields) {
        if (said.size() == most_fields_named) {
            said.push_back(
                say("{n} more", {{"n", std::to_string(note.fields.size() - said.size())}}));
            break;
        }
        said.push_back(phrase(change));
    }
    if (!note.was->size.empty() && note.was->size != note.now->size) {
        const auto shown = [&](const std::string& size) {
            return replace_all(kit_ ? decimal_text(*kit_, size) : size, " x ", " × ");
        };
        said.push_back(say("size {was} to {now}",
                           {{"was", shown(note.was->size)}, {"now", shown(note.now->size)}}));
    }
    if (said.empty() && note.front_differs) said.push_back(say("looks different"));
    if (note.back_differs) said.push_back(say("has a new back"));
    if (note.was->count != note.now->count) {
        said.push_back(say("copies {was} to {now}", {{"was", std::to_string(note.was->count)},
                                                     {"now", std::to_string(note.now->count)}}));
    }
    if (said.empty()) said.push_back(say("looks different"));
    return said;
}

std::string NoteWriter::line(const std::string& title, const CardChangeNote& note) const {
    std::string all;
    for (const std::string& each : phrases(note))
        all = all.empty() ? each : say("{a}; {b}", {{"a", all}, {"b", each}});
    return say("{name}: {value}", {{"name", title}, {"value", all}});
}

std::string NoteWriter::rulebook_line(const std::string& language) const {
    const std::string name =
        language.empty()
            ? say("Rulebook")
            : say("{name} ({which})", {{"name", say("Rulebook")}, {"which", language}});
    return say("{name}: {value}", {{"name", name}, {"value", say("has changed; print it again")}});
}

} // namespace playproof::kit
