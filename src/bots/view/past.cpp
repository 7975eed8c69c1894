#include "bots/view/past.hpp"

#include "script/sandbox.hpp"

#include <algorithm>

namespace playproof::bots {

using namespace rules;

namespace {

/// Cards, zones and parts of options, over all the moments that are held. Each is about 50 bytes.
constexpr std::size_t most_things_held = 2'000'000;
constexpr int most_replays = 20;

} // namespace

void Past::note() {
    replays_ = 0;
    if (!again_) return;
    while (is_full()) moments_.erase(moments_.begin());
    record(match_);
}

MatchState Past::at(std::size_t decision) {
    if (!moments_.contains(decision)) {
        if (++replays_ > most_replays) {
            script::fail("the strategy reads more views of earlier decisions than can be held",
                         "copy what you need from a view, in place of keeping the view");
        }
        if (!again_) again_.emplace(*match_.catalogue().game, match_.players());
        moments_.clear();
        wanted_ = decision;
        again_->set_chance(this);
        again_->start(0, this);
    }
    return {match_.catalogue(), moments_.at(decision).state};
}

bool Past::is_full() const {
    const Table& table = match_.table();
    const std::size_t each = table.cards.size() + 2 * table.zones.size() + widest_ + 10;
    return !moments_.empty() && moments_.size() * each >= most_things_held;
}

std::uint32_t Past::draw(const Draw& /*draw*/) {
    return match_.tape().draws.at(again_->tape().draws.size());
}

std::size_t Past::choose(const MatchState& again) {
    const std::size_t made = again.tape().choices.size();
    const Decision& decision = again.decision();
    if (made >= wanted_ && decision.seat == seat_ && decision.count() > 1) record(again);
    return made == match_.tape().choices.size() || is_full() ? pause : match_.tape().choices[made];
}

void Past::record(const MatchState& match) {
    Moment& moment = moments_[match.tape().choices.size()];
    State& state = moment.state;
    state.table = match.table();
    state.usage.zones = match.usage().zones;
    state.result = match.result();
    state.decision = match.decision();
    widest_ = std::max(widest_, state.decision.options.parts.size());
    const auto own = [&](std::string_view& text) {
        if (!text.empty()) text = *moment.texts.emplace(text).first;
    };
    own(state.decision.prompt);
    for (OptionPart& part : state.decision.options.parts) {
        own(part.text);
        own(part.key);
    }
}

} // namespace playproof::bots
