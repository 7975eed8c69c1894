---@meta
-- The API of rules.lua, scenarios.lua and strategies, for the Lua language server.
-- docs/rules-api.md explains it. scripts/reference writes this file.

---@alias Cards Card|Card[]|List|Zone

---One printed copy.
---@class Card
---The card's id, which its copies share.
---@field id string
---A printed field, read-only. One that only other cards have is nil.
---@field [string] any

---@class Game
---By a component's id, the zone in which its cards start. `game.box.event_cards` also finds
---`event-cards`.
---@field box table<string, Zone>
---The shared zones, by name.
---@field zones table<string, Zone>
---Every player, by seat. Take nobody out of it: keep those still in with
---`game.players:except("out")`, or in a list of your own.
---@field players List
---Each kind of token, by its id.
---@field tokens table<string, Tokens>
---The options of the game file, by name, for this player count.
---@field options table<string, any>
---A table for your own values. Ordinary variables work as well.
---@field state table
---The number of this round; 0 before the first.
---@field round_number integer
---A shared counter, to read or to assign.
---@field counters table<string, any>
---A team that has been formed.
---@field teams table<string, Team>
---Each kind of die, by its id.
---@field dice table<string, Die>
---Each board that has spaces, by its id.
---@field boards table<string, Board>
game = {}

---The zone that holds the card.
---@param card Card
---@return Zone
function game:zone_of(card) end

---A face-up zone that lies on the card, and goes where it goes.
---@param card Card
---@return Zone
function game:zone_on(card) end

---The id of the card's component.
---@param card Card
---@return string
function game:deck_of(card) end

---If the card [has that keyword](card-text.md#keywords), its number or else `true`. It reads the
---fields `keywords` and `text`, or the one that you name.
---@param card Card
---@param name string
---@param field? string
---@return integer|boolean|nil
function game:keyword(card, name, field) end

---Lets a player or a list of players (by default everyone) see cards, until these move or are
---shuffled.
---@param cards Cards
---@param to? Viewers
function game:show(cards, to) end

---Puts cards back in the box.
---@param cards Cards
function game:to_box(cards) end

---Declares a shared zone, and returns it. Only at the top level.
---@param name string
---@param options? ZoneOptions
---@return Zone
function game:zone(name, options) end

---Declares a zone for each player, as `p.NAME`, and returns them by seat. Only at the top level.
---@param name string
---@param options? ZoneOptions
---@return Zone[]
function game:zone_each(name, options) end

---All at once, the players hand on all the cards of their zone of that name: `"left"` to `p.next`,
---`"right"` to `p.previous`.
---@param zone string
---@param direction "left"|"right"
---@param how? PassOptions
function game:pass(zone, direction, how) end

---A new list, with these calls, of the items of any lists, zones or tables.
---@param ... List|any[]
---@return List
function game:list(...) end

---The item with the highest key, or nil if there is none. Items whose key is nil are left out.
---@param list List|any[]
---@param key? Key
---@param how? BestOptions
---@return any
function game:best(list, key, how) end

---A list of every item with the highest key, or with `{ lowest = true }` the lowest.
---@param list List|any[]
---@param key? Key
---@param how? { lowest: boolean? }
---@return List
function game:all_best(list, key, how) end

---Everyone in turn order, starting with this player.
---@param first Player
---@return List
function game:players_from(first) end

---Everyone chooses at once, from one list or from what `function(p)` returns, and nobody learns
---another's choice until all have chosen. Returns a table by seat, in which `ipairs` steps over
---seats that did not choose.
---@param prompt string
---@param options Option[]|fun(p: Player): Option[]|List
---@param how? AllOptions
---@return table<integer, any>
function game:choose_all(prompt, options, how) end

---A number from 1 to `sides`.
---@param sides integer
---@param how? ChanceOptions
---@return integer
function game:roll(sides, how) end

---One item at random. A card is neither moved nor turned face up.
---@param list List|any[]
---@param how? ChanceOptions
---@return any
function game:pick(list, how) end

---Begins the next round, and returns its number.
---@return integer
function game:round() end

---Cites the rulebook heading that the next lines carry out: "End of round" is `"end-of-round"`.
---@param id string
function game:rule(id) end

---A claim about the rules. If it is false, that is `broken-claim`.
---@param condition any
---@param message string
function game:require(condition, message) end

---Marks a case that the rulebook does not cover. Meeting it is `undefined`.
---@param message string
function game:undefined(message) end

---Sets a figure of this game for the reports. The last value counts; true is 1 and false is 0.
---@param name string
---@param value number|boolean
function game:record(name, value) end

---Adds the amount, or 1, to a figure that starts at 0.
---@param name string
---@param amount? number|boolean
function game:tally(name, amount) end

---Says how well a player stands in mid-game, higher being better, for bots and for counting lead
---changes. Only at the top level.
---@param score fun(p: Player): number
function game:running_score(score) end

---Adds a line that every player may read to the story of the game. `print` adds one that only
---replays show.
---@param ... any
function game:log(...) end

---Ends the game, and never returns.
---@param ending Ending
function game:finish(ending) end

---Binds a column to functions, and returns `run` and `has`. Only at the top level. A cell that
---names no function is `unknown-effect`.
---@param field string
---@param functions table<string, function|true>
---@param how? EffectOptions
---@return RunEffects, HasEffect
function game:effects(field, functions, how) end

---Has the handler called whenever the event is announced. Returns a function that stops it.
---@param event string
---@param handler function
---@param how? TriggerOptions
---@return fun()
function game:on(event, handler, how) end

---Calls the event's handlers with those values, oldest handler first, and returns when all are
---done.
---@param event string
---@param ... any
function game:announce(event, ...) end

---Declares a shared counter. Only at the top level.
---@param name string
---@param options? CounterOptions
function game:counter(name, options) end

---Declares a counter for each player, which is read and assigned as `p.NAME`. Only at the top
---level.
---@param name string
---@param options? CounterOptions
function game:counter_each(name, options) end

---Declares a shared zone that keeps a pile for each value of a field, and returns it. Only at the
---top level.
---@param name string
---@param options PileOptions
---@return Zone
function game:piles(name, options) end

---Forms a team and returns it, as a list of its players. They leave any other team. A later call
---with the same name changes the team, or reveals it.
---@param name string
---@param players Player|Player[]|fun(p: Player): boolean
---@param how? TeamOptions
---@return Team
function game:team(name, players, how) end

---@alias SeenBy fun(viewer: Player, owner: Player?): boolean

---@alias Lies "top"|"left"|"centre"|"center"|"right"|"bottom"|"aside"

---A place for cards. `zone[1]` is the bottom one.
---@class Zone: List
---The name that it was declared with.
---@field name string
---Its player; nil for a shared zone.
---@field owner Player?
local Zone = {}

---Moves a card, list, zone or table of those here, in order. Nils in a table are skipped.
---@param cards Cards
---@param how? AddOptions
function Zone:add(cards, how) end

---Moves the top card and returns it, or the top `count` and returns a list. Too few is `ran-out`.
---@param to Zone
---@param count? integer
---@return any
function Zone:deal(to, count) end

---Like `deal`, but stops when no card is left, even after `when_empty`.
---@param to Zone
---@param count integer
---@return List
function Zone:deal_up_to(to, count) end

---Every spot where the card fits, its own squares counting as free. Without a card, every free
---square.
---@param card? Card
---@return List
function Zone:spots(card) end

---Moves the card there.
---@param card Card
---@param spot Spot
function Zone:place(card, spot) end

---The card that covers a square, or nil.
---@param x integer
---@param y integer
---@return Card?
function Zone:at(x, y) end

---Where the card lies, or nil if it is not in this grid.
---@param card Card
---@return Spot?
function Zone:spot_of(card) end

---The top card of each pile that has one, in the order of the game's cards.
---@return List
function Zone:tops() end

---The pile for that value, or for that card. It is a zone, to count, deal from or put tokens on.
---@param value any
---@return Zone
function Zone:pile(value) end

---How many piles have held cards in this game, and hold none now.
---@return integer
function Zone:empty_piles() end

---@class ZoneOptions
---`"all"` (the default), `"nobody"`, `"owner"`, `"others"`, `"top"` (all see the top card), or
---`function(viewer, owner)`, which is asked again before each decision.
---@field seen_by? "all"|"nobody"|"owner"|"others"|"top"|SeenBy
---`function(zone, owner)`, called just before a draw would fail.
---@field when_empty? fun(zone: Zone, owner: Player?)
---`function(zone, owner)`, called as the last card leaves.
---@field when_emptied? fun(zone: Zone, owner: Player?)
---`{ columns, rows }` makes it a grid, in which a card covers its `width` by `height`.
---@field grid? [integer, integer]
---`function(card)`, which returns a width and a height in place of those fields.
---@field size? fun(card: Card): integer, integer
---Cards may lie in the grid turned by a quarter.
---@field turning? boolean
---[Where the page draws it](playing.md#where-zones-lie): `"top"`, `"left"`, `"centre"`, `"right"`,
---`"bottom"`, or `"aside"` as a small stack.
---@field lies? Lies

---@class AddOptions
---`"top"` (the default), `"bottom"`, or a position counted from 1 at the bottom.
---@field at? "top"|"bottom"|integer

---@class PassOptions
---Who passes and receives; by default everyone.
---@field players? Player[]

---A field's name, or a function of the item.
---@alias Key string|fun(item: any): any

---Cards, players or anything else, in order. `#list`, `ipairs` and `table.*` work on it. A test is
---`(field, value)`, `(field)` for a true value, `({ field = value })`, a function, an item or a
---list of items.
---@class List
---An item, from 1, or nil. A zone's first is its bottom card.
---@field [integer] any
local List = {}

---The last item, or nil.
---@return any
function List:top() end

---The first item, or nil.
---@return any
function List:bottom() end

---A new list of the items that pass the test; without a test, of them all.
---@param test? Key|table
---@param value? any
---@return List
function List:where(test, value) end

---A new list of the items that fail the test.
---@param test Key|table|Cards|Player
---@param value? any
---@return List
function List:except(test, value) end

---A new list of the items whose key is that number or less, as in `at_most("cost", p.coins)`. It is
---much faster than a test by a function.
---@param key Key
---@param number number
---@return List
function List:at_most(key, number) end

---Likewise, that number or more. Both leave out an item whose key is nil.
---@param key Key
---@param number number
---@return List
function List:at_least(key, number) end

---How many pass the test; without a test, how many there are.
---@param test? Key|table
---@param value? any
---@return integer
function List:count(test, value) end

---Whether any item passes the test.
---@param test Key|table|Card|Player
---@param value? any
---@return boolean
function List:has(test, value) end

---The first item that passes the test, or nil.
---@param test Key|table
---@param value? any
---@return any
function List:find(test, value) end

---The total, in which nil counts as 0.
---@param key? Key
---@return number
function List:sum(key) end

---The highest value, or nil if no item has one. `game:best` gives the item.
---@param key? Key
---@return any
function List:max(key) end

---The lowest value, or nil.
---@param key? Key
---@return any
function List:min(key) end

---A new list, rising by the key. Equal items keep their order.
---@param key? Key
---@return List
function List:sorted(key) end

---A new list of each item's key, leaving out nil.
---@param key Key
---@return List
function List:map(key) end

---Shuffles a zone or a list.
function List:shuffle() end

---@alias TieRule "first"|"last"|"random"|"unsettled"|fun(tied: List): any

---@class BestOptions
---The lowest key is the best.
---@field lowest? boolean
---`"first"`, `"last"`, `"random"`, or a function that is given the tied items and returns one.
---Without it, or with `"unsettled"`, a tie is the finding `tie` and chance settles it.
---@field ties? TieRule

---@alias Viewers "all"|"nobody"|Player|Player[]|Team|string

---@class Player
---The seat, from 1.
---@field seat integer
---The player in the next seat, round the table.
---@field next Player
---The player in the seat before.
---@field previous Player
---One of the player's zones or counters, as in `p.hand` and `p.coins`.
---@field [string] any
---A table for your own values.
---@field state table
---The name of the player's team, or nil.
---@field team string?
local Player = {}

---Marks a role or deed, whose win rate is then reported.
---@param name string
---@param how? TagOptions
function Player:tag(name, how) end

---One of the options. With none, that is `no-move`. Choosing a card never turns it face up.
---@param prompt string
---@param options Option[]|List
---@param how? ChoiceOptions
---@return any
function Player:choose(prompt, options, how) end

---One of the options, or nil for "pass". With none, it is a forced pass.
---@param prompt string
---@param options Option[]|List
---@param how? ChoiceOptions
---@return any
function Player:may(prompt, options, how) end

---A list of options. Each pick is a decision, with the option "done" once `min` are picked.
---@param prompt string
---@param options Option[]|List
---@param how? ManyOptions
---@return List
function Player:choose_many(prompt, options, how) end

---All the options in a list. Each place is a decision, the first place first.
---@param prompt string
---@param options Option[]|List
---@param how? ChoiceOptions
---@return List
function Player:choose_order(prompt, options, how) end

---@class TagOptions
---Such as `"faction"`. The tags of one group get a table of who beats whom.
---@field group? string

---A card, player, zone, scalar or table of those. A table's `label` replaces its made-up label.
---@alias Option Card|Player|Zone|string|number|boolean|table

---@class ChoiceOptions
---If true, the others learn neither the choice nor who made it.
---@field secret? boolean
---If true, copies are offered once: one option for each design, or for each equal value.
---@field distinct? boolean

---@class ManyOptions
---The fewest to pick; by default none.
---@field min? integer
---The most to pick; by default all.
---@field max? integer
---If true, the others learn neither the choice nor who made it.
---@field secret? boolean
---If true, copies are offered once: one option for each design, or for each equal value.
---@field distinct? boolean

---@class AllOptions
---Who chooses; by default everyone.
---@field players? Player[]
---If true, the others learn neither the choice nor who made it.
---@field secret? boolean
---If true, copies are offered once: one option for each design, or for each equal value.
---@field distinct? boolean

---@class ChanceOptions
---Who learns the result: `"all"` (the default), `"nobody"`, a player or a list of players.
---@field seen_by? Viewers

---@alias Holder Card|Zone|Player

---One kind of token. Tokens stay on a card, wherever it goes, until they are taken.
---@class Tokens
local Tokens = {}

---Adds that many, or 1. More in use than the box has is `token-shortage`.
---@param holder Holder
---@param count? integer
function Tokens:put(holder, count) end

---Takes that many, or 1. More than the holder has is `ran-out`.
---@param holder Holder
---@param count? integer
function Tokens:take(holder, count) end

---Takes them all, and returns how many.
---@param holder Holder
---@return integer
function Tokens:take_all(holder) end

---Takes that many, or 1, and puts them on the other holder.
---@param from Holder
---@param to Holder
---@param count? integer
function Tokens:move(from, to, count) end

---All that hold any, in the order in which they came to.
---@return List
function Tokens:holders() end

---How many the holder has.
---@param holder Holder
---@return integer
function Tokens:on(holder) end

---How many are still in the box.
---@return integer
function Tokens:left() end

---The top left square of a card in a grid.
---@class Spot
---Its column, from 1 at the left.
---@field x integer
---Its row, from 1 at the top.
---@field y integer
---True if the card lies turned by a quarter.
---@field turned? boolean

---@class Ending
---A function of the player, or a table by seat. The highest wins, with any teammates.
---@field score? number[]|fun(p: Player): number
---A player, a team, a list or a function of the player; it overrides the score. `{}` is a shared
---loss or a stalemate.
---@field winners? Player|Player[]|Team|string|fun(p: Player): boolean
---`"share"`, `"nobody"`, or as for `game:best`. A function may return several players.
---@field ties? "share"|"nobody"|TieRule
---How the game ended, for the reports.
---@field reason? string
---The lowest score wins.
---@field lowest? boolean

---@alias RunEffects fun(card: Card|Face|Space, ...: any): any

---@alias HasEffect fun(card: Card|Face|Space, name: string): any

---@class EffectOptions
---Binds the column of this deck only. By default it is bound in every component that has it.
---@field deck? string

---@class TriggerOptions
---A zone, a list of zones, or the name of a zone that each player has. The handler is called for
---each card there, with that card before the announced values.
---@field while_in? Zone|Zone[]|string
---With `while_in`: only this card, those with these fields, or those that pass this test.
---@field cards? Card|table|fun(card: Card): any
---With `while_in`: only in the zone of the player who is the first value announced.
---@field own? boolean
---The handler stops after its first call.
---@field once? boolean

---@class CounterOptions
---Its value as each game begins; by default 0. `true` or `false` makes it a flag.
---@field start? integer|boolean
---The lowest number on its track.
---@field min? integer
---The highest number on its track.
---@field max? integer
---`"all"` (the default), `"nobody"`, `"owner"`, `"others"`, a player or a list of players.
---@field seen_by? "owner"|"others"|Viewers

---@class PileOptions
---The field whose value says which pile a card goes on.
---@field by string
---As for a zone. `"top"` shows the top card of each pile.
---@field seen_by? "all"|"nobody"|"top"|SeenBy
---As for a zone; it is given the pile.
---@field when_empty? fun(pile: Zone)
---As for a zone; it is given the pile.
---@field when_emptied? fun(pile: Zone)
---As for a zone.
---@field lies? Lies

---A team's players, by seat. The list follows later changes of the team.
---@class Team: List
---Its name, which `winners`, `seen_by` and `game:show` take as well.
---@field name string

---@class TeamOptions
---Who knows all its members: `"all"` (the default), `"members"`, `"nobody"`, a player or a list of
---players. Players always know their own team.
---@field seen_by? "members"|Viewers

---One kind of die.
---@class Die
---How many are in the box.
---@field count integer
---A face for each of its sides.
---@field faces List
local Die = {}

---Rolls one die and returns its face, or `count` dice and returns a list of faces. More at once
---than the box has is `token-shortage`.
---@param count? integer
---@param how? RollOptions
---@return any
function Die:roll(count, how) end

---What one die showed. Two faces are equal if they show the same.
---@class Face
---The face's id.
---@field id string
---A printed field, as of a card. A face that is a plain number or word has it in `value`.
---@field [string] any

---@class RollOptions
---Who sees the dice: `"all"` (the default), `"nobody"`, a player or a list of players.
---@field seen_by? Viewers

---A board that has spaces.
---@class Board
---All its spaces, in the order of the game file.
---@field spaces List
local Board = {}

---The space of that id; nil if a variant leaves it out.
---@param id string
---@return Space
function Board:space(id) end

---A place on a board. It is a face-up zone, and can hold tokens.
---@class Space: Zone
---The space's id.
---@field id string
---A printed field, as of a card. `space.NAME` reads it too, unless a call has that name.
---@field fields table<string, any>
---Where it is drawn, from left to right.
---@field x number
---Where it is drawn, from top to bottom.
---@field y number
local Space = {}

---The spaces that are one step on.
---@return List
function Space:neighbours() end

---The fewest steps there, or nil if there is no way.
---@param to Space
---@param how? RouteOptions
---@return integer?
function Space:distance(to, how) end

---The other spaces that are at most that many steps on, the nearest first.
---@param steps integer
---@param how? RouteOptions
---@return List
function Space:within(steps, how) end

---The spaces stepped on along a shortest way, ending with `to`; or nil if there is no way. Where
---two ways are as short, it turns to the space that is listed first.
---@param to Space
---@param how? RouteOptions
---@return List?
function Space:path(to, how) end

---@class RouteOptions
---`function(space)`, true for the spaces that may be stepped on, the last one included.
---@field through? fun(space: Space): boolean

---Declares a worked example, in `scenarios.lua`. It may call the rules' global functions.
---@param name string
---@param spec ScenarioSpec|fun()
function scenario(name, spec) end

---Moves cards from the box to the zone, and returns them. Each is given by its name or id, by a
---table of fields, which may have a `count`, or by a test.
---@param zone Zone
---@param ... Card|string|table|fun(card: Card): any
---@return Card
function put(zone, ...) end

---The game's first card with that name or id, those fields or that test, wherever it is.
---@param which string|table|fun(card: Card): any
---@return Card
function find_card(which) end

---@class Outcome
---The players who won.
---@field winners List
---The scores by seat, if the game ended with any.
---@field scores number[]
---What `game:finish` gave as its `reason`.
---@field reason string

---@class ScenarioSpec
---A function that replaces `setup`.
---@field arrange? fun()
---Each choice in turn: its label, as a replay shows it, or a table of its fields. A forced move may
---be left out. Without moves, `play` is run only if there is a `finding` and no `expect`.
---@field moves? any[]
---What each die shows, in turn: a number, a face's label, or a table of its fields. Later rolls
---follow the seed.
---@field rolls? any[]
---A function that runs when the moves are used up, with the outcome if the game is over. It fails
---by `assert`, `game:require` or returning false or nil.
---@field expect? fun(outcome: Outcome?): boolean?
---The code of a finding that play must meet. Without one, it must meet none.
---@field finding? string
---The player count; by default the game's least.
---@field players? integer
---A variant, or a list of them.
---@field variant? string|string[]
---Options to set, such as `{ hand_size = 3 }`.
---@field options? table<string, any>
---For shuffles and dice; by default always the same.
---@field seed? integer

---A strategy defines this. It returns an option, its number or its label; nil picks at random.
---@param decision SeenDecision
---@param view SeenTable
---@return SeenOption|integer|string|nil
function choose(decision, view) end

---@class SeenDecision
---The text that the rules ask with.
---@field prompt string
---A list of the options.
---@field options SeenOption[]

---@class SeenOption
---Its place in that list, from 1.
---@field number integer
---Its label, as a replay shows it.
---@field label string
---The card, space, face of a die, number, text or table of those; nil for a pass.
---@field value any
---True for "pass" and "done".
---@field pass boolean?

---@class SeenTable
---The player who decides.
---@field me SeenPlayer
---Every player, by seat.
---@field players SeenPlayer[]
---The shared zones, by name. Each is a list of cards, the bottom one first.
---@field zones table<string, SeenZone>
---The shared counters that the seat may see, if the game has counters.
---@field counters table<string, integer|boolean>
---The players whom the seat knows to be in each team, by its name.
---@field teams table<string, SeenPlayer[]>
---How each kind of die last fell: a list of faces, each with its fields or with `hidden`.
---@field dice table<string, SeenCard[]>
---The boards that have spaces, by id.
---@field boards table<string, SeenBoard>
---The game's options.
---@field options table<string, any>
---The number of this round.
---@field round integer

---@class SeenPlayer
---The seat, from 1.
---@field seat integer
---How many tokens they hold, by id.
---@field tokens table<string, integer>
---One of their zones or counters. A counter that the seat may not see is nil.
---@field [string] any
---The name of their team, if the seat knows it.
---@field team string?
---Only of `view.me`: true for each of its tags.
---@field tags table<string, boolean>

---A zone's cards, the bottom one first.
---@class SeenZone: List
---How many tokens lie on a zone or a space, by id.
---@field tokens table<string, integer>
local SeenZone = {}

---Of piles: a list of the top card of each.
---@return List
function SeenZone:tops() end

---Of piles: the pile of that value, or of that card. A value that no card has is a mistake.
---@param value any
---@return SeenZone
function SeenZone:pile(value) end

---Of piles: how many have run out.
---@return integer
function SeenZone:empty_piles() end

---@class SeenBoard
---A list of its spaces.
---@field spaces SeenSpace[]
local SeenBoard = {}

---The space with that id.
---@param id string
---@return SeenSpace
function SeenBoard:space(id) end

---A place on a board, and the cards that lie there.
---@class SeenSpace: SeenZone
---The space's id.
---@field id string
---Its own fields. `space.NAME` reads them too, and `x` and `y`.
---@field fields table<string, any>
local SeenSpace = {}

---A list of the spaces that are one step on.
---@return List
function SeenSpace:neighbours() end

---The fewest steps to a space, or to the one with that id; nil if there is no way.
---@param other SeenSpace|string
---@param how? RouteOptions
---@return integer?
function SeenSpace:distance(other, how) end

---A list of the other spaces that are at most that far, the nearest first.
---@param steps integer
---@param how? RouteOptions
---@return List
function SeenSpace:within(steps, how) end

---A list of the spaces on a shortest way, ending with the other; nil if there is no way.
---@param other SeenSpace|string
---@param how? RouteOptions
---@return List?
function SeenSpace:path(other, how) end

---@class SeenCard
---True if the seat cannot see it. Then it has no `id`, `deck` or fields.
---@field hidden? boolean
---The card's id.
---@field id? string
---Its component's id.
---@field deck? string
---A printed field.
---@field [string] any
---How many tokens lie on it, by id, if the game has any.
---@field tokens? table<string, integer>
---Its `x` and `y`, in a grid.
---@field spot? Spot
---The cards that lie on it, if any do.
---@field carries? SeenCard[]
