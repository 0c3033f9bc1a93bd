// The built site, served from a sub-path with no special headers, and a visitor to it in Chromium.

import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { delimiter, extname, join, resolve } from "node:path";
import { chromium } from "playwright-core";

export const SITE = resolve(import.meta.dirname, "../..", process.env.CARGO_TARGET_DIR ?? "target", "web");
const FOLDER = "/some/path/";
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

export function launch() {
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const paths = process.env.PATH.split(delimiter).flatMap((folder) => names.map((name) => join(folder, name)));
  const args = ["--enable-unsafe-swiftshader", "--disable-quic"];
  return chromium.launch({ executablePath: process.env.CHROMIUM ?? paths.find(existsSync), args });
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
    const visitor = Object.assign(new Visitor(), { context, page: await context.newPage() });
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

  /** Replaces the game's rules in the workshop. */
  async saveRules(text) {
    await this.press("Control+4");
    await this.click(300, 250);
    await this.press("Control+a");
    await this.paste(text);
    await this.press("Control+s");
  }

  stored(path) {
    return this.page.evaluate((path) => localStorage.getItem(`tictaclog:${path}`)?.replace(/^\d+ /, ""), path);
  }
}

export const savedGame = (game, o, moves = [], options = {}) =>
  JSON.stringify({ tictaclog: 1, game, options, seats: { x: "human", o }, moves });
