#include "play/terminal.hpp"

#include "app/models.hpp"
#include "base/terminal.hpp"
#include "base/text.hpp"
#include "play/interactive_game.hpp"
#include "play/option_notes.hpp"
#include "playtest/fault_findings.hpp"
#include "table/view.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <istream>
#include <utility>

namespace playproof::play {
namespace {

using Rows = std::vector<std::vector<std::string>>;

/// Adds a row that ends in fields, which go on in further rows if they are long.
void add_with_fields(Rows& rows, std::vector<std::string> cells, const std::string& fields) {
    constexpr std::size_t width = 72;
    const std::vector<std::string> blanks(cells.size());
    if (fields.empty()) return rows.push_back(std::move(cells));
    for (std::string& line : split(trim(wrapped(fields, "", width)), '\n')) {
        rows.push_back(std::exchange(cells, blanks));
        rows.back().push_back(std::move(line));
    }
}

/// Whether the seat's own counter of that name has said it already.
bool is_counted_as_score(const table::View& view, std::size_t seat, double score) {
    return std::ranges::any_of(view.counters, [&](const table::CounterView& counter) {
        return counter.spec->name == "score" &&
               counter.spec->owner == table::id<table::Seat>(seat) && counter.value &&
               static_cast<double>(*counter.value) == score;
    });
}

class Dialogue {
public:
    Dialogue(const app::Project& project, InteractiveGame& game, std::istream& in, std::FILE* out)
        : project_(project), game_(game), in_(in), out_(out) {}

    /// False if the player left before the end.
    bool run(table::Seat first_viewer) {
        viewer_ = first_viewer;
        while (!match().over()) {
            if (match().decision().seat != viewer_ && !hand_over()) return false;
            tell_news();
            show_table();
            show_options();
            if (!take_entries()) return false;
        }
        tell_news();
        show_table();
        return true;
    }

private:
    const rules::Match& match() const { return game_.match(); }

    bool has_map() const { return !match().catalogue().maps.empty(); }

    void say(const std::string& text, std::optional<Style> style = std::nullopt) {
        show(out_, (style ? styled(text, *style, project_.request.colour) : text) + '\n');
    }

    std::optional<std::string> ask(std::string_view prompt) {
        show(out_, prompt);
        std::string line;
        if (std::getline(in_, line)) return lower(trim(line));
        show(out_, "\n");
        return std::nullopt;
    }

    bool hand_over() {
        viewer_ = match().decision().seat;
        // Scrolls the last player's cards out of sight.
        if (project_.request.colour) show(out_, clear_screen());
        return ask(fmt::format("\nHand over to {}, then press Enter. ", table::seat_label(viewer_)))
            .has_value();
    }

    void tell_news() {
        const std::vector<table::LogEntry>& log = game_.log(viewer_);
        std::size_t& told = told_[viewer_];
        if (told < log.size()) show(out_, "\n");
        for (; told < log.size(); ++told) {
            const table::LogEntry& entry = log[told];
            const bool is_rule = entry.kind == table::Event::Kind::rule;
            say("  " + (is_rule ? project_.game.rule_title(entry.text) + ":" : entry.text),
                entry.kind == table::Event::Kind::chose ? std::nullopt
                                                        : std::optional(Style::faint));
        }
        told = log.size();
    }

    void show_table() {
        say("\nThe table, as " + table::seat_label(viewer_) + " sees it", Style::strong);
        for (const std::string& line :
             table::describe_table(match(), viewer_, table::Wording::brief)) {
            say("  " + line);
        }
        const table::View view = table::view_of(match(), viewer_);
        const Scores scores = game_.scores(viewer_);
        std::vector<std::string> known;
        for (std::size_t seat = 0; seat < scores.size(); ++seat) {
            if (scores[seat] && !is_counted_as_score(view, seat, *scores[seat]))
                known.push_back(fmt::format("seat {} has {:g}", seat + 1, *scores[seat]));
        }
        if (!known.empty()) say("  running score: " + join(known, ", "));
    }

    void show_maps() {
        for (const table::MapSpec& map : match().catalogue().maps) {
            say(map.board->name, Style::strong);
            Rows rows;
            for (const table::SpaceSpec& space : map.spaces) {
                std::vector<std::string> next;
                for (const std::uint32_t link : space.links) next.push_back(map.spaces[link].label);
                rows.push_back(
                    {space.label, next.empty() ? "leads nowhere" : "leads to " + join(next, ", "),
                     fields_line(*match().catalogue().game, *space.fields, space.label)});
            }
            show(out_, text_table(rows, "lll"));
        }
    }

    void show_cards() {
        std::map<std::string, std::string> seen;
        for (const table::ZoneView& zone : table::view_of(match(), viewer_).zones) {
            if (zone.spec->kind == table::ZoneSpec::Kind::box) continue;
            for (const table::CardView& card : zone.cards) {
                if (!card.card) continue;
                const table::CardFace& face = match().catalogue().face(*card.card);
                seen[face.label] =
                    fields_line(*match().catalogue().game, face.card->fields, face.card->title());
            }
        }
        Rows rows;
        for (const auto& [label, fields] : seen) add_with_fields(rows, {label}, fields);
        show(out_, rows.empty() ? "No card is face up to you.\n" : text_table(rows, "ll"));
    }

    void show_options() {
        const table::Decision& decision = match().decision();
        say(fmt::format("\n{}: {}", table::seat_label(viewer_), decision.prompt), Style::strong);
        Rows rows;
        int number = 0;
        for (const OptionNote& note : option_notes(match(), table::view_of(match(), viewer_))) {
            add_with_fields(rows, {fmt::format("{}.", ++number), note.label}, note.fields);
        }
        show(out_, text_table(rows, "rl"));
    }

    /// Asks until the game has moved. False if the player left.
    bool take_entries() {
        const auto count = static_cast<std::int64_t>(match().decision().count());
        const std::string numbers = count == 1 ? "1" : fmt::format("1-{}", count);
        for (const std::int64_t version = game_.version(); game_.version() == version;) {
            const auto entry = ask(fmt::format("{}, hint, undo, table, cards, {}save or quit> ",
                                               numbers, has_map() ? "map, " : ""));
            if (!entry || *entry == "q" || *entry == "quit") return false;
            const std::int64_t number = parse_whole(*entry).value_or(0);
            if (number >= 1 && number <= count) {
                game_.choose(static_cast<std::size_t>(number - 1));
            } else if (!obey(*entry)) {
                say(fmt::format("\"{}\" is not a choice here; type {}.", *entry, numbers),
                    Style::caution);
            }
        }
        return true;
    }

    bool obey(const std::string& entry) {
        const auto is = [&](std::string_view word) {
            return entry == word || entry == word.substr(0, 1);
        };
        if (is("hint")) {
            const std::size_t option = game_.hint();
            say(fmt::format("The search bot would choose {}: {}", option + 1,
                            match().label(option)));
        } else if (is("undo")) {
            say(game_.can_undo() ? "Taken back." : "There is no move to take back.");
            if (game_.can_undo()) game_.undo();
            for (auto& [seat, told] : told_) told = std::min(told, game_.log(seat).size());
        } else if (is("table")) {
            show_table();
            show_options();
        } else if (is("cards")) {
            show_cards();
        } else if (is("map") && has_map()) {
            show_maps();
        } else if (is("save")) {
            say("Saved as " + game_.save().string());
        } else {
            return false;
        }
        return true;
    }

    const app::Project& project_;
    InteractiveGame& game_;
    std::istream& in_;
    std::FILE* out_;
    table::Seat viewer_{};
    std::map<table::Seat, std::size_t> told_;
};

std::vector<std::optional<bots::BotSpec>> seat_players(int count, const PlaySetup& setup,
                                                       const std::vector<bots::BotSpec>& bots) {
    std::vector<std::optional<bots::BotSpec>> players;
    std::size_t next = 0;
    for (int seat = 1; seat <= count; ++seat) {
        players.emplace_back();
        if (std::ranges::count(setup.seats, seat) > 0) continue;
        players.back() = bots[std::min(next++, bots.size() - 1)];
    }
    return players;
}

app::Outcome outcome_of(const InteractiveGame& game, const PlaySetup& setup,
                        const fs::path& saved) {
    const rules::Match& match = game.match();
    const table::Result& result = match.result();
    app::Outcome outcome{match.over() ? '\n' + printable(ending_of(match)) + ".\n" : ""};
    Value winners = Value::List{};
    for (std::size_t seat = 0; std::cmp_less(seat, match.players()); ++seat) {
        if (result.winners.has(table::id<table::Seat>(seat))) winners.push(seat + 1);
        if (seat >= result.scores.size()) continue;
        outcome.text += fmt::format("  seat {}: {:g}\n", seat + 1, result.scores[seat]);
    }
    if (!saved.empty()) outcome.text += fmt::format("Saved as {}\n", saved.string());
    outcome.json = Value::Map{{"seed", setup.seed},
                              {"finished", match.status() == table::Status::finished},
                              {"winners", winners},
                              {"scores", Value::List(result.scores.begin(), result.scores.end())},
                              {"replay", saved.empty() ? Value() : saved.string()}};
    return outcome;
}

} // namespace

app::Outcome play_in_terminal(const app::Project& project, const PlaySetup& setup, std::istream& in,
                              std::FILE* out, Diagnostics& diagnostics) {
    const int last_seat = *std::ranges::max_element(setup.seats);
    const int count =
        project.request.players.value_or(std::max(project.game.players.min, last_seat));
    require_playable(project.game, count);
    if (last_seat > count) {
        throw Failure(Code::usage, fmt::format("there is no seat {} among {}", last_seat, count),
                      {}, "give a lower --seat, or more --players");
    }
    std::vector<bots::BotSpec> bots = bots::parse_bots(setup.bots, project.game, diagnostics);
    if (diagnostics.refused()) return {};
    app::supply_model(project, bots);

    // A game that could not be saved is refused before anybody has played it.
    OutputFiles(folder_for_saving(project)).expect({next_saved_game(project)});
    show(out,
         fmt::format("{}, {}, seed {}\n", project.game.name, counted(count, "player"), setup.seed));
    InteractiveGame game(project, seat_players(count, setup, bots), setup.seed);
    const auto first_viewer = table::id<table::Seat>(setup.seats.front() - 1);
    const bool ended = Dialogue(project, game, in, out).run(first_viewer);
    for (const table::Fault& fault : game.match().faults()) {
        diagnostics.add(playtest::describe_fault(fault)).details.set("players", count);
    }
    playtest::note_fallbacks(project.game, game.effort(), diagnostics);
    const bool worth_saving = ended || game.can_undo();
    return outcome_of(game, setup, worth_saving ? game.save() : fs::path());
}

} // namespace playproof::play
