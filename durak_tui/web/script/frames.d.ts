// What Python hands the script. A card is the number 4 * rank + suit.
// The structs of the same names, in the modules beside this folder, say what each field means.

export type Words = Record<string, string> & {
  ranks: Record<string, string>;
  rankNames: Record<number, string>;
  ofSuit: string[];
  trumps: string[];
};

export type Entry = [kind: string, text: string];

export interface Person {
  name: string;
  title: string;
  bot: boolean;
  team: number | null;
}

export interface Ending {
  duraks: number[];
  epaulettes: number[];
  title: string;
  detail: string[];
}

export interface Frame {
  round: number;
  hands: (number[] | number)[];
  roles: [part: string, text: string][];
  turn: number[];
  score: number[];
  standing: string;
  trump: number;
  turned: number | null;
  stock: number;
  discard: number;
  table: number[][];
  faded: boolean;
  prompt: string;
  ending: Ending | null;
  absent: Record<number, [icon: string, text: string]>;
  by: number | null;
  played: number[];
  call: string;
  cleared: number[];
  taker: number | null;
  draws: Record<number, number>;
  log: Entry[];
}

export interface LiveFrame extends Frame {
  latest: string;
  hold: number;
}

export interface Step extends Frame {
  number: number;
  offset: number;
  rest: boolean;
}

export interface Reel {
  fields: string[];
  values: unknown[];
  rows: number[][];
}

export interface Show {
  people: Person[];
  near: number;
  views: (number | null)[];
  view: number | null;
  curves: Record<number, (number | null)[]>;
}

export interface Story {
  round: number;
  seat: number;
  parts: { kind: string; title: string; text: string; index: number | null }[];
}

export interface Exported {
  stories: Story[];
  show: Show;
  reel: Reel;
  start: number;
}

export interface Choice {
  move: { type: string };
  cards: number[];
  on: number | null;
  lays: boolean;
  label: string;
  key: string;
}

export interface Turn {
  choices: Choice[];
  tries: Record<number, object>;
  held: number[];
}

export interface Live {
  fresh: boolean;
  heading: string;
  people: Person[];
  frames: LiveFrame[];
  turn: Turn;
  notice: string;
  stalled: string;
  said: { seat: number; text: string }[];
  rounds: Reel[];
  record: string;
  gone: number[];
  known: number[][];
}

export type Presets = Record<string, { rules: Record<string, unknown>; players: number[] }>;

// The messages of docs/protocol.md, as far as the script reads them.

export interface TimeLeft {
  decision: number;
  reserve: number;
  running: boolean;
}

export interface Update {
  type: "update";
  page: Live;
  now: {
    serial: number;
    view: { seat: number };
    players: { replaceable?: boolean }[];
    durak: number[] | null;
    finished: boolean;
    actions: string[];
    clocks: TimeLeft[];
  };
}

export interface Lobby {
  type: "lobby";
  clock: number | null;
  chairs: (object | null)[];
  opener: number;
  stage: "waiting" | "playing" | "over";
  you: number | "watching" | "looking";
  page: {
    about: string;
    rules: { text: string; special: boolean }[];
    chairs: (Person | null)[];
    notes: string[];
    status: string;
    link: string;
    qr: { size: number; path: string };
  };
}

export interface Answer {
  type: "answer";
  id: number;
  rejected: object | null;
  page?: string;
}

export interface Refused {
  type: "refused";
  reason: string;
  retry: boolean;
  text: string;
}

export type FromHost =
  | Update
  | Lobby
  | Answer
  | Refused
  | { type: "welcome"; secret: string }
  | { type: "opened"; code: string; secret: string }
  | { type: "file"; text: string }
  | { type: "earlier_file"; seed: string; text: string }
  | { type: "pong" };
