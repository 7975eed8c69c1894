---@meta
-- The API of rules.lua, scenarios.lua and strategies, for editors that use the Lua language server.
-- docs/rules-api.md explains it.

---One printed copy: its fields and `id`, read-only. A field that only other cards have is nil.
---@class Card
---@field id string
---@field [string] any

---@alias Cards Card|Card[]|List|Zone
---@alias Key string|fun(item: any): any A field's name, or a function of the item.
---@alias Holder Card|Zone|Player
---@alias Viewers "all"|"nobody"|Player|Player[]
---A card, player, zone, scalar or table of those. A table's `label` replaces its made-up label.
---@alias Option Card|Player|Zone|string|number|boolean|table

---Cards, players or anything else, in order. `#list`, `list[i]`, `ipairs` and `table.*` work on it.
---A test is `(field, value)`, `(field)` for a true value, `({ field = value })` or `(function)`.
---@class List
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

---A new list of the items that fail the test, or of all but the given card, player or list.
---@param test Key|table|Cards|Player
---@param value? any
---@return List
function List:except(test, value) end

---How many pass the test; without a test, how many there are.
---@param test? Key|table
---@param value? any
---@return integer
function List:count(test, value) end

---Whether any item passes the test, or is the given card or player.
---@param test Key|table|Card|Player
---@param value? any
---@return boolean
function List:has(test, value) end

---The first item that passes the test, or nil.
---@param test Key|table
---@param value? any
---@return any
function List:find(test, value) end

---An item without the field counts as 0.
---@param key? Key
---@return number
function List:sum(key) end

---The highest value, or nil if no item has one. `game:best` gives the item.
---@param key? Key
---@return any
function List:max(key) end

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

function List:shuffle() end

---A place for cards. `zone[1]` is the bottom one.
---@class Zone: List
---@field name string
---@field owner Player?
local Zone = {}

---Moves cards here from wherever they are, in order. Nils in a table are skipped.
---@param cards Cards
---@param how? { at: "top"|"bottom"|integer }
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

---The top left square of a card in a grid, counted from 1.
---@class Spot
---@field x integer
---@field y integer
---@field turned? boolean

---Everywhere in this grid that the card fits. Its own squares count as free.
---@param card? Card Without one, every free square.
---@return List spots
function Zone:spots(card) end

---@param card Card
---@param spot Spot
function Zone:place(card, spot) end

---The card that covers a square of this grid, or nil.
---@param x integer
---@param y integer
---@return Card?
function Zone:at(x, y) end

---@param card Card
---@return Spot?
function Zone:spot_of(card) end

---@alias SeenBy fun(viewer: Player, owner: Player?): boolean

---@class ZoneOptions
---@field seen_by? "all"|"nobody"|"owner"|"others"|"top"|SeenBy
---@field when_empty? fun(zone: Zone, owner: Player?) Just before a draw would fail.
---@field when_emptied? fun(zone: Zone, owner: Player?) As the last card leaves.
---@field grid? [integer, integer] Columns and rows. A card covers its `width` by `height`.
---@field size? fun(card: Card): integer, integer A card's squares, in place of those fields.
---@field turning? boolean Cards may lie in the grid turned by a quarter.

---A player's zones are fields too: `p.hand`.
---@class Player
---@field seat integer From 1.
---@field next Player
---@field previous Player
---@field state table The script's own values.
---@field [string] Zone
local Player = {}

---Choosing a card never turns it face up: move it, or use `game:show`. No options is `no-move`.
---@param prompt string
---@param options Option[]|List
---@param how? { secret: boolean }
---@return any
function Player:choose(prompt, options, how) end

---Adds the option "pass", which returns nil.
---@param prompt string
---@param options Option[]|List
---@param how? { secret: boolean }
---@return any
function Player:may(prompt, options, how) end

---One decision for each pick, with the option "done" once `min` are picked.
---@param prompt string
---@param options Option[]|List
---@param how? { min: integer?, max: integer?, secret: boolean? } By default from none to all.
---@return List
function Player:choose_many(prompt, options, how) end

---One decision for each place, the first place first.
---@param prompt string
---@param options Option[]|List
---@param how? { secret: boolean }
---@return List
function Player:choose_order(prompt, options, how) end

---Marks a role or deed, whose win rate is then reported.
---@param name string
function Player:tag(name) end

---One kind of token. Tokens stay on a card, wherever it goes, until they are taken.
---@class Tokens
local Tokens = {}

---More in use than the box has is `token-shortage`.
---@param holder Holder
---@param count? integer 1 by default.
function Tokens:put(holder, count) end

---More than the holder has is `ran-out`.
---@param holder Holder
---@param count? integer 1 by default.
function Tokens:take(holder, count) end

---@param holder Holder
---@return integer taken
function Tokens:take_all(holder) end

---@param holder Holder
---@return integer
function Tokens:on(holder) end

---How many are still in the box.
---@return integer
function Tokens:left() end

---@class Game
---@field players List
---@field options table<string, any> From the game file, for this player count.
---@field box table<string, Zone> Each component's cards, by its id.
---@field tokens table<string, Tokens>
---@field zones table<string, Zone> The shared zones, by name.
---@field state table The script's own values.
---@field round_number integer
game = {}

---Declares a shared zone. Only at the top level.
---@param name string
---@param options? ZoneOptions
---@return Zone
function game:zone(name, options) end

---Declares a zone for each player, as `p.<name>`. Only at the top level.
---@param name string
---@param options? ZoneOptions
---@return Zone[] by_seat
function game:zone_each(name, options) end

---Says how well a player stands in mid-game, higher being better: for bots and lead changes.
---@param score fun(p: Player): number
function game:running_score(score) end

---@param card Card
---@return Zone
function game:zone_of(card) end

---The face-up zone of the cards that lie on this one.
---@param card Card
---@return Zone
function game:zone_on(card) end

---The id of the card's component.
---@param card Card
---@return string
function game:deck_of(card) end

---Lets players see cards until these move or are shuffled.
---@param cards Cards
---@param to? Viewers Everyone by default.
function game:show(cards, to) end

---Puts cards back in the box.
---@param cards Cards
function game:to_box(cards) end

---Everyone in turn order, starting with this player.
---@param first Player
---@return List
function game:players_from(first) end

---A new list, with the list methods, of the items of any lists or zones.
---@param ... List|any[]
---@return List
function game:list(...) end

---Everyone chooses at once. The choices are made known when all have chosen, unless `secret`.
---@param prompt string
---@param options Option[]|fun(p: Player): Option[]|List
---@param how? { players: Player[]?, secret: boolean? }
---@return table<integer, any> by_seat
function game:choose_all(prompt, options, how) end

---@param sides integer
---@param how? { seen_by: Viewers }
---@return integer
function game:roll(sides, how) end

---One item at random. It is not moved, and a card is not turned face up.
---@param list List|any[]
---@param how? { seen_by: Viewers }
---@return any
function game:pick(list, how) end

---Begins the next round.
---@return integer number
function game:round() end

---Cites the rulebook heading that the next lines carry out: "End of round" is "end-of-round".
---@param id string
function game:rule(id) end

---@alias TieRule "first"|"last"|"random"|"unsettled"|fun(tied: List): any

---The item with the highest key, or nil if there is none. A tie without `ties` is a finding.
---@param list List|any[]
---@param key? Key
---@param how? { lowest: boolean?, ties: TieRule? }
---@return any
function game:best(list, key, how) end

---Every item with the highest key.
---@param list List|any[]
---@param key? Key
---@param how? { lowest: boolean? }
---@return List
function game:all_best(list, key, how) end

---@class Ending
---@field score? number[]|fun(p: Player): number The highest wins, unless `winners` says who.
---@field lowest? boolean The lowest score wins.
---@field winners? Player|Player[]|fun(p: Player): boolean `{}` is a shared loss or a stalemate.
---@field ties? "share"|"nobody"|TieRule A function may return several players.
---@field reason? string

---Ends the game, and never returns.
---@param ending Ending
function game:finish(ending) end

---A claim about the rules. If it is false, that is `broken-claim`.
---@param condition any
---@param message string
function game:require(condition, message) end

---Marks a situation that the rulebook does not cover: `undefined`.
---@param message string
function game:undefined(message) end

---Sets a figure of this game, for the reports. The last value counts; true is 1 and false is 0.
---@param name string
---@param value number|boolean
function game:record(name, value) end

---Adds to a figure of this game, which starts at 0.
---@param name string
---@param amount? number|boolean 1 by default.
function game:tally(name, amount) end

---Adds a line, which every player may read, to the story of the game.
---@param ... any
function game:log(...) end

---@class Outcome
---@field winners List
---@field scores number[]
---@field reason string

---@class ScenarioSpec
---@field players? integer The game's least by default.
---@field variant? string|string[]
---@field options? table<string, any>
---@field seed? integer
---@field arrange? fun() Replaces `setup`.
---@field moves? (string|number)[] Labels, less any forced moves. Without them, `play` is not run.
---@field expect? fun(outcome: Outcome?): boolean? Fails by `assert` or by returning false.
---@field finding? string The code that it must meet.

---A worked example, in scenarios.lua. It may call the rules' global functions.
---@param name string
---@param spec ScenarioSpec|fun()
function scenario(name, spec) end

---A card as a strategy sees it: its fields, `id`, `deck` and `tokens`; or only `hidden = true`.
---@alias SeenCard table<string, any>

---@class SeenOption
---@field label string
---@field value any The card, number, text or table of those; nil for a pass.
---@field pass boolean? True for "pass" and "done".

---@class SeenDecision
---@field prompt string
---@field options SeenOption[]

---@class SeenPlayer
---@field seat integer
---@field tokens table<string, integer>
---@field [string] SeenCard[] Their zones, by name.

---@class SeenTable
---@field me SeenPlayer
---@field players SeenPlayer[]
---@field zones table<string, SeenCard[]> The shared zones.
---@field options table<string, any>
---@field round integer

---A strategy defines this. It returns an option, its number or its label; nil picks at random.
---@param decision SeenDecision
---@param view SeenTable
---@return SeenOption|integer|string|nil
function choose(decision, view) end
