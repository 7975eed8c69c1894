#include "base/place.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace playproof {

Source::Source(fs::path path, std::string text, std::string sheet)
    : path_(std::move(path)), text_(std::move(text)), sheet_(std::move(sheet)), line_starts_{0} {
    for (auto at = text_.find('\n'); at != std::string::npos; at = text_.find('\n', at + 1)) {
        line_starts_.push_back(at + 1);
    }
}

std::string_view Source::line(int number) const {
    if (number < 1 || number > line_count()) return "";
    const auto rest =
        std::string_view(text_).substr(line_starts_[static_cast<std::size_t>(number - 1)]);
    return rest.substr(0, rest.find('\n'));
}

int Source::line_at(std::size_t offset) const {
    return static_cast<int>(std::ranges::upper_bound(line_starts_, offset) - line_starts_.begin());
}

std::string Place::cell() const {
    if (cell_row == 0 || cell_column == 0) return {};
    const std::string sheet = source && !source->sheet().empty() ? source->sheet() + "!" : "";
    return fmt::format("{}{}{}", sheet, column_letters(cell_column), cell_row);
}

std::string Place::to_text() const {
    if (!source) return {};
    std::string text = source->path().string();
    const std::string address = cell();
    if (source->sheet().empty()) {
        if (line > 0) text += fmt::format(":{}", line);
    } else if (address.empty()) {
        text += fmt::format(", sheet \"{}\"", source->sheet());
        if (line > 0) text += fmt::format(", row {}", line);
    }
    return address.empty() ? text : text + ", cell " + address;
}

Place place_of_file(const fs::path& path) { return {std::make_shared<Source>(path, "")}; }

std::string column_letters(int column) {
    std::string letters;
    for (; column > 0; column = (column - 1) / 26) {
        letters.insert(letters.begin(), static_cast<char>('A' + (column - 1) % 26));
    }
    return letters;
}

} // namespace playproof
