#include "audit/slips/slips.hpp"
#include "audit/wording.hpp"
#include "base/text.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace playproof::audit {
namespace {

/// Finding which cards lack a field takes a look at every category, so only the first few are used.
constexpr std::size_t most_explaining_columns = 8;

/// The designs of one kind.
struct Peers {
    std::string kind; ///< as written; empty where the deck has no kinds, or these cards have none
    std::vector<const Card*> cards;
};

struct Gap {
    const Card* card = nullptr;
    const Column* column = nullptr;
    const Peers* peers = nullptr;
    std::size_t filled = 0;
};

class GapSearch {
public:
    explicit GapSearch(const SlipSearch& search)
        : search_(search), everyone_{"", search.survey.designs} {
        const Column* kind = search.survey.kind();
        for (const Card* card : search.survey.designs) {
            const Field* field = kind ? kind->of(*card) : nullptr;
            Peers& peers = kinds_[search.doubts.key_of(field)];
            if (field && (peers.kind.empty() || !search.doubts.cells.contains(field)))
                peers.kind = field->text();
            peers.cards.push_back(card);
            peers_of_[card] = &peers;
        }
        for (const Column& column : search.survey.columns) {
            if (column.role == Role::category && !column.is_aside &&
                categories_.size() < most_explaining_columns) {
                categories_.push_back(&column);
            }
            if (column.role == Role::text && !column.is_aside &&
                texts_.size() < most_explaining_columns) {
                texts_.push_back(&column);
            }
        }
    }

    void run() {
        std::vector<Gap> gaps;
        for (const Column& column : search_.survey.columns) {
            const FieldMust& must = search_.musts.field(column.name);
            if (!must.present && !must.present_if) find_gaps(column, gaps);
        }
        std::ranges::stable_sort(gaps, {}, &Gap::card);
        std::unordered_map<const Card*, int> numbers_lacked;
        for (const Gap& gap : gaps) numbers_lacked[gap.card] += gap.column->role == Role::number;
        for (const Gap& gap : gaps) {
            // Where no column says so, a card with several numbers blank is of another sort.
            if (search_.survey.kind() || numbers_lacked[gap.card] < 2) report(gap);
        }
    }

private:
    /// Blanks are slips only where they are few: among the peers, and in the deck as a whole.
    void find_gaps(const Column& column, std::vector<Gap>& gaps) const {
        const bool is_for_all = &column == search_.survey.kind() || column.role == Role::name;
        std::map<const Peers*, std::size_t> filled;
        for (const FilledCell& cell : column.cells)
            ++filled[is_for_all ? &everyone_ : peers_of_.at(cell.card)];
        // Many a card has no text or picture on purpose.
        const bool is_optional =
            column.is_aside || column.role == Role::text || column.role == Role::reference;
        const std::size_t peers_to_a_gap = is_optional ? 25 : 4;
        std::size_t exceptions = 0;
        std::vector<Gap> found;
        for (const auto& [peers, count] : filled) {
            const std::size_t blanks = peers->cards.size() - count;
            exceptions += std::min(count, blanks);
            if (blanks == 0 || count < (blanks == 1 ? peers_to_a_gap : blanks * 25)) continue;
            for (const Card* card : peers->cards) {
                if (!column.of(*card)) found.push_back({card, &column, peers, count});
            }
        }
        if (exceptions > std::max<std::size_t>(2, column.cells.size() / 25)) return;
        if (!is_for_all) drop_explained(column, found);
        if (column.role == Role::number) drop_those_with_text_instead(column, found);
        gaps.insert(gaps.end(), found.begin(), found.end());
    }

    /// A card whose class, say, is that of no card with the field has its reason to lack it.
    void drop_explained(const Column& column, std::vector<Gap>& gaps) const {
        for (const Column* category : categories_) {
            if (gaps.empty() || category == &column) continue;
            std::unordered_set<std::string> with_field;
            for (const FilledCell& cell : column.cells)
                with_field.insert(search_.doubts.key_of(category->of(*cell.card)));
            std::erase_if(gaps, [&](const Gap& gap) {
                const Field* own = category->of(*gap.card);
                return own && !with_field.contains(search_.doubts.key_of(own));
            });
        }
    }

    /// The only one of its peers with a text may have that in place of the number, as with "Score 2
    /// for each neighbour" among buildings of fixed worth.
    void drop_those_with_text_instead(const Column& column, std::vector<Gap>& gaps) const {
        for (const Column* text : texts_) {
            if (gaps.empty()) return;
            std::unordered_set<const Peers*> with_both;
            for (const FilledCell& cell : text->cells) {
                if (column.of(*cell.card)) with_both.insert(peers_of_.at(cell.card));
            }
            std::erase_if(gaps, [&](const Gap& gap) {
                const Field* own = text->of(*gap.card);
                return own && !with_both.contains(gap.peers) &&
                       own->text().find_first_of("0123456789") != std::string::npos;
            });
        }
    }

    void report(const Gap& gap) const {
        const bool is_alone = gap.filled + 1 == gap.peers->cards.size();
        const std::string sort =
            gap.peers->kind.empty()
                ? ""
                : fmt::format(" of {} {}", search_.survey.kind()->name, in_quotes(gap.peers->kind));
        search_.findings.add(
            Code::missing_value, *gap.card, gap.column->name,
            fmt::format("{} has no {}, but {}{} other designs{} have one", title_of(*gap.card),
                        gap.column->name, is_alone ? "all " : "",
                        thousands(static_cast<std::int64_t>(gap.filled)), sort),
            gap.column->role == Role::number ? "fill it in, with 0 if that is meant"
                                             : "fill it in");
    }

    const SlipSearch& search_;
    Peers everyone_;
    std::map<std::string, Peers> kinds_;
    std::unordered_map<const Card*, const Peers*> peers_of_;
    std::vector<const Column*> categories_, texts_;
};

} // namespace

void find_missing_values(const SlipSearch& search) { GapSearch(search).run(); }

} // namespace playproof::audit
