// What the server sends about shared tables and playtests.
import type { Picture, Sitting } from "./types.js";

export interface OwnSitting extends Sitting {
  has_guests: boolean;
  /** Those of the people at this screen. */
  seats_here: number[];
  /** Only at a table with guests. */
  revision?: number;
  trouble: string;
}

export interface GuestSitting extends Sitting {
  revision: number;
  trouble: string;
  language: string;
  has_name: boolean;
  /** How many moves the host has taken back. */
  undos: number;
  game: { name: string; languages: string[]; has_rulebook: boolean };
}

export interface RulebookPage {
  picture: Picture;
  text: string;
}

/** One with `low` and `high` is a rating from 1 to 5. */
export interface Question {
  text: string;
  low?: string;
  high?: string;
  answer?: number | string;
}

export interface SharedSeat {
  player: string;
  name: string;
  link?: string;
  presence?: "invited" | "here" | "away";
}

export interface SharedTable {
  id: string;
  started: number;
  seats: SharedSeat[];
  over: boolean;
  trouble: string;
  /** It waits for the game's files to suit it, and has no round or turn. */
  held?: boolean;
  round?: number;
  turn?: number;
}

export interface Sharing {
  address: string | null;
  tables: SharedTable[];
}

export interface Share {
  count: number;
  of: number;
  low: number;
  high: number;
}

export interface Spread {
  mean: number | null;
  min: number | null;
  max: number | null;
}

export interface GameResults {
  games: number;
  wins: (Share | null)[];
  rounds: Spread;
  moves: Spread;
  winning_score: Spread;
  seconds?: Spread;
  bot?: string;
}

export interface PlaytestGroup {
  file: string;
  players: number;
  variants: string[];
  set: Record<string, unknown>;
  last_played: number;
  current: boolean;
  people: GameResults;
  won_by_people: Share | null;
  won_by_bots: Share | null;
}

/** Who said or did something, and in which game. */
export interface Source {
  file: string;
  started: number;
  name: string;
}

export interface KeptGame {
  file: string;
  started: number;
  seconds: number;
  players: { name: string; player: string; wins: boolean; score: number | null }[];
  end: "finished" | "unfinished" | "fault";
  flags: number;
  undos: number;
  hints: number;
  rules_changed: boolean;
}

export interface AnsweredQuestion extends Question {
  answers: (Source & { rating: number; text: string })[];
}

export interface Playtests {
  folder: string;
  games: KeptGame[];
  groups: PlaytestGroup[];
  enough_games: number;
  decisions: {
    prompt: string;
    count: number;
    median: number;
    longest: Source & { move: number; seconds: number };
  }[];
  flags: (Source & { move: number; round: number; text: string })[];
  questions: AnsweredQuestion[];
  unreadable: { file: string; why: string }[];
  left_out: number;
}
