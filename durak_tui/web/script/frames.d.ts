// Made from the Python structs of the same names by `python -m tests.page_types`. Do not edit.

export type Presets = Record<string, { rules: Record<string, unknown>; players: number[] }>;

export interface Words {
  ranks: Record<string, string>;
  rankNames: Record<string, string>;
  ofSuit: string[];
  trumpCard: string;
  trumps: string[];
  trump: string;
  table: string;
  held: string;
  stock: string;
  discard: string;
  points: string;
  move: string;
  round: string;
  goTo: string;
  allCards: string;
  noMistakes: string;
  storyLater: string;
  noStory: string;
  yourMove: string;
  nextRound: string;
  rematch: string;
  stepThrough: string;
  save: string;
  saveMissed: string;
  standIn: string;
  discardPile: string;
  noneYet: string;
  notYourMove: string;
  notSent: string;
  days: string;
  hours: string;
  minutes: string;
  checks: Record<string, string>;
  noSockets: string;
  lastTable: string;
  freeSeat: string;
  remove: string;
  moveOn: string;
  copied: string;
  removed: string;
  reconnecting: string;
  unreachable: string;
  playHere: string;
  tryAgain: string;
  you: string;
  nextGame: string;
  share: string;
  earlier: string;
  challenge: string;
  noStandings: string;
  ahead: string;
  signIn: string;
  signedIn: string;
  signOut: string;
  needsCookies: string;
}

export type FromHost = Welcome | Opened | Lobby | Update | Answer | File | EarlierFile | Pong | Refused;

export interface ClubAnswers {
  enrol: SignedIn;
  sign_in: SignedIn;
  peek: Peeked;
  review: ReviewState;
  front: FrontPage;
  standings: Standings;
  devices: DeviceList;
  add_device: LinkCode;
  share: LinkCode;
  sign_out: Acknowledged;
  withdraw: Acknowledged;
  leave_club: Acknowledged;
}

export interface Acknowledged {
  type: "done";
}

export interface Answer {
  type: "answer";
  id: number;
  rejected: Rejected | null;
  page: string | null;
}

export interface ArchivedGame {
  id: number;
  ended: number;
  rules: Rules;
  chairs: Chair[];
  score: number[];
  you: number;
  change: number | null;
  shared: boolean;
}

export interface Attack {
  type: "attack";
  seat: number;
  cards: string[];
}

export interface Back {
  type: "back";
}

export interface Began {
  type: "began";
}

export interface BoutEnded {
  type: "bout_ended";
  table: ([string, string | null])[];
  defender: number;
  taken: boolean;
  draws: Draw[];
  out: number[];
}

export interface CardSwap {
  given: string;
  taken: string;
}

export interface Chair {
  name: string;
  bot?: string | null;
  away?: boolean;
  member?: boolean;
}

export interface ChatLine {
  seat: number;
  text: string;
}

export interface ClaimSeat {
  type: "claim";
  seat: number;
}

export interface Claimed {
  seat: number;
  granted: boolean;
  yours: boolean;
}

export interface Cover {
  type: "cover";
  seat: number;
  card: string;
  on: string;
}

export interface Dealt {
  type: "dealt";
  round: number;
  dealer: number;
  attacker: number;
  trump: "C" | "D" | "H" | "S";
  turned: string | null;
  shown: [number, string] | null;
  cut: string[];
  set_up: boolean;
  hands: (string[] | null)[];
  redeals: number;
}

export interface Decline {
  type: "decline";
}

export interface Device {
  id: number;
  label: string;
  added: number;
  this: boolean;
}

export interface DeviceList {
  type: "devices";
  devices: Device[];
  page: string[];
}

export interface Draw {
  seat: number;
  count: number;
  cards: string[] | null;
}

export interface EarlierFile {
  type: "earlier_file";
  seed: string;
  text: string;
  seat: number;
}

export interface Epaulettes {
  seat: number;
  cards: string[];
}

export interface Exchange {
  type: "exchange";
  seat: number;
}

export interface ExportedGame {
  show: Viewing;
  frames: PackedFrames;
  start: number;
  stories: PageStory[];
  variations: PageVariationStep[];
  variation_frames: PackedFrames;
}

export interface File {
  type: "file";
  text: string;
}

export interface Frame {
  round: number;
  hands: (number[] | number)[];
  roles: [string, string][];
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
  ending: FrameEnding | null;
  absent: Record<number, [string, string]>;
  log: LogEntry[];
  by: number | null;
  played: number[];
  call: string;
  cleared: number[];
  taker: number | null;
  draws: Record<number, number>;
}

export interface FrameEnding {
  duraks: number[];
  epaulettes: number[];
  title: string;
  detail: string[];
}

export interface FrontPage {
  type: "front";
  name: string;
  rating: number;
  now: number;
  tables: ListedTable[];
  open: ListedTable[];
  finished: ArchivedGame[];
  more: boolean;
  page: GameList[];
}

export interface GameList {
  kind: "finished" | "open" | "waiting" | "yours";
  title: string;
  rows: GameRow[];
}

export interface GameRow {
  title: string;
  detail: string;
  code: string;
  withdraw: string;
  game: ArchivedGame | null;
}

export interface Handover {
  type: "handover";
}

export interface LinkCode {
  type: "code";
  code: string;
  page: QrCode;
}

export interface ListedTable {
  code: string;
  rules: Rules;
  clock: number | null;
  chairs: (Chair | null)[];
  stage: "waiting" | "playing" | "over";
  you: number | null;
  yours: boolean;
  due: number | null;
  challenged: string | null;
  may_withdraw: boolean;
}

export interface LiveFrame {
  round: number;
  hands: (number[] | number)[];
  roles: [string, string][];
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
  ending: FrameEnding | null;
  absent: Record<number, [string, string]>;
  log: LogEntry[];
  by: number | null;
  played: number[];
  call: string;
  cleared: number[];
  taker: number | null;
  draws: Record<number, number>;
  latest: string;
  hold: number;
}

export interface LiveUpdate {
  fresh: boolean;
  heading: string;
  people: Person[];
  frames: LiveFrame[];
  turn: MoveMenu;
  notice: string;
  asked: string;
  options: TableOption[];
  stalled: string;
  said: ChatLine[];
  rounds: PackedFrames[];
  record: string;
  gone: number[];
  known: number[][];
}

export interface Lobby {
  type: "lobby";
  rules: Rules;
  clock: number | null;
  chairs: (Chair | null)[];
  opener: number;
  watchers: number;
  stage: "waiting" | "playing" | "over";
  you: number | "looking" | "watching";
  may?: string[];
  code?: string | null;
  watching?: string[];
  private?: boolean;
  chat?: Remark[];
  score?: number[] | null;
  claim?: Claimed | null;
  handover?: string | null;
  commitment?: string | null;
  series?: number;
  salted?: boolean;
  page: WordedLobby;
}

export interface MoveChoice {
  move: Attack | Cover | Transfer | Show | Exchange | Take | Pass | Resign;
  cards: number[];
  on: number | null;
  lays: boolean;
  label: string;
  key: string;
}

export interface MoveMenu {
  choices: MoveChoice[];
  tries: Record<number, Attack | Cover | Transfer | Show | Exchange | Take | Pass | Resign>;
  held: number[];
  attacks: Record<number, string>;
}

export interface Moved {
  type: "moved";
  number: number;
  move: Attack | Cover | Transfer | Show | Exchange | Take | Pass | Resign;
  bout: number;
  table: ([string, string | null])[];
  taking: boolean;
  swap: CardSwap | null;
}

export interface NewLink {
  type: "new_link";
}

export interface Occupant {
  name: string;
  bot?: string | null;
  away?: boolean;
  replaceable?: boolean;
  stand_in?: string | null;
}

export interface Opened {
  type: "opened";
  code: string;
  secret: string;
  link: string | null;
}

export interface PackedFrames {
  fields: string[];
  values: unknown[];
  rows: number[][];
}

export interface PageStory {
  round: number;
  seat: number;
  parts: PageStoryPart[];
}

export interface PageStoryPart {
  kind: string;
  title: string;
  text: string;
  index: number | null;
}

export interface PageVariationStep {
  place: number;
  depth: number;
  opens: boolean;
  back: number | null;
  on: number | null;
}

export interface Pass {
  type: "pass";
  seat: number;
}

export interface PassForMe {
  type: "pass_for_me";
  on: boolean;
}

export interface Pause {
  type: "pause";
  on: boolean;
}

export interface Peeked {
  type: "peeked";
  kind: "device" | "game" | "invitation";
  name: string | null;
  game: number;
}

export interface Person {
  name: string;
  title: string;
  bot: boolean;
  team: number | null;
}

export interface Pong {
  type: "pong";
}

export interface Presence {
  type: "presence";
  seat: number;
  away: boolean;
  stand_in: string | null;
}

export interface Private {
  type: "private";
  on: boolean;
}

export interface QrCode {
  link: string;
  size: number;
  path: string;
}

export interface Ranked {
  place: number;
  name: string;
  rating: number;
  games: number;
  you: boolean;
}

export interface RecordedFrame {
  round: number;
  hands: (number[] | number)[];
  roles: [string, string][];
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
  ending: FrameEnding | null;
  absent: Record<number, [string, string]>;
  log: LogEntry[];
  by: number | null;
  played: number[];
  call: string;
  cleared: number[];
  taker: number | null;
  draws: Record<number, number>;
  number: number;
  offset: number;
  rest: boolean;
}

export interface Refusal {
  why: "round_over" | "no_such_seat" | "seat_is_out" | "not_a_thrower" | "out_of_turn" | "must_lead" | "must_defend" | "must_add_or_pass" | "no_cards" | "card_twice" | "not_held" | "seen_elsewhere" | "lead_one_card" | "mixed_ranks" | "add_one_card" | "rank_not_on_table" | "no_room" | "not_open" | "does_not_cover" | "transfer_off" | "transfer_after_cover" | "transfer_rank" | "transfer_too_big" | "transfer_before_discard" | "show_off" | "show_twice" | "show_card" | "show_too_big" | "exchange_off" | "exchange_no_stock" | "exchange_card" | "exchange_played";
  move: Attack | Cover | Transfer | Show | Exchange | Take | Pass | Resign;
  card: string | null;
  rules: Rules;
  trump: "C" | "D" | "H" | "S";
  to_move: number;
  room: number;
  between_bouts: boolean;
}

export interface Refused {
  type: "refused";
  reason: string;
  retry: boolean;
  text: string;
  protocol: number;
}

export interface Regroup {
  type: "regroup";
}

export interface Rejected {
  type: "rejected";
  cause: "illegal" | "too_late" | "not_allowed" | "chat_too_long" | "chat_too_fast";
  refusal: Refusal | null;
}

export interface Remark {
  name: string;
  text?: string;
  phrase?: "hello" | "good_luck" | "well_played" | "oops" | "one_moment" | "thanks" | null;
}

export interface Resign {
  type: "resign";
  seat: number;
}

export interface ReviewState {
  type: "review";
  ahead: number;
  ticket: string | null;
}

export interface Rival {
  name: string;
  wins: number;
  draws: number;
  losses: number;
}

export interface RoundEnded {
  type: "round_ended";
  durak: number[];
  stalled: boolean;
  score: number[];
  finished: boolean;
  setup: Setup;
  moves: (Attack | Cover | Transfer | Show | Exchange | Take | Pass | Resign)[];
  epaulettes: Epaulettes | null;
}

export interface Rule {
  text: string;
  special: boolean;
}

export interface Rules {
  deck?: 24 | 36 | 52;
  cover?: "any-suit" | "same-suit";
  lead?: "set" | "single";
  limit?: number | null;
  first_limit?: number | null;
  pile_on?: boolean;
  transfer?: boolean;
  throwers?: "all" | "attacker" | "neighbours";
  teams?: boolean;
  ending?: "first-out" | "last-holder";
  target?: number;
  later_lead?: "left" | "lowest-trump" | "right";
  draws?: boolean;
  first_transfer?: boolean;
  show?: boolean;
  exchange?: boolean;
  redeal?: boolean;
}

export interface Said {
  type: "said";
  seat: number;
  text: string;
  phrase: "hello" | "good_luck" | "well_played" | "oops" | "one_moment" | "thanks" | null;
}

export interface Setup {
  type: "setup";
  round: number;
  dealer: number;
  attacker: number;
  trump: "C" | "D" | "H" | "S";
  hands: string[][];
  stock: string[];
  known?: string[];
  shown?: [number, string] | null;
  discard?: string[];
}

export interface Show {
  type: "show";
  seat: number;
  card: string;
}

export interface SignedIn {
  type: "signed_in";
  secret: string;
  name: string;
}

export interface Snapshot {
  serial: number;
  view: View;
  players: Occupant[];
  round: number;
  score: number[];
  to_move: number | null;
  durak: number[] | null;
  finished: boolean;
  awaited: number[];
  legal: (Attack | Cover | Transfer | Show | Exchange | Take | Pass | Resign)[];
  held: Attack | Cover | Transfer | Show | Exchange | Take | Pass | Resign | null;
  actions: ("next_round" | "rematch" | "take_back" | "hint" | "resign" | "say")[];
  clocks: TimeLeft[];
  apart: boolean;
  saved: boolean | null;
  may?: string[];
  declined?: number | null;
  pausing?: number[];
  paused?: boolean;
  passes?: boolean;
}

export interface StandingRow {
  name: string;
  title: string;
  detail: string;
  you: boolean;
}

export interface Standings {
  type: "standings";
  table: Ranked[];
  rivals: Rival[];
  page: [string, StandingRow[]][];
}

export interface TableOption {
  command: NewLink | Private | TakeOver | Regroup | Handover | ClaimSeat | Vouch | Decline | Pause | Back | PassForMe;
  label: string;
  meaning: string;
  pressing: boolean;
}

export interface Take {
  type: "take";
  seat: number;
}

export interface TakeOver {
  type: "take_over";
}

export interface TakenBack {
  type: "taken_back";
}

export interface TimeLeft {
  decision: number;
  reserve: number;
  running: boolean;
}

export interface TimedOut {
  type: "timed_out";
  seat: number;
}

export interface TooLate {
  type: "too_late";
  move: Attack | Cover | Transfer | Show | Exchange | Take | Pass | Resign;
}

export interface Transfer {
  type: "transfer";
  seat: number;
  cards: string[];
}

export interface Update {
  type: "update";
  events: (Dealt | Moved | BoutEnded | RoundEnded | Began | TakenBack | TooLate | TimedOut | Said | Presence)[];
  now: Snapshot;
  page: LiveUpdate;
}

export interface View {
  type: "turn";
  version?: 1;
  seat: number;
  rules: Rules;
  trump: "C" | "D" | "H" | "S";
  turned: string | null;
  stock: number;
  hand: string[];
  counts: number[];
  known: string[][];
  shown: [number, string] | null;
  discard: string[];
  table: ([string, string | null])[];
  opener: number;
  attacker: number;
  defender: number;
  taking: boolean;
  passed: number[];
  out: number[];
  history: (Attack | Cover | Transfer | Show | Exchange | Take | Pass | Resign)[];
  legal: (Attack | Cover | Transfer | Show | Exchange | Take | Pass | Resign)[];
  showing?: [number, string] | null;
  exchanged?: [number, string] | null;
  lowest_played?: boolean;
}

export interface Viewing {
  people: Person[];
  near: number;
  views: (number | null)[];
  view: number | null;
  curves: Record<number, (number | null)[]>;
}

export interface Vouch {
  type: "vouch";
  seat: number;
  agree: boolean;
}

export interface Welcome {
  type: "welcome";
  protocol: number;
  secret: string;
  code?: string | null;
}

export interface WordedLobby {
  about: string;
  rules: Rule[];
  chairs: (Person | null)[];
  notes: string[];
  status: string;
  watchers: string;
  notice: string;
  options: TableOption[];
  chat: [string, string][];
  invitation: QrCode | null;
  handover: QrCode | null;
}

export type LogEntry = [kind: "aside" | "bout" | "error" | "grade" | "move" | "note" | "result" | "round", text: string];
