// The built site, served from a sub-path with no special headers, and a visitor to it.
// BROWSER is `chromium`, the default, `firefox` or `webkit`. The last two need an X display.

import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { delimiter, extname, join, resolve } from "node:path";
import { deflateSync } from "node:zlib";
import { chromium } from "playwright-core";

import { DrivenBrowser } from "./webdriver.js";

export const SITE = resolve(import.meta.dirname, "../..", process.env.CARGO_TARGET_DIR ?? "target", "web");
const ENGINE = process.env.BROWSER ?? "chromium";
/** For a test that needs what WebDriver does not offer. */
export const ONLY_CHROMIUM = { skip: ENGINE !== "chromium" && "it needs Chromium's own protocol" };
const FOLDER = "/some/path/";
const PLAIN_HOST = "classroom.test";
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".wasm": "application/wasm" };

/** `deploy` publishes the same site as another build, in place of this one. */
export async function serve({ knowsWasm = true } = {}) {
  const built = readFileSync(join(SITE, "index.html"), "utf8").match(/build-[\d-]+/)[0];
  const [types, asked] = [{ ...TYPES, ...(knowsWasm ? {} : { ".wasm": undefined }) }, []];
  let build = built;
  const server = createServer((request, response) => {
    asked.push(request.url);
    if (request.url === "/") return response.writeHead(200, { "Content-Type": "text/html" }).end("Another page of this host");
    const name = request.url.slice(FOLDER.length) || "index.html";
    const file = join(SITE, name.replace(build, built));
    const isGone = build !== built && name.startsWith(built);
    if (!request.url.startsWith(FOLDER) || isGone || !existsSync(file)) return response.writeHead(404).end();
    const content = ["index.html", "offline.js"].includes(name) ? readFileSync(file, "utf8").replaceAll(built, build) : readFileSync(file);
    response.writeHead(200, { "Content-Type": types[extname(file)] ?? "application/octet-stream" }).end(content);
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  const close = () => (server.close(), server.closeAllConnections());
  return { address: `http://127.0.0.1:${server.address().port}${FOLDER}`, close, asked, deploy: () => (build = "build-2") };
}

/** The same server, under a name that the browser does not take for secure. */
export const onPlainHttp = (address) => address.replace("127.0.0.1", PLAIN_HOST);

export function chromiumOptions(...more) {
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const paths = process.env.PATH.split(delimiter).flatMap((folder) => names.map((name) => join(folder, name)));
  const args = ["--enable-unsafe-swiftshader", "--disable-quic", `--host-resolver-rules=MAP ${PLAIN_HOST} 127.0.0.1`, ...more];
  const ignoreDefaultArgs = ["--disable-back-forward-cache"];
  return { executablePath: process.env.CHROMIUM ?? paths.find(existsSync), args, ignoreDefaultArgs };
}

export const launch = () => (ENGINE === "chromium" ? chromium.launch(chromiumOptions()) : new DrivenBrowser(ENGINE));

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
    if (script) await context.addInitScript(script);
    return Visitor.within(context, address);
  }

  static within(context, address) {
    context.setDefaultTimeout(Number(process.env.PATIENCE_MS ?? 180_000));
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
    await this.page.waitForFunction(() => location.protocol === "about:" || document.querySelector("#loading")?.hidden, null, { polling: 20 });
  }

  /** Waits for what a screen reader would be told. */
  async hears(words) {
    const told = (words) => document.querySelector("#announcements").textContent.includes(words);
    await this.page.waitForFunction(told, words, { polling: 10 }).catch(async () => {
      throw new Error(`"${words}" was not among: ${await this.heard()}`);
    });
  }

  heard() {
    return this.page.evaluate(() => document.querySelector("#announcements").textContent);
  }

  /** Until the site works offline. */
  isKept() {
    return this.page.waitForFunction(() => navigator.serviceWorker.controller !== null, null, { polling: 50 });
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
    await (this.context.setClipboard?.(text) ?? this.page.evaluate((text) => navigator.clipboard.writeText(text), text));
    await this.press("Control+v");
  }

  clipboard() {
    return this.context.clipboard?.() ?? this.page.evaluate(() => navigator.clipboard.readText());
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
    await this.press("Control+k");
    await this.hears("is on the clipboard");
    return this.clipboard();
  }

  /** Takes each file's text by its name. */
  drop(texts) {
    return this.page.evaluate((texts) => {
      const files = Object.entries(texts).map(([name, text]) => new File([text], name));
      dispatchEvent(Object.assign(new Event("drop"), { dataTransfer: { files } }));
    }, texts);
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

/** As the first release with links made them. */
export const linkTo = (address, game, more) =>
  `${address}#share=${deflateSync(JSON.stringify({ ...JSON.parse(game), ...more })).toString("base64url")}`;
