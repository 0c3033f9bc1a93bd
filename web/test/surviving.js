// What a browser does around the page: updates, lost graphics, a refused clipboard, its history and its own keys.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, afterEach, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";

import { ONLY_CHROMIUM, Visitor, chromiumOptions, launch, onPlainHttp, savedGame, serve } from "./site.js";

const [server, browser] = await Promise.all([serve(), launch()]);
afterEach(() => Promise.all(browser.contexts().map((context) => context.close())));
after(() => (server.close(), browser.close()));

const stored = { "/data/game-1.json": savedGame("classic", "human", ["a1"]) };
const comesBack = (visitor) => visitor.page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));

async function arrive(address = server.address, options = {}) {
  const visitor = await Visitor.arrive(browser, address, { stored, ...options });
  await visitor.hears("O to move");
  return visitor;
}

/** With a profile, as only that can install the site. */
async function ownChromium(t, flags, options) {
  const profile = mkdtempSync(join(tmpdir(), "tictaclog-"));
  const context = await chromium.launchPersistentContext(profile, { ...chromiumOptions(...flags), locale: "en-GB", ...options });
  t.after(() => context.close().then(() => rmSync(profile, { recursive: true })));
  return context;
}

test("a new build is announced, and until the reload the page keeps to its own workers", async (t) => {
  const own = await serve();
  t.after(own.close);
  const visitor = await arrive(own.address);
  await visitor.isKept();
  own.deploy();
  await comesBack(visitor);
  await visitor.hears("A new version");
  await visitor.page.evaluate(() => {
    window.Worker = class extends Worker {
      constructor(address, options) {
        super(address, options);
        this.addEventListener("message", () => (window.answering = String(address)));
      }
    };
  });
  await visitor.saveRules("win([_,_,_,_,_,_,P,_,_], P).");
  await visitor.hears("X wins");
  await visitor.page.waitForFunction(() => window.answering);
  assert.doesNotMatch(await visitor.page.evaluate(() => window.answering), /build-2\//);
  own.close();
  await visitor.open();
  await visitor.hears("X wins");
  assert.match(await visitor.page.evaluate(() => document.querySelector("script").src), /build-2\//);
});

test("a later visit starts from a snapshot, but not once the rules have changed", async () => {
  const visitor = await arrive();
  const taken = () => caches.match("snapshot").then((response) => response?.headers.get("About"));
  const nextSnapshot = async (last) => {
    while ([undefined, null, last].includes(await visitor.page.evaluate(taken))) await visitor.frames();
    return visitor.page.evaluate(taken);
  };
  const first = await nextSnapshot();
  await visitor.open();
  await visitor.hears("O to move");
  await visitor.play("b2", "O played b2");
  await visitor.press("h");
  await visitor.hears("Hint: ");
  await visitor.saveRules("win([_,_,_,_,P,_,_,_,_], P).");
  await visitor.hears("O wins");
  await visitor.open();
  await visitor.hears("O wins");
  await nextSnapshot(first);
});

test("on plain http a new build is announced too", ONLY_CHROMIUM, async (t) => {
  const own = await serve();
  t.after(own.close);
  const visitor = await arrive(onPlainHttp(own.address), { permissions: [] });
  own.deploy();
  await comesBack(visitor);
  await visitor.hears("A new version");
});

test("play goes on after WebGL is lost, and a panic leaves a message and the work", async () => {
  const visitor = await arrive();
  await visitor.page.evaluate(() => {
    window.first = document.querySelector("canvas");
    window.first.getContext("webgl2").getExtension("WEBGL_lose_context").loseContext();
  });
  await visitor.page.waitForFunction(() => document.activeElement !== window.first && document.activeElement.tagName === "CANVAS");
  await visitor.frames();
  await visitor.play("b2", "O played b2");

  await visitor.typeRules("% Not saved.");
  // The app does not expect a clock from before 1970, and asks the time for a backup.
  await visitor.page.evaluate(() => void (window.Date.now = () => -1));
  await visitor.press("Control+2", "n");
  await visitor.page.waitForFunction(() => /a bug of its own.*Reload.*panicked/s.test(document.querySelector("#loading:not([hidden])")?.textContent));
  if (!ONLY_CHROMIUM.skip) {
    const [download] = await Promise.all([visitor.page.waitForEvent("download"), visitor.page.click("#download")]);
    assert.match(readFileSync(await download.path(), "utf8"), /^% Not saved\.$/m);
  }
  await visitor.open();
  await visitor.hears("O played b2");
  assert.match(Object.values(await visitor.storedUnder("/data/drafts/"))[0], /Not saved/);
});

test("a link that was not copied is said not to be, and can be copied from where it is shown", async () => {
  const visitor = await arrive();
  await visitor.page.evaluate(() => {
    navigator.clipboard.write = navigator.clipboard.writeText = () => Promise.reject(new Error("denied"));
    document.execCommand = () => false;
  });
  await visitor.press("Control+k");
  await visitor.hears("did not allow the link to be copied");
  assert.doesNotMatch(await visitor.heard(), /is on the clipboard/);
  await visitor.click(300, 575);
  await visitor.press("Control+a", "Control+c");
  assert.ok((await visitor.clipboard()).startsWith(`${server.address}#share=`));

  await visitor.page.evaluate(() => delete navigator.clipboard.writeText);
  await visitor.click(850, 575);
  await visitor.hears("is on the clipboard");
});

test("Back and Forward move between screens, About has the licences, and the page has the app's language", async () => {
  const visitor = await arrive();
  await visitor.press("Control+5");
  await visitor.choose("Licences");
  await visitor.hears("is made with these libraries");
  await visitor.page.evaluate(() => history.back());
  await visitor.hears("O to move");
  await visitor.page.evaluate(() => history.forward());
  await visitor.hears("is made with these libraries");
  await visitor.page.evaluate(() => localStorage.setItem("tictaclog:/data/settings.json", '0 {"tictaclog": 1, "language": "vi"}'));
  await visitor.open();
  await visitor.page.waitForFunction(() => document.documentElement.lang === "vi");
  await visitor.frames();
  assert.equal(await visitor.page.evaluate(() => history.state.screen), 4);
});

for (const ratio of [2, 3]) {
  test(`a phone with a pixel ratio of ${ratio} can install the site, and aims on a large board`, ONLY_CHROMIUM, async (t) => {
    // Emulation alone would give the canvas too few pixels.
    const phone = { viewport: { width: 360, height: 640 }, deviceScaleFactor: ratio, hasTouch: true };
    const context = await ownChromium(t, [`--force-device-scale-factor=${ratio}`], phone);
    await context.addInitScript((game) => localStorage.setItem("tictaclog:/data/game-1.json", `0 ${game}`), savedGame("caro", "human", ["a1"]));
    const visitor = await Visitor.within(context, server.address);
    await visitor.hears("O to move");
    assert.equal(await visitor.page.evaluate(() => document.querySelector("canvas").width), 360 * ratio);
    await visitor.page.touchscreen.tap(186, 218);
    await visitor.hears("Play h8");
    await visitor.page.touchscreen.tap(186, 218);
    await visitor.hears("O played h8");
    const { installabilityErrors } = await (await context.newCDPSession(visitor.page)).send("Page.getInstallabilityErrors");
    assert.deepEqual(installabilityErrors, []);
  });
}

test("in a browser with a window, no key of the app's acts on the browser", { skip: ONLY_CHROMIUM.skip || (!process.env.DISPLAY && "it needs a display") }, async (t) => {
  const context = await ownChromium(t, ["--window-position=0,0", "--window-size=1000,760"], { headless: false, viewport: null });
  const visitor = await Visitor.within(context, server.address);
  const xdotool = (...words) => execFileSync("xdotool", words.map(String));
  const browserSide = await context.newCDPSession(visitor.page);
  const state = async () => ({
    tabs: (await browserSide.send("Target.getTargets")).targetInfos.filter(({ type }) => type === "page").length,
    ...(await visitor.page.evaluate(() => ({ began: performance.timeOrigin, width: innerWidth, height: innerHeight }))),
  });
  await visitor.page.evaluate(() => addEventListener("keydown", ({ key }) => (window.lastKey = key), true));
  /** Playwright makes the page believe that it has the focus, so that is tried with a key. */
  const reachesThePage = async (key) => {
    await visitor.page.evaluate(() => (window.lastKey = ""));
    xdotool("key", key, "sleep", 0.25, "key", "F8");
    return visitor.page.waitForFunction(() => window.lastKey === "F8", null, { timeout: 10_000 }).then(() => true, () => false);
  };
  xdotool("mousemove", 900, 700, "click", 1);
  await sleep(1000);
  const before = await state();
  const commands = ["1", "2", "3", "5", "4", "f", "h", "slash", "space", "k", "m", "z", "y", "s", "comma"].map((key) => `ctrl+${key}`);
  for (const key of [...commands, "F1", "F12"]) assert.ok(await reachesThePage(key), key);
  assert.deepEqual(await state(), before);
  // One that is the browser's own shows that this can fail.
  xdotool("key", "ctrl+l", "sleep", 0.5);
  await visitor.page.evaluate(() => (window.lastKey = ""));
  xdotool("key", "F8", "sleep", 0.5);
  assert.equal(await visitor.page.evaluate(() => window.lastKey), "");
});
