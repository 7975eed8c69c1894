#pragma once

#include "play/known_scores.hpp"
#include "play/names.hpp"
#include "serve/preview.hpp"

namespace playproof::serve {

struct ReplayMoment {
    fs::path file;
    std::int64_t step = 0;
    std::int64_t seat = 0; ///< from 1; 0 sees everything
    std::string language;
    std::vector<play::Sitter> sitters; ///< if it is known who played
};

/// Steps through replays for the page. Any thread may call it.
class ReplayViewer {
public:
    explicit ReplayViewer(PreviewCache& previews) : previews_(previews) {}

    Value step(const std::shared_ptr<Preview>& preview, const ReplayMoment& moment);

private:
    PreviewCache& previews_;
    /// The replay's own variants and options, over the preview `replayed_from_`.
    std::shared_ptr<Preview> replayed_;
    std::weak_ptr<Preview> replayed_from_;
    std::map<int, play::KnownScores> scores_; ///< by player count
    SerialThread thread_;
};

/// The preview's game with those variants and settings in place of its own.
std::shared_ptr<Preview> with_selection(PreviewCache& previews,
                                        const std::shared_ptr<Preview>& preview,
                                        const Selection& selection);

} // namespace playproof::serve
