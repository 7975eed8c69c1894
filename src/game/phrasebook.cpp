#include "game/phrasebook.hpp"

#include "base/embedded.hpp"
#include "base/text.hpp"

#include <algorithm>
#include <mutex>

namespace playproof {

EmbeddedFolder wording_files();

namespace {

/// "fr" for "fr-CA". Chinese goes by its script, which a region implies.
std::string shipped_language(std::string_view language) {
    const std::vector<std::string> parts = split(replace_all(lower(language), "_", "-"), '-');
    if (parts.empty() || parts.front() != "zh") return parts.empty() ? "en" : parts.front();
    const auto has = [&](std::string_view part) { return std::ranges::count(parts, part) > 0; };
    const bool is_traditional =
        has("hant") || (!has("hans") && (has("tw") || has("hk") || has("mo")));
    return is_traditional ? "zh-Hant" : "zh-Hans";
}

Phrases read_shipped_words(const std::string& name) {
    Phrases words;
    const EmbeddedFile* file = find_embedded(wording_files(), name);
    if (!file) return words;
    Diagnostics slips;
    const auto root = parse_toml(std::make_shared<Source>(name, std::string(file->bytes)), slips);
    slips.throw_first_error();
    if (const Node* table = root ? root->find("words") : nullptr) {
        for (const Node& entry : table->children) words[entry.key] = entry.value.to_text();
    }
    return words;
}

const Phrases& shipped_words(std::string_view language) {
    static std::mutex reading;
    static std::map<std::string, Phrases> read;
    const std::string name = shipped_language(language) + ".toml";
    const std::scoped_lock lock(reading);
    if (!read.contains(name)) read[name] = read_shipped_words(name);
    return read[name];
}

/// Where the name of a blank that opens at `open` ends; npos if that brace opens none.
std::size_t end_of_blank(std::string_view phrase, std::size_t open) {
    std::size_t end = open + 1;
    while (end < phrase.size() && is_name_char(phrase[end])) ++end;
    return end > open + 1 && phrase.substr(end).starts_with('}') ? end : std::string_view::npos;
}

} // namespace

Phrasebook::Phrasebook(const Game& game, std::string_view language)
    : language_(language.empty() ? game.languages.front() : language),
      own_(game.translation(language_) ? game.translation(language_)->words : game.words),
      shipped_(shipped_words(language_)) {}

const std::string* Phrasebook::find(std::string_view phrase) const {
    for (const Phrases* words : {&own_, &shipped_}) {
        if (const auto found = words->find(phrase); found != words->end()) return &found->second;
    }
    return nullptr;
}

std::string Phrasebook::say(std::string_view phrase, Blanks blanks) const {
    const std::string* worded = find(phrase);
    return fill_blanks(worded ? *worded : phrase, blanks);
}

std::string Phrasebook::list(const std::vector<std::string>& items) const {
    std::string text = items.empty() ? "" : items.front();
    for (std::size_t at = 1; at < items.size(); ++at) {
        text = at + 1 < items.size() ? say("{a}, {b}", {{"a", text}, {"b", items[at]}})
                                     : say("{a} and {b}", {{"a", text}, {"b", items[at]}});
    }
    return text;
}

Phrases Phrasebook::all() const {
    Phrases words = own_;
    words.insert(shipped_.begin(), shipped_.end());
    return words;
}

std::vector<std::string> blanks_in(std::string_view phrase) {
    std::vector<std::string> names;
    for (auto open = phrase.find('{'); open != std::string_view::npos;
         open = phrase.find('{', open + 1)) {
        const std::size_t end = end_of_blank(phrase, open);
        if (end != std::string_view::npos)
            names.emplace_back(phrase.substr(open + 1, end - open - 1));
    }
    return names;
}

std::string fill_blanks(std::string_view phrase,
                        std::span<const std::pair<std::string_view, std::string_view>> blanks) {
    std::string text;
    for (std::size_t at = 0; at < phrase.size(); ++at) {
        const std::size_t end =
            phrase[at] == '{' ? end_of_blank(phrase, at) : std::string_view::npos;
        const auto blank = std::ranges::find_if(blanks, [&](const auto& each) {
            return end != std::string_view::npos &&
                   each.first == phrase.substr(at + 1, end - at - 1);
        });
        if (blank == blanks.end()) {
            text += phrase[at];
        } else {
            text += blank->second;
            at = end;
        }
    }
    return text;
}

} // namespace playproof
