#include "finished/settings.hpp"

#include "base/text.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace playproof::finished {
namespace {

constexpr std::int64_t most_in_a_row = 20;
constexpr Length widest_source_bleed = 15_mm;

std::optional<std::size_t> position_among(const std::string& word, std::string_view names) {
    const std::vector<std::string> all = split(std::string(names), ' ');
    const auto found = std::ranges::find(all, word);
    return found == all.end() ? std::nullopt : std::optional<std::size_t>(found - all.begin());
}

std::optional<Size> parse_usable_size(const std::string& text) {
    const auto size = parse_card_size(text);
    return size && std::min(size->width, size->height) >= 5_mm ? size : std::nullopt;
}

std::optional<Length> parse_bleed(const std::string& text) {
    const auto length = text == "none" ? Length() : parse_length(text);
    return length && *length >= Length() && *length <= widest_source_bleed ? length : std::nullopt;
}

std::optional<GridShape> parse_grid(const std::string& text) {
    const std::vector<std::string> parts = split(replace_all(lower(text), "×", "x"), 'x');
    if (parts.size() != 2) return std::nullopt;
    const std::int64_t columns = parse_whole(trim(parts[0])).value_or(0);
    const std::int64_t rows = parse_whole(trim(parts[1])).value_or(0);
    if (std::min(columns, rows) < 1 || std::max(columns, rows) > most_in_a_row) return std::nullopt;
    return GridShape{static_cast<int>(columns), static_cast<int>(rows)};
}

/// Across and down, or one length for both.
std::optional<Point> parse_two_lengths(const std::string& text) {
    std::optional<Length> across = parse_length(text), down = across;
    for (std::size_t at = 0; !(across && down) && at < text.size(); ++at) {
        if (text[at] != ',' && text[at] != ' ' && text[at] != 'x') continue;
        across = parse_length(trim(text.substr(0, at)));
        down = parse_length(trim(text.substr(at + 1)));
    }
    if (!across || !down || std::min(*across, *down) < Length()) return std::nullopt;
    return Point{*across, *down};
}

/// "1,3-8,12-".
std::optional<std::vector<std::pair<int, int>>> parse_pages(const std::string& text) {
    std::vector<std::pair<int, int>> ranges;
    for (const std::string& part : split(replace_all(text, "–", "-"), ',')) {
        const std::vector<std::string> ends = split(part, '-');
        if (ends.empty() || ends.size() > 2) return std::nullopt;
        const std::int64_t first = parse_whole(trim(ends.front())).value_or(0);
        const std::int64_t last =
            trim(part).ends_with('-') ? INT32_MAX : parse_whole(trim(ends.back())).value_or(0);
        if (first < 1 || last < first || last > INT32_MAX) return std::nullopt;
        ranges.emplace_back(first, last);
    }
    if (ranges.empty()) return std::nullopt;
    return ranges;
}

} // namespace

std::string Settings::typed(std::string_view key, std::string_view value) const {
    if (!is_bare) return fmt::format("{} = {}", key, Value(value).to_toml());
    const bool is_one_word = value.find(' ') == std::string_view::npos;
    return fmt::format("--{0} {2}{1}{2}", replace_all(std::string(key), "_", "-"), value,
                       is_one_word ? "" : "\"");
}

Settings read_settings(const Node& table, const Place& place, bool is_bare) {
    Settings settings{.place = place, .is_bare = is_bare};
    const auto read = [&](const char* key, const auto& parse, const std::string& hint) {
        const Node* node = table.find(key);
        const std::string text = node ? std::string(trim(node->to_value().to_text())) : "";
        auto value = node ? parse(text) : std::nullopt;
        if (value || !node) return value;
        throw Failure(is_bare ? Code::usage : Code::bad_value,
                      fmt::format("{} cannot be used", settings.typed(key, text)), node->place,
                      hint);
    };
    const auto choice = [&](const char* key, std::string_view names) {
        return read(
            key, [&](const std::string& word) { return position_among(word, names); },
            "write " + listed(split(std::string(names), ' ')));
    };
    settings.size = read("size", parse_usable_size,
                         "write a size with its unit, such as 63x88mm, or one of " +
                             listed(size_preset_names()));
    settings.bleed = read("source_bleed", parse_bleed,
                          "write 0, or a length of up to 15 mm, such as 3mm or 0.125in");
    settings.made = static_cast<MadeBleed>(choice("make_bleed", made_bleed_names).value_or(0));
    if (const Node* deck = table.find("source_deck")) settings.deck = deck->value.to_text();
    settings.grid = read("source_grid", parse_grid,
                         "write the columns and the rows, each from 1 to 20, such as 3x3");
    settings.gap = read("source_gap", parse_two_lengths,
                        "write one length, or those across and down, such as 2mm,4mm");
    settings.corner = read("source_corner", parse_two_lengths,
                           "write how far the first card is from the left and the top: 10mm,15mm");
    if (const auto backs = choice("source_backs", backs_names))
        settings.backs = static_cast<Backs>(*backs);
    settings.pages = read("source_pages", parse_pages, "write pages and ranges, such as 1,3-8,12-")
                         .value_or(settings.pages);
    if ((settings.gap || settings.corner) && !settings.grid) {
        throw Failure(is_bare ? Code::usage : Code::missing_key,
                      "a gap or a corner is of a grid, and none is given", place,
                      "add " + settings.typed("source_grid", "3x3") +
                          ", with your columns and rows");
    }
    return settings;
}

std::string name_of(Backs backs) {
    return split(std::string(backs_names), ' ').at(static_cast<std::size_t>(backs));
}

std::string length_text(Length length) {
    if (length == Length()) return "0";
    return length == face::full_bleed ? "0.125in" : fmt::format("{:.4g}mm", length.mm());
}

} // namespace playproof::finished
