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

export type { Sitting, Table } from "./table/types.js";
