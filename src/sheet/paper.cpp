#include "sheet/paper.hpp"

#include "base/text.hpp"

#include <array>

namespace playproof::sheet {
namespace {

struct NamedPaper {
    std::string_view typed, name;
    Size size;
    bool fits_the_card = false;
};

constexpr std::array papers{
    NamedPaper{"a4", "A4", {210_mm, 297_mm}},
    NamedPaper{"letter", "Letter", {8.5_in, 11_in}},
    NamedPaper{"both", "A4 or Letter", {210_mm, 11_in}},
    NamedPaper{"a3", "A3", {297_mm, 420_mm}},
    NamedPaper{"a5", "A5", {148_mm, 210_mm}},
    NamedPaper{"legal", "Legal", {8.5_in, 14_in}},
    NamedPaper{"tabloid", "Tabloid", {11_in, 17_in}},
    NamedPaper{"card", "A4", {210_mm, 297_mm}, true},
};

} // namespace

std::vector<std::string> paper_names() {
    std::vector<std::string> names;
    for (const NamedPaper& paper : papers) names.emplace_back(paper.typed);
    return names;
}

std::optional<Paper> parse_paper(std::string_view text) {
    const std::string typed = lower(trim(text));
    for (const NamedPaper& paper : papers) {
        if (paper.typed == typed) {
            return Paper{std::string(paper.name), paper.size, paper.fits_the_card};
        }
    }
    const auto size = parse_size(typed);
    if (!size) return std::nullopt;
    const Size upright = size->width > size->height ? size->turned() : *size;
    return Paper{to_text(upright), upright};
}

} // namespace playproof::sheet
