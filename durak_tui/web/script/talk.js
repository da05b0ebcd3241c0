// The panel beside a live table: the log, and the chat.

/** @import { Answer, LogEntry } from "./frames.js" */
import { announce, withCards } from "./cards.js";
import { byId, make } from "./dom.js";
import { logLine } from "./log.js";
import { closeSheets } from "./sheets.js";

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

  /** @param {(command: object) => Promise<Answer>} send */
  constructor(send) {
    const problem = byId("say-problem");
    /** @param {object} said */
    const say = async (said) => {
      const { rejected, page } = await send({ type: "say", ...said });
      problem.textContent = page ?? "";
      return !rejected;
    };
    byId("say-form").addEventListener("submit", async (event) => {
      event.preventDefault();
      const text = this.input.value.trim();
      this.input.value = "";
      if (text && !(await say({ text }))) this.input.value ||= text;
    });
    this.input.addEventListener("keydown", ({ key }) => key === "Escape" && this.input.blur());
    for (const phrase of byId("phrases").children) {
      phrase.addEventListener("click", async () => {
        if (await say({ phrase: phrase.getAttribute("value") })) closeSheets();
      });
    }
    const shown = new ResizeObserver(() => {
      if (this.log.offsetWidth) this.opener.classList.remove("unread");
      for (const box of [this.log, this.chat]) box.scrollTop = box.scrollHeight;
    });
    shown.observe(this.log);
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
    if (!news) return;
    this.opener.classList.toggle("unread", !this.chat.offsetWidth);
    announce([`${name}: ${text}`]);
  }
}
