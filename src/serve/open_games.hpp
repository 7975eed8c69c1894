#pragma once

#include "app/live/edition.hpp"

#include <list>

namespace playproof::app {

/// Who asks about a game in play, and what they last saw of it.
struct Visit {
    std::string game;
    std::int64_t seat = 1; ///< from 1
    std::string language;
    std::int64_t version = 0;
};

struct ReplayMoment {
    fs::path file;
    std::int64_t step = 0;
    std::int64_t seat = 0; ///< from 1; 0 sees everything
    std::string language;
};

/// The games being played on the page, and the replay being stepped through. Any thread may call
/// it. A request that does not suit throws a Failure and changes nothing.
class Parlour {
public:
    explicit Parlour(Workshop& workshop);
    ~Parlour();

    /// Each of `seats` is "human" or a built-in bot.
    Value start(const std::shared_ptr<Edition>& edition, const std::vector<std::string>& seats,
                std::optional<std::uint64_t> seed, const std::string& language);
    Value look(const Visit& visit);
    Value move(const Visit& visit, std::int64_t option);
    Value undo(const Visit& visit);
    Value hint(const Visit& visit);
    Value save(const Visit& visit);
    Value leave(const Visit& visit);
    Value step(const std::shared_ptr<Edition>& edition, const ReplayMoment& moment);

    /// Games that began under any other edition say so.
    void set_latest(const std::shared_ptr<Edition>& edition);
    /// Saves every unfinished game that has a move in it.
    std::vector<fs::path> close();

private:
    struct Table;

    Table& table_for(const Visit& visit);
    Table& table_to_move_at(const Visit& visit);
    Value scene_of(Table& table, const Visit& visit);

    Workshop& workshop_;
    std::list<Table> tables_; ///< the latest used first
    std::mutex latest_lock_;
    std::weak_ptr<Edition> latest_;
    /// The replay's own variants and options, over the edition `replayed_from_`.
    std::shared_ptr<Edition> replayed_;
    std::weak_ptr<Edition> replayed_from_;
    SerialThread thread_;
};

} // namespace playproof::app
