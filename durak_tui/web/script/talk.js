// The log beside a live table, and the chat, which is there or in the lobby.

/** @import { Answer, LogEntry } from "./frames.js" */
import { announce, withCards } from "./cards.js";
import { byId, make, words } from "./dom.js";
import { logLine } from "./log.js";
import { closeSheets, openSheet } from "./sheets.js";
import { recall, remember } from "./store.js";

const MOST_CHAT = 200;

/**
 * Add lines, and keep the last in sight unless the reader has scrolled back.
 * @param {HTMLElement} box
 * @param {HTMLElement[]} lines
 */
function append(box, lines) {
  const following = box.scrollHeight - box.scrollTop - box.clientHeight < 40;
  for (const line of lines) box.append(line);
  if (following) box.scrollTop = box.scrollHeight;
}

export class Talk {
  log = byId("moves");
  chat = byId("chat");
  input = byId("say", HTMLInputElement);
  opener = byId("open-talk");

  /** The table's, under which the last line that was read is remembered. */
  code = "";
  sending = false;

  /** @param {(command: {type: string}) => Promise<Answer>} send */
  constructor(send) {
    const problem = byId("say-problem");
    /** @param {object} said */
    const say = async (said) => {
      if (this.sending) return false;
      this.sending = true;
      const slow = setTimeout(() => problem.replaceChildren(words.notSent), 1000);
      const { rejected, page } = await send({ type: "say", ...said });
      clearTimeout(slow);
      this.sending = false;
      problem.textContent = page ?? "";
      return !rejected;
    };
    // A line stays in its field until the host has it.
    byId("say-form").addEventListener("submit", async (event) => {
      event.preventDefault();
      const typed = this.input.value;
      const sent = typed.trim() && (await say({ text: typed.trim() }));
      if (sent && this.input.value.startsWith(typed))
        this.input.value = this.input.value.slice(typed.length);
    });
    this.input.addEventListener("keydown", ({ key }) => key === "Escape" && this.input.blur());
    for (const phrase of byId("phrases").children) {
      phrase.addEventListener("click", async () => {
        if (await say({ phrase: phrase.getAttribute("value") })) closeSheets();
      });
    }
    const shown = new ResizeObserver(() => {
      this.markUnread();
      for (const box of [this.log, this.chat]) box.scrollTop = box.scrollHeight;
    });
    shown.observe(this.log);
  }

  /**
   * Put the chat in the lobby, or beside the table. Somebody who is typing goes on typing.
   * @param {boolean} inLobby
   */
  place(inLobby) {
    const home = byId(inLobby ? "lobby-talk" : "talk");
    if (this.chat.parentElement === home) return;
    const typing = document.activeElement === this.input && this.input.value;
    home.append(this.chat, byId("speaking"));
    if (typing && !inLobby) openSheet("talk");
    if (typing) this.input.focus();
  }

  /** Count the lines since the last that was in sight, even if that was before a reload. */
  markUnread() {
    const lines = [...this.chat.children].map((line) => line.textContent ?? "");
    const last = lines.at(-1);
    if (!last) return this.opener.classList.remove("unread");
    if (this.chat.offsetWidth) remember("read", this.code, last);
    const unread = lines.length - 1 - lines.lastIndexOf(recall("read", this.code) ?? "");
    this.opener.classList.toggle("unread", unread > 0);
    this.opener.dataset.count = String(unread);
  }

  /** @param {LogEntry[]} entries */
  told(entries) {
    append(this.log, entries.map(logLine));
  }

  /**
   * @param {string} name
   * @param {string} text
   * @param {boolean} news It was said just now, and is not told again after a reconnection.
   */
  said(name, text, news) {
    append(this.chat, [
      make("p", "", make("bdi", "", name), " ", make("span", "", ...withCards(text))),
    ]);
    if (this.chat.children.length > MOST_CHAT) this.chat.firstElementChild?.remove();
    if (news) announce([`${name}: ${text}`]);
  }
}
