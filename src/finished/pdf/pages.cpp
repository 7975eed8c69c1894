#include "finished/pdf/pages.hpp"

#include "base/terminal.hpp"
#include "base/text.hpp"
#include "face/finished/own_bleed.hpp"
#include "finished/sizes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace playproof::finished {
namespace {

/// A5 is the smallest paper that sheets come on.
constexpr Size largest_card_page{135_mm, 185_mm};
constexpr std::size_t most_known_grids = 24;
/// A page with no more than this says only that it is empty.
constexpr std::uint32_t letters_of_a_footer = 250;
/// In degrees. Over the length of a card it comes to the edge that a scan loses anyway.
constexpr double least_skew = 0.25;

bool is_card_sized(Size size) {
    return std::min(size.width, size.height) <= largest_card_page.width &&
           std::max(size.width, size.height) <= largest_card_page.height;
}

class PageFinder {
public:
    PageFinder(const std::shared_ptr<face::PdfFile>& file, const Settings& settings)
        : file_(file), settings_(settings) {}

    std::vector<CardPage> find(Diagnostics& diagnostics) {
        const std::vector<int> numbers = chosen_pages();
        Progress progress("Pages", std::ssize(numbers));
        for (const int number : numbers) {
            survey(number);
            progress.advance();
        }
        std::vector<CardPage> pages;
        for (const int number : numbers) {
            const bool follows_a_sheet =
                !pages.empty() && !pages.back().cells.empty() && !pages.back().is_cut_blind;
            pages.push_back(read(number, follows_a_sheet));
        }
        if (std::ranges::all_of(pages, [](const CardPage& page) { return page.cells.empty(); }))
            refuse_gridless(pages.front().size);
        report(diagnostics);
        return pages;
    }

private:
    struct Surveyed {
        std::shared_ptr<const Scan> scan;
        std::optional<Grid> grid;
    };

    std::vector<int> chosen_pages() const {
        std::vector<int> numbers;
        const int count = file_->page_count();
        for (const auto& [first, last] : settings_.pages) {
            if (first <= count && (last <= count || last == INT32_MAX)) continue;
            throw Failure(Code::bad_value,
                          fmt::format("there is no page {}: \"{}\" has {}",
                                      first > count ? first : last, file_->path().string(),
                                      counted(count, "page")),
                          settings_.place,
                          "pages count from the first of the file, whatever is printed on them");
        }
        for (int number = 1; number <= count; ++number) {
            const auto holds = [&](const auto& range) {
                return range.first <= number && number <= range.second;
            };
            if (settings_.pages.empty() || std::ranges::any_of(settings_.pages, holds))
                numbers.push_back(number);
        }
        return numbers;
    }

    PageView view(int number) { return {number, file_->page(number), surveyed_[number].scan}; }

    bool is_as_told(const Grid& grid) const {
        return !settings_.grid ||
               (!settings_.gap && !settings_.corner && grid.shape() == *settings_.grid);
    }

    bool takes_own_cards(const PageView& page) const {
        return !page.content->own_cards.empty() && !settings_.gap && !settings_.corner;
    }

    void survey(int number) {
        PageView page = view(number);
        has_own_cards_ = has_own_cards_ || takes_own_cards(page);
        if (takes_own_cards(page)) return;
        Surveyed& found = surveyed_[number];
        const Grid whole = whole_page_grid(page);
        const Size size = whole.cells.front().size();
        if (is_card_sized(size) && is_as_told(whole)) {
            // A small page of no usual size may be a card with the printer's marks round it.
            if (whole.evidence == Evidence::page && usual_cards(size, page.leeway()).empty())
                found.grid = own_grid(page);
            const bool is_better =
                found.grid && is_as_told(*found.grid) &&
                (found.grid->evidence == Evidence::ticks ||
                 (found.grid->cells.size() > 1 &&
                  !usual_cards(found.grid->cells.front().size(), page.leeway()).empty()));
            if (!is_better) found.grid = whole;
            return;
        }
        page.scan = found.scan = scan_of(file_, number);
        found.grid = own_grid(page);
        if (found.grid && is_as_told(*found.grid)) remember(*found.grid);
        if (!settings_.grid) return;
        const auto inked = inked_block(page);
        std::optional<Rect>& fullest = fullest_[key_of_size(page.size())];
        if (inked &&
            (!fullest || inked->width + inked->height > fullest->width + fullest->height + 1_mm))
            fullest = inked;
    }

    static std::pair<long, long> key_of_size(Size size) {
        return {std::lround(size.width.mm()), std::lround(size.height.mm())};
    }

    /// The surest and fullest come first.
    void remember(const Grid& grid) {
        const auto is_same = [&](const Grid& other) {
            return other.evidence == grid.evidence &&
                   std::ranges::equal(other.cells, grid.cells, [](const Rect& a, const Rect& b) {
                       return face::coincide(a, b, 0.3_mm);
                   });
        };
        if (known_.size() == most_known_grids || std::ranges::any_of(known_, is_same)) return;
        known_.push_back(grid);
        std::ranges::stable_sort(known_, {}, [](const Grid& each) {
            return std::pair(each.evidence, -std::ssize(each.cells));
        });
    }

    /// It may be a page of backs, which lie mirrored.
    static std::pair<Grid, int> best_way(const Grid& grid, const PageView& page) {
        std::pair best{grid, misfits(grid, page)};
        for (const Mirror mirror : {Mirror::columns, Mirror::rows}) {
            if (best.second == 0) break;
            const Grid other = grid.mirrored_by(mirror);
            if (const int count = misfits(other, page); count < best.second) best = {other, count};
        }
        return best;
    }

    /// Backs and part-filled sheets often lack marks of their own, and take those of another page.
    std::optional<Grid> grid_for(const PageView& page) {
        const std::optional<Grid>& own = surveyed_[page.number].grid;
        const bool is_usable = own && is_as_told(*own);
        if (is_usable && own->evidence <= Evidence::page) return own;
        for (const Grid& known : known_) {
            if (!are_alike(known.page, page.size(), 1_mm)) continue;
            auto [grid, count] = best_way(known, page);
            if (is_usable) {
                // Its own panels are the surer of where cards lie, as when backs are offset.
                if (grid.cells.size() > 1) follow_panels(grid, *own);
                count = misfits(grid, page);
            }
            if (count == 0 && holds_all(grid, own)) return grid;
        }
        if (is_usable || !settings_.grid) return own;
        return best_way(told_grid(page.size(), fullest_[key_of_size(page.size())], settings_), page)
            .first;
    }

    /// Moves the grid to where the panels are, if they are of cards of its size.
    static void follow_panels(Grid& grid, const Grid& panels) {
        const Rect& panel = panels.cells.front();
        const Length across = panel.width - grid.cells.front().width,
                     down = panel.height - grid.cells.front().height;
        if (distance_between(across, down) > 0.6_mm || across < -0.6_mm || across > 7_mm) return;
        const auto away = [&](const Rect& cell) {
            return distance_between(cell.centre().x, panel.centre().x) +
                   distance_between(cell.centre().y, panel.centre().y);
        };
        const Rect nearest = std::ranges::min(grid.cells, {}, away);
        if (away(nearest) < 0.3_mm) return;
        for (Rect& cell : grid.cells) {
            cell.x += panel.centre().x - nearest.centre().x;
            cell.y += panel.centre().y - nearest.centre().y;
        }
    }

    /// Whether each card that the page shows by itself has a cell of its own there.
    static bool holds_all(const Grid& grid, const std::optional<Grid>& own) {
        if (!own || own->evidence == Evidence::block) return true;
        return std::ranges::all_of(own->cells, [&](const Rect& box) {
            return std::ranges::any_of(grid.cells, [&](const Rect& cell) {
                return face::coincide(
                    box, cell, usual_cards(box.size(), 0.3_mm, Length()).empty() ? 12_mm : 1_mm);
            });
        });
    }

    CardPage read(int number, bool follows_a_sheet) {
        const PageView page = view(number);
        CardPage found{number, page.size(), {}, fold_of(page)};
        if (page.content->has_buried_layer) buried_.push_back(number);
        if (takes_own_cards(page)) {
            found.cells = cells_.own_cells(page);
            Grid all;
            for (const Cell& cell : found.cells) all.cells.push_back(cell.box);
            found.grid = all.shape();
            return found;
        }
        // The other pages of one of Playproof's kits are its rules, box and forms.
        const auto grid = has_own_cards_ && !settings_.grid ? std::nullopt : grid_for(page);
        const std::optional<Grid>& own = surveyed_[number].grid;
        // That may be backs of one pattern all over. Anywhere else it is a cover.
        found.is_cut_blind = grid && !own && !settings_.grid && !is_borne_out(*grid, page);
        if (grid && (follows_a_sheet || !found.is_cut_blind)) {
            found.cells = cells_.cells_of(page, *grid);
            found.grid = grid->shape();
            found.has_ticks = own && own->evidence == Evidence::ticks;
        }
        found.middle_line = middle_line_of(page);
        note_what_is_left(page, found);
        return found;
    }

    void note_what_is_left(const PageView& page, const CardPage& found) {
        std::uint32_t letters = 0;
        bool has_art = false, has_words = false;
        for (const Mark& mark : page.marks()) {
            const bool is_text = mark.kind == Mark::Kind::text && !mark.is_unseen;
            const auto is_on = [&](const Cell& cell) {
                return touches(cell.box.grown(is_text ? 5_mm : -1_mm), mark.box);
            };
            if ((!is_text && (!is_panel(mark) || mark.is_white || mark.is_thin)) ||
                std::ranges::any_of(found.cells, is_on))
                continue;
            letters += is_text ? mark.amount : 0;
            has_art = has_art || !is_text;
            has_words = has_words || lies_inside(mark.box, page.body());
        }
        const bool has_scanned_ink = page.scan && page.scan->has_ink_in(page.body());
        if (has_scanned_ink && page.scan->skew > least_skew) {
            (found.cells.empty() ? askew_gridless_ : askew_).push_back(page.number);
            if (!found.cells.empty()) worst_skew_ = std::max(worst_skew_, page.scan->skew);
        }
        if (found.cells.empty() &&
            (has_art || has_words || has_scanned_ink || letters > letters_of_a_footer))
            gridless_.push_back(page.number);
        if (!found.cells.empty() && (has_art || has_words) && !settings_.grid)
            strays_.push_back(page.number);
    }

    /// To go before any other hint for pages without cards.
    std::string straightening_hint() const {
        if (askew_gridless_.empty()) return {};
        return fmt::format("the scan of {} is askew, which may hide cards: straighten it. "
                           "Otherwise, ",
                           pages_text(askew_gridless_));
    }

    [[noreturn]] void refuse_gridless(Size page) const {
        const bool is_one_card =
            face::own_bleed({page.width.pt(), page.height.pt(), 300}, *parse_card_size("poker")) &&
            !are_alike(page, {210_mm, 297_mm}, 2_mm);
        const char* joint = settings_.is_bare ? " " : " and ";
        throw Failure(
            Code::no_grid,
            fmt::format("no cards can be found in \"{}\": its pages ({}) have {}",
                        file_->path().string(), to_text(page),
                        settings_.grid ? "nothing on the grid that was given"
                                       : "no cut marks, and no grid of cards of one size"),
            settings_.place,
            is_one_card
                ? fmt::format("if each page is one card, give {}{}{}",
                              settings_.typed("source_grid", "1x1"), joint,
                              settings_.typed("size", "poker"))
                : straightening_hint() + fmt::format("say where they are, such as {}{}{}; add {} "
                                                     "if they are not centred, and {} "
                                                     "if they do not touch",
                                                     settings_.typed("source_grid", "3x3"), joint,
                                                     settings_.typed("size", "poker"),
                                                     settings_.typed("source_corner", "10mm,15mm"),
                                                     settings_.typed("source_gap", "2mm")));
    }

    void report(Diagnostics& diagnostics) const {
        const std::string grid = settings_.typed("source_grid", "3x3");
        if (!gridless_.empty()) {
            diagnostics.warn(
                Code::skipped_file,
                fmt::format("no cards were found on {}, so nothing there is printed",
                            pages_text(gridless_)),
                settings_.place,
                fmt::format(
                    "{}if it has no cards, name the pages that do, as in {}; if it has, give "
                    "their grid and size, as in {}{}{}",
                    straightening_hint(), settings_.typed("source_pages", "3-10"), grid,
                    settings_.is_bare ? " " : " and ", settings_.typed("size", "poker")));
        }
        if (!askew_.empty()) {
            diagnostics.warn(
                Code::doubtful_cards,
                fmt::format("the scan of {} is askew by {}{:.1f} degrees, so its cards are cut "
                            "crooked, and their size may be misread",
                            pages_text(askew_), askew_.size() > 1 ? "up to " : "", worst_skew_),
                settings_.place,
                "scan it again, or straighten it; scanning programs call that \"deskew\"");
        }
        if (!strays_.empty()) {
            diagnostics.warn(
                Code::skipped_file,
                fmt::format("what lies beside the cards on {} is left out", pages_text(strays_)),
                settings_.place, "if it is cards too, give the whole grid, as in " + grid);
        }
        if (!buried_.empty()) {
            diagnostics.warn(
                Code::doubtful_cards,
                fmt::format("a hidden layer on {} cannot be left out, so it will print",
                            pages_text(buried_)),
                settings_.place, "export the PDF again without that layer");
        }
    }

    const std::shared_ptr<face::PdfFile>& file_;
    const Settings& settings_;
    CellReader cells_;
    bool has_own_cards_ = false;
    std::map<int, Surveyed> surveyed_;
    std::vector<Grid> known_;
    std::map<std::pair<long, long>, std::optional<Rect>> fullest_; ///< by the size of the page
    std::vector<int> gridless_, strays_, buried_, askew_, askew_gridless_;
    double worst_skew_ = 0;
};

} // namespace

Grid whole_page_grid(const PageView& page) {
    const Rect whole = page.content->whole();
    const auto trim =
        page.content->trim_box ? face::overlap(*page.content->trim_box, whole) : std::nullopt;
    // Many programs state a trim box that is only the page again.
    if (trim && !face::coincide(*trim, whole, 0.3_mm) &&
        std::min(trim->width, trim->height) >= 5_mm)
        return {Evidence::trim_box, {*trim}, page.size()};
    return {Evidence::page, {whole}, page.size()};
}

std::vector<CardPage> find_card_pages(const std::shared_ptr<face::PdfFile>& file,
                                      const Settings& settings, Diagnostics& diagnostics) {
    return PageFinder(file, settings).find(diagnostics);
}

std::string pages_text(const std::vector<int>& numbers) {
    std::vector<std::string> runs;
    for (std::size_t first = 0, last = 0; first < numbers.size(); first = ++last) {
        while (last + 1 < numbers.size() && numbers[last + 1] == numbers[last] + 1) ++last;
        runs.push_back(first == last ? std::to_string(numbers[first])
                                     : fmt::format("{}-{}", numbers[first], numbers[last]));
    }
    return (numbers.size() == 1 ? "page " : "pages ") + listed(runs, "and");
}

} // namespace playproof::finished
