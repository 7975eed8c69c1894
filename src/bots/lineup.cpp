#include "bots/lineup.hpp"

#include "base/strategy_name.hpp"
#include "base/text.hpp"
#include "bots/bot.hpp"
#include "bots/patience.hpp"
#include "bots/strategy_spec.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <exception>
#include <numeric>
#include <tuple>

namespace playproof::bots {
namespace {

constexpr std::int64_t most_iterations = 1'000'000;

const BotKind* find_kind(std::string_view name) {
    const auto kind = std::ranges::find(bot_kinds(), name, &BotKind::name);
    return kind == bot_kinds().end() ? nullptr : &*kind;
}

std::string hint_for_unknown(std::string_view name) {
    if (const auto close = nearest(name, built_in_bots())) {
        return fmt::format("did you mean \"{}\"?", *close);
    }
    std::string hint = "use ";
    for (const BotKind& kind : bot_kinds()) {
        if (kind.name != strategy_kind) hint += fmt::format("{}, ", kind.name);
        if (kind.iterations > 0) hint += fmt::format("{}:ITERATIONS, ", kind.name);
    }
    return hint + "or a strategy's file such as careful.lua";
}

std::optional<BotSpec> read_bot(std::string_view typed, const Game& game,
                                Diagnostics& diagnostics) {
    if (strategy_file(typed)) return read_strategy(typed, game, diagnostics);
    const std::size_t colon = typed.find(':');
    const std::string_view name = typed.substr(0, colon);
    const BotKind* kind = find_kind(name);
    if (!kind || name == strategy_kind) {
        diagnostics.refuse(Code::unknown_bot, fmt::format("there is no bot named \"{}\"", name), {},
                           hint_for_unknown(name));
        return std::nullopt;
    }
    BotSpec spec{std::string(typed), std::string(name), kind->iterations};
    if (colon == std::string_view::npos) return spec;
    const std::int64_t iterations = parse_whole(typed.substr(colon + 1)).value_or(0);
    if (kind->iterations == 0 || iterations < 1 || iterations > most_iterations) {
        diagnostics.refuse(Code::unknown_bot, fmt::format("\"{}\" is not a bot", typed), {},
                           kind->iterations == 0
                               ? fmt::format("{} takes no number", name)
                               : fmt::format("give from 1 to {} iterations, as in {}:200",
                                             thousands(most_iterations), name));
        return std::nullopt;
    }
    spec.iterations = static_cast<int>(iterations);
    spec.is_exact = true;
    return spec;
}

/// Answers whatever needs no imagining, so that the rules are suspended as seldom as can be.
class QuickAnswers : public rules::Policy {
public:
    QuickAnswers(Lineup& lineup, std::span<Random* const> streams) : lineup_(lineup) {
        random_seats = streams;
    }

    std::size_t choose(const table::MatchState& match) override {
        const table::Decision& decision = match.decision();
        const auto count = static_cast<std::uint32_t>(decision.count());
        if (count == 1) return 0;
        if (Random* const stream = random_seats[table::index(decision.seat)])
            return stream->below(count);
        if (lineup_.imagines(decision.seat)) return pause;
        try {
            return lineup_.choose();
        } catch (...) {
            // Thrown from here, it would pass for a fault of the rules.
            failure = std::current_exception();
            return pause;
        }
    }

    std::exception_ptr failure;

private:
    Lineup& lineup_;
};

} // namespace

std::vector<std::string> built_in_bots() {
    std::vector<std::string> names;
    for (const BotKind& kind : bot_kinds()) {
        if (kind.name != strategy_kind) names.emplace_back(kind.name);
    }
    return names;
}

std::vector<std::uint32_t>& every_option(const table::Decision& decision,
                                         std::vector<std::uint32_t>& list) {
    list.resize(decision.count());
    std::iota(list.begin(), list.end(), 0);
    return list;
}

bool is_trained(const BotSpec& bot) { return find_kind(bot.kind)->is_trained; }

std::string bots_usage() {
    std::vector<std::string> forms = built_in_bots();
    for (std::string& form : forms) form += find_kind(form)->iterations > 0 ? "[:N]" : "";
    forms.emplace_back("FILE.lua[:TEXT]");
    return listed(forms);
}

std::vector<BotSpec> parse_bots(std::string_view text, const Game& game, Diagnostics& diagnostics) {
    std::vector<BotSpec> specs;
    const std::vector<std::string> entries = split(text, ',');
    for (const std::string& entry : entries) {
        if (auto spec = read_bot(trim(entry), game, diagnostics)) specs.push_back(std::move(*spec));
    }
    if (game.players.max > 0 && std::ssize(entries) > game.players.max) {
        diagnostics.refuse(Code::unknown_bot,
                           fmt::format("{} are named, but the game has at most {}",
                                       counted(std::ssize(entries), "bot"),
                                       counted(game.players.max, "seat")),
                           {}, "name one for each seat; the last fills any that are left");
    }
    return specs;
}

BotEffort& BotEffort::operator+=(const BotEffort& other) {
    decisions += other.decisions;
    worlds += other.worlds;
    tries += other.tries;
    steps += other.steps;
    fallbacks += other.fallbacks;
    options += other.options;
    runaways += other.runaways;
    const auto rank = [](const table::Fault& fault) {
        return std::tie(fault.place.line, fault.message, fault.rule);
    };
    if (other.runaway && (!runaway || rank(*other.runaway) < rank(*runaway)))
        runaway = other.runaway;
    return *this;
}

Lineup::Lineup(const std::vector<BotSpec>& specs, rules::Match& match)
    : match_(match), patience_(std::make_unique<Patience>(match)) {
    for (std::size_t seat = 0; seat < static_cast<std::size_t>(match.players()); ++seat) {
        specs_.push_back(specs.empty() ? BotSpec{} : specs[std::min(seat, specs.size() - 1)]);
        const BotKind* kind = find_kind(specs_.back().kind);
        if (!kind) throw std::invalid_argument("no such kind of bot: " + specs_.back().kind);
        bots_.push_back(kind->make(specs_.back(), match, table::id<table::Seat>(seat)));
        for (std::size_t earlier = 0; earlier < seat; ++earlier)
            bots_.back()->sit_beside(*bots_[earlier]);
        streams_.push_back(bots_.back()->plays_at_random() ? &bots_.back()->random : nullptr);
    }
}

Lineup::Lineup(Lineup&&) noexcept = default;
Lineup::~Lineup() = default;

void Lineup::play(std::uint64_t seed) {
    begin(seed);
    QuickAnswers quick(*this, streams_);
    match_.start(seed, &quick);
    while (!match_.over()) {
        if (quick.failure) std::rethrow_exception(quick.failure);
        match_.choose(choose(), &quick);
    }
}

void Lineup::begin(std::uint64_t seed) {
    patience_->begin();
    thought_ = 0;
    met_a_runaway_ = false;
    // Stream 0 is the game's own chance.
    for (std::size_t seat = 0; seat < bots_.size(); ++seat) {
        bots_[seat]->begin(Random::derive(seed, seat + 1));
    }
}

std::size_t Lineup::choose() {
    const table::Decision& decision = match_.decision();
    if (decision.count() == 1) return 0;
    Bot& bot = *bots_[table::index(decision.seat)];
    if (bot.imagines() && (met_a_runaway_ || patience_->is_spent(thought_))) {
        return patience_->repeat(bot.random);
    }
    const std::int64_t steps = bot.effort.steps, options = bot.effort.options,
                       runaways = bot.effort.runaways;
    const std::size_t option = bot.decide();
    // From the differences, so that rounding does not depend on the games played before.
    thought_ +=
        BotEffort{.steps = bot.effort.steps - steps, .options = bot.effort.options - options}
            .thought();
    met_a_runaway_ = met_a_runaway_ || bot.effort.runaways > runaways;
    if (option == Bot::by_habit) return patience_->repeat(bot.random);
    if (bot.imagines()) patience_->remember(option);
    return option;
}

bool Lineup::imagines(table::Seat seat) const { return bots_[table::index(seat)]->imagines(); }

BotEffort Lineup::effort() const {
    BotEffort total;
    for (const auto& bot : bots_) total += bot->effort;
    return total;
}

} // namespace playproof::bots
