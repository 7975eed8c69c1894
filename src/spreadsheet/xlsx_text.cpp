#include "spreadsheet/xlsx_text.hpp"

#include "base/text.hpp"
#include "spreadsheet/styled_text.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <utility>

namespace playproof::spreadsheet {
namespace {

/// What older files name by number, from 8. The numbers below 8 repeat the first eight.
constexpr std::array<std::uint32_t, 56> numbered_colours{
    0x000000, 0xFFFFFF, 0xFF0000, 0x00FF00, 0x0000FF, 0xFFFF00, 0xFF00FF, 0x00FFFF,
    0x800000, 0x008000, 0x000080, 0x808000, 0x800080, 0x008080, 0xC0C0C0, 0x808080,
    0x9999FF, 0x993366, 0xFFFFCC, 0xCCFFFF, 0x660066, 0xFF8080, 0x0066CC, 0xCCCCFF,
    0x000080, 0xFF00FF, 0xFFFF00, 0x00FFFF, 0x800080, 0x800000, 0x008080, 0x0000FF,
    0x00CCFF, 0xCCFFFF, 0xCCFFCC, 0xFFFF99, 0x99CCFF, 0xFF99CC, 0xCC99FF, 0xFFCC99,
    0x3366FF, 0x33CCCC, 0x99CC00, 0xFFCC00, 0xFF9900, 0xFF6600, 0x666699, 0x969696,
    0x003366, 0x339966, 0x003300, 0x333300, 0x993300, 0x993366, 0x333399, 0x333333};

/// Lighter for a tint above 0 and darker for one below, with the same hue and saturation.
std::uint32_t tinted(std::uint32_t colour, double tint) {
    const std::array channels{(colour >> 16U) / 255.0, ((colour >> 8U) & 0xFFU) / 255.0,
                              (colour & 0xFFU) / 255.0};
    const auto [darkest, lightest] = std::ranges::minmax(channels);
    const double light = (darkest + lightest) / 2;
    const double wanted = tint < 0 ? light * (1 + tint) : light + (1 - light) * tint;
    const double spread =
        (1 - std::abs(2 * wanted - 1)) / std::max(1 - std::abs(2 * light - 1), 1e-9);
    std::uint32_t result = 0;
    for (const double channel : channels) {
        const double level = std::clamp(wanted + (channel - light) * spread, 0.0, 1.0);
        result = result << 8U | static_cast<std::uint32_t>(std::lround(level * 255));
    }
    return result;
}

} // namespace

void XlsxColours::read_theme(std::string_view xml, const ReadContext& context) {
    constexpr std::size_t scheme_size = 12;
    const auto open = [&](const XmlTag& tag) {
        if (theme_.size() == scheme_size) return;
        if (tag.name() == "srgbClr") theme_.push_back(parse_rgb(tag["val"]).value_or(0));
        if (tag.name() == "sysClr") theme_.push_back(parse_rgb(tag["lastClr"]).value_or(0));
    };
    read_xml(xml, {open}, context);
    // A theme lists dark before light, and cells count light first.
    if (theme_.size() < 4) return;
    std::swap(theme_[0], theme_[1]);
    std::swap(theme_[2], theme_[3]);
}

std::optional<std::uint32_t> XlsxColours::colour_of(const XmlTag& tag) const {
    constexpr int absent = 1000;
    std::optional<std::uint32_t> colour = parse_rgb(tag["rgb"]);
    const auto themed = static_cast<std::size_t>(tag.number("theme", absent, absent));
    const auto numbered = static_cast<std::size_t>(tag.number("indexed", absent, absent));
    if (!colour && themed < theme_.size()) colour = theme_[themed];
    if (!colour && numbered < numbered_colours.size() + 8)
        colour = numbered_colours.at(numbered < 8 ? numbered : numbered - 8);
    if (!colour) return std::nullopt;
    return tinted(*colour, std::clamp(parse_number(tag["tint"]).value_or(0), -1.0, 1.0));
}

void XlsxColours::apply(const XmlTag& tag, RunStyle& style) const {
    const auto is_set = [&] { return tag["val"] != "0" && tag["val"] != "false"; };
    if (tag.name() == "b") style.bold = is_set();
    if (tag.name() == "i") style.italic = is_set();
    if (tag.name() == "color") style.colour = colour_of(tag);
}

void XlsxString::write_to(Cell& cell, const RunStyle& font, ReadContext& context) const {
    cell.text = text;
    if (runs.empty()) return;
    StyledText styled;
    for (const Run& run : runs) {
        // One string may be shared by any number of cells, each of which gets its own runs.
        context.add_text(run.text.size() + sizeof(StyledRun));
        styled.add(run.text, run.style.value_or(font));
    }
    styled.keep_only_contrasts();
    styled.write_to(cell);
}

void XlsxText::open(const XmlTag& tag) {
    const std::string_view name = tag.name();
    if (name == "t") {
        in_text_ = true;
    } else if (name == "rPh") {
        in_guide_ = true;
    } else if (name == "rPr") {
        style_.emplace();
    } else if (style_) {
        colours_.apply(tag, *style_);
    }
}

void XlsxText::add(std::string_view text) {
    if (!in_text_ || in_guide_) return;
    if (runs_.empty() || runs_.back().style != style_) runs_.push_back({{}, style_});
    runs_.back().text += text;
}

void XlsxText::close(std::string_view name) {
    if (name == "t") in_text_ = false;
    if (name == "rPh") in_guide_ = false;
    if (name == "r") style_.reset();
}

XlsxString XlsxText::take() {
    XlsxString string;
    for (XlsxString::Run& run : runs_) {
        run.text = unescape_xlsx(run.text);
        string.text += run.text;
    }
    string.text = tidy(string.text);
    if (runs_.size() > 1) string.runs = std::move(runs_);
    runs_.clear();
    return string;
}

std::string unescape_xlsx(std::string_view text) {
    constexpr std::size_t length = 7;
    std::string plain;
    for (auto at = text.find("_x"); at != std::string_view::npos; at = text.find("_x")) {
        const std::string_view escape = text.substr(at, length);
        unsigned code = 0;
        const bool whole = escape.size() == length && escape.back() == '_' &&
                           std::from_chars(&escape[2], &escape[6], code, 16).ptr == &escape[6];
        const bool known = whole && code < 0x80;
        plain += text.substr(0, known ? at : at + 2);
        if (known && code != 0) plain += static_cast<char>(code);
        text.remove_prefix(at + (known ? length : 2));
    }
    return plain.append(text);
}

} // namespace playproof::spreadsheet
