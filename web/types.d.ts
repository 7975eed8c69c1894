// What the server sends. docs/serve.md describes the routes.

export interface Finding {
  code: string;
  severity: "error" | "warning" | "note";
  message: string;
  place: string;
  quote: string;
  notes: string[];
  hint: string;
  deck: string | null;
  cards: string[];
  replays: { name: string; players: number }[];
}

export interface GameInfo {
  name: string;
  /** In each of its further languages. */
  names: Record<string, string>;
  players: { min: number; max: number };
  languages: string[];
  variants: { name: string; about: string; chosen: boolean }[];
  /** The weakest first. */
  bots: { name: string; label: string }[];
  has_rules: boolean;
}

export interface State {
  revision: number;
  edition: number;
  game: GameInfo | null;
  /** Why the last save, or a script in it, cannot be read. */
  problems: Finding[];
  /** The cards are those of an earlier save. */
  is_stale: boolean;
  findings: Finding[];
  checking: boolean;
  summary: string;
  replays: string[];
}

/** Sizes are in millimetres. */
export interface Picture {
  key: string;
  width: number;
  height: number;
}

export interface Card {
  id: string;
  title: string;
  count: number;
  text: string;
  front: Picture;
  back: Picture | null;
}

export interface Deck {
  id: string;
  name: string;
  total: number;
  size: string;
  cards: Card[];
}

export interface Sheet {
  title: string;
  picture: Picture;
}

/** What `print` would make of the components. */
export interface Print {
  sheets: Sheet[];
  findings: Finding[];
  would_print: boolean;
}

export interface Element {
  name: string;
  place: string;
  quote: string;
  field: string;
  field_place: string;
  /** Left, top, width and height, as shares of the card. */
  boxes: [number, number, number, number][];
  handle?: Handle;
}

/** An element's own box, which may be dragged. */
export interface Handle {
  number: number;
  box: [number, number, number, number];
  /** False where a row or a column places it, so that only its size can change. */
  moves: boolean;
  /** It crops a picture, which may be dragged inside it. */
  pans: boolean;
}

export interface FaceElements {
  elements: Element[];
  picture: Picture;
  stamp: string;
  /** The layout's name, if it is a built-in one. */
  built_in: string;
  /** How many edits can be undone. */
  edits: number;
}

export interface Tokens {
  name: string;
  count: number;
  picture: Picture | null;
}

export interface TableCard {
  title: string | null;
  picture: Picture | null;
  spot: [number, number, number, number] | null;
  tokens: Tokens[];
}

export interface Zone {
  id: number;
  name: string;
  /** The cards of `piles` are in its piles. A space that holds nothing is only in its map. */
  kind: "zone" | "piles" | "pile" | "space";
  pile_of: number | null;
  owner: number | null;
  /** Its owner sees it and the others do not, like a hand. */
  private: boolean;
  grid: [number, number] | null;
  lies_on: [number, number] | null;
  cards: TableCard[];
  tokens: Tokens[];
}

export interface Option {
  label: string;
  /** Each as a zone's id and a position in it. */
  cards: [number, number][];
  /** The ids of the spaces, piles and other zones that it names. */
  zones: number[];
  /** How many cards it stands for, where copies are offered once. */
  copies: number;
  pictures: Picture[];
}

export interface Counter {
  name: string;
  /** Null when it is hidden. */
  value: number | boolean | null;
  max: number | null;
  off_the_track: boolean;
}

export interface Roll {
  name: string;
  /** Null for one that was rolled out of sight. */
  faces: ({ label: string; picture: Picture | null } | null)[];
}

export interface Space {
  zone: number;
  label: string;
  fields: string;
  x: number;
  y: number;
}

export interface BoardMap {
  name: string;
  tiling: "free" | "square" | "hex";
  spaces: Space[];
  /** Between positions in `spaces`. */
  links: { from: number; to: number; one_way: boolean }[];
}

export interface Seat {
  player: string;
  tokens: Tokens[];
  counters: Counter[];
  /** Each is null if there is none, or if the viewer may not know it. */
  team: string | null;
  score: number | null;
}

export interface Table {
  seat: number | null;
  round: number;
  rule: string;
  seats: Seat[];
  counters: Counter[];
  dice: Roll[];
  maps: BoardMap[];
  zones: Zone[];
  log: { kind: string; text: string }[];
  /** How many earlier lines of the log were left out. */
  log_start: number;
  turn: number | null;
  decision: { prompt: string; options: Option[] } | null;
  result: { text: string; scores: number[]; winners: number[] } | null;
  faults: Finding[];
}

export interface Sitting extends Table {
  id: string;
  version: number;
  seat: number;
  can_undo: boolean;
  outdated: boolean;
}

export interface ReplayStep extends Table {
  step: number;
  steps: number;
  chosen: number | null;
  notices: string[];
}
