// Before the deal: the rules, who has sat down, the link, and the opener's powers over the seats.

/** @import { Lobby, Person, QrCode, TableOption } from "./frames.js" */
import { button, byId, fill, icon, make, named, words } from "./dom.js";
import { avatar } from "./seats.js";
import { closeSheets, openSheet } from "./sheets.js";

/**
 * Replace an element's children unless they would be the same, which would close an open menu.
 * @param {Element} parent
 * @param {Element[]} children
 */
function refresh(parent, children) {
  children.forEach((child, at) => {
    const old = parent.children[at];
    if (!old) parent.append(child);
    else if (!old.isEqualNode(child)) {
      const focused = old.contains(document.activeElement);
      old.replaceWith(child);
      if (focused)
        /** @type {HTMLElement | null} */ (child.querySelector("select, button"))?.focus();
    }
  });
  while (parent.children.length > children.length) parent.lastElementChild?.remove();
}

/**
 * Fill a box with a button for each option.
 * @param {Element} box
 * @param {TableOption[]} options
 * @param {(command: TableOption["command"]) => void} send
 * @param {HTMLElement[]} more
 */
export function drawOptions(box, options, send, more = []) {
  const buttons = options.map(({ command, label, meaning, pressing }, at) => {
    const choose = () => {
      closeSheets();
      send(command);
    };
    const agrees = pressing && !at && command.type !== "decline";
    const element = button(agrees ? "button main" : "button option", choose, label);
    element.dataset.command = JSON.stringify(command);
    if (meaning && !pressing) element.append(make("small", "faint", meaning));
    return element;
  });
  refresh(box, [...buttons, ...more]);
}

/**
 * @param {Lobby} lobby
 * @param {Person | null} chair
 * @param {number} seat
 * @param {(change: {type: string}) => void} arrange
 */
function chairRow(lobby, chair, seat, arrange) {
  const face = chair ? avatar(chair, chair.team ?? seat) : make("span", "avatar free");
  const name = chair ? make("bdi", "", chair.name) : make("span", "faint", words.freeSeat);
  const row = make(
    "li",
    "",
    face,
    make("div", "who", name, make("small", "faint", lobby.page.notes[seat])),
  );
  if (lobby.you !== lobby.opener) return row;
  /** @type {(picture: string, label: string, change: {type: string, seat: number, to?: number}) => HTMLElement} */
  const tool = (picture, label, change) => {
    const element = button("tool", () => arrange(change), icon(picture));
    element.title = fill(label, { name: chair?.name ?? "" });
    return named(element, "button", element.title);
  };
  if (!chair) {
    const bots = /** @type {HTMLSelectElement} */ (
      byId("bots", HTMLTemplateElement).content.children[0].cloneNode(true)
    );
    const choice = () => ({ type: "fill", seat, bot: bots.value });
    bots.addEventListener("change", () => arrange(choice()));
    row.append(bots);
    return row;
  }
  if (seat !== lobby.opener) row.append(tool("close", words.remove, { type: "remove", seat }));
  row.append(
    tool("down", words.moveOn, { type: "swap", seat, to: (seat + 1) % lobby.chairs.length }),
  );
  return row;
}

/** @param {Lobby} lobby */
export function drawRules({ page }) {
  for (const list of document.querySelectorAll("[data-rules]")) {
    const wanted =
      list.getAttribute("data-rules") === "special"
        ? page.rules.filter((rule) => rule.special)
        : page.rules;
    list.replaceChildren(
      ...wanted.map(({ text, special }) => make("li", special ? "special" : "", text)),
    );
  }
  for (const line of document.querySelectorAll("[data-about]")) line.textContent = page.about;
}

/**
 * @param {Lobby} lobby
 * @param {(change: {type: string}) => void} arrange
 */
export function drawLobby(lobby, arrange) {
  const { page, you, opener, stage } = lobby;
  const [looking, free] = [you === "looking", lobby.chairs.includes(null)];
  refresh(
    byId("chairs"),
    page.chairs.map((chair, seat) => chairRow(lobby, chair, seat, arrange)),
  );
  byId("lobby").classList.toggle("opener", you === opener);
  byId("lobby-status").textContent = `${page.notice || page.status} ${page.watchers}`;
  byId("door-status").textContent = looking && !free ? page.notice || page.status : "";
  const pressing = page.options.filter((option) => option.pressing);
  drawOptions(byId("lobby-asked"), pressing, arrange);
  const rest = page.options.filter((option) => !option.pressing);
  drawOptions(byId("door-options"), looking ? rest : [], arrange);
  drawOptions(byId("lobby-options"), looking ? [] : rest, arrange);
  byId("door").hidden = typeof you === "number" || (!looking && !free);
  byId("sitting").hidden = !free;
  byId("watch").hidden = !looking || stage === "over" || Boolean(lobby.private);
  byId("watch").classList.toggle("main", !free);
  byId("start").hidden = you !== opener;
  byId("start", HTMLButtonElement).disabled = free;
  byId("leave").hidden = typeof you !== "number" || you === opener;
  byId("ask-close").hidden = you !== opener;
  byId("invite").hidden = !page.invitation;
  if (page.invitation) drawLink(byId("invite"), page.invitation);
}

/**
 * @param {Element} box It holds what the template's `link_box` makes.
 * @param {QrCode} code
 */
export function drawLink(box, { link, size, path }) {
  const [picture, address] = [box.querySelector(".qr"), box.querySelector("input")];
  picture?.toggleAttribute("hidden", !size);
  picture?.setAttribute("viewBox", `0 0 ${size} ${size}`);
  picture?.firstElementChild?.setAttribute("d", path);
  if (address) address.value = link;
}

/**
 * @param {string} sheet
 * @param {QrCode} code
 */
export function showLink(sheet, code) {
  drawLink(byId(sheet), code);
  openSheet(sheet);
}

export function wireLinks() {
  for (const box of document.querySelectorAll(".link-box")) {
    const [address, copy, share] = /** @type {[HTMLInputElement, HTMLElement, HTMLElement]} */ ([
      ...box.querySelectorAll("input, button"),
    ]);
    const label = copy.textContent;
    address.addEventListener("focus", () => address.select());
    copy.addEventListener("click", () => {
      // The clipboard API is missing from a plain http page, where most tables are.
      address.focus();
      if (document.execCommand("copy")) copy.textContent = words.copied;
      setTimeout(() => copy.replaceChildren(label ?? ""), 3000);
    });
    share.hidden = !navigator.share;
    // It is rejected when the person closes the share sheet.
    share.addEventListener("click", () => navigator.share({ url: address.value }).catch(() => {}));
  }
}
