// Debian's Firefox and WebKitGTK, which Playwright cannot drive, behind as much of its interface as `Visitor` uses.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";

const DRIVERS = {
  firefox: ["geckodriver", { "moz:firefoxOptions": { prefs: { "webgl.force-enabled": true } } }],
  webkit: ["WebKitWebDriver", {}],
};
/** WebDriver's codes for the keys that are no characters. */
const KEYS = { Tab: 0x04, Enter: 0x06, Control: 0x09, Escape: 0x0c, PageDown: 0x0f, ArrowLeft: 0x12, ArrowUp: 0x13 };

async function freePort() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  return port;
}

async function until(what, attempt, patience) {
  for (const end = Date.now() + patience; Date.now() < end; await sleep(50)) if (await attempt()) return;
  throw new Error(`${what} did not come true in time`);
}

/** A browser of its own, with one tab. It is both a context and that context's page. */
class Session {
  #patience = 60_000;
  #script = () => {};
  #driver;
  #address;

  async start(engine, { viewport, storageState }) {
    const [[program, alwaysMatch], port] = [DRIVERS[engine], await freePort()];
    const driver = spawn(program, [`--port=${port}`], { stdio: "ignore", detached: true });
    await once(driver, "spawn");
    this.#driver = driver;
    this.#address = `http://127.0.0.1:${port}`;
    await until(`the start of ${program}`, () => this.#send("GET", "/status").catch(() => false), this.#patience);
    this.#address += `/session/${(await this.#send("POST", "/session", { capabilities: { alwaysMatch } })).sessionId}`;
    const [{ origin, localStorage: items }] = storageState.origins;
    await this.goto(origin);
    await this.evaluate((items) => items.forEach(({ name, value }) => localStorage.setItem(name, value)), items);
    const [{ width, height }, inner] = [await this.#send("GET", "/window/rect"), await this.evaluate(() => [innerWidth, innerHeight])];
    await this.#send("POST", "/window/rect", { width: viewport.width + width - inner[0], height: viewport.height + height - inner[1] });
  }

  async #send(method, path, body) {
    const response = await fetch(this.#address + path, { method, headers: { "Content-Type": "application/json" }, body: body && JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${value.error}: ${value.message}`);
    return value;
  }

  #act = (source) => this.#send("POST", "/actions", { actions: [source] });

  keyboard = {
    press: (chord) => {
      const values = chord.split("+").map((key) => (key in KEYS ? String.fromCharCode(0xe000 + KEYS[key]) : key));
      const actions = [...values.map((value) => ({ type: "keyDown", value })), ...values.toReversed().map((value) => ({ type: "keyUp", value }))];
      return this.#act({ type: "key", id: "keys", actions });
    },
  };

  mouse = {
    click: (x, y) => {
      const actions = [{ type: "pointerMove", x, y }, { type: "pointerDown", button: 0 }, { type: "pointerUp", button: 0 }];
      return this.#act({ type: "pointer", id: "mouse", actions });
    },
  };

  on() {}
  newPage = () => this;
  setDefaultTimeout = (patience) => (this.#patience = patience);
  /** It runs only once the page has loaded, which is before the app has. */
  addInitScript = (script) => (this.#script = script);
  goto = (url) => this.#send("POST", "/url", { url }).then(() => this.evaluate(`() => void (${this.#script})()`));
  evaluate = (work, given = null) => this.#send("POST", "/execute/sync", { script: `return (${work})(arguments[0])`, args: [given] });
  waitForFunction = (condition, given) => until(condition, () => this.evaluate(condition, given).catch(() => false), this.#patience);
  setClipboard = async (input) => void execFileSync("xclip", ["-selection", "clipboard"], { input, stdio: ["pipe", "ignore", "ignore"] });
  clipboard = () => execFileSync("xclip", ["-selection", "clipboard", "-o"], { encoding: "utf8" });

  /** Firefox's own command would bypass the service worker. */
  async reload() {
    await this.evaluate(() => void ((window.isOld = true), setTimeout(() => location.reload())));
    await this.waitForFunction(() => !window.isOld);
  }

  async close() {
    if (!this.#driver) return;
    await this.#send("DELETE", "").catch(() => {});
    process.kill(-this.#driver.pid, "SIGKILL");
    this.#driver = undefined;
  }
}

export class DrivenBrowser {
  #engine;
  #sessions = [];

  constructor(engine) {
    this.#engine = engine;
  }

  async newContext(options) {
    const session = new Session();
    this.#sessions.push(session);
    await session.start(this.#engine, options);
    return session;
  }

  contexts = () => this.#sessions;
  close = () => Promise.all(this.#sessions.map((session) => session.close()));
}
