#include "base/text.hpp"
#include "spreadsheet/number_format.hpp"
#include "spreadsheet/ods_frame.hpp"
#include "spreadsheet/ods_styles.hpp"
#include "spreadsheet/styled_text.hpp"
#include "spreadsheet/workbook.hpp"

#include <algorithm>
#include <map>

namespace playproof::spreadsheet {
namespace {

/// One pass over content.xml. A repeated row or cell that is empty is only counted.
class OdsReader {
public:
    /// A flat file has no archive.
    OdsReader(Archive* archive, ReadContext& context)
        : context_(context), is_zipped_(archive != nullptr), pictures_(archive, context) {
        if (!archive || !archive->has("styles.xml")) return;
        read_xml(archive->unpack("styles.xml"), {[&](const XmlTag& tag) { styles_.open(tag); }},
                 context);
    }

    std::vector<CellGrid> read(std::string_view xml) {
        read_xml(xml,
                 {[&](const XmlTag& tag) { open(tag); },
                  [&](std::string_view text) {
                      if (in_paragraph()) text_.add(text, fonts_.back());
                      if (in_drawing_) frames_.add(text);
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
            if (ignored_depth_++ == 0) in_drawing_ = wanted_ && name != "annotation";
            if (in_drawing_) frames_.open(tag, in_cell_ ? row_ + 1 : 0, column_ + 1);
        } else if (in_cell_) {
            open_in_cell(tag);
        } else if (name == "table-cell" || name == "covered-table-cell") {
            open_cell(tag);
        } else if (name == "table-row") {
            cells_.clear();
            column_ = 0;
            row_repeats_ = std::max(tag.number("number-rows-repeated", 1, last_row), 1);
            if (const auto height = styles_.size(tag["style-name"]))
                frames_.rows.set_sizes(row_ + 1, row_repeats_, *height);
        } else if (name == "table-column") {
            open_column(tag);
        } else if (name == "table" && is_spreadsheet_) {
            open_sheet(tag);
        } else if (name == "spreadsheet") {
            is_spreadsheet_ = true;
        } else {
            styles_.open(tag);
        }
    }

    void open_column(const XmlTag& tag) {
        const int repeats = std::max(tag.number("number-columns-repeated", 1, last_column), 1);
        if (const auto width = styles_.size(tag["style-name"]))
            frames_.columns.set_sizes(columns_listed_ + 1, repeats, *width);
        columns_listed_ = std::min(columns_listed_ + repeats, last_column);
        column_fonts_.emplace(columns_listed_, styles_.applied(tag["default-cell-style-name"], {}));
    }

    RunStyle font_of_cell(std::string_view style) const {
        if (!style.empty()) return styles_.applied(style, {});
        const auto column = column_fonts_.upper_bound(column_);
        return column == column_fonts_.end() ? RunStyle() : column->second;
    }

    void open_sheet(const XmlTag& tag) {
        if (in_sheet_) context_.damaged("one sheet is inside another");
        CellGrid& sheet = add_worksheet(sheets_, tag["name"], context_);
        sheet.hidden = styles_.hides_sheet(tag["style-name"]);
        in_sheet_ = true;
        wanted_ = is_wanted(sheet, context_.settings);
        row_ = columns_listed_ = 0;
        column_fonts_.clear();
        frames_ = OdsFrames(is_zipped_);
        merges_.clear();
    }

    void open_cell(const XmlTag& tag) {
        in_cell_ = true;
        paragraphs_ = 0;
        covered_ = tag.name() != "table-cell";
        cell_ = {};
        text_ = {};
        fonts_.assign(1, font_of_cell(tag["style-name"]));
        is_picture_ = false;
        cell_repeats_ = std::max(tag.number("number-columns-repeated", 1, last_column), 1);
        const std::string_view type = tag["value-type"];
        if (type == "float" || type == "percentage" || type == "currency") {
            cell_.number = parse_number(tag["value"]);
        }
        stored_.clear();
        if (cell_.number) stored_ = format_number(*cell_.number, type == "percentage" ? "0%" : "");
        for (const char* key : {"string-value", "date-value", "boolean-value"}) stored_ += tag[key];
        if (const std::string_view formula = tag["formula"]; !formula.empty()) {
            cell_.origin = origin_of_formula(formula, column_ + 1);
            has_result_ = !type.empty();
            auto picture = wanted_ ? picture_of_formula(formula, row_ + 1) : std::nullopt;
            is_picture_ = picture.has_value();
            if (picture) pictures_.add({row_ + 1, column_ + 1, std::move(*picture), false});
        }
        const int down = tag.number("number-rows-spanned", 1, last_row);
        const int across = tag.number("number-columns-spanned", 1, last_column);
        if (wanted_ && (down > 1 || across > 1)) {
            context_.add_cells(1, 0);
            merges_.push_back({row_ + 1, column_ + 1, row_ + down, column_ + across});
        }
    }

    void open_in_cell(const XmlTag& tag) {
        const RunStyle font = styles_.applied(tag["style-name"], fonts_.back());
        fonts_.push_back(font);
        if (paragraph_depth_++ == 0 && paragraphs_++ > 0) text_.add("\n", font);
        if (tag.name() == "line-break") text_.add("\n", font);
        if (tag.name() == "tab") text_.add("\t", font);
        if (tag.name() == "s") {
            const auto spaces = static_cast<std::size_t>(tag.number("c", 1, last_row));
            context_.add_text(spaces);
            text_.add(std::string(spaces, ' '), font);
        }
    }

    void close(std::string_view name) {
        if (ignored_depth_ > 0) {
            if (in_drawing_) frames_.close(name);
            if (frames_.count() > most_sheet_pictures)
                context_.too_large(thousands(most_sheet_pictures) + " pictures");
            if (--ignored_depth_ == 0) in_drawing_ = false;
        } else if (paragraph_depth_ > 0) {
            --paragraph_depth_;
            fonts_.pop_back();
        } else if (in_cell_) {
            close_cell();
        } else if (name == "table-row") {
            close_row();
        } else if (name == "table" && in_sheet_) {
            frames_.hand_over(pictures_);
            pictures_.finish(sheets_.back(), merges_);
            in_sheet_ = wanted_ = false;
        }
    }

    void close_cell() {
        in_cell_ = false;
        text_.keep_only_contrasts();
        text_.write_to(cell_);
        // A column too narrow for its number shows only hashes.
        const bool unshown = paragraphs_ == 0 || (cell_.number && cell_.text.starts_with("##"));
        if (unshown) cell_.text = tidy(stored_);
        if (cell_.origin != CellOrigin::typed && paragraphs_ == 0 && !has_result_) {
            cell_ = {.text = uncalculated_text, .origin = CellOrigin::uncalculated};
        }
        if (wanted_ && !covered_ && !is_picture_ && !cell_.text.empty()) {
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
    bool is_zipped_;
    OdsStyles styles_;
    WorkbookPictures pictures_;
    OdsFrames frames_{is_zipped_};
    std::map<int, RunStyle> column_fonts_; ///< by the last column that has each
    std::vector<RunStyle> fonts_;          ///< of the cell, and of each element open in it
    StyledText text_;
    std::vector<Merge> merges_;
    std::vector<Cell> cells_;
    Cell cell_;
    std::string stored_; ///< the value in the cell's attributes, for when it has no text
    int row_ = 0, column_ = 0, columns_listed_ = 0;
    int row_repeats_ = 1, cell_repeats_ = 1;
    int paragraphs_ = 0, paragraph_depth_ = 0, ignored_depth_ = 0;
    bool is_spreadsheet_ = false, in_sheet_ = false, wanted_ = false;
    bool in_cell_ = false, covered_ = false, has_result_ = false;
    bool in_drawing_ = false, is_picture_ = false;
};

} // namespace

std::vector<CellGrid> read_ods(Archive& archive, ReadContext& context) {
    return OdsReader(&archive, context).read(archive.unpack("content.xml"));
}

std::vector<CellGrid> read_ods(std::string_view content_xml, ReadContext& context) {
    return OdsReader(nullptr, context).read(content_xml);
}

} // namespace playproof::spreadsheet
