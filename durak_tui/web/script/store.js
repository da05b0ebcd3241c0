// What this browser remembers of one server: the player's settings, and their latest seats.

/** Several servers can share an origin, and so its storage. */
const KEY = `durak-tui ${location.pathname}`;
/** Where release 1.1 kept everything. It is only read. */
const OLD_KEY = "durak-tui";
const MOST_KEPT = 100;

/**
 * @typedef {{commitment: string, salt?: string}} Pledge
 * @typedef {object} Stored Each list of pairs has the newest first.
 * @property {string} name
 * @property {string} member This device's secret at the club, if it is signed in.
 * @property {number} reviewed When it last went to a game's page.
 * @property {string} last Release 1.1's one table to go back to.
 * @property {Record<string, boolean>} settings By the name of their check box.
 * @property {Record<string, string>} plan The front page's form, as it was last left.
 * @property {[string, string][]} seats A table's code with its seat's secret.
 * @property {[string, string][]} tables The code of each table to go back to, and who is there.
 * @property {[string, boolean][]} watching By a table's code.
 * @property {[string, string][]} read By a table's code, the last line of its chat that was seen.
 * @property {[string, Pledge][]} pledges By a seat's secret and the number of the series.
 * @property {[string, string][]} shared By a game's number, the code that it was shared with.
 * @typedef {"shared" | "seats" | "tables" | "watching" | "read" | "pledges"} List
 */

/** @type {Stored} It stands in where the browser keeps nothing, as with cookies blocked. */
let memory = {
  name: "",
  member: "",
  reviewed: 0,
  shared: [],
  last: "",
  settings: {},
  plan: {},
  seats: [],
  tables: [],
  watching: [],
  read: [],
  pledges: [],
};

/**
 * @param {string} key
 * @returns {Partial<Stored>}
 */
function kept(key) {
  try {
    return JSON.parse(localStorage.getItem(key) ?? "{}");
  } catch {
    return {};
  }
}

/** @returns {Stored} */
export function stored() {
  return { ...memory, ...kept(OLD_KEY), ...kept(KEY) };
}

/** @param {Partial<Stored>} changes */
export function store(changes) {
  memory = { ...stored(), ...changes };
  try {
    localStorage.setItem(KEY, JSON.stringify(memory));
  } catch {
    // The seat is then kept only while this page is open.
  }
}

/** @param {string} code */
export const plain = (code) => code.toUpperCase().replace(/[^0-9A-Z]/g, "");

/** @param {string} code */
export const dashed = (code) => plain(code).replace(/(....)(?=.)/g, "$1-");

/**
 * @template {List} Name
 * @param {Name} list
 * @param {string} key
 * @returns {Stored[Name][number][1] | undefined}
 */
export function recall(list, key) {
  /** @type {Stored[List][number][]} */
  const pairs = [...stored()[list], ...(kept(OLD_KEY)[list] ?? [])];
  return pairs.find(([each]) => each === plain(key))?.[1];
}

/**
 * @template {List} Name
 * @param {Name} list
 * @param {string} key
 * @param {Stored[Name][number][1]} [value] Without one, the key is forgotten.
 */
export function remember(list, key, value) {
  const others = stored()[list].filter(([each]) => each !== plain(key));
  store({ [list]: [...(value ? [[plain(key), value]] : []), ...others].slice(0, MOST_KEPT) });
}
