#include "serve/live_game.hpp"

#include "app/check.hpp"
#include "base/files/outside_files.hpp"
#include "base/files/typed_path.hpp"
#include "base/text.hpp"
#include "game/select.hpp"
#include "playtest/fault_findings.hpp"
#include "rules/match.hpp"
#include "rules/scenarios.hpp"
#include "serve/page_findings.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace playproof::serve {
namespace {

using namespace std::chrono_literals;

constexpr auto between_looks = 15ms;
/// The new pictures come first, and a run of saves is checked once.
constexpr auto before_checking = 300ms;
constexpr std::int64_t quick_games = 300;
constexpr double quick_seconds = 3;

/// Numbers start from the clock, so that a page left open sees a restarted server as news.
std::int64_t first_number() { return std::chrono::system_clock::now().time_since_epoch() / 1ms; }

/// Runs a step that must not end the server, whatever the files hold.
template <typename Step>
void survive(Diagnostics& diagnostics, const Step& step) {
    try {
        step();
    } catch (const Failure& failure) {
        diagnostics.add(failure.diagnostic());
    } catch (const std::exception& error) {
        diagnostics.refuse(Code::internal, error.what(), {},
                           "this is a fault in Playproof; please report it with your game's files");
    }
}

std::vector<fs::path> files_to_watch(const std::optional<app::Project>& project,
                                     const Diagnostics& problems) {
    std::vector<fs::path> files;
    for (const Diagnostic& problem : problems.all()) {
        if (problem.place.source) files.push_back(problem.place.source->path());
    }
    if (!project) return files;
    const Game& game = project->game;
    files.insert(files.end(), game.files.begin(), game.files.end());
    files.insert(files.end(), {typed_path("icons", game.folder), typed_path("fonts", game.folder)});
    return files;
}

/// Opens the game with those of the chosen variants that it still has.
std::optional<app::Project> open_with_remaining_variants(app::Request request, Diagnostics& found) {
    std::vector<std::string> chosen = std::exchange(request.selection.variants, {});
    found = {};
    std::optional<app::Project> plain = app::open_project(request, found);
    if (!plain) return plain;
    std::erase_if(chosen, [&](const std::string& name) {
        return std::ranges::count(plain->game.variants, name, &Variant::name) == 0;
    });
    if (chosen.empty()) return plain;
    request.selection.variants = std::move(chosen);
    found = {};
    return app::open_project(request, found);
}

/// What keeps the rules or the scenarios from being run at all, as a slip of syntax does.
void check_scripts(const app::Project& project, Diagnostics& found) {
    const Game& game = project.game;
    if (!game.rules) return;
    const rules::Match match(game, project.request.players.value_or(game.players.min));
    std::optional<table::Fault> fault;
    if (match.load_fault()) {
        fault = *match.load_fault();
    } else if (Diagnostics none; game.scenarios) {
        fault = rules::list_scenarios(select(game, {}, none)).fault;
    }
    if (fault) found.add(playtest::describe_fault(*fault));
}

} // namespace

LiveGame::LiveGame(app::Request request)
    : request_(std::move(request)), revision_(first_number()), preview_number_(revision_),
      checked_number_(revision_) {
    read_game();
    follower_ = std::jthread([this](const std::stop_token& stop) { follow_files(stop); });
    checker_ = std::jthread([this](const std::stop_token& stop) { keep_checking(stop); });
}

LiveGame::~LiveGame() { close(); }

void LiveGame::read_game() {
    std::unique_lock lock(lock_);
    const app::Request request = request_;
    must_read_ = false;
    ++reads_begun_;
    // Until then, a variant that is not there is a mistake of the command line.
    const bool may_drop_variants = preview_ && !request.selection.variants.empty();
    lock.unlock();

    read_at_ = fs::file_time_type::clock::now();
    Diagnostics found;
    std::optional<app::Project> project;
    survive(found, [&] { project = app::open_project(request, found); });
    if (!project && may_drop_variants)
        survive(found, [&] { project = open_with_remaining_variants(request, found); });
    watch_.add(files_to_watch(project, found), read_at_);
    Diagnostics in_scripts;
    if (project) survive(in_scripts, [&] { check_scripts(*project, in_scripts); });
    std::shared_ptr<Preview> preview;
    if (project) survive(found, [&] { preview = previews_.open(std::move(*project)); });
    if (preview) open_games_.set_latest(preview);

    lock.lock();
    ++reads_ended_;
    news_.notify_all();
    const bool same_problems = !preview && page_findings(found) == page_findings(problems_);
    if (same_problems) return;
    problems_ = std::move(found);
    if (preview) {
        if (request_.selection.variants == request.selection.variants)
            request_.selection.variants = preview->project().request.selection.variants;
        script_problems_ = std::move(in_scripts);
        preview_.swap(preview);
        ++preview_number_;
    }
    ++revision_;
    news_.notify_all();
}

void LiveGame::follow_files(const std::stop_token& stop) {
    for (unsigned looks = 1; !stop.stop_requested(); ++looks) {
        std::this_thread::sleep_for(between_looks);
        std::unique_lock lock(lock_);
        // What a broken game waits for may be a file that nothing has named yet.
        const bool due = must_read_ || (problems_.refused() && looks % 64 == 0);
        std::shared_ptr<Preview> preview = preview_;
        lock.unlock();
        if (preview) watch_.add(preview->files(), read_at_);
        preview.reset();
        if (!watch_.look() && !due) continue;
        // A save can take several steps; read when they have ended.
        do std::this_thread::sleep_for(between_looks);
        while (watch_.look() && !stop.stop_requested());
        read_game();
    }
}

void LiveGame::keep_checking(const std::stop_token& stop) {
    std::unique_lock lock(lock_);
    while (news_.wait(lock, stop, [&] { return checked_number_ != preview_number_; })) {
        const std::int64_t number = preview_number_;
        if (news_.wait_for(lock, stop, before_checking,
                           [&] { return preview_number_ != number; })) {
            continue;
        }
        if (stop.stop_requested()) return;
        const std::shared_ptr<Preview> preview = preview_;
        lock.unlock();
        check_quickly(*preview, number);
        lock.lock();
    }
}

void LiveGame::check_quickly(const Preview& preview, std::int64_t number) {
    app::Project project = preview.project();
    project.request.games = project.request.games.value_or(quick_games);
    project.request.jobs = std::max(1, project.request.jobs - 1);
    project.request.json = project.request.colour = false;
    // Apart from the replays of a full check, which a quick one must not replace.
    const app::CheckSettings settings{.time = quick_seconds, .replays = "quick/replays"};
    Diagnostics found;
    const Diagnostics from_reading = problems();
    if (!from_reading.refused()) found.append(from_reading);
    app::Outcome outcome;
    survive(found, [&] { outcome = app::check(project, settings, found); });

    const std::scoped_lock lock(lock_);
    findings_ = page_findings(found, preview.project().output);
    summary_ = std::move(outcome.text);
    checked_number_ = number;
    ++revision_;
    news_.notify_all();
}

std::vector<std::string> LiveGame::replay_names() const {
    std::vector<std::string> names;
    if (!preview_) return names;
    const OutputFolder output = preview_->project().output_folder();
    for (const fs::path folder : {"saved", "replays", "quick/replays"}) {
        if (output.link_on_way_to(folder)) continue;
        std::error_code error;
        for (const auto& entry : fs::directory_iterator(output.path / folder, error)) {
            if (entry.path().extension() != ".json" || entry.is_symlink(error)) continue;
            names.push_back((folder / entry.path().filename()).string());
        }
    }
    std::ranges::sort(names);
    return names;
}

Value LiveGame::state(std::int64_t after, const HasGone& has_gone) {
    std::unique_lock lock(lock_);
    wait_for_news(news_, lock, has_gone, [&] { return revision_ != after || closed_; });
    const std::vector<std::string> replays = replay_names();
    return Value::Map{
        {"revision", revision_},
        {"edition", preview_number_},
        {"game", preview_ ? preview_->info() : Value()},
        {"problems", page_findings(problems_.refused() ? problems_ : script_problems_)},
        {"is_stale", problems_.refused()},
        {"findings", findings_},
        {"checking", checked_number_ != preview_number_},
        {"summary", summary_},
        {"replays", Value::List(replays.begin(), replays.end())}};
}

std::shared_ptr<Preview> LiveGame::preview() {
    const std::scoped_lock lock(lock_);
    if (preview_) return preview_;
    throw Failure(Code::not_ready, "the game cannot be read yet", {}, "mend it and save");
}

Diagnostics LiveGame::problems() {
    const std::scoped_lock lock(lock_);
    return problems_;
}

void LiveGame::choose_variants(std::vector<std::string> variants) {
    const std::shared_ptr<Preview> current = preview();
    std::vector<std::string> known;
    for (const Variant& variant : current->project().game.variants) known.push_back(variant.name);
    for (const std::string& name : variants) {
        if (std::ranges::count(known, name) > 0) continue;
        throw Failure(Code::unknown_variant, fmt::format("the game has no variant \"{}\"", name),
                      {}, suggest(name, known));
    }
    const std::scoped_lock lock(lock_);
    request_.selection.variants = std::move(variants);
    must_read_ = true;
}

void LiveGame::catch_up() {
    std::unique_lock lock(lock_);
    must_read_ = true;
    news_.wait_for(lock, 10s,
                   [&, begun = reads_begun_] { return reads_ended_ > begun || closed_; });
}

fs::path LiveGame::replay_file(const std::string& name) {
    const std::scoped_lock lock(lock_);
    if (std::ranges::count(replay_names(), name) > 0)
        return not_the_games(preview_->project().output / name);
    throw Failure(Code::not_found, "there is no such replay", {},
                  "a finding's replay goes when the finding does");
}

void LiveGame::announce() {
    const std::scoped_lock lock(lock_);
    ++revision_;
    news_.notify_all();
}

void LiveGame::close() {
    const std::scoped_lock lock(lock_);
    closed_ = true;
    news_.notify_all();
}

} // namespace playproof::serve
