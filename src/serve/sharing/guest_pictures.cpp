#include "serve/sharing/guest_pictures.hpp"

#include "base/files/read_file.hpp"

namespace playproof::serve {
namespace {

constexpr std::array guests_resolutions{50, 75, 100, 150, 200, 300, 400};
constexpr std::size_t most_bytes_remembered = 32 * mebibyte;

} // namespace

std::optional<std::string> GuestPictures::remembered(const Name& name) {
    const std::scoped_lock lock(lock_);
    const auto found = painted_.find(name);
    return found == painted_.end() ? std::nullopt : std::optional(found->second);
}

std::optional<std::string> GuestPictures::png(const std::string& key, std::int64_t dpi) {
    const Name name{
        key, *std::lower_bound(guests_resolutions.begin(), guests_resolutions.end() - 1, dpi)};
    if (auto known = remembered(name)) return known;
    const std::scoped_lock painting(painting_);
    if (auto known = remembered(name)) return known;
    std::optional<std::string> png = previews_.png({key, static_cast<double>(name.second)});
    if (!png) return png;
    const std::scoped_lock lock(lock_);
    painted_[name] = *png;
    oldest_first_.push_back(name);
    for (bytes_ += png->size(); bytes_ > most_bytes_remembered; oldest_first_.pop_front()) {
        bytes_ -= painted_.extract(oldest_first_.front()).mapped().size();
    }
    return png;
}

} // namespace playproof::serve
