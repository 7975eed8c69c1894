#include "layout/compose/cache.hpp"

#include "face/svg/svg.hpp"
#include "game/board.hpp"
#include "game/built_in.hpp"
#include "layout/file/layout_file.hpp"
#include "typeset/fonts.hpp"

namespace playproof::layout {
namespace {

/// Past this many, faces are made again when asked for, so that memory stays bounded.
constexpr std::size_t most_kept_faces = 2'500;

std::pair<fs::path, std::string> file_and_layer(const fs::path& named) {
    const std::string& text = named.native();
    const std::size_t mark = std::min(text.find(".svg#"), text.find(".SVG#"));
    if (std::error_code ignored; mark == std::string::npos || fs::exists(named, ignored))
        return {named, ""};
    return {text.substr(0, mark + 4), text.substr(mark + 5)};
}

} // namespace

LayoutCache::LayoutCache(const Game& game) : game_(game) {
    for (const Deck& deck : (game.written ? *game.written : game).decks) {
        for (const Card& card : deck.cards) {
            for (const Field& field : card.fields) field_names_.insert({field.name, field.label});
        }
        for (const Space& space : deck.spaces) {
            for (const Field& field : space.fields) field_names_.insert({field.name, field.label});
        }
    }
    for (const Deck& deck : game.decks) {
        for (const std::string& name : facts(deck).field_names) field_names_.insert(name);
    }
}

LayoutCache::~LayoutCache() = default;

const DeckFacts& LayoutCache::facts(const Deck& deck) {
    const std::scoped_lock guard(lock_);
    DeckFacts& facts = facts_[&deck];
    if (facts.cards_before.empty()) {
        facts = {all_field_names(deck), {0}};
        for (const Card& card : deck.cards)
            facts.cards_before.push_back(facts.cards_before.back() + card.count);
    }
    return facts;
}

const LoadedLayout& LayoutCache::layout(const LayoutRef& layout, const Deck& deck) {
    const std::scoped_lock guard(lock_);
    const auto [entry, is_new] =
        layouts_.try_emplace({layout.file.empty() ? layout.name : layout.file.string(), &deck});
    if (is_new) {
        LayoutContext context{deck, field_names_, entry->second.mistakes, &deck == &any_page_};
        entry->second.layout = read_layout(layout, context);
        files_.insert(context.files.begin(), context.files.end());
    }
    return entry->second;
}

const LoadedLayout& LayoutCache::page_layout(const LayoutRef& layout) {
    return this->layout(layout, any_page_);
}

const Deck& LayoutCache::page_deck(Size size) {
    const std::scoped_lock guard(lock_);
    Deck& deck = page_decks_[{size.width, size.height}];
    if (deck.cards.empty()) {
        deck.size = size;
        deck.shape = Shape::oblong;
        deck.place = game_.place;
        deck.cards.emplace_back();
    }
    return deck;
}

const FontCatalogue& LayoutCache::fonts() {
    std::call_once(fonts_once_, [&] { fonts_ = std::make_unique<FontCatalogue>(game_.fonts); });
    return *fonts_;
}

LayoutCache::LoadedPicture& LayoutCache::slot(const std::string& key) {
    const std::scoped_lock guard(lock_);
    return pictures_[key];
}

const Lexicon& LayoutCache::lexicon() {
    std::call_once(lexicon_once_, [&] { lexicon_ = std::make_unique<Lexicon>(*this); });
    return *lexicon_;
}

const TextSizes& LayoutCache::shared_sizes(const Layout& layout, const std::string& language,
                                           const std::function<TextSizes()>& survey) {
    std::unique_lock guard(lock_);
    auto& entry = sizes_[{&layout, language}];
    guard.unlock();
    std::call_once(entry.first, [&] { entry.second = survey(); });
    return entry.second;
}

PicturePtr LayoutCache::picture(const fs::path& named, const Place& named_at,
                                const Recolouring& recolouring) {
    const auto [path, layer] = file_and_layer(named);
    std::string key = named.string();
    for (const auto& [from, to] : recolouring) key += '\0' + from.to_text() + to.to_text();
    const bool is_changed = !layer.empty() || !recolouring.empty();
    const PicturePtr whole = is_changed ? picture(path, named_at) : nullptr;
    LoadedPicture& loaded = slot(key);
    std::call_once(loaded.once, [&, &path = path, &layer = layer] {
        try {
            const SvgFonts for_svg_text(fonts().config());
            loaded.picture =
                whole ? changed_svg(*whole, layer, recolouring) : game_pictures_.read(path);
        } catch (const Failure& failure) {
            loaded.fault = failure.diagnostic();
        }
        const std::scoped_lock guard(lock_);
        files_.insert(game_pictures_.file_of(path));
        files_.insert(path); // an address too, which is how `pull` learns of it
    });
    if (const auto& fault = loaded.fault) {
        throw Failure(fault->code, fault->message, named_at.source ? named_at : fault->place,
                      fault->hint);
    }
    return loaded.picture;
}

PicturePtr LayoutCache::icon(std::string_view name) {
    if (const auto own = game_.icons.find(std::string(name)); own != game_.icons.end()) {
        return picture(own->second.path, own->second.place);
    }
    const std::string path = "icons/" + std::string(name) + ".svg";
    const EmbeddedFile* file = find_embedded(built_in_layout_files(), path);
    if (!file) return nullptr;
    LoadedPicture& loaded = slot('\0' + path);
    std::call_once(loaded.once,
                   [&] { loaded.picture = read_svg(path, std::string(file->bytes), {}); });
    return loaded.picture;
}

std::vector<std::string> LayoutCache::icon_names() const {
    std::vector<std::string> names;
    for (const auto& [name, file] : game_.icons) names.push_back(name);
    for (std::string& name : built_in_icons()) names.push_back(std::move(name));
    return names;
}

std::vector<fs::path> LayoutCache::files() {
    const std::scoped_lock guard(lock_);
    return {files_.begin(), files_.end()};
}

FacePtr LayoutCache::finished(const FaceKey& key) {
    const std::scoped_lock guard(lock_);
    const auto found = faces_.find(key);
    return found == faces_.end() ? nullptr : found->second;
}

std::optional<FaceSummary> LayoutCache::summary(const FaceKey& key) {
    const std::scoped_lock guard(lock_);
    const auto found = summaries_.find(key);
    return found == summaries_.end() ? std::nullopt : std::optional(found->second);
}

void LayoutCache::keep(const FaceKey& key, const FacePtr& face) {
    std::unique_lock guard(lock_);
    if (faces_.size() < most_kept_faces) faces_.emplace(key, face);
    if (faces_.contains(key) || summaries_.contains(key)) return;
    guard.unlock();
    const FaceSummary summary{fingerprint(*face), unnumbered_fingerprint(*face),
                              face->differs_by_copy};
    guard.lock();
    summaries_.emplace(key, summary);
}

} // namespace playproof::layout
