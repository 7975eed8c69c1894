#include "bots/bot.hpp"
#include "bots/learned/learner.hpp"

namespace playproof::bots {
namespace {

class LearnedBot : public Bot {
public:
    LearnedBot(const BotSpec& spec, rules::Match& match)
        : model_(spec.model), match_(match), restraint_(match, spec.restrictions) {
        if (!model_) throw std::invalid_argument("learned has been given no model");
        match.remember();
    }

    void begin(std::uint64_t seed) override {
        Bot::begin(seed);
        restraint_.begin();
    }

    std::size_t decide() override {
        restraint_.allow(every_option(match_.decision(), options_));
        return learner()->choose(options_, random);
    }

    void sit_beside(Bot& other) override {
        auto* alike = dynamic_cast<LearnedBot*>(&other);
        if (alike && alike->model_ == model_) learner_ = alike->learner();
    }

private:
    const std::shared_ptr<Learner>& learner() {
        if (!learner_) learner_ = std::make_shared<Learner>(*model_, match_);
        return learner_;
    }

    ModelPtr model_;
    rules::Match& match_;
    Restraint restraint_;
    std::shared_ptr<Learner> learner_;
    std::vector<std::uint32_t> options_;
};

} // namespace

std::unique_ptr<Bot> make_learned(const BotSpec& spec, rules::Match& match, table::Seat /*seat*/) {
    return std::make_unique<LearnedBot>(spec, match);
}

} // namespace playproof::bots
