#include "layout/composer.hpp"

#include "base/text.hpp"
#include "layout/compose/block.hpp"
#include "layout/compose/keyword_setter.hpp"
#include "layout/findings.hpp"
#include "layout/page.hpp"
#include "script/expressions.hpp"
#include "typeset/fonts.hpp"
#include "typeset/paragraph.hpp"

#include <fmt/core.h>

#include <mutex>

namespace playproof::layout {
namespace {

/// A text that still has no settled place is fitted to the last that it got.
constexpr int most_rounds = 4;

/// What flows is drawn last, so that it nearly always knows what is in its way.
Items draw_blocks(std::vector<ElementBlock>& blocks) {
    std::vector<Items> drawn(blocks.size());
    for (const bool flowing : {false, true}) {
        for (std::size_t index = 0; index < blocks.size(); ++index) {
            if (blocks[index].flows() == flowing)
                blocks[index].draw_within(std::nullopt, drawn[index]);
        }
    }
    Items items;
    for (Items& each : drawn) std::ranges::move(each, std::back_inserter(items));
    return items;
}

/// Returns whether anything overflows.
bool lay_out_once(ThreadTools& tools, const Layout& layout, const FaceRequest& request,
                  Placements& placements, Face& face) {
    Diagnostics findings;
    Scope scope(tools, layout, request, findings, placements);
    std::vector<ElementBlock> blocks;
    make_blocks(scope, layout.elements, nullptr, blocks);
    face.items = draw_blocks(blocks);
    face.items.shrink_to_fit();
    face.differs_by_copy = scope.differs_by_copy();
    face.left_off = std::move(scope.left_off());
    findings.drop_repeats();
    face.findings = std::move(findings.all());
    for (Diagnostic& finding : face.findings) {
        if (!request.page) name_the_card(finding, tools.cache().game(), request);
    }
    return scope.resolver().overflows();
}

/// Returns the sizes that its texts with `same_size` took.
TextSizes lay_out(ThreadTools& tools, const Layout& layout, const FaceRequest& request,
                  const TextSizes* shared, Face& face,
                  std::vector<PlacedElement>* placed = nullptr) {
    Placements placements;
    placements.placed = placed;
    placements.shared_sizes = shared;
    for (int round = 1;; ++round) {
        lay_out_once(tools, layout, request, placements, face);
        if (round == most_rounds || !placements.needs_another_round()) return placements.used_sizes;
    }
}

/// The smallest of the sizes that the deck's cards with this layout would take on their own.
TextSizes survey_sizes(ThreadTools& tools, const Layout& layout, FaceRequest request) {
    TextSizes smallest;
    for (const Card& card : request.deck->cards) {
        for (const Side side : {Side::front, Side::back}) {
            const LayoutRef* own = side == Side::front ? &card.layout
                                   : card.back         ? &*card.back
                                                       : nullptr;
            if (!own || tools.cache().layout(*own, *request.deck).layout.get() != &layout) continue;
            request = {request.deck, &card, side, request.language};
            Face trial;
            for (const auto& [element, size] : lay_out(tools, layout, request, nullptr, trial)) {
                Length& least = smallest.try_emplace(element, size).first->second;
                least = std::min(least, size);
            }
        }
    }
    return smallest;
}

const TextSizes* shared_sizes(ThreadTools& tools, const Layout& layout,
                              const FaceRequest& request) {
    if (!layout.shares_sizes) return nullptr;
    const std::string language = language_of(tools.cache().game(), {.language = request.language});
    return &tools.cache().shared_sizes(layout, language,
                                       [&] { return survey_sizes(tools, layout, request); });
}

RichText read_text(LayoutCache& cache, std::string_view text, const TextSource& source,
                   Emphasis emphasis, Diagnostics& diagnostics) {
    const FaceRequest no_card{.language = source.language};
    const Origin origin{.place = source.place};
    TextResolver resolver(cache, no_card, source.names, diagnostics);
    return with_keywords(resolver.parse(resolver.fill_in(text, origin), origin, emphasis), false,
                         resolver, origin);
}

} // namespace

/// Makes deferred items for whichever thread asks.
struct Composer::Remaker {
    explicit Remaker(Composer own) : composer(std::move(own)) {}

    std::mutex lock;
    Composer composer;
};

Composer::Composer(const Game& game) : Composer(std::make_shared<LayoutCache>(game)) {}
Composer::Composer(std::shared_ptr<LayoutCache> cache)
    : tools_(std::make_unique<ThreadTools>(std::move(cache))) {}
Composer::Composer(Composer&& other) noexcept = default;
Composer& Composer::operator=(Composer&& other) noexcept = default;
Composer::~Composer() = default;

Composer Composer::another() const { return Composer(tools_->shared_cache()); }

const Game& Composer::game() const { return tools_->cache().game(); }

FacePtr Composer::face(const FaceRequest& request) {
    const Card& card = *request.card;
    if (request.side == Side::back && !card.back) return nullptr;
    LayoutCache& cache = tools_->cache();
    LayoutCache::FaceKey key{&card, request.side, language_of(game(), request), 0};
    if (FacePtr first = cache.finished(key);
        first && (request.copy == 0 || !first->differs_by_copy))
        return first;
    std::get<int>(key) = request.copy;
    if (FacePtr copy = cache.finished(key)) return copy;

    auto face = std::make_shared<Face>(Face{request.deck->size, shape_of(request)});
    const LoadedLayout& loaded =
        cache.layout(request.side == Side::back ? *card.back : card.layout, *request.deck);
    if (loaded.layout) {
        lay_out(*tools_, *loaded.layout, request, shared_sizes(*tools_, *loaded.layout, request),
                *face);
    } else {
        face->findings = loaded.mistakes.all();
    }
    if (!face->differs_by_copy) std::get<int>(key) = 0;
    cache.keep(key, face);
    return face;
}

LaidPage Composer::page(const PageRequest& request) {
    const Deck& deck = tools_->cache().page_deck(request.size);
    const LoadedLayout& loaded = tools_->cache().page_layout(request.layout);
    auto face = std::make_shared<Face>(Face{deck.size, deck.shape});
    if (!loaded.layout) {
        face->findings = loaded.mistakes.all();
        return {.face = std::move(face), .is_readable = false};
    }
    const FaceRequest as_card{
        .deck = &deck, .card = deck.cards.data(), .language = request.language, .page = &request};
    Placements placements;
    for (int round = 1;; ++round) {
        const bool overflows = lay_out_once(*tools_, *loaded.layout, as_card, placements, *face);
        if (round == most_rounds || !placements.needs_another_round())
            return {.face = std::move(face), .overflows = overflows};
    }
}

std::vector<PlacedElement> Composer::placed_elements(const FaceRequest& request) {
    std::vector<PlacedElement> placed;
    const Card& card = *request.card;
    if (request.side == Side::back && !card.back) return placed;
    const auto& layout =
        tools_->cache()
            .layout(request.side == Side::back ? *card.back : card.layout, *request.deck)
            .layout;
    Face face;
    if (layout)
        lay_out(*tools_, *layout, request, shared_sizes(*tools_, *layout, request), face, &placed);
    return placed;
}

FacePtr Composer::face_to_hold(const FaceRequest& request) {
    const auto summary_of = [&](int copy) {
        return tools_->cache().summary(
            {request.card, request.side, language_of(game(), request), copy});
    };
    const auto find_summary = [&] {
        const auto first = summary_of(0);
        return first && !first->differs_by_copy ? first : summary_of(request.copy);
    };
    auto summary = find_summary();
    if (!summary) {
        FacePtr made = face(request);
        summary = find_summary();
        if (!summary) return made;
    }
    if (!remaker_) remaker_ = std::make_shared<Remaker>(another());
    const auto make = [remaker = remaker_, request] {
        const std::scoped_lock guard(remaker->lock);
        return remaker->composer.face(request);
    };
    return std::make_shared<const Face>(
        Face{.size = request.deck->size,
             .shape = shape_of(request),
             .items = {{DeferredItems{make, summary->fingerprint, summary->unnumbered}}},
             .differs_by_copy = summary->differs_by_copy});
}

FacePtr Composer::stamped(const FacePtr& face, std::string_view stamp) {
    const TextStyle style{.size = 4.5_pt,
                          .colour = Colour::rgb(0x333333),
                          .align = Align::centre,
                          .outline = {white, 0.9_pt},
                          .wrap = false};
    const TextBlock text = set({{.text = std::string(stamp)}}, style, face->size.width);
    auto result = std::make_shared<Face>(*face);
    result->items.push_back(text.placed({{}, face->size.height - text.height - 0.8_mm}));
    return result;
}

bool Composer::holds(std::string_view condition, const Deck& deck, const Card& card) {
    const std::string expression(trim(condition));
    const script::Evaluated names = tools_->lua().names_in(expression);
    if (names.failed()) {
        throw Failure(
            Code::bad_expression,
            fmt::format("cannot read the condition \"{}\": {}", expression, names.error), {},
            names.hint.empty() ? "write it as Lua, such as \"cost > 2 and kind == 'gold'\""
                               : names.hint);
    }
    const Layout no_layout;
    const FaceRequest request{&deck, &card};
    Diagnostics findings;
    Placements placements;
    Scope scope(*tools_, no_layout, request, findings, placements);
    const std::set<std::string>& fields = tools_->cache().field_names();
    bool lacks_a_field = false;
    for (const Value& name : as_list(names.value)) {
        if (ThreadTools::is_function(name.text()) ||
            !scope.evaluate(name.text(), {}).value.is_nothing())
            continue;
        lacks_a_field = true;
        if (fields.contains(name.text())) continue;
        throw Failure(Code::unknown_name, fmt::format("no card has a field \"{}\"", name.text()),
                      {},
                      suggest(name.text(), scope.resolver().known_names()) +
                          " (text needs quotes: kind == 'gold')");
    }
    const bool result = is_true(scope.evaluate(expression, {}).value);
    const std::optional<Scope::EvaluationError>& error = scope.last_error();
    if (!error || lacks_a_field) return result;
    throw Failure(Code::bad_expression, fmt::format("\"{}\": {}", card.title(), error->message),
                  card.place, error->hint);
}

RichText Composer::card_text(std::string_view text, const TextSource& source,
                             Diagnostics& diagnostics) {
    return read_text(tools_->cache(), text, source, Emphasis::read, diagnostics);
}

std::string Composer::with_names(std::string_view text, const TextSource& source,
                                 Diagnostics& diagnostics) {
    const FaceRequest no_card{.language = source.language};
    return TextResolver(tools_->cache(), no_card, source.names, diagnostics)
        .fill_in(text, {.place = source.place});
}

RichText Composer::fill_in(const Span& span, const TextSource& source, Diagnostics& diagnostics) {
    RichText parts = read_text(tools_->cache(), span.text, source, Emphasis::as_typed, diagnostics);
    for (Span& part : parts) part.put_within(span);
    return parts;
}

std::vector<std::pair<RichText, RichText>> Composer::glossary(const std::string& language,
                                                              Diagnostics& diagnostics) {
    const FaceRequest no_card{.language = language};
    const Fields no_fields;
    TextResolver resolver(tools_->cache(), no_card, no_fields, diagnostics);
    std::vector<std::pair<RichText, RichText>> entries;
    for (const Keyword& keyword : game().vocabulary.keywords)
        entries.push_back(glossary_entry(keyword, resolver));
    std::ranges::stable_sort(entries, {}, [](const auto& entry) {
        return std::string(
            GlibText(g_utf8_normalize(lower(entry.first.back().text).c_str(), -1, G_NORMALIZE_NFD))
                .get());
    });
    return entries;
}

const Diagnostics& Composer::vocabulary_mistakes() const {
    return tools_->cache().lexicon().mistakes();
}

TextBlock Composer::set(const RichText& text, const TextStyle& style, Length width) {
    TextStyle own = style;
    if (own.language.empty()) own.language = game().languages.front();
    RichText clean = text;
    for (Span& span : clean) span.text = clean_text(span.text);
    return Paragraph(tools_->fonts(), std::move(clean), std::move(own)).set(style.size, {}, width);
}

PicturePtr Composer::icon(std::string_view name) { return tools_->cache().icon(name); }

PicturePtr Composer::picture(const fs::path& path, const Place& named_at) {
    return tools_->cache().picture(path, named_at);
}

std::vector<fs::path> Composer::unreadable_fonts() const {
    return tools_->cache().fonts().unreadable();
}

std::vector<fs::path> Composer::files() const { return tools_->cache().files(); }

} // namespace playproof::layout
