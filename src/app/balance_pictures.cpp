#include "app/balance_pictures.hpp"

#include "app/thumbnails.hpp"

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
        cards, [](const lab::CardVerdict* card) { return !card->remarks.empty(); });
    cards.resize(std::min(cards.size(), budget.count));

    std::vector<layout::FaceRequest> faces;
    for (const lab::CardVerdict* card : cards)
        faces.push_back({card->design.deck, card->design.card});
    std::vector<std::string> files = draw_thumbnails(faces, budget.longest_side, composer, jobs);
    std::map<std::string, std::string> pictures;
    for (std::size_t at = 0; at < cards.size(); ++at) {
        if (!files[at].empty()) pictures[cards[at]->design.key] = std::move(files[at]);
    }
    return pictures;
}

} // namespace playproof::app
