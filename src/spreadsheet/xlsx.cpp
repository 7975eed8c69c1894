#include "base/text.hpp"
#include "spreadsheet/number_format.hpp"
#include "spreadsheet/workbook.hpp"
#include "spreadsheet/xlsx_parts.hpp"
#include "spreadsheet/xlsx_pictures.hpp"

#include <algorithm>
#include <map>

namespace playproof::spreadsheet {
namespace {

struct Address {
    int row = 0, column = 0;
};

/// "B4". A part that is absent is 0.
Address parse_address(std::string_view text) {
    Address address;
    for (const char c : text) {
        if (c >= 'A' && c <= 'Z') {
            address.column = std::min(address.column * 26 + (c - 'A' + 1), last_column + 1);
        } else if (c >= '0' && c <= '9') {
            address.row = std::min(address.row * 10 + (c - '0'), last_row + 1);
        }
    }
    return address;
}

/// One pass over a worksheet. Its stated dimensions play no part.
class XlsxWorksheetReader {
public:
    XlsxWorksheetReader(CellGrid& grid, const XlsxParts& parts, WorkbookPictures& pictures,
                        ReadContext& context)
        : grid_(grid), parts_(parts), pictures_(pictures), context_(context),
          inline_(parts.colours) {}

    void read(Archive& archive, const std::string& part) {
        read_xml(archive.unpack(part),
                 {[&](const XmlTag& tag) { open(tag); },
                  [&](std::string_view text) {
                      inline_.add(text);
                      if (gathering_) *gathering_ += text;
                  },
                  [&](std::string_view name) { close(name); }},
                 context_);
        if (parts_.needs_calculation && !has_results_) mark_placeholders();
        if (!drawing_.empty()) {
            const std::string drawing =
                read_relations(archive, part, context_).part(drawing_, "drawing");
            read_drawing(archive, drawing, axes_, pictures_, context_);
        }
        pictures_.finish(grid_, merges_);
    }

private:
    struct StoredCell {
        std::string type, value, formula;
        std::size_t style = 0, rich_value = 0;
        int shared_formula = -1;
        bool has_value = false, has_formula = false;
    };

    void open(const XmlTag& tag) {
        const std::string_view name = tag.name();
        if (name == "c") {
            const Address given = parse_address(tag["r"]);
            at_ = {given.row > 0 ? given.row : std::max(at_.row, 1),
                   given.column > 0 ? given.column : std::min(at_.column, last_column) + 1};
            stored_ = {.type = std::string(tag["t"]),
                       .style = static_cast<std::size_t>(tag.number("s", 0, last_row)),
                       .rich_value = static_cast<std::size_t>(tag.number("vm", 0, last_row))};
        } else if (name == "v") {
            stored_.has_value = true;
            gathering_ = &stored_.value;
        } else if (name == "f") {
            stored_.has_formula = true;
            stored_.shared_formula = tag.number("si", -1, last_column);
            gathering_ = &stored_.formula;
        } else if (name == "row") {
            at_ = {tag.number("r", std::min(at_.row, last_row) + 1, last_row + 1), 0};
            if (const auto height = parse_number(tag["ht"]))
                axes_.rows.set_sizes(at_.row, 1, *height);
        } else if (name == "mergeCell") {
            add_merge(tag["ref"]);
        } else if (name == "col" || name == "sheetFormatPr") {
            read_sizes(tag);
        } else if (name == "drawing") {
            drawing_ = tag["id"];
        } else {
            inline_.open(tag);
        }
    }

    void read_sizes(const XmlTag& tag) {
        // Widths count the digits that fit, in the usual font.
        constexpr double digit_width = 5.6;
        if (const auto height = parse_number(tag["defaultRowHeight"]))
            axes_.rows = SheetAxis(*height);
        if (const auto width = parse_number(tag["defaultColWidth"]))
            axes_.columns = SheetAxis(*width * digit_width);
        if (const auto width = parse_number(tag["width"])) {
            const int first = tag.number("min", 1, last_column);
            axes_.columns.set_sizes(first, tag.number("max", 1, last_column) - first + 1,
                                    *width * digit_width);
        }
    }

    /// Whether the cell holds a picture, so that its value is only a stand-in.
    bool take_picture() {
        std::optional<PictureSource> source;
        if (stored_.rich_value > 0 && stored_.rich_value <= parts_.cell_pictures.size())
            source = parts_.cell_pictures[stored_.rich_value - 1];
        if (!source && stored_.has_formula) source = picture_of_formula(stored_.formula, at_.row);
        if (stored_.shared_formula >= 0 && source) {
            shared_pictures_[stored_.shared_formula] = *source;
        } else if (const auto shared = shared_pictures_.find(stored_.shared_formula);
                   shared != shared_pictures_.end()) {
            source = shared->second;
        }
        if (!source) return false;
        inline_.take();
        pictures_.add({at_.row, at_.column, std::move(*source), false});
        return true;
    }

    void close(std::string_view name) {
        gathering_ = nullptr;
        inline_.close(name);
        if (name == "c" && !take_picture()) add_cell(shown_cell());
        if (name == "row" && !grid_.rows.empty()) grid_.rows.back().cells.shrink_to_fit();
    }

    void add_merge(std::string_view range) {
        const Address from = parse_address(range.substr(0, range.find(':')));
        const Address to = parse_address(range.substr(range.find(':') + 1));
        context_.add_cells(1, 0);
        merges_.push_back({from.row, from.column, to.row, to.column});
    }

    CellOrigin origin() {
        if (!stored_.has_formula) return CellOrigin::typed;
        const bool is_text =
            stored_.type == "inlineStr" || (stored_.type == "str" && stored_.has_value);
        if (!is_text && trim(stored_.value).empty()) return CellOrigin::uncalculated;
        has_results_ = has_results_ || stored_.value != "0";
        const CellOrigin own = origin_of_formula(stored_.formula, at_.column);
        if (stored_.shared_formula < 0) return own;
        return shared_origins_.emplace(stored_.shared_formula, own).first->second;
    }

    void write_text(const XlsxString& text, Cell& cell, std::string_view format,
                    const RunStyle& font) {
        text.write_to(cell, font, context_);
        if (!cell.text.empty() && !cell.extras && format.find('@') != std::string_view::npos)
            cell.text = tidy(format_text(cell.text, format));
    }

    Cell shown_cell() {
        const auto& [format, font] =
            stored_.style < parts_.styles.size() ? parts_.styles[stored_.style] : plain_;
        Cell cell{.column = at_.column, .origin = origin()};
        write_text(inline_.take(), cell, format, font);
        const std::string_view value = trim(stored_.value);
        if (cell.origin == CellOrigin::uncalculated) cell.text = uncalculated_text;
        if (value.empty()) return cell;
        const bool is_numeric = stored_.type.empty() || stored_.type == "n";
        if (stored_.type == "s") {
            const auto index = static_cast<std::size_t>(parse_whole(value).value_or(-1));
            if (index >= parts_.strings.size()) context_.damaged("the text of a cell is missing");
            write_text(parts_.strings[index], cell, format, font);
        } else if (stored_.type == "b") {
            cell.text = value == "0" || value == "false" ? "FALSE" : "TRUE";
        } else if (const auto number = is_numeric ? parse_number(value) : std::nullopt) {
            cell.text = tidy(format_number(*number, format, parts_.from_1904));
            if (!is_date_format(format)) cell.number = number;
            // A format may hide a value, which the rules still need.
            if (cell.text.empty()) cell.text = format_number(*number, "");
        } else {
            cell.text = tidy(unescape_xlsx(value));
            if (stored_.type == "str") write_text({cell.text}, cell, format, font);
            if (stored_.type == "d") cell.text = replace_all(cell.text, "T00:00:00", "");
        }
        return cell;
    }

    void add_cell(Cell cell) {
        if (cell.text.empty()) return;
        if (at_.row > last_row || at_.column > last_column) {
            context_.damaged("a cell lies beyond the last row or column");
        }
        auto& rows = grid_.rows;
        if (rows.empty() || rows.back().number < at_.row) {
            context_.add_rows(1);
            rows.push_back({.number = at_.row});
        } else if (rows.back().number > at_.row || rows.back().cells.back().column >= at_.column) {
            context_.damaged("its cells are out of order");
        }
        context_.add_cells(1, cell.text.size());
        rows.back().cells.push_back(std::move(cell));
    }

    /// Some libraries store 0 for every formula, and leave the work to whoever opens the file.
    void mark_placeholders() {
        for (GridRow& row : grid_.rows) {
            for (Cell& cell : row.cells) {
                if (cell.origin != CellOrigin::typed) cell.origin = CellOrigin::uncalculated;
            }
        }
    }

    CellGrid& grid_;
    const XlsxParts& parts_;
    WorkbookPictures& pictures_;
    ReadContext& context_;
    const XlsxParts::Style plain_;
    SheetAxes axes_;
    std::string drawing_; ///< its relation's id
    std::map<int, PictureSource> shared_pictures_;
    std::vector<Merge> merges_;
    std::map<int, CellOrigin> shared_origins_;
    Address at_;
    StoredCell stored_;
    XlsxText inline_;
    std::string* gathering_ = nullptr;
    bool has_results_ = false;
};

} // namespace

std::vector<CellGrid> read_xlsx(Archive& archive, ReadContext& context) {
    const XlsxParts parts = read_xlsx_parts(archive, context);
    std::vector<CellGrid> sheets;
    WorkbookPictures pictures(&archive, context);
    for (const XlsxParts::Worksheet& listed_sheet : parts.sheets) {
        CellGrid& sheet = add_worksheet(sheets, listed_sheet.name, context);
        sheet.hidden = listed_sheet.hidden;
        if (is_wanted(sheet, context.settings) && !listed_sheet.part.empty()) {
            XlsxWorksheetReader(sheet, parts, pictures, context).read(archive, listed_sheet.part);
        } else {
            finish_worksheet(sheet, {}, context);
        }
    }
    return sheets;
}

} // namespace playproof::spreadsheet
