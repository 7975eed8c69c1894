#include "base/text.hpp"
#include "spreadsheet/number_format.hpp"
#include "spreadsheet/workbook.hpp"
#include "spreadsheet/xml.hpp"

#include <algorithm>
#include <set>

namespace playproof::spreadsheet {
namespace {

/// One pass over content.xml. A repeated row or cell that is empty is only counted.
class OdsReader {
public:
    explicit OdsReader(ReadContext& context) : context_(context) {}

    std::vector<CellGrid> read(std::string_view xml) {
        read_xml(xml,
                 {[&](const XmlTag& tag) { open(tag); },
                  [&](std::string_view text) {
                      if (in_paragraph()) cell_.text += text;
                  },
                  [&](std::string_view name) { close(name); }},
                 context_);
        if (!is_spreadsheet_) context_.damaged("it is a document of another kind");
        return std::move(sheets_);
    }

private:
    bool in_paragraph() const { return in_cell_ && paragraph_depth_ > 0 && ignored_depth_ == 0; }

    /// Comments, drawings and tables inside a cell are not its text.
    bool starts_ignored(std::string_view name) const {
        if (!in_cell_) return name == "shapes" || name == "tracked-changes" || name == "dde-links";
        return paragraph_depth_ == 0 ? name != "p" : name == "annotation" || name == "ruby-text";
    }

    void open(const XmlTag& tag) {
        const std::string_view name = tag.name();
        if (ignored_depth_ > 0 || starts_ignored(name)) {
            ++ignored_depth_;
        } else if (in_cell_) {
            open_in_cell(tag);
        } else if (name == "table-cell" || name == "covered-table-cell") {
            open_cell(tag);
        } else if (name == "table-row") {
            cells_.clear();
            column_ = 0;
            row_repeats_ = std::max(tag.number("number-rows-repeated", 1, last_row), 1);
        } else if (name == "table" && is_spreadsheet_) {
            open_sheet(tag);
        } else if (name == "spreadsheet") {
            is_spreadsheet_ = true;
        } else if (name == "style") {
            style_ = tag["name"];
        } else if (name == "table-properties" && tag["display"] == "false") {
            hidden_styles_.insert(style_);
        }
    }

    void open_sheet(const XmlTag& tag) {
        if (in_sheet_) context_.damaged("one sheet is inside another");
        CellGrid& sheet = add_worksheet(sheets_, tag["name"], context_);
        sheet.hidden = hidden_styles_.contains(std::string(tag["style-name"]));
        in_sheet_ = true;
        wanted_ = is_wanted(sheet, context_.settings);
        row_ = 0;
        merges_.clear();
    }

    void open_cell(const XmlTag& tag) {
        in_cell_ = true;
        paragraphs_ = 0;
        covered_ = tag.name() != "table-cell";
        cell_ = {};
        cell_repeats_ = std::max(tag.number("number-columns-repeated", 1, last_column), 1);
        const std::string_view type = tag["value-type"];
        if (type == "float" || type == "percentage" || type == "currency") {
            cell_.number = parse_number(tag["value"]);
        }
        stored_.clear();
        if (cell_.number) stored_ = format_number(*cell_.number, type == "percentage" ? "0%" : "");
        for (const char* key : {"string-value", "date-value", "boolean-value"}) stored_ += tag[key];
        if (const std::string_view formula = tag["formula"]; !formula.empty()) {
            cell_.origin = origin_of_formula(formula);
            has_result_ = !type.empty();
        }
        const int down = tag.number("number-rows-spanned", 1, last_row);
        const int across = tag.number("number-columns-spanned", 1, last_column);
        if (wanted_ && (down > 1 || across > 1)) {
            context_.add_cells(1, 0);
            merges_.push_back({row_ + 1, column_ + 1, row_ + down, column_ + across});
        }
    }

    void open_in_cell(const XmlTag& tag) {
        if (paragraph_depth_++ == 0 && paragraphs_++ > 0) cell_.text += '\n';
        if (tag.name() == "line-break") cell_.text += '\n';
        if (tag.name() == "tab") cell_.text += '\t';
        if (tag.name() == "s") {
            const auto spaces = static_cast<std::size_t>(tag.number("c", 1, last_row));
            context_.add_text(spaces);
            cell_.text.append(spaces, ' ');
        }
    }

    void close(std::string_view name) {
        if (ignored_depth_ > 0) {
            --ignored_depth_;
        } else if (paragraph_depth_ > 0) {
            --paragraph_depth_;
        } else if (in_cell_) {
            close_cell();
        } else if (name == "table-row") {
            close_row();
        } else if (name == "table" && in_sheet_) {
            finish_worksheet(sheets_.back(), merges_, context_);
            in_sheet_ = wanted_ = false;
        }
    }

    void close_cell() {
        in_cell_ = false;
        // A column too narrow for its number shows only hashes.
        const bool unshown = paragraphs_ == 0 || (cell_.number && cell_.text.starts_with("##"));
        cell_.text = tidy(unshown ? stored_ : cell_.text);
        if (cell_.origin != CellOrigin::typed && paragraphs_ == 0 && !has_result_) {
            cell_ = {.text = uncalculated_text, .origin = CellOrigin::uncalculated};
        }
        if (wanted_ && !covered_ && !cell_.text.empty()) {
            if (column_ + cell_repeats_ > last_column) {
                context_.too_large(thousands(last_column) + " columns");
            }
            context_.add_cells(static_cast<std::size_t>(cell_repeats_), cell_.text.size());
            for (int repeat = 1; repeat <= cell_repeats_; ++repeat) {
                cells_.emplace_back(cell_).column = column_ + repeat;
            }
        }
        column_ = std::min(column_ + cell_repeats_, last_column);
    }

    void close_row() {
        if (wanted_ && !cells_.empty()) {
            const auto repeats = static_cast<std::size_t>(row_repeats_);
            context_.add_rows(repeats);
            for (const Cell& cell : cells_) context_.add_cells(repeats - 1, cell.text.size());
            for (int repeat = 1; repeat <= row_repeats_; ++repeat) {
                sheets_.back().rows.push_back({.number = row_ + repeat, .cells = cells_});
            }
            if (row_ + row_repeats_ > last_row) context_.too_large(thousands(last_row) + " rows");
        }
        cells_.clear();
        row_ = std::min(row_ + row_repeats_, last_row);
    }

    ReadContext& context_;
    std::vector<CellGrid> sheets_;
    std::set<std::string> hidden_styles_;
    std::string style_;
    std::vector<Merge> merges_;
    std::vector<Cell> cells_;
    Cell cell_;
    std::string stored_; ///< the value in the cell's attributes, for when it has no text
    int row_ = 0, column_ = 0;
    int row_repeats_ = 1, cell_repeats_ = 1;
    int paragraphs_ = 0, paragraph_depth_ = 0, ignored_depth_ = 0;
    bool is_spreadsheet_ = false, in_sheet_ = false, wanted_ = false;
    bool in_cell_ = false, covered_ = false, has_result_ = false;
};

} // namespace

std::vector<CellGrid> read_ods(Archive& archive, ReadContext& context) {
    return OdsReader(context).read(archive.unpack("content.xml"));
}

std::vector<CellGrid> read_ods(std::string_view content_xml, ReadContext& context) {
    return OdsReader(context).read(content_xml);
}

} // namespace playproof::spreadsheet
