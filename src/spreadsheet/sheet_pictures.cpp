#include "spreadsheet/sheet_pictures.hpp"

#include "base/deflate.hpp"
#include "base/text.hpp"
#include "game/pictures.hpp"

#include <fmt/core.h>
#include <glib.h>

#include <algorithm>
#include <span>
#include <utility>

namespace playproof::spreadsheet {
namespace {

/// Empty for a format that is not printed, such as the EMF of a pasted drawing.
std::string_view ending_for(std::string_view bytes) {
    if (bytes.starts_with("\x89PNG")) return ".png";
    if (bytes.starts_with("\xFF\xD8")) return ".jpg";
    if (bytes.starts_with("GIF8")) return ".gif";
    if (bytes.starts_with("RIFF")) return ".webp";
    if (bytes.starts_with("II*") || bytes.starts_with("MM")) return ".tif";
    return bytes.substr(0, 4096).find("<svg") != std::string_view::npos ? ".svg" : "";
}

GridRow* find_row(std::span<GridRow> rows, int number) {
    const auto found = std::ranges::lower_bound(rows, number, {}, &GridRow::number);
    return found != rows.end() && found->number == number ? &*found : nullptr;
}

/// Decides which floating pictures belong to cards, from the sheet's text alone.
class PictureColumns {
public:
    PictureColumns(CellGrid& grid, const std::vector<SheetPicture>& pictures)
        : first_row_(grid.rows.empty() ? last_row : grid.rows.front().number) {
        for (const GridRow& row : grid.rows) {
            for (const Cell& cell : row.cells) {
                Column& column = columns_[cell.column];
                if (column.texts++ == 0) column.top = column.last_taken = row.number;
            }
        }
        for (const SheetPicture& picture : pictures) {
            if (find_row(grid.rows, picture.row)) ++columns_[picture.column].beside_text;
        }
    }

    /// To be asked from the top down.
    bool takes(const SheetPicture& picture, bool row_has_text) {
        Column& column = columns_[picture.column];
        bool belongs = picture.row > column.top;
        if (column.texts == 0) {
            belongs = row_has_text && picture.row > first_row_ && column.beside_text > 1;
        } else if (!row_has_text) {
            // A card that is only a picture continues a column of nothing else.
            belongs = column.texts == 1 && picture.row == column.last_taken + 1;
        }
        if (belongs) column.last_taken = picture.row;
        return belongs;
    }

private:
    struct Column {
        int texts = 0, top = 0;
        int beside_text = 0; ///< pictures in rows that have some
        int last_taken = 0;
    };

    int first_row_;
    std::map<int, Column> columns_;
};

} // namespace

std::optional<PictureSource> picture_of_formula(std::string_view formula, int row) {
    const std::size_t open = formula.find('(');
    if (open == std::string_view::npos || open < 5) return std::nullopt;
    // Each program has a prefix of its own, such as "_xlfn." or "of:=".
    const std::string_view head = formula.substr(0, open);
    if (lower(head.substr(head.find_last_of(".=") + 1)) != "image") return std::nullopt;
    std::string_view argument = trim(formula.substr(open + 1));
    if (argument.starts_with('"')) {
        const std::size_t close = std::min(argument.find('"', 1), argument.size() - 1);
        const bool is_whole = trim(argument.substr(close + 1)).find_first_of(",;)") == 0;
        return PictureSource{.link = is_whole ? tidy(argument.substr(1, close - 1)) : ""};
    }
    std::string name(trim(argument.substr(0, argument.find_first_of(",;)"))));
    std::erase_if(name, [](char c) { return c == '$' || c == '[' || c == '.' || c == ']'; });
    const std::size_t digits = name.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ");
    PictureSource source;
    if (digits > 3 || parse_whole(name.substr(digits)) != row) return source;
    for (const char letter : name.substr(0, digits))
        source.address_column = source.address_column * 26 + (letter - 'A' + 1);
    return source;
}

std::string link_as_typed(std::string_view link) {
    if (is_address(link)) return std::string(link);
    if (link.starts_with("file://")) link.remove_prefix(7);
    const std::string escaped(link);
    const Owned<gchar, g_free> plain(g_uri_unescape_string(escaped.c_str(), nullptr));
    return plain ? plain.get() : escaped;
}

void WorkbookPictures::add(SheetPicture picture) {
    if (++count_ > most_sheet_pictures)
        context_.too_large(thousands(most_sheet_pictures) + " pictures");
    context_.add_text(picture.source.part.size() + picture.source.link.size());
    picture.row = std::clamp(picture.row, 1, last_row);
    picture.column = std::clamp(picture.column, 1, last_column);
    waiting_.push_back(std::move(picture));
}

std::shared_ptr<const PackedPicture> WorkbookPictures::packed(PictureSource& source) {
    if (const auto known = unpacked_.find(source.part); known != unpacked_.end())
        return known->second;
    const bool is_part = !source.part.empty() && archive_ && archive_->has(source.part);
    std::string bytes = is_part ? archive_->unpack_picture(source.part) : std::move(source.bytes);
    std::shared_ptr<const PackedPicture> picture;
    if (const std::string_view ending = ending_for(bytes); !ending.empty()) {
        std::string name = fmt::format("{}#{:08x}{:08x}{}", tidy(context_.file.filename().string()),
                                       crc32_of(bytes), adler32_of(bytes), ending);
        picture = std::make_shared<PackedPicture>(PackedPicture{std::move(name), std::move(bytes)});
    }
    if (is_part) unpacked_[source.part] = picture;
    return picture;
}

std::optional<Cell> WorkbookPictures::cell_for(SheetPicture& picture, const GridRow& row) {
    PictureSource& source = picture.source;
    if (const Cell* named = row.at(source.address_column)) source.link = named->text;
    CellExtras extras{.picture = packed(source), .is_picture_address = is_address(source.link)};
    if (!extras.picture && !extras.is_picture_address && !names_a_picture(source.link))
        return std::nullopt;
    std::string text = extras.picture ? extras.picture->name : tidy(source.link);
    return Cell{.text = std::move(text),
                .column = picture.column,
                .extras = std::make_shared<CellExtras>(std::move(extras))};
}

bool WorkbookPictures::put(SheetPicture& picture, GridRow& row) {
    const auto gap = std::ranges::lower_bound(row.cells, picture.column, {}, &Cell::column);
    const bool is_filled = gap != row.cells.end() && gap->column == picture.column;
    if (is_filled && gap->extras && (gap->extras->picture || gap->extras->is_picture_address))
        return false;
    std::optional<Cell> cell = cell_for(picture, row);
    if (!cell || (is_filled && !cell->extras->picture)) return false;
    context_.add_cells(1, cell->text.size());
    if (is_filled) {
        CellExtras both = gap->extras ? *gap->extras : CellExtras();
        both.picture = cell->extras->picture;
        gap->extras = std::make_shared<CellExtras>(std::move(both));
    } else {
        row.cells.insert(gap, std::move(*cell));
    }
    return true;
}

void WorkbookPictures::finish(CellGrid& grid, const std::vector<Merge>& merges) {
    std::vector<SheetPicture> pictures = std::exchange(waiting_, {});
    if (pictures.empty()) return finish_worksheet(grid, merges, context_);
    // Of several over one cell, the last is on top.
    std::ranges::reverse(pictures);
    std::ranges::stable_sort(pictures, {}, [](const SheetPicture& picture) {
        return std::pair(picture.row, picture.floats);
    });
    PictureColumns columns(grid, pictures);
    std::vector<GridRow> new_rows;
    std::vector<const SheetPicture*> left_out;
    for (SheetPicture& picture : pictures) {
        GridRow* row = find_row(grid.rows, picture.row);
        const bool belongs = !picture.floats || columns.takes(picture, row != nullptr);
        if (!row) row = find_row(new_rows, picture.row);
        if (!row) row = &new_rows.emplace_back(GridRow{.number = picture.row});
        if (!belongs || !put(picture, *row)) left_out.push_back(&picture);
    }
    std::erase_if(new_rows, [](const GridRow& row) { return row.cells.empty(); });
    context_.add_rows(new_rows.size());
    std::ranges::move(new_rows, std::back_inserter(grid.rows));
    std::ranges::sort(grid.rows, {}, &GridRow::number);
    finish_worksheet(grid, merges, context_);
    if (left_out.empty()) return;
    const SheetPicture& first = *left_out.front();
    context_.diagnostics.note(
        Code::misplaced_picture,
        left_out.size() == 1
            ? "the picture here is on no card"
            : fmt::format("{} pictures of this sheet are on no card; the first is here",
                          thousands(std::ssize(left_out))),
        {grid.source, 0, 0, first.row, first.column},
        first.floats
            ? "if it is art, make it a PNG or JPEG, alone in a cell of its card's row"
            : "use a PNG or JPEG, or give IMAGE() an address in quotes or a cell of its row");
}

} // namespace playproof::spreadsheet
