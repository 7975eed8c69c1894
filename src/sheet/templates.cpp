// Reads what a game says of its label or pre-cut sheets.

#include "base/files/read_file.hpp"
#include "base/key_reader.hpp"
#include "base/text.hpp"
#include "sheet/label_sheet.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace playproof::sheet {
namespace {

const Form distance_form{.schema = "length"};
constexpr Between label_counts{1, 100};
constexpr Otherwise unless_like{"needed without `like`"};

} // namespace

const KeySet template_keys{
    "template",
    {{"paper", form::text, "The sheet: [a paper](printing.md#paper) or a size, held upright.",
      SuchAs{paper_names}, unless_like},
     {"size", form::text, "Of one label: its width and height, or the diameter of a round one.",
      unless_like},
     {"columns", form::whole, "Labels across.", label_counts, unless_like},
     {"rows", form::whole, "Labels down.", label_counts, unless_like},
     {"column_gap", distance_form, "Between a label and the one beside it.", Default{0}},
     {"row_gap", distance_form, "Between a label and the one below it.", Default{0}},
     {"left", distance_form, "From the paper's left edge to the first column.",
      Otherwise{"centred"}},
     {"top", distance_form, "From the paper's top edge to the first row.", Otherwise{"centred"}},
     {"sticky", form::flag, "They are stickers, so each back takes a label of its own.",
      Default{false}},
     {"skip", form::whole, "Leaves this many labels empty, to use up a part-used sheet.",
      Between{0, 9'999}, Default{0}},
     {"like", form::text, "A known sheet, which gives every key that is not written.",
      SuchAs{template_names}}}};

namespace {

/// Each has its labels in the middle of the paper.
struct KnownSheet {
    std::string_view typed, name, paper;
    Size label;
    int columns, rows;
    Size gap;
    bool is_sticky;
};

constexpr std::array known_sheets{
    KnownSheet{"avery-5163", "Avery 5163", "letter", {4_in, 2_in}, 2, 5, {0.1875_in, {}}, true},
    KnownSheet{
        "avery-5164", "Avery 5164", "letter", {4_in, 10_in / 3}, 2, 3, {0.1875_in, {}}, true},
    KnownSheet{"avery-5371", "Avery 5371", "letter", {3.5_in, 2_in}, 2, 5, {}, false},
    KnownSheet{"avery-5395",
               "Avery 5395",
               "letter",
               {3.375_in, 7_in / 3},
               2,
               4,
               {0.375_in, 1_in / 6},
               true},
    KnownSheet{"avery-l7165", "Avery L7165", "a4", {99.1_mm, 67.7_mm}, 2, 4, {2.5_mm, {}}, true}};

class TemplateReader {
public:
    explicit TemplateReader(Diagnostics& diagnostics) : diagnostics_(diagnostics) {}

    LabelSheet read(const Node& node) {
        labels_.place = node.place;
        if (node.is_table()) {
            read_table(node);
        } else if (!node.value.is_text()) {
            report_wrong_type(node, "a name, a TOML file or a table", diagnostics_);
        } else if (lower(node.value.text()).ends_with(".toml")) {
            read_file(node);
        } else {
            take_known(node);
        }
        const Rect block = centred(labels_.bounds().size(), whole(labels_.paper.size).centre());
        labels_.corner = {left_.value_or(block.x), top_.value_or(block.y)};
        if (diagnostics_.all().empty()) check_grid();
        return labels_;
    }

private:
    void take_known(const Node& name) {
        const std::string typed = slug(name.value.text());
        const auto known = std::ranges::find(known_sheets, typed, &KnownSheet::typed);
        if (known == known_sheets.end()) {
            diagnostics_.refuse(
                Code::bad_template, fmt::format("there is no template \"{}\"", name.value.text()),
                name.place,
                fmt::format("use {}; or measure your sheet: template = {{ paper = \"a4\", size = "
                            "\"63x88mm\", columns = 3, rows = 3 }}",
                            listed(template_names())));
            return;
        }
        labels_.name = known->name;
        labels_.paper = parse_paper(known->paper).value();
        labels_.label = known->label;
        labels_.columns = known->columns;
        labels_.rows = known->rows;
        labels_.gap = known->gap;
        labels_.is_sticky = known->is_sticky;
    }

    void read_file(const Node& path) {
        labels_.file = path.place.source ? resolve_path(path.place, path.value.text())
                                         : fs::path(path.value.text());
        try {
            const auto table = parse_toml(read_source(labels_.file, path.place), diagnostics_);
            if (table) read_table(*table);
        } catch (const Failure& failure) {
            diagnostics_.add(failure.diagnostic());
        }
        if (labels_.name.empty()) labels_.name = labels_.file.stem().string();
    }

    std::optional<Length> distance(KeyReader& keys, std::string_view key) {
        const Node* node = keys.node(key);
        if (!node) return std::nullopt;
        const auto length = parse_length(node->value.to_text());
        if (length && *length >= Length()) return length;
        diagnostics_.refuse(Code::bad_template,
                            fmt::format("\"{}\" must be a length, from 0 up", key), node->place,
                            fmt::format("give a unit (mm, cm, in or pt): {} = \"2.5mm\"", key));
        return std::nullopt;
    }

    void read_sizes(KeyReader& keys) {
        if (const auto typed = keys.text("paper")) {
            const auto paper = parse_paper(*typed);
            // PDF allows no page above 200 inches.
            if (paper && !paper->fits_the_card && paper->size.height <= 200_in) {
                labels_.paper = *paper;
            } else {
                diagnostics_.refuse(Code::bad_template,
                                    fmt::format("there is no sheet of paper \"{}\"", *typed),
                                    keys.place_of("paper"), "use a4, letter, or a size: 200x300mm");
            }
        }
        if (const auto typed = keys.text("size")) {
            if (const auto size = parse_card_size(*typed)) {
                labels_.label = *size;
            } else {
                diagnostics_.refuse(Code::bad_template,
                                    fmt::format("\"{}\" is not the size of a label", *typed),
                                    keys.place_of("size"), R"(write "63x88mm", or "25mm")");
            }
        }
    }

    void read_table(const Node& table) {
        KeyReader keys(table, template_keys, "template", diagnostics_);
        if (const Node* like = keys.node("like")) {
            take_known(*like);
        } else {
            keys.require("paper", R"(paper = "a4")");
            keys.require("size", R"(size = "63x88mm")");
            keys.require("columns", "columns = 3");
            keys.require("rows", "rows = 3");
        }
        read_sizes(keys);
        labels_.columns = static_cast<int>(keys.whole("columns").value_or(labels_.columns));
        labels_.rows = static_cast<int>(keys.whole("rows").value_or(labels_.rows));
        labels_.gap = {distance(keys, "column_gap").value_or(labels_.gap.width),
                       distance(keys, "row_gap").value_or(labels_.gap.height)};
        left_ = distance(keys, "left");
        top_ = distance(keys, "top");
        labels_.is_sticky = keys.flag("sticky").value_or(labels_.is_sticky);
        labels_.skip = static_cast<int>(keys.whole("skip").value_or(0));
        keys.check_unknown_keys();
    }

    void check_grid() {
        const Rect block = labels_.bounds();
        const Size needed{std::max(block.width, block.right()),
                          std::max(block.height, block.bottom())};
        if (!fits(needed, whole(labels_.paper.size).grown(0.05_mm).size())) {
            diagnostics_.refuse(
                Code::bad_template,
                fmt::format("these labels run off the paper: they need {}, and the sheet is {}",
                            to_text(needed), to_text(labels_.paper.size)),
                labels_.place,
                "measure with the sheet upright; a gap is the space between two labels, not the "
                "distance from one's edge to the same edge of the next");
        } else if (const int all = labels_.columns * labels_.rows; labels_.skip >= all) {
            diagnostics_.refuse(Code::bad_template,
                                fmt::format("skip = {} leaves nothing of a sheet of {}",
                                            labels_.skip, counted(all, "label")),
                                labels_.place, "count only the labels gone from the first sheet");
        }
    }

    Diagnostics& diagnostics_;
    LabelSheet labels_;
    std::optional<Length> left_, top_;
};

} // namespace

std::vector<std::string> template_names() {
    std::vector<std::string> names;
    names.reserve(known_sheets.size());
    for (const KnownSheet& known : known_sheets) names.emplace_back(known.typed);
    return names;
}

std::shared_ptr<const LabelSheet> read_template(const Node& node, Diagnostics& diagnostics) {
    Diagnostics found;
    LabelSheet labels = TemplateReader(found).read(node);
    diagnostics.append(found);
    if (found.count(Severity::error) > 0) return nullptr;
    return std::make_shared<const LabelSheet>(std::move(labels));
}

} // namespace playproof::sheet
