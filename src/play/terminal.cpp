#include "play/terminal.hpp"

#include "app/models.hpp"
#include "base/terminal.hpp"
#include "base/text.hpp"
#include "play/card_words.hpp"
#include "play/interactive_game.hpp"
#include "play/results.hpp"
#include "play/sentences.hpp"
#include "play/table_text.hpp"
#include "playtest/fault_findings.hpp"
#include "table/view.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <istream>
#include <set>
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

/// Those of its card, face or space, if it is just one and the viewer sees it.
std::string fields_of(const Names& names, const Things& option) {
    if (option.size() != 1) return {};
    const table::Catalogue& catalogue = names.catalogue();
    const Thing& thing = option[0];
    if (thing.face) {
        const table::CardFace& face = catalogue.faces[table::index(*thing.face)];
        return fields_line(names, *face.deck, *face.card);
    }
    if (thing.kind == table::OptionPart::Kind::face) {
        const table::DieFace& face = catalogue.die_faces[thing.id];
        // The label of a face without a name is made of its fields.
        if (face.card->title() == face.card->id) return {};
        return fields_line(names, *catalogue.game->deck(catalogue.dice[face.die].id), *face.card);
    }
    if (thing.kind != table::OptionPart::Kind::zone) return {};
    const table::ZoneSpec& zone = catalogue.spec(thing.where.zone);
    if (zone.kind != table::ZoneSpec::Kind::space) return {};
    const Deck& board = *catalogue.maps[zone.group].board;
    return fields_line(names, board, board.spaces[zone.member]);
}

class Dialogue {
public:
    Dialogue(const app::Project& project, InteractiveGame& game, const Names& names,
             std::istream& in, std::FILE* out)
        : project_(project), game_(game), names_(names), in_(in), out_(out) {}

    /// False if the player left before the end.
    bool run(table::Seat first_viewer) {
        viewer_ = first_viewer;
        while (!match().over()) {
            if (match().decision().seat != viewer_ && !hand_over()) return false;
            tell_news();
            if (match().decision().picking.picked == 0) show_table();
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
        const std::string who = names_.player(viewer_);
        return ask('\n' + names_.say("Hand over to {who}, then press Enter.", {{"who", who}}) + ' ')
            .has_value();
    }

    void tell_news() {
        using Kind = table::Event::Kind;
        const Story& story = game_.story(viewer_);
        std::size_t& told = told_[viewer_];
        if (told < story.end()) show(out_, "\n");
        for (told = std::max(told, story.begin()); told < story.end(); ++told) {
            const Step& step = story.step(told);
            const std::string text = tell(names_, step);
            const bool is_idle_heading = step.kind == Kind::rule && told + 1 < story.end() &&
                                         story.step(told + 1).kind == Kind::rule;
            if (text.empty() || is_idle_heading) continue;
            const bool is_heading = step.kind == Kind::rule || step.kind == Kind::round;
            say((is_heading ? "  " + text + ':' : "    " + text),
                step.kind == Kind::chose ? std::nullopt : std::optional(Style::faint));
        }
    }

    void show_table() {
        say('\n' + names_.say("The table, as {who} sees it", {{"who", names_.player(viewer_)}}),
            Style::strong);
        for (const std::string& line :
             table_lines(names_, view_with_ending(match(), viewer_), game_.scores(viewer_))) {
            // A long line goes on further in than any line begins.
            const std::string indent(2 + line.find_first_not_of(' '), ' ');
            say(indent + std::string(trim(wrapped(trim(line), indent + "    "))));
        }
    }

    void show_maps() {
        for (const table::MapSpec& map : match().catalogue().maps) {
            say(names_.component(*map.board), Style::strong);
            Rows rows;
            for (std::size_t at = 0; at < map.spaces.size(); ++at) {
                std::vector<std::string> next;
                for (const std::uint32_t link : map.spaces[at].links)
                    next.push_back(names_.zone(map.zone(link)));
                rows.push_back(
                    {names_.zone(map.zone(at)),
                     next.empty() ? names_.say("leads nowhere")
                                  : names_.say("leads to {places}", {{"places", join(next, ", ")}}),
                     fields_line(names_, *map.board, map.board->spaces[at])});
            }
            show(out_, text_table(rows, "lll"));
        }
    }

    void show_cards() {
        const table::Catalogue& catalogue = match().catalogue();
        std::set<table::FaceId> seen;
        for (const table::ZoneView& zone : table::view_of(match(), viewer_).zones) {
            if (zone.spec->kind == table::ZoneSpec::Kind::box) continue;
            for (const table::CardView& card : zone.cards) {
                if (card.card) seen.insert(catalogue.face_id(*card.card));
            }
        }
        Rows rows;
        for (const table::FaceId id : seen) {
            const table::CardFace& face = catalogue.faces[table::index(id)];
            add_with_fields(rows, {names_.card(id)}, fields_line(names_, *face.deck, *face.card));
        }
        show(out_, rows.empty() ? names_.say("No card is face up to you.") + '\n'
                                : text_table(rows, "ll"));
    }

    void show_options() {
        const table::Decision& decision = match().decision();
        say('\n' + names_.say("{name}: {value}", {{"name", names_.player(viewer_)},
                                                  {"value", names_.text(decision.prompt)}}),
            Style::strong);
        if (const std::string count = how_many(names_, decision.picking); !count.empty())
            say(count);
        if (decision.picking.picked > 0)
            say(names_.say("Chosen: {what}", {{"what", names_.phrases().list(last_chosen())}}));
        offers_ = offers_of(names_, match(), table::view_of(match(), viewer_), viewer_);
        listed_.clear();
        Rows rows;
        for (std::size_t option = 0; option < offers_.size(); ++option) {
            const Offer& offer = offers_[option];
            if (offer.same_as) continue;
            listed_.push_back(option);
            std::string label = offer.label;
            if (offer.copies > 1) label += fmt::format(" ×{}", offer.copies);
            if (!offer.detail.empty()) label += ", " + offer.detail;
            add_with_fields(rows, {fmt::format("{}.", listed_.size()), label},
                            fields_of(names_, offer.things));
        }
        show(out_, text_table(rows, "rl"));
    }

    /// At the viewer's last move, with any earlier picks of the same choice.
    std::vector<std::string> last_chosen() const {
        const Story& story = game_.story(viewer_);
        if (story.news_begin() == story.end()) return {};
        const std::vector<Things>& options = story.step(story.news_begin()).options;
        std::vector<std::string> labels;
        for (const Things& option : options) labels.push_back(names_.option(option));
        return labels;
    }

    void take_back() {
        if (!game_.can_undo()) return say(names_.say("There is no move to take back."));
        const std::vector<std::string> chosen = last_chosen();
        game_.undo();
        // Another person's move may have been a secret.
        const bool was_own = match().decision().seat == viewer_ && !chosen.empty();
        say(was_own ? names_.say("Taken back: {what}", {{"what", chosen.back()}})
                    : names_.say("Taken back."));
        for (auto& [seat, told] : told_) told = std::min(told, game_.story(seat).end());
    }

    void show_hint() {
        const std::size_t hinted = game_.hint(), option = offers_[hinted].same_as.value_or(hinted);
        const std::string n =
            std::to_string(std::ranges::find(listed_, option) - listed_.begin() + 1);
        say(names_.say("The search bot would choose {n}: {what}",
                       {{"n", n}, {"what", offers_[option].label}}));
    }

    /// Asks until the game has moved. False if the player left.
    bool take_entries() {
        const auto count = std::ssize(listed_);
        const std::string numbers = count == 1 ? "1" : fmt::format("1-{}", count);
        for (const std::int64_t version = game_.version(); game_.version() == version;) {
            const auto entry = ask(fmt::format("{}, hint, undo, table, cards, {}save or quit> ",
                                               numbers, has_map() ? "map, " : ""));
            if (!entry || *entry == "q" || *entry == "quit") return false;
            const std::int64_t number = parse_whole(*entry).value_or(0);
            if (number >= 1 && number <= count) {
                game_.choose(listed_[static_cast<std::size_t>(number - 1)]);
            } else if (!obey(*entry)) {
                say(names_.say("“{typed}” is not a choice here; type {numbers}.",
                               {{"typed", *entry}, {"numbers", numbers}}),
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
            show_hint();
        } else if (is("undo")) {
            take_back();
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
    const Names& names_;
    std::istream& in_;
    std::FILE* out_;
    table::Seat viewer_{};
    std::map<table::Seat, std::size_t> told_;
    std::vector<Offer> offers_;
    std::vector<std::size_t> listed_; ///< the option that each number stands for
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

GameStart named_start(int count, const PlaySetup& setup) {
    if (setup.names.size() > setup.seats.size()) {
        throw Failure(Code::usage, "there are more names than people", {},
                      "give a --seat for each --name");
    }
    GameStart start{.names = std::vector<std::string>(static_cast<std::size_t>(count))};
    for (std::size_t at = 0; at < setup.names.size(); ++at)
        start.names[setup.seats[at] - 1] = setup.names[at];
    return start;
}

std::string results_text(const Names& names, const Results& results) {
    std::string text = fmt::format("\n{}\n", results.headline);
    for (const std::string& sentence : results.why) text += sentence + '\n';
    Rows rows;
    for (const Standing& standing : results.standings) {
        rows.push_back({fmt::format("{}.", standing.rank), names.player(standing.seat),
                        standing.score ? number_text(*standing.score) : ""});
    }
    return printable(text + text_table(rows, "rlr"));
}

app::Outcome outcome_of(const InteractiveGame& game, const Names& names, const PlaySetup& setup,
                        const fs::path& saved) {
    const rules::Match& match = game.match();
    const table::Result& result = match.result();
    app::Outcome outcome{match.over() ? results_text(names, results_of(names, match)) : ""};
    Value winners = Value::List{};
    for (std::size_t seat = 0; std::cmp_less(seat, match.players()); ++seat) {
        if (result.winners.has(table::id<table::Seat>(seat))) winners.push(seat + 1);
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
    const std::vector<std::string>& languages = project.game.languages;
    if (!setup.language.empty() && std::ranges::count(languages, setup.language) == 0) {
        throw Failure(Code::usage, fmt::format("the game has no language \"{}\"", setup.language),
                      {}, suggest(setup.language, languages));
    }
    GameStart start = named_start(count, setup);
    std::vector<bots::BotSpec> bots = bots::parse_bots(setup.bots, project.game, diagnostics);
    if (diagnostics.refused()) return {};
    app::supply_model(project, bots);

    // A game that could not be saved is refused before anybody has played it.
    OutputFiles(folder_for_saving(project)).expect({next_saved_game(project)});
    show(out,
         fmt::format("{}, {}, seed {}\n", project.game.name, counted(count, "player"), setup.seed));
    InteractiveGame game(project, seat_players(count, setup, bots), setup.seed, std::move(start));
    const Names names = game.names(setup.language);
    const auto first_viewer = table::id<table::Seat>(setup.seats.front() - 1);
    const bool ended = Dialogue(project, game, names, in, out).run(first_viewer);
    for (const table::Fault& fault : game.match().faults()) {
        diagnostics.add(playtest::describe_fault(fault)).details.set("players", count);
    }
    playtest::note_fallbacks(project.game, game.effort(), diagnostics);
    const bool worth_saving = ended || game.can_undo();
    return outcome_of(game, names, setup, worth_saving ? game.save() : fs::path());
}

} // namespace playproof::play
