#include "rules/script_facts.hpp"

#include "base/fingerprint.hpp"
#include "base/lua_text.hpp"
#include "script/chunk.hpp"

#include <algorithm>

namespace playproof::rules {

RuleFiles::RuleFiles(const Game& game) {
    if (game.rules) files_.push_back({"", game.rules});
    for (const Module& each : game.modules) {
        if (!each.only_for_scenarios) files_.push_back({each.file, each.source, line_count()});
    }
}

int RuleFiles::line_count() const {
    return files_.empty() ? 0 : files_.back().lines_before + files_.back().source->line_count();
}

const RuleFiles::File& RuleFiles::file_of(int number) const {
    const auto after = std::ranges::lower_bound(files_, number, {}, &File::lines_before);
    return after == files_.begin() ? files_.front() : *std::prev(after);
}

Place RuleFiles::place(int number) const {
    const File& file = file_of(number);
    return {file.source, number - file.lines_before};
}

int RuleFiles::number(const Place& place) const {
    for (const File& file : files_) {
        if (place.source && file.source->path() == place.source->path()) {
            return file.lines_before + place.line;
        }
    }
    return 0;
}

Place place_in(const Game& game, const Fault& fault) {
    if (const Deck* deck = game.deck(fault.deck); deck && fault.code == Code::unknown_effect) {
        const Card* card =
            deck->space(fault.card) ? deck->space(fault.card) : deck->card(fault.card);
        if (const Field* field = card ? card->field(fault.field) : nullptr) return field->place;
    }
    return {source_among(game.modules, fault.module, game.rules), fault.place.line};
}

std::vector<Fault> check_syntax(const Game& game) {
    std::vector<SourcePtr> sources{game.rules, game.scenarios};
    for (const Module& each : game.modules) sources.push_back(each.source);
    std::vector<Fault> faults;
    for (const SourcePtr& source : sources) {
        if (!source) continue;
        if (const auto mistake = script::compile(source->text(), "script").mistake) {
            faults.push_back(
                {mistake->code, mistake->message, mistake->hint, {source, mistake->line}});
        }
    }
    return faults;
}

std::vector<int> code_lines(const Game& game) {
    const RuleFiles files(game);
    std::vector<int> lines;
    for (const RuleFiles::File& file : files.all()) {
        const script::Chunk chunk = script::compile(file.source->text(), "rules");
        for (const int line : chunk.lines) lines.push_back(file.lines_before + line);
    }
    return lines;
}

std::vector<Citation> cited_rules(const Game& game) {
    const RuleFiles files(game);
    std::vector<Citation> found;
    for (const RuleFiles::File& file : files.all()) {
        for (const LuaWord& rule : written_out(file.source->text(), ":rule")) {
            found.push_back({std::string(rule.text), {file.source, file.source->line_at(rule.at)}});
        }
    }
    return found;
}

std::vector<std::string> tallied_names(const Game& game) {
    const std::string text = rules_text(game);
    std::set<std::string> names;
    for (const LuaWord& name : written_out(text, ":tally")) names.emplace(name.text);
    return {names.begin(), names.end()};
}

std::string rules_text(const Game& game) {
    const RuleFiles files(game);
    std::string text;
    for (const RuleFiles::File& file : files.all()) text += file.source->text() + '\n';
    return text;
}

std::string fingerprint(const Game& game) {
    Fingerprint print;
    print.add(game.rules ? game.rules->text() : "");
    for (const Module& each : game.modules) {
        if (!each.only_for_scenarios) print.add(each.file).add(each.source->text());
    }
    for (const Deck& deck : game.decks) {
        print.add(deck.id);
        for (const Card& card : deck.cards) {
            print.add(card.id).add(static_cast<std::uint64_t>(card.count));
            for (const Field& field : card.fields) print.add(field.name).add(field.value.to_toml());
        }
    }
    for (int players = game.players.min; players <= game.players.max; ++players) {
        print.add(game.option_values(players).to_toml());
    }
    for (const std::int64_t limit :
         {game.limits.rounds, game.limits.decisions, game.limits.instructions}) {
        print.add(static_cast<std::uint64_t>(limit));
    }
    return print.hex();
}

} // namespace playproof::rules
