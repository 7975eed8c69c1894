#include "bots/seat_data.hpp"

namespace playproof::bots {
namespace {

constexpr script::Declaration strategy_rows[] = {
    {"choose(decision: SeenDecision, view: SeenTable): SeenOption|integer|string|nil",
     "A strategy defines this. It returns an option, its number or its label; nil picks at "
     "random."},
    {"SeenDecision.prompt: string", "The text that the rules ask with."},
    {"SeenDecision.options: SeenOption[]", "A list of the options."},
    {"SeenOption.number: integer", "Its place in that list, from 1."},
    {"SeenOption.label: string", "Its label, as a replay shows it."},
    {"SeenOption.value: any",
     "The card, space, face of a die, number, text or table of those; nil for a pass."},
    {"SeenOption.pass: boolean?", "True for \"pass\" and \"done\"."},
    {"SeenTable.me: SeenPlayer", "The player who decides."},
    {"SeenTable.players: SeenPlayer[]", "Every player, by seat."},
    {"SeenTable.zones: table<string, SeenZone>",
     "The shared zones, by name. Each is a list of cards, the bottom one first."},
    {"SeenTable.counters: table<string, integer|boolean>",
     "The shared counters that the seat may see, if the game has counters."},
    {"SeenTable.teams: table<string, SeenPlayer[]>",
     "The players whom the seat knows to be in each team, by its name."},
    {"SeenTable.dice: table<string, SeenCard[]>",
     "How each kind of die last fell: a list of faces, each with its fields or with `hidden`."},
    {"SeenTable.boards: table<string, SeenBoard>", "The boards that have spaces, by id."},
    {"SeenTable.options: table<string, any>", "The game's options."},
    {"SeenTable.round: integer", "The number of this round."},
    {"SeenPlayer.seat: integer", "The seat, from 1."},
    {"SeenPlayer.tokens: table<string, integer>", "How many tokens they hold, by id."},
    {"SeenPlayer.[string]: any",
     "One of their zones or counters. A counter that the seat may not see is nil."},
    {"SeenPlayer.team: string?", "The name of their team, if the seat knows it."},
    {"SeenPlayer.tags: table<string, boolean>", "Only of `view.me`: true for each of its tags."},
    {"@class SeenZone: List", "A zone's cards, the bottom one first."},
    {"SeenZone.tokens: table<string, integer>", "How many tokens lie on a zone or a space, by id."},
    {"SeenZone:tops(): List", "Of piles: a list of the top card of each."},
    {"SeenZone:pile(value: any): SeenZone",
     "Of piles: the pile of that value, or of that card. A value that no card has is a mistake."},
    {"SeenZone:empty_piles(): integer", "Of piles: how many have run out."},
    {"SeenBoard.spaces: SeenSpace[]", "A list of its spaces."},
    {"SeenBoard:space(id: string): SeenSpace", "The space with that id."},
    {"@class SeenSpace: SeenZone", "A place on a board, and the cards that lie there."},
    {"SeenSpace.id: string", "The space's id."},
    {"SeenSpace.fields: table<string, any>",
     "Its own fields. `space.NAME` reads them too, and `x` and `y`."},
    {"SeenSpace:neighbours(): List", "A list of the spaces that are one step on."},
    {"SeenSpace:distance(other: SeenSpace|string, how?: RouteOptions): integer?",
     "The fewest steps to a space, or to the one with that id; nil if there is no way."},
    {"SeenSpace:within(steps: integer, how?: RouteOptions): List",
     "A list of the other spaces that are at most that far, the nearest first."},
    {"SeenSpace:path(other: SeenSpace|string, how?: RouteOptions): List?",
     "A list of the spaces on a shortest way, ending with the other; nil if there is no way."},
    {"SeenCard.hidden?: boolean",
     "True if the seat cannot see it. Then it has no `id`, `deck` or fields."},
    {"SeenCard.id?: string", "The card's id."},
    {"SeenCard.deck?: string", "Its component's id."},
    {"SeenCard.[string]: any", "A printed field."},
    {"SeenCard.tokens?: table<string, integer>",
     "How many tokens lie on it, by id, if the game has any."},
    {"SeenCard.spot?: Spot", "Its `x` and `y`, in a grid."},
    {"SeenCard.carries?: SeenCard[]", "The cards that lie on it, if any do."},
};

} // namespace

script::Topic strategy_topic() { return {"strategy", strategy_rows}; }

} // namespace playproof::bots
