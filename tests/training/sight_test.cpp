#include "bots/guessing.hpp"
#include "bots/world_sampler.hpp"
#include "training/trained.hpp"

using namespace playproof;

namespace {

/// The value and the options' scores, which follow from all that the learner sees.
std::vector<float> opinion_of(bots::Learner& learner, const rules::Match& match) {
    std::vector<std::uint32_t> options;
    Random random;
    learner.weigh(bots::every_option(match.decision(), options), random);
    std::vector<float> opinion = learner.network().scores();
    opinion.push_back(learner.network().value());
    return opinion;
}

double learnt_guess(const std::string& hide) {
    const Game game = test::guessing_game(hide);
    return test::series(game, "learned,random", 300, 1, test::trained(game, 100'000)).win;
}

} // namespace

TEST_CASE("the learned bot thinks alike in games that its seat cannot tell apart") {
    for (const char* name : {"hearts", "goofspiel", "kuhn-poker", "duel", "deck-builder"}) {
        INFO(std::string(name));
        const Game game = test::example(name);
        const bots::ModelPtr model = test::trained(game, 60);
        rules::Match match(game, game.players.min);
        bots::Learner learner(*model, match);
        const auto seat = table::id<table::Seat>(1);
        bots::WorldSampler sampler(match, seat);
        bots::BotEffort effort;
        Random random(1);
        rules::Snapshot real;
        for (match.start(1); !match.over() && match.result().decisions < 60;) {
            if (match.decision().seat == seat) {
                const std::vector<float> truly = opinion_of(learner, match);
                const rules::Lookahead lookahead(match, real);
                for (const rules::Snapshot* world : sampler.worlds(real, 3, random, effort)) {
                    match.restore(*world);
                    const std::vector<float> imagined = opinion_of(learner, match);
                    REQUIRE(imagined.size() == truly.size());
                    for (std::size_t at = 0; at < truly.size(); ++at) {
                        REQUIRE(std::abs(imagined[at] - truly[at]) < 1e-5);
                    }
                }
            }
            match.choose(random.below(static_cast<std::uint32_t>(match.decision().count())));
        }
        CHECK(effort.worlds > 0);
    }
}

TEST_CASE("no training teaches it a secret") {
    const std::string roll = "secret = game:roll(3, { seen_by = 'nobody' }) ";
    const std::string all_hidden = roll + R"(game.counters.plot = secret rival.bid = secret
          rival:tag("role " .. secret, { group = "role" })
          game:team(({ "a", "b", "c" })[secret], { rival }, { seen_by = "members" })
          for _ = 1, secret do rival:choose("Wait", { "on" }, { secret = true }) end)";
    for (const std::string& hide :
         {all_hidden, std::string("secret = shuffled():deal(rival.hand).value"),
          std::string("secret = game.dice.three:roll(1, { seen_by = rival })[1].value")}) {
        INFO(hide);
        CHECK(std::abs(learnt_guess(hide) - 1.0 / 3) < 0.115);
    }
}

TEST_CASE("it learns from what it saw, though that is now out of sight or only in a variable") {
    for (const std::string hide : {"secret = shuffled():deal(open).value rival.hand:add(open)",
                                   "secret = game:roll(3, { seen_by = me })",
                                   "secret = game:roll(3) rival:choose('Say', { 'hm' })"}) {
        INFO(hide);
        CHECK(learnt_guess(hide) > 0.97);
    }
}
