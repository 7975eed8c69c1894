#pragma once

// The strings of an xlsx file, with the fonts and colours of their runs.

#include "game/cell_extras.hpp"
#include "spreadsheet/grid.hpp"
#include "spreadsheet/xml.hpp"

namespace playproof::spreadsheet {

class XlsxColours {
public:
    void read_theme(std::string_view xml, const ReadContext& context);
    /// Applies one child of a font or of a run's properties, such as `<b/>` or `<color>`.
    void apply(const XmlTag& tag, RunStyle& style) const;

private:
    std::optional<std::uint32_t> colour_of(const XmlTag& tag) const;

    std::vector<std::uint32_t> theme_;
};

struct XlsxString {
    struct Run {
        std::string text;
        std::optional<RunStyle> style; ///< without one, it has the cell's
    };

    std::string text;      ///< tidied
    std::vector<Run> runs; ///< empty for a string in one style

    /// Sets the cell's text, and the runs that stand out in a cell of that font.
    void write_to(Cell& cell, const RunStyle& font, ReadContext& context) const;
};

/// Gathers a string from its runs, leaving out pronunciation guides.
class XlsxText {
public:
    explicit XlsxText(const XlsxColours& colours) : colours_(colours) {}

    void open(const XmlTag& tag);
    void add(std::string_view text);
    void close(std::string_view name);
    /// What was gathered since the last call.
    XlsxString take();

private:
    const XlsxColours& colours_;
    std::vector<XlsxString::Run> runs_;
    std::optional<RunStyle> style_;
    bool in_text_ = false;
    bool in_guide_ = false;
};

/// Undoes Excel's way of writing control characters, such as _x000D_.
std::string unescape_xlsx(std::string_view text);

} // namespace playproof::spreadsheet
