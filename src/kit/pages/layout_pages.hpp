#pragma once

// The cover, the box, the forms and the sell sheet are layouts. The kit gives each the names that
// all have and some of its own, and checks the faces as it does a card's.

#include "kit/parts.hpp"
#include "kit/rulebook/game_facts.hpp"
#include "layout/page.hpp"

namespace playproof::kit {

/// Lays out one of the kit's pages, and reports its faults.
class PageMaker {
public:
    /// `what` is its name in findings: "the cover". `cover_cards` has at most `most_cards`.
    PageMaker(const Kit& kit, const PrintList& entries, LayoutRef layout, std::string what,
              std::size_t most_cards = 5);
    PageMaker(const PageMaker&) = delete;
    PageMaker& operator=(const PageMaker&) = delete;

    void set(std::string_view name, Value value) { names_.set(name, std::move(value)); }
    /// Makes it an error for the built-in layout to overflow, where the designer can cure that.
    void insist_on_fit() { must_fit_ = true; }

    /// One face. Its background should reach `bleed` past its edges.
    face::FacePtr face(Size size, Length bleed = {});
    /// On the kit's paper. The items of `lists` run on, in order, over as many pages as they need.
    std::vector<pdf::Page> pages(const Value::Map& lists = {});
    /// How a face of this page goes on paper.
    pdf::Layer layer(face::FacePtr face, const face::Transform& transform = {},
                     face::Path clip = {}) const;

private:
    /// Which of the lists' items a page has, counted through them all.
    struct Share {
        std::size_t first = 0, count = 0;
    };

    layout::LaidPage lay_out(Size size);
    layout::LaidPage lay_out(const Value::Map& lists, Share share, std::size_t page,
                             std::size_t pages);
    std::vector<Share> share_out(const Value::Map& lists, std::size_t total);
    face::FacePtr card_named(const std::string& name, const Place& place) const;
    void report(const layout::LaidPage& laid, Length bleed);
    bool is_own() const { return !layout_.file.empty(); }

    const Kit& kit_;
    const PrintList& entries_;
    LayoutRef layout_;
    std::string what_;
    GameFacts facts_;
    Value names_;
    bool must_fit_ = false;
    int faces_checked_ = 0;
};

} // namespace playproof::kit
