#include "spreadsheet/number_format.hpp"

#include "base/text.hpp"
#include "spreadsheet/format_tokens.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>

namespace playproof::spreadsheet {
namespace {

constexpr std::string_view date_symbols = "ymdhsHMS";

std::string_view sign_of(std::string_view condition) {
    return condition.substr(0, condition.find_first_not_of("<>="));
}

double bound_of(std::string_view condition) {
    return parse_number(trim(condition.substr(sign_of(condition).size()))).value_or(0);
}

bool meets(double number, std::string_view condition) {
    const double bound = bound_of(condition);
    const char order = number < bound ? '<' : number > bound ? '>' : '=';
    return condition.empty() || sign_of(condition).find(order) != std::string_view::npos;
}

/// The sections for numbers, with the conditions that go without saying. The last has none.
std::vector<FormatSection> number_sections(std::string_view format) {
    std::vector<FormatSection> sections = parse_format(format);
    if (sections.size() > 3) sections.resize(3);
    if (has_symbol(sections.back().tokens, "@")) sections.pop_back();
    if (sections.size() > 1 && sections[0].condition.empty())
        sections[0].condition =
            sections.size() == 2 && sections[1].condition.empty() ? ">=0" : ">0";
    if (sections.size() > 2 && sections[1].condition.empty()) sections[1].condition = "<0";
    if (sections.empty() || !sections.back().condition.empty()) sections.push_back({{{'G', {}}}});
    return sections;
}

const FormatSection& section_for(double number, const std::vector<FormatSection>& sections) {
    return *std::ranges::find_if(
        sections, [&](const FormatSection& section) { return meets(number, section.condition); });
}

/// A section for negative numbers writes its own sign, or none. One that positive numbers share
/// keeps the minus, as in Excel: LibreOffice drops it there, and would print -3 as 3.
bool writes_own_sign(const FormatSection& chosen, const std::vector<FormatSection>& sections) {
    if (&chosen == &sections.front())
        return chosen.condition.starts_with('<') &&
               chosen.condition.find('>') == std::string::npos && bound_of(chosen.condition) == 0;
    constexpr double huge = std::numeric_limits<double>::max();
    return std::ranges::none_of(sections, [&](const FormatSection& each) {
        const double bound = std::max(bound_of(each.condition), 0.0);
        const auto shares = [&](double other) {
            return other > 0 && &section_for(other, sections) == &chosen;
        };
        return shares(std::nextafter(bound, 0.0)) || shares(bound) ||
               shares(std::nextafter(bound, huge));
    });
}

} // namespace

std::string format_number(double number, std::string_view format, bool from_1904) {
    if (format.empty() || format == "General") return general_number(number);
    const std::vector<FormatSection> sections = number_sections(format);
    const FormatSection& chosen = section_for(number, sections);
    if (number < 0 && writes_own_sign(chosen, sections)) number = -number;
    if (has_symbol(chosen.tokens, date_symbols))
        return format_date(number, chosen.tokens, from_1904);
    const auto [text, is_zero] = format_amount(std::abs(number), chosen.tokens);
    return number < 0 && !is_zero ? "-" + text : text;
}

std::string format_text(std::string_view text, std::string_view format) {
    if (format.find('@') == std::string_view::npos) return std::string(text);
    const std::vector<FormatSection> sections = parse_format(format);
    const std::vector<FormatToken>& tokens = sections.back().tokens;
    if (std::ranges::count(tokens, '@', &FormatToken::symbol) != 1) return std::string(text);
    std::string shown;
    for (const FormatToken& token : tokens) shown += token.symbol == '@' ? text : token.text;
    return shown;
}

bool is_date_format(std::string_view format) {
    return !format.empty() && format != "General" &&
           has_symbol(parse_format(format)[0].tokens, date_symbols);
}

std::string_view built_in_format(int id) {
    // 14, 22 and the East Asian dates follow the reader's region, which the file does not hold.
    static const std::map<int, std::string_view> formats{{1, "0"},
                                                         {2, "0.00"},
                                                         {3, "#,##0"},
                                                         {4, "#,##0.00"},
                                                         {5, "$#,##0;($#,##0)"},
                                                         {6, "$#,##0;($#,##0)"},
                                                         {7, "$#,##0.00;($#,##0.00)"},
                                                         {8, "$#,##0.00;($#,##0.00)"},
                                                         {9, "0%"},
                                                         {10, "0.00%"},
                                                         {11, "0.00E+00"},
                                                         {12, "# ?/?"},
                                                         {13, R"(# ??)"
                                                              R"(/??)"},
                                                         {14, "yyyy-mm-dd"},
                                                         {15, "d-mmm-yy"},
                                                         {16, "d-mmm"},
                                                         {17, "mmm-yy"},
                                                         {18, "h:mm AM/PM"},
                                                         {19, "h:mm:ss AM/PM"},
                                                         {20, "h:mm"},
                                                         {21, "h:mm:ss"},
                                                         {22, "yyyy-mm-dd h:mm"},
                                                         {37, "#,##0;(#,##0)"},
                                                         {38, "#,##0;(#,##0)"},
                                                         {39, "#,##0.00;(#,##0.00)"},
                                                         {40, "#,##0.00;(#,##0.00)"},
                                                         {41, R"(#,##0;(#,##0);"-")"},
                                                         {42, R"($#,##0;$(#,##0);$"-")"},
                                                         {43, R"(#,##0.00;(#,##0.00);"-")"},
                                                         {44, R"($#,##0.00;$(#,##0.00);$"-")"},
                                                         {45, "mm:ss"},
                                                         {46, "[h]:mm:ss"},
                                                         {47, "mm:ss.0"},
                                                         {48, "##0.0E+0"}};
    if ((id >= 27 && id <= 36) || (id >= 50 && id <= 58)) return formats.at(14);
    const auto found = formats.find(id);
    return found == formats.end() ? "" : found->second;
}

} // namespace playproof::spreadsheet
