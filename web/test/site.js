// The built site, served from a sub-path with no special headers, and a visitor to it in Chromium.

import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { delimiter, extname, join, resolve } from "node:path";
import { chromium } from "playwright-core";

export const SITE = resolve(import.meta.dirname, "../..", process.env.CARGO_TARGET_DIR ?? "target", "web");
const FOLDER = "/some/path/";
const PLAIN_HOST = "classroom.test";
const TYPES = { ".html": "text/html", ".js": "text/javascript" };

export async function serve() {
  const server = createServer((request, response) => {
    const file = join(SITE, request.url.slice(FOLDER.length) || "index.html");
    if (!request.url.startsWith(FOLDER) || !existsSync(file)) return response.writeHead(404).end();
    response.writeHead(200, { "Content-Type": TYPES[extname(file)] ?? "application/octet-stream" }).end(readFileSync(file));
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  const close = () => (server.close(), server.closeAllConnections());
  return { address: `http://127.0.0.1:${server.address().port}${FOLDER}`, close };
}

/** The same server, under a name that the browser does not take for secure. */
export const onPlainHttp = (address) => address.replace("127.0.0.1", PLAIN_HOST);

export function launch() {
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const paths = process.env.PATH.split(delimiter).flatMap((folder) => names.map((name) => join(folder, name)));
  const args = ["--enable-unsafe-swiftshader", "--disable-quic", `--host-resolver-rules=MAP ${PLAIN_HOST} 127.0.0.1`];
  const ignoreDefaultArgs = ["--disable-back-forward-cache"];
  return chromium.launch({ executablePath: process.env.CHROMIUM ?? paths.find(existsSync), args, ignoreDefaultArgs });
}

export class Visitor {
  static async arrive(browser, address, { stored = {}, script, ...options } = {}) {
    const localStorage = Object.entries(stored).map(([path, text]) => ({ name: `tictaclog:${path}`, value: `0 ${text}` }));
    const context = await browser.newContext({
      viewport: { width: 900, height: 640 },
      locale: "en-GB",
      permissions: ["clipboard-read", "clipboard-write"],
      storageState: { cookies: [], origins: [{ origin: new URL(address).origin, localStorage }] },
      ...options,
    });
    context.setDefaultTimeout(Number(process.env.PATIENCE_MS ?? 180_000));
    if (script) await context.addInitScript(script);
    return Object.assign(new Visitor(), { context }).openTab(address);
  }

  /** How often the page has asked before closing. The answer is to stay. */
  questions = 0;

  async openTab(address) {
    const visitor = Object.assign(new Visitor(), { context: this.context, page: await this.context.newPage() });
    visitor.page.on("dialog", (dialog) => (visitor.questions++, dialog.dismiss()));
    await visitor.open(address);
    return visitor;
  }

  async open(address) {
    await (address ? this.page.goto(address) : this.page.reload());
    await this.page.waitForSelector("#loading", { state: "hidden" });
  }

  /** Waits for what a screen reader would be told. */
  async hears(words) {
    const told = (words) => document.querySelector("#announcements").textContent.includes(words);
    await this.page.waitForFunction(told, words, { polling: 10 }).catch(async () => {
      throw new Error(`"${words}" was not among: ${await this.page.textContent("#announcements")}`);
    });
  }

  /** A frame must pass between two inputs. */
  async frames() {
    for (let frame = 0; frame < 3; frame++) await this.page.evaluate(() => new Promise(requestAnimationFrame));
  }

  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key).then(() => this.frames());
  }

  async click(x, y) {
    await this.page.mouse.click(x, y);
    await this.frames();
  }

  /** A cell of a 3 by 3 board, on Play. */
  async play(cell, answer) {
    await this.click(130 + 185 * (cell.charCodeAt(0) - 97), 710 - 185 * Number(cell[1]));
    await this.hears(answer);
  }

  async paste(text) {
    await this.page.evaluate((text) => navigator.clipboard.writeText(text), text);
    await this.press("Control+v");
  }

  /** Replaces the text in the workshop's editor. */
  async typeRules(text) {
    await this.press("Control+4");
    await this.click(300, 250);
    await this.press("Control+a");
    await this.paste(text);
  }

  async saveRules(text) {
    await this.typeRules(text);
    await this.press("Control+s");
  }

  /** Tabs through the controls to the one of that name, and presses it. */
  async choose(name) {
    const hasFocus = (name) => [...document.querySelectorAll("#announcements p")].some((line) => line.textContent === name);
    await this.press("Escape");
    for (let tabs = 0; tabs < 100; tabs++) {
      await this.press("Tab");
      if (await this.page.evaluate(hasFocus, name)) return this.press("Enter");
    }
    throw new Error(`no control is called "${name}"`);
  }

  async share() {
    await this.page.evaluate(() => navigator.clipboard.writeText(""));
    await this.press("Control+k");
    await this.hears("is on the clipboard");
    return this.page.evaluate(() => navigator.clipboard.readText());
  }

  async upload(name, buffer) {
    const chooser = this.page.waitForEvent("filechooser");
    await this.press("Control+2", "Control+o");
    await (await chooser).setFiles({ name, mimeType: "application/octet-stream", buffer });
  }

  async storedUnder(folder) {
    const keys = await this.page.evaluate(() => Object.keys(localStorage));
    const paths = keys.filter((key) => key.startsWith(`tictaclog:${folder}`)).map((key) => key.slice("tictaclog:".length));
    return Object.fromEntries(await Promise.all(paths.map(async (path) => [path, await this.stored(path)])));
  }

  stored(path) {
    return this.page.evaluate((path) => localStorage.getItem(`tictaclog:${path}`)?.replace(/^\d+ /, ""), path);
  }
}

export const savedGame = (game, o, moves = [], options = {}) =>
  JSON.stringify({ tictaclog: 1, game, options, seats: { x: "human", o }, moves });
