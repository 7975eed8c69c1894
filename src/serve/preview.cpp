#include "serve/preview.hpp"

#include "app/print.hpp"
#include "base/fingerprint.hpp"
#include "base/text.hpp"
#include "bots/strategy_spec.hpp"
#include "render/png.hpp"
#include "serve/page_findings.hpp"
#include "serve/playtests/handouts.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace playproof::serve {
namespace {

/// Keeps a picture of a large board within the memory of a small machine.
constexpr double most_preview_pixels = 12e6;

/// From an element's first line to the blank line or heading after it.
std::string element_source(const Place& place) {
    constexpr int most_lines = 14;
    std::string text = quoted_line(place);
    for (int line = place.line + 1; text.starts_with("[[") && line < place.line + most_lines;
         ++line) {
        const std::string next = quoted_line({place.source, line});
        if (next.empty() || next.starts_with('[')) break;
        text += '\n' + next;
    }
    return text;
}

Value element_entry(const face::Origin& origin) {
    return Value::Map{{"name", origin.element},
                      {"place", origin.place.to_text()},
                      {"quote", element_source(origin.place)},
                      {"field", origin.field},
                      {"field_place", origin.field_place.to_text()}};
}

std::string printed_text(const face::Face& face) {
    std::string text;
    for (const face::Leaf& leaf : face::leaves(face)) {
        if (const auto* line = std::get_if<face::TextItem>(&leaf.item->what))
            text += line->text() + ' ';
    }
    return text;
}

Value shares_of(const Rect& box, Size whole) {
    return Value::List{box.x / whole.width, box.y / whole.height, box.width / whole.width,
                       box.height / whole.height};
}

const LayoutRef& layout_of(const layout::FaceRequest& request) {
    return request.side == layout::Side::back ? request.card->back.value() : request.card->layout;
}

/// With its fields as they are printed in that language.
Card in_language(const Game& game, const Deck& deck, const Card& card,
                 const std::string& language) {
    Card worded = card;
    const Translation* translation = game.translation(card.lang.empty() ? language : card.lang);
    if (!translation) return worded;
    for (Field& field : worded.fields)
        field = translation->field(deck, card, field.name).value_or(field);
    return worded;
}

std::string name_in_language(const Game& game, const Deck& deck, const std::string& language) {
    const Translation* translation = game.translation(language);
    const bool has_name = translation && translation->deck_names.contains(deck.id);
    return has_name ? translation->deck_names.at(deck.id) : deck.name;
}

/// Changes when anything that a drag relies on does.
std::string stamp_of(const std::vector<layout::PlacedElement>& placed, const face::Face& face) {
    Fingerprint stamp;
    for (const layout::PlacedElement& each : placed) stamp.add(each.keys.to_value().to_toml());
    return stamp.add(face::fingerprint(face)).hex();
}

} // namespace

std::shared_ptr<Preview> PreviewCache::open(app::Project project) {
    return thread_.call([&] {
        auto preview = std::make_shared<Preview>(std::move(project), *this);
        std::erase_if(previews_, [](const auto& each) { return each.expired(); });
        const auto latest = previews_.empty() ? nullptr : previews_.front().lock();
        if (latest && !latest->offered_.empty()) last_shown_ = latest;
        previews_.insert(previews_.begin(), preview);
        // They hold decoded pictures, which would otherwise pile up save after save.
        painters_.clear();
        return preview;
    });
}

std::optional<std::string> PreviewCache::png(const PictureRequest& request) {
    return thread_.call([&]() -> std::optional<std::string> {
        for (const auto& each : previews_) {
            const auto preview = each.lock();
            if (!preview || !preview->offered_.contains(request.key)) continue;
            const auto& [face, is_page, inks] = preview->offered_.at(request.key);
            const double area = face->size.width.in() * face->size.height.in();
            const double dpi = std::min(request.dpi, std::sqrt(most_preview_pixels / area));
            const render::PaintOptions options{inks.low_ink || request.low_ink,
                                               inks.guides || request.guides};
            const auto painter = painters_.try_emplace({options.guides, options.low_ink}, options);
            const bool rounded = !is_page && face->shape == Shape::card;
            const render::RasterOptions raster{
                dpi, {}, !is_page, rounded ? 3_mm : Length(), is_page};
            return render::encode_png(render::rasterise(painter.first->second, *face, raster).get(),
                                      dpi);
        }
        return std::nullopt;
    });
}

Preview::Preview(app::Project project, PreviewCache& previews)
    : project_(std::move(project)), thread_(previews.thread_), composer_(project_.game) {}

Value Preview::info() const {
    const Game& game = project_.game;
    Value variants = Value::List{};
    for (const Variant& variant : game.variants) {
        const bool chosen = std::ranges::count(game.selection.variants, variant.name) > 0;
        variants.push(
            Value::Map{{"name", variant.name}, {"about", variant.about}, {"chosen", chosen}});
    }
    Value offered_bots;
    for (const bots::BotKind& kind : bots::bot_kinds()) {
        if (kind.name == bots::strategy_kind) continue;
        offered_bots.push(Value::Map{{"name", kind.name}, {"label", kind.label}});
    }
    for (const std::string& name : bots::strategies_of(game)) {
        offered_bots.push(Value::Map{{"name", name}, {"label", name}});
    }
    Value names = Value::Map{};
    for (const Translation& translation : game.translations)
        names.set(translation.language, translation.game_name.value_or(game.name));
    return Value::Map{{"name", game.name},
                      {"names", names},
                      {"players", Value::Map{{"min", game.players.min}, {"max", game.players.max}}},
                      {"languages", Value::List(game.languages.begin(), game.languages.end())},
                      {"variants", variants},
                      {"bots", offered_bots},
                      {"has_rules", game.rules != nullptr}};
}

void Preview::require_language(const std::string& language) const {
    const std::vector<std::string>& known = project_.game.languages;
    if (language.empty() || std::ranges::count(known, language) > 0) return;
    throw Failure(Code::bad_request, fmt::format("the game has no language \"{}\"", language), {},
                  suggest(language, known));
}

Value Preview::offer(const face::FacePtr& face, bool is_page, Inks inks) {
    if (!face) return {};
    Fingerprint look;
    look.add(face::fingerprint(*face)).add(is_page).add(inks.low_ink).add(inks.guides);
    const std::string key = look.hex();
    offered_.try_emplace(key, Offered{face, is_page, inks});
    return Value::Map{
        {"key", key}, {"width", face->size.width.mm()}, {"height", face->size.height.mm()}};
}

Value Preview::card_entry(const Deck& deck, const Card& card, const std::string& language) {
    const face::FacePtr front = composer_.face({&deck, &card, layout::Side::front, language});
    const Card worded = in_language(project_.game, deck, card, language);
    // Searching finds both what was typed and what is printed.
    std::string text;
    for (const Field& field : worded.fields) text += field.text() + ' ';
    text += printed_text(*front);
    return Value::Map{
        {"id", card.id},
        {"title", worded.title()},
        {"count", card.count},
        {"text", text},
        {"front", offer(front)},
        {"back", offer(composer_.face({&deck, &card, layout::Side::back, language}))}};
}

Value Preview::cards(const std::string& language) {
    require_language(language);
    return thread_.call([&] {
        Value decks = Value::List{};
        for (const Deck& deck : project_.game.decks) {
            Value cards = Value::List{};
            for (const Card& card : deck.cards) cards.push(card_entry(deck, card, language));
            Value entry = Value::Map{{"id", deck.id},
                                     {"name", name_in_language(project_.game, deck, language)},
                                     {"total", deck.total()},
                                     {"size", to_text(deck.size)}};
            decks.push(std::move(entry.set("cards", std::move(cards))));
        }
        return decks;
    });
}

Value Preview::print(const std::string& language) {
    require_language(language);
    return thread_.call([&]() -> Value {
        Diagnostics found;
        const app::SheetPreviews previews =
            app::sheet_previews(project_, composer_, language, found);
        Value sheets = Value::List{};
        for (const auto& [title, face] : previews.pages) {
            sheets.push(
                Value::Map{{"title", title},
                           {"picture", offer(face, true, {previews.low_ink, previews.guides})}});
        }
        return Value::Map{{"sheets", sheets},
                          {"findings", page_findings(found)},
                          {"would_print", previews.would_print}};
    });
}

layout::FaceRequest Preview::request_for(const FaceName& name) const {
    require_language(name.language);
    const Deck* deck = project_.game.deck(name.deck);
    const Card* card = deck ? deck->card(name.card) : nullptr;
    if (!card || (name.side == layout::Side::back && !card->back))
        throw Failure(Code::not_found, "the game has no such card or side", {}, "");
    return {deck, card, name.side, name.language};
}

Value Preview::elements(const FaceName& name) {
    const layout::FaceRequest request = request_for(name);
    const face::FacePtr face = thread_.call([&] { return composer_.face(request); });
    const auto placed = thread_.call([&] { return composer_.placed_elements(request); });

    Value::List elements;
    std::map<std::pair<std::string, int>, std::size_t> positions;
    for (const face::Leaf& leaf : face::leaves(*face)) {
        const auto box = face::overlap(leaf.bounds, face->trim());
        const face::Origin* origin = leaf.item->origin.get();
        if (!origin || !box) continue;
        const auto [at, added] =
            positions.try_emplace({origin->element, origin->place.line}, elements.size());
        if (added) elements.push_back(element_entry(*origin));
        Value boxes = elements[at->second]["boxes"];
        elements[at->second].set("boxes", boxes.push(shares_of(*box, face->size)));
    }
    for (const layout::PlacedElement& each : placed) {
        const auto [at, added] =
            positions.try_emplace({each.name, each.keys.place.line}, elements.size());
        if (added)
            elements.push_back(
                element_entry({each.name, each.keys.place}).set("boxes", Value::List{}));
        if (elements[at->second].find("handle")) continue;
        elements[at->second].set("handle",
                                 Value::Map{{"number", &each - placed.data()},
                                            {"box", shares_of(each.box, face->size)},
                                            {"moves", each.parent.has_value()},
                                            {"pans", cropped_picture(each, *face).has_value()}});
    }
    const LayoutRef& own = layout_of(request);
    return Value::Map{{"elements", elements},
                      {"picture", thread_.call([&] { return offer(face); })},
                      {"stamp", stamp_of(placed, *face)},
                      {"built_in", own.file.empty() ? own.name : ""}};
}

FileChange Preview::change_for(const Drag& drag) {
    const layout::FaceRequest request = request_for(drag.face);
    const face::FacePtr face = thread_.call([&] { return composer_.face(request); });
    const auto placed = thread_.call([&] { return composer_.placed_elements(request); });
    const LayoutRef& own = layout_of(request);
    if (drag.stamp != stamp_of(placed, *face) || drag.element >= placed.size())
        refuse_stale_edit(own.file.empty() ? project_.game.place.source->path() : own.file);
    if (!drag.moves_picture) return change_box(placed[drag.element], own, drag.shifts);
    return change_focus(placed[drag.element], *face, *request.card,
                        {drag.shifts.left, drag.shifts.top});
}

std::vector<FileChange> Preview::copy_of_layout(const FaceName& name) {
    return copy_layout(project_.game, request_for(name));
}

Value Preview::picture(const Deck& deck, const Card& card, layout::Side side,
                       const std::string& language) {
    // A game in play outlives the edit that takes a language out.
    const std::string spoken = project_.game.translation(language) ? language : "";
    const std::tuple name{&card, side, spoken};
    {
        const std::scoped_lock lock(pictures_lock_);
        if (const auto known = pictures_.find(name); known != pictures_.end()) return known->second;
    }
    Value made = thread_.call([&] { return offer(composer_.face({&deck, &card, side, spoken})); });
    const std::scoped_lock lock(pictures_lock_);
    return pictures_[name] = std::move(made);
}

Value Preview::rulebook(const std::string& language) {
    const std::string spoken = project_.game.translation(language) ? language : "";
    return thread_.call([&] {
        if (rulebooks_.contains(spoken)) return rulebooks_[spoken];
        Value pages = Value::List{};
        for (const face::FacePtr& page : rulebook_for_phones(composer_, spoken)) {
            pages.push(Value::Map{{"picture", offer(page, true)}, {"text", printed_text(*page)}});
        }
        return rulebooks_[spoken] = pages;
    });
}

Value Preview::feedback_form(const std::string& language) {
    const std::string spoken = project_.game.translation(language) ? language : "";
    return thread_.call([&] {
        Value& form = feedback_forms_[spoken];
        if (form.is_nothing()) form = feedback_form_for_screens(composer_, spoken);
        return form;
    });
}

std::vector<fs::path> Preview::files() {
    return thread_.call([&] { return composer_.files(); });
}

} // namespace playproof::serve
