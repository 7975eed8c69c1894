#include "app/live/studio.hpp"

#include "app/check.hpp"
#include "app/live/page_findings.hpp"
#include "base/text.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace playproof::app {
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

std::vector<fs::path> files_to_watch(const std::optional<Project>& project,
                                     const Diagnostics& problems) {
    std::vector<fs::path> files;
    for (const Diagnostic& problem : problems.all()) {
        if (problem.place.source) files.push_back(problem.place.source->path());
    }
    if (!project) return files;
    const Game& game = project->game;
    files.insert(files.end(), game.files.begin(), game.files.end());
    files.insert(files.end(), {game.folder / "icons", game.folder / "fonts"});
    return files;
}

} // namespace

Studio::Studio(Request request)
    : request_(std::move(request)), revision_(first_number()), edition_number_(revision_),
      checked_number_(revision_) {
    read_game();
    follower_ = std::jthread([this](const std::stop_token& stop) { follow_files(stop); });
    checker_ = std::jthread([this](const std::stop_token& stop) { keep_checking(stop); });
}

Studio::~Studio() { close(); }

void Studio::read_game() {
    std::unique_lock lock(lock_);
    const Request request = request_;
    must_read_ = false;
    lock.unlock();

    read_at_ = fs::file_time_type::clock::now();
    Diagnostics found;
    std::optional<Project> project;
    survive(found, [&] { project = open_project(request, found); });
    watch_.add(files_to_watch(project, found), read_at_);
    std::shared_ptr<Edition> edition;
    if (project) survive(found, [&] { edition = workshop_.open(std::move(*project)); });
    if (edition) parlour_.set_latest(edition);

    lock.lock();
    const bool same_problems = !edition && page_findings(found) == page_findings(problems_);
    if (same_problems) return;
    problems_ = std::move(found);
    if (edition) {
        edition_.swap(edition);
        ++edition_number_;
    }
    ++revision_;
    news_.notify_all();
}

void Studio::follow_files(const std::stop_token& stop) {
    for (unsigned looks = 1; !stop.stop_requested(); ++looks) {
        std::this_thread::sleep_for(between_looks);
        std::unique_lock lock(lock_);
        // What a broken game waits for may be a file that nothing has named yet.
        const bool due = must_read_ || (problems_.refused() && looks % 64 == 0);
        std::shared_ptr<Edition> edition = edition_;
        lock.unlock();
        if (edition) watch_.add(edition->files(), read_at_);
        edition.reset();
        if (!watch_.look() && !due) continue;
        // A save can take several steps; read when they have ended.
        do std::this_thread::sleep_for(between_looks);
        while (watch_.look() && !stop.stop_requested());
        read_game();
    }
}

void Studio::keep_checking(const std::stop_token& stop) {
    std::unique_lock lock(lock_);
    while (news_.wait(lock, stop, [&] { return checked_number_ != edition_number_; })) {
        const std::int64_t number = edition_number_;
        if (news_.wait_for(lock, stop, before_checking,
                           [&] { return edition_number_ != number; })) {
            continue;
        }
        if (stop.stop_requested()) return;
        const std::shared_ptr<Edition> edition = edition_;
        lock.unlock();
        check_quickly(*edition, number);
        lock.lock();
    }
}

void Studio::check_quickly(const Edition& edition, std::int64_t number) {
    Project project = edition.project();
    project.request.games = project.request.games.value_or(quick_games);
    project.request.jobs = std::max(1, project.request.jobs - 1);
    project.request.json = project.request.colour = false;
    // Apart from the replays of a full check, which a quick one must not replace.
    project.output /= "quick";
    Diagnostics found;
    const Diagnostics from_reading = problems();
    if (!from_reading.refused()) found.append(from_reading);
    Outcome outcome;
    survive(found, [&] { outcome = check(project, {.time = quick_seconds}, found); });

    const std::scoped_lock lock(lock_);
    findings_ = page_findings(found, edition.project().output);
    summary_ = std::move(outcome.text);
    checked_number_ = number;
    ++revision_;
    news_.notify_all();
}

std::vector<std::string> Studio::replay_names() const {
    std::vector<std::string> names;
    if (!edition_) return names;
    for (const fs::path folder : {"saved", "replays", "quick/replays"}) {
        std::error_code error;
        for (const auto& entry :
             fs::directory_iterator(edition_->project().output / folder, error)) {
            if (entry.path().extension() != ".json" || entry.is_symlink(error)) continue;
            names.push_back((folder / entry.path().filename()).string());
        }
    }
    std::ranges::sort(names);
    return names;
}

Value Studio::state(std::int64_t after) {
    std::unique_lock lock(lock_);
    news_.wait_for(lock, 20s, [&] { return revision_ != after || closed_; });
    const std::vector<std::string> replays = replay_names();
    return Value::Map{{"revision", revision_},
                      {"edition", edition_number_},
                      {"game", edition_ ? edition_->info() : Value()},
                      {"problems", problems_.refused() ? page_findings(problems_) : Value::List{}},
                      {"findings", findings_},
                      {"checking", checked_number_ != edition_number_},
                      {"summary", summary_},
                      {"replays", Value::List(replays.begin(), replays.end())}};
}

std::shared_ptr<Edition> Studio::edition() {
    const std::scoped_lock lock(lock_);
    if (edition_) return edition_;
    throw Failure(Code::not_ready, "the game cannot be read yet", {}, "mend it and save");
}

Diagnostics Studio::problems() {
    const std::scoped_lock lock(lock_);
    return problems_;
}

void Studio::choose_variants(std::vector<std::string> variants) {
    const std::shared_ptr<Edition> current = edition();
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

fs::path Studio::replay_file(const std::string& name) {
    const std::scoped_lock lock(lock_);
    if (std::ranges::count(replay_names(), name) > 0) return edition_->project().output / name;
    throw Failure(Code::not_found, "there is no such replay", {},
                  "a finding's replay goes when the finding does");
}

void Studio::announce() {
    const std::scoped_lock lock(lock_);
    ++revision_;
    news_.notify_all();
}

void Studio::close() {
    const std::scoped_lock lock(lock_);
    closed_ = true;
    news_.notify_all();
}

} // namespace playproof::app
