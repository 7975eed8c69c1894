// What the server sends about a table, and what the page makes of it.
import type { Finding, Picture } from "../types.js";

export type { Picture };

export interface Tokens {
  name: string;
  count: number;
  picture: Picture | null;
}

/** Left, top, width and height in a grid, from 1. */
export type Spot = [number, number, number, number];

/** One side of a card. Face down, it has no title, and its picture is its back if that is known. */
export interface Look {
  title: string | null;
  picture: Picture | null;
  design?: number;
  /** Such as "cost 3, points 2", which its picture may not show. */
  numbers?: string;
}

export interface TableCard extends Look {
  spot: Spot | null;
  tokens: Tokens[];
  /** The seat from whose zone it came to a shared one. */
  put_by?: number | null;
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
  is_stack: boolean;
  /** Chance has yet to say which card is where, so the order of `cards` means nothing. */
  shuffled?: boolean;
  lies: "top" | "left" | "centre" | "right" | "bottom" | "aside" | null;
  grid: [number, number] | null;
  lies_on: [number, number] | null;
  cards: TableCard[];
  tokens: Tokens[];
}

export interface Option {
  label: string;
  /** What tells it from others of that label. */
  detail: string;
  /** Its card's cost, and perhaps other numbers. */
  numbers: string;
  /** Each as a zone's id and a position in it. */
  cards: [number, number][];
  /** The ids of the spaces, piles and other zones that it names. */
  zones: number[];
  seats: number[];
  /** Its column and row, and whether the card is turned. */
  square: [number, number, boolean] | null;
  /** How many cards it stands for. */
  copies: number;
  /** The option for a copy of the same card that is listed in its place. */
  same_as: number | null;
  /** It is "pass" or "done". */
  stops: boolean;
  pictures: Picture[];
}

export interface Decision {
  prompt: string;
  how_many: string;
  /** The grid of the options' squares, and the card that will go there. */
  placing: { zone: number; picture: Picture | null; width: number; height: number } | null;
  options: Option[];
}

export interface Counter {
  id: number;
  name: string;
  /** Null when it is hidden. */
  value: number | boolean | null;
  max: number | null;
  is_score: boolean;
  off_the_track: boolean;
}

export interface Roll {
  /** Empty for a plain numbered die. */
  name: string;
  sides: number;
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
  name: string;
  /** "human", or a bot's name. */
  player: string;
  tokens: Tokens[];
  counters: Counter[];
  /** Each is null if there is none, or if the viewer may not know it. */
  team: string | null;
  score: number | null;
}

export interface LogLine {
  kind: "round" | "rule" | "choice" | "fault" | "event";
  text: string;
  step: number;
  seat: number | null;
  /** The viewer had to pass. */
  forced: boolean;
}

export interface ToldCard {
  face: Look | null;
  back: Picture | null;
  from: number;
  to: number;
  was_up: boolean;
  is_up: boolean;
  was_at: Spot | null;
  is_at: Spot | null;
}

/** Put on a seat, a zone, or the card at that position of a zone; taken if negative. */
export interface ToldTokens extends Tokens {
  seat: number | null;
  zone: number | null;
  position: number | null;
  design: number | null;
}

/** What one step of the game changed on the table. */
export interface News {
  step: number;
  moved?: ToldCard[];
  shown?: ToldCard[];
  shuffled?: number;
  tokens?: ToldTokens;
  rolled?: Roll;
  counters?: { id: number; before: number; after: number }[];
}

export interface Result {
  text: string;
  why: string[];
  standings: { seat: number; rank: number }[];
  scores: number[];
  winners: number[];
}

export interface Table {
  seat: number | null;
  language: string;
  words: Record<string, string>;
  round: number;
  rule: string;
  seats: Seat[];
  counters: Counter[];
  dice: Roll[];
  maps: BoardMap[];
  zones: Zone[];
  log: LogLine[];
  /** The log's first step, the step of the viewer's last move, and how many there are. */
  log_start: number;
  new_from: number;
  told: number;
  news: News[];
  /** Null at the end, and 0 while another seat chooses in secret. */
  turn: number | null;
  decision: Decision | null;
  /** The cards that the viewer has chosen, and that have yet to move. */
  picked: [number, number][];
  result: Result | null;
  faults: Finding[];
}

export interface Sitting extends Table {
  id: string;
  version: number;
  /** Another person is next at this screen, so it holds only what everyone sees. */
  hand_over: boolean;
  can_undo: boolean;
  outdated: boolean;
}

export interface ReplayStep extends Table {
  step: number;
  steps: number;
  chosen: number | null;
  notices: string[];
}

/** A card that stays the same object while it moves. */
export interface Piece extends TableCard {
  /** Its zone and position as the server sent them, by which options name it. */
  home: string;
  riders?: Place;
  isNew?: boolean;
}

export interface Place extends Zone {
  cards: Piece[];
}

/** The table at one step, which a play-out changes. */
export interface Position {
  places: Map<number, Place>;
  seats: Seat[];
  counters: Counter[];
  dice: Roll[];
  /** By counter, how it has changed since the viewer's last move. */
  changes: Map<number, number>;
}

/** What may be clicked. Each gives the indexes of the options that use the thing. */
export interface Offers {
  decision: Decision;
  forCards(pieces: Piece[]): number[];
  forZone(id: number): number[];
  forSeat(seat: number): number[];
  forSquare(x: number, y: number): number[];
  /** Makes the element take one of those options, if there are any. */
  attach(element: HTMLElement, options: number[], look?: Look): void;
}

export interface Zoom {
  /** Shows the card beside the pointer, and by the Z key, while the element is pointed at. */
  watch(element: HTMLElement, look: Look): void;
  open(title: string, looks: Look[], actions?: HTMLElement[]): void;
}

/** All that drawing a table needs. */
export interface Scene {
  table: Table;
  position: Position;
  /** The seat that sits nearest; null for an onlooker. */
  near: number | null;
  offers: Offers | null;
  zoom: Zoom;
  image(picture: Picture, alt: string, large?: boolean): HTMLImageElement;
  /** Filled as it is drawn: where each card and zone is on the screen. */
  drawn: Map<Piece | number, HTMLElement>;
}
