#include "layout/composer.hpp"

#include "base/text.hpp"
#include "layout/compose/block.hpp"
#include "layout/findings.hpp"
#include "script/expressions.hpp"
#include "typeset/fonts.hpp"
#include "typeset/paragraph.hpp"

#include <fmt/core.h>

#include <mutex>

namespace playproof::layout {
namespace {

void lay_out(ThreadTools& tools, const Layout& layout, const FaceRequest& request, Face& face) {
    Diagnostics findings;
    Scope scope(tools, layout, request, findings);
    std::vector<ElementBlock> blocks;
    make_blocks(scope, layout.elements, nullptr, blocks);
    for (ElementBlock& block : blocks) block.draw_within(std::nullopt, face.items);
    face.items.shrink_to_fit();
    face.differs_by_copy = scope.differs_by_copy();
    face.left_off = std::move(scope.left_off());
    findings.drop_repeats();
    face.findings = std::move(findings.all());
    for (Diagnostic& finding : face.findings) name_the_card(finding, tools.cache().game(), request);
}

RichText read_text(LayoutCache& cache, std::string_view text, const TextSource& source,
                   Emphasis emphasis, Diagnostics& diagnostics) {
    const FaceRequest no_card{.language = source.language};
    const Origin origin{.place = source.place};
    TextResolver resolver(cache, no_card, source.names, diagnostics);
    return resolver.parse(resolver.fill_in(text, origin), origin, emphasis);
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

    auto face = std::make_shared<Face>(Face{request.deck->size, request.deck->shape});
    const LoadedLayout& loaded =
        cache.layout(request.side == Side::back ? *card.back : card.layout, *request.deck);
    if (loaded.layout) {
        lay_out(*tools_, *loaded.layout, request, *face);
    } else {
        face->findings = loaded.mistakes.all();
    }
    if (!face->differs_by_copy) std::get<int>(key) = 0;
    cache.keep(key, face);
    return face;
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
    return std::make_shared<const Face>(Face{.size = request.deck->size,
                                             .shape = request.deck->shape,
                                             .items = {{DeferredItems{make, summary->fingerprint}}},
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
    Scope scope(*tools_, no_layout, request, findings);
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

RichText Composer::fill_in(const Span& span, const TextSource& source, Diagnostics& diagnostics) {
    RichText parts = read_text(tools_->cache(), span.text, source, Emphasis::as_typed, diagnostics);
    for (Span& part : parts)
        part = {std::move(part.text), span.bold, span.italic,
                std::move(part.icon), span.font, span.colour};
    return parts;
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
