#include "app/balance_pictures.hpp"

#include "base/parallel.hpp"
#include "render/png.hpp"

#include <algorithm>

namespace playproof::app {
namespace {

struct ThumbnailBudget {
    std::size_t count;
    double longest_side; ///< in pixels
};

constexpr ThumbnailBudget full_thumbnails{300, 240};
constexpr ThumbnailBudget quick_thumbnails{60, 130};

} // namespace

std::map<std::string, std::string> draw_balance_pictures(const lab::Balance& balance,
                                                         layout::Composer& composer, int jobs) {
    const ThumbnailBudget budget = balance.quick ? quick_thumbnails : full_thumbnails;
    std::vector<const lab::CardVerdict*> cards;
    for (const lab::CardVerdict& card : balance.cards) cards.push_back(&card);
    std::ranges::stable_partition(
        cards, [](const lab::CardVerdict* card) { return card->verdict != lab::Verdict::none; });
    cards.resize(std::min(cards.size(), budget.count));

    std::vector<render::Painter> painters(static_cast<std::size_t>(jobs));
    std::vector<std::optional<layout::Composer>> composers(painters.size());
    std::vector<std::string> files(cards.size());
    parallel_for(cards.size(), jobs, [&](std::size_t at, int worker) {
        if (!composers[worker]) composers[worker] = composer.another();
        const lab::Design& design = cards[at]->design;
        try {
            const face::FacePtr face = composers[worker]->face({design.deck, design.card});
            if (!face) return;
            const double dpi =
                budget.longest_side / std::max(face->size.width, face->size.height).in();
            files[at] = render::png_of(painters[worker], *face, {.dpi = dpi, .cut_out = true});
        } catch (const Failure&) {
            files[at].clear();
        }
    });
    std::map<std::string, std::string> pictures;
    for (std::size_t at = 0; at < cards.size(); ++at) {
        if (!files[at].empty()) pictures[cards[at]->design.key] = std::move(files[at]);
    }
    return pictures;
}

} // namespace playproof::app
