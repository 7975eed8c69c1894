#pragma once

#include "serve/preview.hpp"

#include <deque>

namespace playproof::serve {

/// Pictures for guests. Many ask for the same ones, so they come in a few sizes and are remembered.
/// Any thread may call it.
class GuestPictures {
public:
    explicit GuestPictures(PreviewCache& previews) : previews_(previews) {}

    std::optional<std::string> png(const std::string& key, std::int64_t dpi);

private:
    using Name = std::pair<std::string, int>;

    std::optional<std::string> remembered(const Name& name);

    PreviewCache& previews_;
    /// Guests queue here, so that other work for the painting thread waits for one picture at most.
    std::mutex painting_;
    std::mutex lock_; ///< guards the members below
    std::map<Name, std::string> painted_;
    std::deque<Name> oldest_first_;
    std::size_t bytes_ = 0;
};

} // namespace playproof::serve
