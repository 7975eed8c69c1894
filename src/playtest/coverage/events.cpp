#include "base/lua_text.hpp"
#include "base/text.hpp"
#include "playtest/coverage/findings.hpp"
#include "rules/script_facts.hpp"

#include <fmt/core.h>

#include <map>

namespace playproof::playtest {
namespace {

/// Each is compared with all the others.
constexpr std::size_t most_events_compared = 200;

/// The events that the rules give to `game:on`, or to `game:announce`.
struct NamedEvents {
    std::map<std::string, Place> first_places;
    bool some_are_computed = false;

    NamedEvents(const Game& game, std::string_view call) {
        const rules::RuleFiles files(game);
        for (const rules::RuleFiles::File& file : files.all()) read(file.source, call);
    }

    void read(const SourcePtr& source, std::string_view call) {
        std::map<std::size_t, std::string_view> written;
        for (const LuaWord& name : written_out(source->text(), fmt::format(":{}", call))) {
            written[name.at] = name.text;
        }
        LuaWords words(source->text());
        for (LuaWord word = words.next(); !word.is(""); word = words.next()) {
            if (!word.is("game") || !words.next().is(":")) continue;
            const LuaWord method = words.next();
            if (!method.is(call)) continue;
            if (written.contains(method.at) && first_places.size() < most_events_compared) {
                first_places.emplace(written[method.at], Place{source, source->line_at(method.at)});
            } else {
                some_are_computed = true;
            }
        }
    }

    bool has(const std::string& event) const { return first_places.contains(event); }
    std::vector<std::string> names() const {
        std::vector<std::string> all;
        for (const auto& entry : first_places) all.push_back(entry.first);
        return all;
    }
};

} // namespace

void report_events(const Game& game, Diagnostics& diagnostics) {
    const NamedEvents heard(game, "on"), announced(game, "announce");
    for (const auto& [event, place] : heard.first_places) {
        if (announced.has(event)) continue;
        const auto close = nearest(event, announced.names());
        if (announced.some_are_computed && !close) continue;
        Diagnostic& finding = diagnostics.warn(
            Code::unknown_event, fmt::format("no line announces the event \"{}\"", event), place,
            close ? fmt::format("did you mean \"{}\", which {} announces?", *close,
                                announced.first_places.at(*close).to_text())
                  : fmt::format("add game:announce(\"{}\") where it happens", event));
        if (announced.some_are_computed) finding.severity = Severity::note;
        finding.details.set("event", event);
    }
    // To announce what no card answers yet is no fault, so only a likely slip is told.
    for (const auto& [event, place] : announced.first_places) {
        const auto close = heard.has(event) ? std::nullopt : nearest(event, heard.names());
        if (!close || !announced.has(*close)) continue;
        diagnostics
            .note(Code::unknown_event, fmt::format("no line listens for the event \"{}\"", event),
                  place,
                  fmt::format("did you mean \"{}\", which {} listens for?", *close,
                              heard.first_places.at(*close).to_text()))
            .details.set("event", event);
    }
}

} // namespace playproof::playtest
