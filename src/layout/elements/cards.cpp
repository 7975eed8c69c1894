#include "layout/compose/block.hpp"
#include "layout/fan.hpp"
#include "layout/page.hpp"

#include <fmt/core.h>

namespace playproof::layout {
namespace {

constexpr std::size_t most_in_a_fan = 60;

class FanContent : public Content {
public:
    FanContent(const Attributes& attributes, std::vector<FacePtr> faces)
        : origin_(attributes.origin()),
          fan_(std::move(faces), attributes.number("turn"), attributes.number("step")),
          largest_(attributes.number("largest")),
          edge_(read_colour(attributes.value("edge")).value_or(black)),
          share_left_(attributes.share_before("align", 0.5)),
          share_above_(attributes.share_before("valign", 0.5)) {}

    Sizing sizing() const override { return Sizing::scaling; }
    Size measure(Size room, double /*shrink*/) override { return fan_.size_in(room, largest_); }

    void draw(const Rect& box, double shrink, Items& items) override {
        const Rect place = aligned(measure(box.size(), shrink), box, share_left_, share_above_);
        for (Item& item : fan_.drawn(place, edge_)) {
            item.origin = origin_;
            items.push_back(std::move(item));
        }
    }

private:
    std::shared_ptr<const Origin> origin_;
    Fan fan_;
    double largest_;
    Colour edge_;
    double share_left_, share_above_;
};

std::unique_ptr<Content> make_cards(Attributes& attributes) {
    Scope& scope = attributes.scope();
    const Origin at = attributes.origin_of("cards");
    const PageRequest* page = scope.request().page;
    if (!page) {
        scope.resolver().report(at, Severity::error, Code::bad_value,
                                "only a page of the kit can show other cards",
                                "use an image here, or name this layout under [print.layouts]");
        return nullptr;
    }
    const Value given = attributes.value("cards");
    Value::List names = is_true(given) ? as_list(given) : Value::List();
    const double most = attributes.has_own("most") ? attributes.number("most") : most_in_a_fan + 1;
    if (static_cast<double>(names.size()) > most) names.resize(static_cast<std::size_t>(most));
    if (names.size() > most_in_a_fan) {
        scope.resolver().report(at, Severity::error, Code::too_large,
                                fmt::format("one element shows at most {} cards", most_in_a_fan),
                                "share them among several elements");
        return nullptr;
    }
    constexpr int cost_in_elements = 40;
    std::vector<FacePtr> faces;
    for (const Value& name : names) {
        if (!scope.budget().spend(FaceBudget::Use::elements, cost_in_elements, at.place)) break;
        if (FacePtr face = page->card(name.to_text(), at.place)) faces.push_back(std::move(face));
    }
    return faces.empty() ? nullptr : std::make_unique<FanContent>(attributes, std::move(faces));
}

} // namespace

const ElementType& cards_element() {
    static const std::vector<Key> own{
        {"cards", form::content,
         R"(A card, or a list: `["prizes/hex", "back:prizes"]`. A deck's id is its first card.)",
         Needed{R"(cards = ["deck/card"])"}},
        {"most", form::positive, "Shows only so many, from the start of the list.",
         Otherwise{"all"}},
        {"turn", form::number, "Degrees from each card to the next. 0 lays them in a row.",
         Default{Fan::usual_turn}},
        {"step", form::positive, "From each centre to the next, times a card's width.",
         Default{Fan::usual_step}},
        {"largest", form::positive, "The most that they are enlarged to fill the box.", Default{1}},
        {"edge", form::colour, "The colour of the line round each.", Default{"#62626b"}}};
    static const ElementType type{"cards", element_keys(own), make_cards};
    return type;
}

} // namespace playproof::layout
