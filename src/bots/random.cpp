#include "bots/bot.hpp"

namespace playproof::bots {
namespace {

class RandomBot : public Bot {
public:
    explicit RandomBot(const rules::Match& match) : match_(match) {}

    std::size_t decide() override {
        return random.below(static_cast<std::uint32_t>(match_.decision().count()));
    }
    bool plays_at_random() const override { return true; }

private:
    const rules::Match& match_;
};

} // namespace

std::unique_ptr<Bot> make_random(const BotSpec& /*spec*/, rules::Match& match,
                                 table::Seat /*seat*/) {
    return std::make_unique<RandomBot>(match);
}

} // namespace playproof::bots
