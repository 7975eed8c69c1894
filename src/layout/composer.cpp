#include "layout/composer.hpp"

#include "base/text.hpp"
#include "layout/block.hpp"
#include "layout/findings.hpp"
#include "script/expressions.hpp"
#include "typeset/fonts.hpp"
#include "typeset/paragraph.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace playproof::layout {
namespace {

/// A text that overflows also overflows each group round it. Only the first is kept.
void drop_echoes(std::vector<Diagnostic>& findings) {
    std::set<std::string> seen;
    std::erase_if(findings, [&](const Diagnostic& each) {
        return each.code == Code::text_overflow &&
               !seen.insert(each.place.to_text() + each.details.to_toml()).second;
    });
}

void lay_out(Workshop& workshop, const Layout& layout, const FaceRequest& request, Face& face) {
    Diagnostics findings;
    Scope scope(workshop, layout, request, findings);
    std::vector<Block> blocks;
    make_blocks(scope, layout.elements, nullptr, blocks);
    for (Block& block : blocks) block.draw_within(std::nullopt, face.items);
    face.items.shrink_to_fit();
    face.differs_by_copy = scope.differs_by_copy();
    findings.drop_repeats();
    drop_echoes(findings.all());
    face.findings = std::move(findings.all());
    for (Diagnostic& finding : face.findings)
        name_the_card(finding, workshop.library().game(), request);
}

RichText read_text(Library& library, std::string_view text, const TextSource& source,
                   Emphasis emphasis, Diagnostics& diagnostics) {
    const FaceRequest no_card{.language = source.language};
    const Origin origin{.place = source.place};
    Wording wording(library, no_card, source.names, diagnostics);
    return wording.parse(wording.fill_in(text, origin), origin, emphasis);
}

} // namespace

struct Composer::State : Workshop {
    using Workshop::Workshop;
};

Composer::Composer(const Game& game)
    : Composer(std::make_unique<State>(std::make_shared<Library>(game))) {}
Composer::Composer(std::unique_ptr<State> state) : state_(std::move(state)) {}
Composer::Composer(Composer&& other) noexcept = default;
Composer& Composer::operator=(Composer&& other) noexcept = default;
Composer::~Composer() = default;

Composer Composer::another() const {
    return Composer(std::make_unique<State>(state_->shared_library()));
}

const Game& Composer::game() const { return state_->library().game(); }

FacePtr Composer::face(const FaceRequest& request) {
    const Card& card = *request.card;
    if (request.side == Side::back && !card.back) return nullptr;
    Library& library = state_->library();
    Library::FaceKey key{&card, request.side, language_of(game(), request), 0};
    if (FacePtr first = library.finished(key);
        first && (request.copy == 0 || !first->differs_by_copy))
        return first;
    std::get<int>(key) = request.copy;
    if (FacePtr copy = library.finished(key)) return copy;

    auto face = std::make_shared<Face>(Face{request.deck->size, request.deck->shape});
    const LoadedLayout& loaded =
        library.layout(request.side == Side::back ? *card.back : card.layout, *request.deck);
    if (loaded.layout) {
        lay_out(*state_, *loaded.layout, request, *face);
    } else {
        face->findings = loaded.mistakes.all();
    }
    if (!face->differs_by_copy) std::get<int>(key) = 0;
    library.keep(key, face);
    return face;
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
    const script::Evaluated names = state_->lua().names_in(expression);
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
    Scope scope(*state_, no_layout, request, findings);
    const std::set<std::string>& fields = state_->library().field_names();
    bool lacks_a_field = false;
    for (const Value& name : as_list(names.value)) {
        if (Workshop::is_function(name.text()) ||
            !scope.evaluate(name.text(), {}).value.is_nothing())
            continue;
        lacks_a_field = true;
        if (fields.contains(name.text())) continue;
        throw Failure(Code::unknown_name, fmt::format("no card has a field \"{}\"", name.text()),
                      {},
                      suggest(name.text(), scope.wording().known_names()) +
                          " (text needs quotes: kind == 'gold')");
    }
    const bool result = is_true(scope.evaluate(expression, {}).value);
    if (findings.count(Severity::error) == 0 || lacks_a_field) return result;
    const Diagnostic& fault = findings.all().back();
    throw Failure(fault.code, fmt::format("\"{}\": {}", card.title(), fault.message), card.place,
                  fault.hint);
}

RichText Composer::card_text(std::string_view text, const TextSource& source,
                             Diagnostics& diagnostics) {
    return read_text(state_->library(), text, source, Emphasis::read, diagnostics);
}

RichText Composer::fill_in(const Span& span, const TextSource& source, Diagnostics& diagnostics) {
    RichText parts =
        read_text(state_->library(), span.text, source, Emphasis::as_typed, diagnostics);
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
    return Paragraph(state_->fonts(), std::move(clean), std::move(own)).set(style.size, {}, width);
}

PicturePtr Composer::icon(std::string_view name) { return state_->library().icon(name); }

PicturePtr Composer::picture(const fs::path& path, const Place& named_at) {
    return state_->library().picture(path, named_at);
}

std::vector<fs::path> Composer::unreadable_fonts() const {
    return state_->library().fonts().unreadable();
}

std::vector<fs::path> Composer::files() const { return state_->library().files(); }

} // namespace playproof::layout
