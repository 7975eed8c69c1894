#include "base/text.hpp"
#include "face/finished/own_bleed.hpp"
#include "finished/pdf/backs.hpp"
#include "finished/pdf/pages.hpp"
#include "finished/readers.hpp"
#include "finished/sizes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace playproof::finished {
namespace {

/// So much of the edge of a card on a sheet may hold a cut line, or its neighbour.
constexpr Length spoilt_edge = 0.3_mm, spoilt_scanned_edge = 0.6_mm;

Size upright_size(const Cell& cell, int turn) {
    return turn % 2 == 0 ? cell.box.size() : cell.box.size().turned();
}

Length leeway_of(const Cell& cell) {
    return cell.evidence == Evidence::own ? 0.02_mm : cell.scan_dpi > 0 ? 0.6_mm : 0.3_mm;
}

bool lies_across(Size a, Size b) {
    return (a.width - a.height).mm() * (b.width - b.height).mm() < -1;
}

/// How much of the cell, at the card's scale, is bleed. Nothing if it is of another shape.
std::optional<Length> bleed_inside(const Cell& cell, Size lying, std::optional<Length> told) {
    constexpr double dpi = 300;
    const face::PictureSize size{cell.box.width.in() * dpi, cell.box.height.in() * dpi, dpi};
    if (shows_the_cut(cell.evidence) || are_alike(cell.box.size(), lying, leeway_of(cell) * 1.5))
        told = Length();
    for (const auto bleed : {told, face::own_bleed(size, lying), std::optional(Length())}) {
        if (bleed && (face::has_shape_of(size, lying, *bleed) ||
                      are_alike(cell.box.size(), grown_by(lying, *bleed), leeway_of(cell) * 1.5)))
            return bleed;
    }
    return std::nullopt;
}

/// Nothing if the cell is not the shape of that card.
std::optional<FinishedFace> face_in(const std::shared_ptr<face::PdfFile>& file, const Cell& cell,
                                    int turn, Size card, const Settings& settings) {
    const Size lying = turn % 2 == 0 ? card : card.turned();
    const auto inside = bleed_inside(cell, lying, settings.bleed);
    if (!inside) return std::nullopt;
    const Size whole = grown_by(lying, *inside);
    // What is only measured amiss is not scaled.
    const bool is_true_size =
        are_alike(cell.box.size(), whole, leeway_of(cell) * 1.5) && cell.evidence != Evidence::own;
    const Size trim = is_true_size ? lying
                                   : Size{cell.box.width * (lying.width / whole.width),
                                          cell.box.height * (lying.height / whole.height)};
    const Length within = std::min(cell.box.width - trim.width, cell.box.height - trim.height) / 2;
    const bool is_on_sheet = cell.evidence != Evidence::own && cell.evidence != Evidence::page &&
                             cell.evidence != Evidence::trim_box;
    Length bleed = within + cell.bleed;
    if (settings.bleed && *inside == Length())
        bleed = cell.evidence == Evidence::page ? within : *settings.bleed;
    if (is_on_sheet && (bleed < 0.5_mm || cell.bleed == Length()))
        bleed = std::min(bleed, bleed < 0.5_mm ? Length() : bleed) -
                (cell.scan_dpi > 0 ? spoilt_scanned_edge : spoilt_edge);
    const Point middle = cell.box.centre();
    return FinishedFace{
        .bleed = bleed,
        .made = settings.made,
        .turn = turn,
        .keeps_ink = true,
        .pdf = file,
        .page = cell.page,
        .trim = {middle.x - trim.width / 2, middle.y - trim.height / 2, trim.width, trim.height},
        .corner_radius = *inside > Length() ? Length() : cell.corner_radius,
        .drops_cut_marks = is_on_sheet,
        .scan_dpi = cell.scan_dpi};
}

const char* evidence_text(Evidence evidence) {
    constexpr std::array texts{"as Playproof wrote them",
                               "by the trim box of each page",
                               "by the cut marks",
                               "by the size of each page",
                               "by their edges",
                               "by the size of them all together",
                               "by the grid that was given"};
    return texts.at(static_cast<std::size_t>(evidence));
}

/// The cards of one size.
struct SizeGroup {
    std::vector<Pair> pairs;
    int turn = 0; ///< of most of the fronts

    const Cell& first() const { return *pairs.front().front; }
    /// Playproof's own cards each say how they lie.
    int turn_of_front(const Cell& cell) const {
        return cell.evidence == Evidence::own ? turn_of(cell.turns).value_or(0) : turn;
    }
};

std::vector<SizeGroup> by_size(const std::vector<Pair>& pairs) {
    std::vector<SizeGroup> groups;
    const auto size_of = [](const Cell& cell) {
        return upright_size(cell,
                            cell.evidence == Evidence::own ? turn_of(cell.turns).value_or(0) : 0);
    };
    for (const Pair& pair : pairs) {
        auto group = std::ranges::find_if(groups, [&](const SizeGroup& each) {
            return each.first().shape == pair.front->shape &&
                   are_alike(size_of(each.first()), size_of(*pair.front),
                             leeway_of(*pair.front) * 1.5);
        });
        (group == groups.end() ? groups.emplace_back() : *group).pairs.push_back(pair);
    }
    for (SizeGroup& group : groups) {
        std::array<double, 4> turns{};
        for (const Pair& pair : group.pairs) {
            for (std::size_t at = 0; at < turns.size(); ++at)
                turns.at(at) += pair.front->turns.at(at);
        }
        group.turn = turn_of(turns).value_or(0);
    }
    return groups;
}

class PdfDecks {
public:
    PdfDecks(const fs::path& path, const Settings& settings, Diagnostics& diagnostics)
        : settings_(settings), diagnostics_(diagnostics),
          file_(std::make_shared<face::PdfFile>(path, settings.place)),
          pages_(find_card_pages(file_, settings, diagnostics)),
          pairing_(pair_backs(pages_, file_->duplex(), settings, diagnostics)) {}

    Found find() {
        const fs::path& path = file_->path();
        if (file_->was_repaired()) {
            diagnostics_.warn(Code::doubtful_cards,
                              fmt::format("\"{}\" is damaged, and was read as well as it could be",
                                          path.string()),
                              settings_.place,
                              "see that no card is missing, or download or export it again");
        }
        warn_of_blind_cuts();
        Found found{.files = {path}};
        const std::vector<SizeGroup> groups = by_size(pairing_.pairs);
        for (const SizeGroup& group : groups) {
            const Cell& first = group.first();
            std::string name = path.stem().string();
            if (groups.size() > 1) {
                name = size_text(settled_size(upright_size(first, group.turn_of_front(first)),
                                              leeway_of(first)));
                if (first.shape != Shape::card) name += ' ' + std::string(first.shape.name());
            }
            while (std::ranges::count(found.names, name) > 0) name += " 2";
            found.names.push_back(name);
        }
        for (const std::size_t chosen : chosen_decks(found.names, path, settings_))
            found.decks.push_back(deck_of(groups[chosen], found.names[chosen]));
        return found;
    }

private:
    void warn_of_blind_cuts() const {
        std::vector<int> numbers;
        for (const CardPage& page : pages_) {
            const auto is_there = [&](const Pair& pair) { return pair.front->page == page.number; };
            if (page.is_cut_blind && std::ranges::any_of(pairing_.pairs, is_there))
                numbers.push_back(page.number);
        }
        if (numbers.empty()) return;
        diagnostics_.warn(
            Code::doubtful_cards,
            fmt::format(
                "nothing on {} shows where its cards are, so it is cut as the page before is",
                pages_text(numbers)),
            settings_.place,
            fmt::format("if it holds backs, give {}; if no cards, choose the pages, as in {}",
                        settings_.typed("source_backs", "duplex"),
                        settings_.typed("source_pages", "3-10")));
    }

    Size size_of(const SizeGroup& group) const {
        if (settings_.size) return *settings_.size;
        const Cell& first = group.first();
        const Size whole = upright_size(first, group.turn_of_front(first));
        if (shows_the_cut(first.evidence)) return settled_size(whole, leeway_of(first));
        const std::vector<CardSize> cards = usual_cards(whole, leeway_of(first), settings_.bleed);
        if (cards.size() == 1) return cards.front().trim;
        const Size trim =
            settled_size(grown_by(whole, -settings_.bleed.value_or(Length())), leeway_of(first));
        const bool is_usable = std::min(trim.width, trim.height) >= 5_mm &&
                               std::min(trim.width, trim.height) <= 210_mm;
        if (is_usable && settings_.bleed) return trim;
        const std::string doubt = fmt::format(
            "the cards on page {} measure {}, which {}", first.page, to_text(whole),
            cards.empty() ? "is no usual size, and may include bleed" : "fits two sizes of card");
        std::string hint =
            cards.empty() ? size_hint(whole, trim, settings_)
                          : fmt::format("say which: {}, or {}", typed_card(cards[0], settings_),
                                        typed_card(cards[1], settings_));
        if (first.evidence == Evidence::told && cards.empty()) {
            hint = fmt::format(
                "if that is right, give {}. If not, give their size, such as {}, and any {} or {}",
                typed_card({trim, {}}, settings_), settings_.typed("size", "poker"),
                settings_.typed("source_corner", "10mm,15mm"),
                settings_.typed("source_gap", "2mm"));
        }
        if (!is_usable || !cards.empty() || first.evidence == Evidence::page)
            throw Failure(Code::unsure_size, doubt, settings_.place, hint);
        diagnostics_.warn(Code::doubtful_cards, doubt, settings_.place, hint);
        return trim;
    }

    /// Copies share the face of the first of them.
    LayoutRef layout_of(const Cell& cell, int turn, Size card) {
        std::shared_ptr<const FinishedFace>& known = faces_[{cell.design, turn, card.width}];
        if (!known) {
            const auto face = face_in(file_, cell, turn, card, settings_);
            if (!face) {
                throw Failure(
                    Code::unsure_size,
                    fmt::format("the cards on page {} measure {}, which is not the shape of {}",
                                cell.page, to_text(cell.box.size()), to_text(card)),
                    settings_.place,
                    fmt::format("nothing is stretched or cropped: check the size, or choose the "
                                "pages, as in {}",
                                settings_.typed("source_pages", "3-10")));
            }
            known = std::make_shared<const FinishedFace>(*face);
        }
        return {file_->path().filename().string(), file_->path(), place_of_file(file_->path()),
                nullptr, known};
    }

    /// As it would be printed behind its front, unless its own words say that it is upside down.
    static int turn_of_back(const Pair& pair, int front, Size card) {
        const auto own = turn_of(pair.back->turns);
        int turn = pair.mirror ? turn_behind(front, *pair.mirror) : front;
        if (own && (*own - turn) % 2 == 0) turn = *own;
        return lies_across(upright_size(*pair.back, turn), card) ? (turn + 1) % 4 : turn;
    }

    FoundDeck deck_of(const SizeGroup& group, const std::string& name) {
        FoundDeck deck{name, size_of(group), group.first().shape};
        for (const Pair& pair : group.pairs) {
            int turn = group.turn_of_front(*pair.front);
            if (lies_across(upright_size(*pair.front, turn), deck.size)) turn = (turn + 1) % 4;
            FoundCard card{fmt::format("Card {}", deck.cards.size() + 1), 1,
                           layout_of(*pair.front, turn, deck.size)};
            if (pair.back)
                card.back = layout_of(*pair.back, turn_of_back(pair, turn, deck.size), deck.size);
            const auto faces_of = [](const FoundCard& each) {
                return std::pair(each.front.finished.get(),
                                 each.back ? each.back->finished.get() : nullptr);
            };
            if (!deck.cards.empty() && faces_of(deck.cards.back()) == faces_of(card)) {
                ++deck.cards.back().count;
            } else {
                deck.cards.push_back(std::move(card));
            }
        }
        describe(deck, group.first());
        return deck;
    }

    void describe(FoundDeck& deck, const Cell& first) const {
        const FinishedFace& face = *deck.cards.front().front.finished;
        const double scale = std::max(deck.size.width, deck.size.height) /
                             std::max(face.trim.width, face.trim.height);
        std::string reason = evidence_text(first.evidence);
        if (std::abs(scale - 1) > 0.003)
            reason = fmt::format("scaled to {:.1f}% of what they measure", scale * 100);
        const GridShape grid = std::ranges::find(pages_, first.page, &CardPage::number)->grid;
        const std::string shape = fmt::format("{}x{}", grid.columns, grid.rows);
        const Length own = face.bleed.value_or(Length()) * scale;
        const Length said = own > 2.85_mm ? (own > 3.1_mm ? face::full_bleed : 3_mm) : own;
        deck.choices = {
            size_choice(deck.size, reason, settings_),
            bleed_choice(own < 0.1_mm ? Length() : said, settings_),
            {"source_grid", shape,
             first.scan_dpi > 0 ? fmt::format("on page {}, which is one picture of {:.0f} dpi",
                                              first.page, first.scan_dpi)
                                : fmt::format("on page {}", first.page),
             first.evidence == Evidence::block ? shape : Value(), settings_.grid.has_value()},
            {"source_backs", name_of(pairing_.backs), pairing_.reason,
             pairing_.is_sure && pairing_.backs != Backs::fold ? name_of(pairing_.backs) : Value(),
             settings_.backs.has_value()}};
        if (first.evidence != Evidence::block || settings_.grid) return;
        diagnostics_.warn(
            Code::doubtful_cards,
            fmt::format(
                "page {} shows no cuts, but its picture measures as {} by {} cards of {} do",
                first.page, grid.columns, grid.rows, to_text(deck.size)),
            settings_.place,
            "if that is right, say so with " + settings_.typed("source_grid", shape));
    }

    const Settings& settings_;
    Diagnostics& diagnostics_;
    std::shared_ptr<face::PdfFile> file_;
    std::vector<CardPage> pages_;
    Pairing pairing_;
    std::map<std::tuple<std::size_t, int, Length>, std::shared_ptr<const FinishedFace>> faces_;
};

} // namespace

Found find_in_pdf(const fs::path& file, const Settings& settings, Diagnostics& diagnostics) {
    return PdfDecks(file, settings, diagnostics).find();
}

FinishedFace first_page_of(const LayoutRef& layout, Size size, const Settings& settings) {
    const auto file = std::make_shared<face::PdfFile>(layout.file, layout.place);
    const PageView page{1, file->page(1)};
    CellReader reader;
    const Cell cell = page.content->own_cards.empty()
                          ? reader.cells_of(page, whole_page_grid(page)).front()
                          : reader.own_cells(page).front();
    if (auto face = face_in(file, cell, lies_across(cell.box.size(), size) ? 1 : 0, size, settings))
        return *face;
    throw Failure(
        Code::unsure_size,
        fmt::format("the first page of \"{}\" is {}, which is not the shape of {}",
                    layout.file.string(), to_text(cell.box.size()), to_text(size)),
        layout.place,
        "a PDF that serves as a layout has one card on its first page, with or without bleed");
}

} // namespace playproof::finished
