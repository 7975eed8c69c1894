#include "layout/compose/block.hpp"
#include "layout/compose/text_setter.hpp"
#include "typeset/columns.hpp"

#include <algorithm>
#include <utility>

namespace playproof::layout {
namespace {

using TextGrid = std::vector<std::vector<std::string>>;
using typeset::fit_columns;
using typeset::sum_of;

/// The filled-in texts of one row that is written in the layout, or given by an expression.
std::vector<std::string> row_texts(const Attributes& attributes, const Node& written) {
    Scope& scope = attributes.scope();
    std::vector<std::string> texts;
    for (const Node& cell : written.children)
        texts.push_back(scope.print(cell, *attributes.origin()));
    if (written.is_list()) return texts;
    for (const Value& cell : as_list(scope.resolve(written).value))
        texts.push_back(scope.print(Traced{cell}, *attributes.origin()));
    return texts;
}

TextGrid body_texts(const Attributes& attributes) {
    Scope& scope = attributes.scope();
    const Node& rows = *attributes.node("rows");
    const Node* cells = attributes.node("cells");
    TextGrid grid;
    // Short rows are filled up to the longest, so a table costs its rows times that.
    std::int64_t longest =
        attributes.has_own("header") ? std::ssize(attributes.node("header")->children) : 1;
    std::int64_t counted = 0;
    const auto has_room = [&] {
        if (!grid.empty()) longest = std::max(longest, std::ssize(grid.back()));
        const std::int64_t before = std::exchange(counted, longest * std::ssize(grid));
        return scope.budget().spend(FaceBudget::Use::cells, counted - before, rows.place);
    };
    if (rows.is_list() && !cells) {
        for (const Node& row : rows.children) {
            grid.push_back(row_texts(attributes, row));
            if (!has_room()) return {};
        }
        return grid;
    }
    const Traced over = attributes.traced("rows");
    attributes.attribute_to(over);
    for (const Repetition& each : scope.repetitions(over, rows.place)) {
        if (!has_room()) return {};
        std::vector<std::string>& row = grid.emplace_back();
        const auto add = [&](const Traced& cell) {
            row.push_back(scope.print(cell, *attributes.origin()));
        };
        if (cells) {
            scope.during(each, [&] { row = row_texts(attributes, *cells); });
            continue;
        }
        if (over.value.is_map()) add({each.key});
        if (!each.item.value.is_list()) add(each.item);
        for (const Repetition& cell :
             scope.repetitions(each.item.value.is_list() ? each.item : Traced(), rows.place))
            add(cell.item);
    }
    return has_room() ? grid : TextGrid();
}

class TableContent : public Content {
public:
    TableContent(const Attributes& attributes, TextGrid texts)
        : origin_(attributes.origin()), setter_(attributes),
          across_(attributes.value("across") == true), has_header_(attributes.has_own("header")),
          share_above_(attributes.share_before("valign", 0)),
          widths_(read_lengths(attributes.value("widths")).value_or(std::vector<RelativeLength>())),
          lines_(read_colour(attributes.value("lines"))),
          stripe_(read_colour(attributes.value("stripe"))),
          header_fill_(read_colour(attributes.value("header_fill"))),
          header_colour_(read_colour(attributes.value("header_colour"))),
          line_width_(attributes.length("line_width", 1_mm).value()) {
        const Sides padding = read_sides(attributes.value("cell_padding")).value();
        for (std::size_t side = 0; side < 4; ++side)
            padding_[side] = padding[side].of(setter_.sizes().max);
        if (has_header_)
            texts.insert(texts.begin(), row_texts(attributes, *attributes.node("header")));
        fill_cells(texts, as_list(attributes.value("align")));
    }

    Sizing sizing() const override { return Sizing::wrapping; }
    const Origin* main_text() const override { return origin_.get(); }

    Size measure(Size room, double shrink) override {
        const Length size = setter_.sizes().at(shrink);
        const std::vector<Length> widths = column_widths(room.width, size);
        return {sum_of(widths), sum_of(row_heights(widths, size))};
    }

    void draw(const Rect& box, double shrink, Items& items) override {
        const Length size = setter_.sizes().at(shrink);
        if (!fits(box.size(), shrink))
            setter_.report_overflow(measure(box.size(), shrink), box.size());
        std::vector<Length> widths = column_widths(box.width, size);
        const Length spare = std::max(box.width - sum_of(widths), Length());
        for (std::size_t column = widths_.size(); column < widths.size(); ++column) {
            widths[column] += spare / static_cast<double>(widths.size() - widths_.size());
        }
        const std::vector<Length> heights = row_heights(widths, size);
        const Rect whole = aligned({sum_of(widths), sum_of(heights)}, box, 0, share_above_);
        draw_bands(whole, across_ ? widths : heights, items);
        Length y = whole.y;
        for (std::size_t row = 0; row < cells_.size(); y += heights[row++]) {
            Length x = whole.x;
            for (std::size_t column = 0; column < widths.size(); x += widths[column++]) {
                draw_cell(row, column, {x, y, widths[column], heights[row]}, size, items);
            }
            if (row == 0 || !lines_) continue;
            items.push_back({ShapeItem{Path::line({whole.x, y}, {whole.right(), y}),
                                       {},
                                       {*lines_, line_width_}},
                             origin_});
        }
    }

private:
    bool is_header(std::size_t row, std::size_t column) const {
        return has_header_ && (across_ ? column : row) == 0;
    }
    Length side_padding() const { return padding_[1] + padding_[3]; }

    void fill_cells(const TextGrid& texts, const Value::List& alignments) {
        std::size_t longest = 1;
        for (const auto& row : texts) longest = std::max(longest, row.size());
        cells_.resize(across_ ? longest : texts.size());
        for (auto& row : cells_) row.resize(across_ ? texts.size() : longest);
        for (std::size_t entry = 0; entry < texts.size(); ++entry) {
            for (std::size_t part = 0; part < texts[entry].size(); ++part) {
                const auto [row, column] =
                    across_ ? std::pair(part, entry) : std::pair(entry, part);
                auto& cell = cells_[row][column] =
                    setter_.paragraph(texts[entry][part], is_header(row, column));
                const std::string word =
                    alignments.empty()
                        ? ""
                        : alignments[std::min(column, alignments.size() - 1)].to_text();
                const double share = share_before(word, across_ ? 0.5 : -1);
                if (cell && share >= 0)
                    cell->style().align = share == 0   ? Align::left
                                          : share == 1 ? Align::right
                                                       : Align::centre;
            }
        }
    }

    Length widest_in(std::size_t column, Length room, Length size) {
        Length widest;
        for (auto& row : cells_) {
            if (row[column])
                widest = std::max(widest, row[column]->measure(size, room - side_padding()).width);
        }
        return widest + side_padding();
    }

    std::vector<Length> column_widths(Length room, Length size) {
        std::vector<Length> most;
        for (std::size_t column = 0; column < cells_.front().size(); ++column) {
            const Length given = column < widths_.size() ? widths_[column].of(room) : room;
            const Length needed = widest_in(column, given, size);
            most.push_back(column < widths_.size() ? std::max(given, needed) : needed);
        }
        if (sum_of(most) <= room) return most;
        std::vector<Length> least = most;
        for (std::size_t column = widths_.size(); column < most.size(); ++column)
            least[column] = widest_in(column, {}, size);
        return fit_columns(std::move(least), most, room);
    }

    std::vector<Length> row_heights(const std::vector<Length>& widths, Length size) {
        std::vector<Length> heights;
        for (auto& row : cells_) {
            Length tallest = size;
            for (std::size_t column = 0; column < row.size(); ++column) {
                if (row[column])
                    tallest = std::max(
                        tallest,
                        row[column]->measure(size, widths[column] - side_padding()).height);
            }
            heights.push_back(tallest + padding_[0] + padding_[2]);
        }
        return heights;
    }

    void draw_bands(const Rect& whole, const std::vector<Length>& depths, Items& items) const {
        Length start;
        for (std::size_t band = 0; band < depths.size(); start += depths[band++]) {
            const bool is_second = (band % 2 == 1) != has_header_;
            const auto& fill = has_header_ && band == 0 ? header_fill_
                               : is_second              ? stripe_
                                                        : std::nullopt;
            if (!fill) continue;
            const Rect box = across_ ? Rect{whole.x + start, whole.y, depths[band], whole.height}
                                     : Rect{whole.x, whole.y + start, whole.width, depths[band]};
            items.push_back({ShapeItem{Path::rectangle(box), *fill}, origin_});
        }
    }

    void draw_cell(std::size_t row, std::size_t column, const Rect& box, Length size,
                   Items& items) {
        auto& cell = cells_[row][column];
        if (!cell) return;
        const Rect inner{box.x + padding_[3], box.y + padding_[0], box.width - side_padding(),
                         box.height - padding_[0] - padding_[2]};
        const Length height = cell->measure(size, inner.width).height;
        setter_.draw(*cell, size, aligned({inner.width, height}, inner, 0, 0.5), items,
                     is_header(row, column) ? header_colour_ : std::nullopt);
    }

    std::shared_ptr<const Origin> origin_;
    TextSetter setter_;
    bool across_, has_header_;
    double share_above_;
    std::vector<RelativeLength> widths_;
    std::optional<Colour> lines_, stripe_, header_fill_, header_colour_;
    Length line_width_;
    std::array<Length, 4> padding_;
    std::vector<std::vector<std::optional<Paragraph>>> cells_;
};

std::unique_ptr<Content> make_table(Attributes& attributes) {
    TextGrid texts = body_texts(attributes);
    return texts.empty() ? nullptr : std::make_unique<TableContent>(attributes, std::move(texts));
}

} // namespace

const ElementType& table_element() {
    static const std::vector<Key> own{
        {"rows", form::expression,
         "A list of lists of text, or an expression that gives a list, a map or a number.",
         Needed{R"(rows = "...")"}},
        {"cells", form::list, "The texts of one row, with `i`, `item` and `key`.",
         Otherwise{"a map's key and item; a list's items"}},
        {"header", form::list, "The texts of a first row, set in bold."},
        {"across", form::flag, "`true` turns rows into columns.", Default{false}},
        {"widths", form::lengths, "A length for each column.", Otherwise{"by content"}},
        {"align", form::choices, "For all columns, or a list with one for each.",
         OneOf{"left centre right"}, Otherwise{"`left`; `centre` with `across`"}},
        {"cell_padding", form::sides, "Room inside each cell, written as `padding` is.",
         Default{Value::List{"0.4mm", "1mm"}}},
        {"lines", form::colour, "The colour of lines between rows."},
        {"line_width", form::length, "The width of those lines.", Default{"0.15mm"}},
        {"stripe", form::colour, "The fill of every second row."},
        {"header_fill", form::colour, "The fill of the header."},
        {"header_colour", form::colour, "The colour of the header's text."}};
    static const ElementType type{"table", styled_element_keys(own), make_table};
    return type;
}

} // namespace playproof::layout
