// The browser's figures in docs/benchmarks.md. Name some of `start`, `edit`, `undo`, `memory` and `speed` to have only those.

import { mkdtempSync, readFileSync, readdirSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { chromium } from "playwright-core";

import { SITE, Visitor, chromiumOptions, launch, linkTo, savedGame, serve } from "./site.js";

const RUNS = Number(process.env.RUNS ?? 5);
const server = await serve();
const report = (what, values, unit = "ms") => console.log(`${what}: ${values.map(Math.round).join(", ")} ${unit}`);
const milliseconds = ({ time }) => time.secs * 1000 + time.nanos / 1e6;
const until = (visitor, condition, argument) => visitor.page.waitForFunction(condition, argument, { polling: 100 });

/** Keeps each search's effort, and the times of keys and of what is announced. */
function script() {
  Object.assign(window, { efforts: [], heard: [], keys: [] });
  window.Worker = class extends Worker {
    constructor(...given) {
      super(...given);
      this.addEventListener("message", ({ data }) => data.reply?.includes('"thought":[') && window.efforts.push(JSON.parse(data.reply)[1].Ok.thought[1]));
    }
  };
  addEventListener("keydown", ({ key }) => window.keys.push([key, performance.now()]), true);
  const hear = () => window.heard.push([document.querySelector("#announcements")?.textContent ?? "", performance.now()]);
  new MutationObserver(hear).observe(document, { childList: true, subtree: true });
}

/** From the last press of `key`, or else from the start of loading. */
async function timeUntil(visitor, words, key) {
  const time = ([words, key]) => {
    const since = window.keys.findLast(([pressed]) => pressed === key)?.[1] ?? 0;
    return window.heard.find(([text, at]) => at > since && text.includes(words))?.[1] - since;
  };
  return (await until(visitor, time, [words, key])).jsonValue();
}

/** In a browser of its own, which has seen nothing of the site. */
async function visit(stored, work) {
  const browser = await launch();
  await work(await Visitor.arrive(browser, server.address, { script, stored }), browser);
  await browser.close();
}

const playing = (game, moves, o = "cpu") => ({ "/data/game-1.json": savedGame(game, o, moves) });
const thinking = (time_ms) => ({ "/data/settings.json": JSON.stringify({ tictaclog: 1, time_ms }) });

async function start() {
  const [firsts, laters, replies] = [[], [], { 1: [], 3: [] }];
  for (let run = 0; run < 2 * Math.ceil(RUNS / 2); run++) {
    const pause = run % 2 ? 3 : 1;
    const profile = mkdtempSync(join(tmpdir(), "tictaclog-"));
    for (const times of [firsts, laters]) {
      const context = await chromium.launchPersistentContext(profile, { ...chromiumOptions(), viewport: { width: 900, height: 640 }, locale: "en-GB" });
      await context.addInitScript(script);
      // The browser's own start is not the site's.
      await sleep(2000);
      const visitor = await Visitor.within(context, linkTo(server.address, savedGame("classic", "cpu")));
      times.push(await timeUntil(visitor, "Your turn"));
      if (times === firsts) {
        await sleep(1000 * pause);
        await visitor.play("a3", "O played");
        replies[pause].push(milliseconds(await visitor.page.evaluate(() => window.efforts[0])));
        await visitor.isKept();
        await sleep(3000);
      }
      await context.close();
    }
    rmSync(profile, { recursive: true });
  }
  report("from loading to the first move, first visit", firsts);
  report("the same on a later visit", laters);
  for (const pause in replies) report(`classic's first reply, ${pause} s after the board`, replies[pause]);
}

async function edit() {
  const classic = readFileSync(new URL("../../prolog/win.pl", import.meta.url), "utf8");
  await visit(playing("classic", "a1 b2 a3 a2 c1 b1 c3".split(" "), "human"), async (visitor) => {
    const times = [];
    for (let run = 0; run < RUNS; run++) {
      const [rule, words] = run % 2 ? ["", "O to move"] : ["win([P,_,P,_,_,_,P,_,P], P).", "X wins"];
      await visitor.typeRules(`${classic}\n${rule} % ${run}\n`);
      await sleep(3000);
      await visitor.press("Control+s");
      times.push(await timeUntil(visitor, words, "s"));
    }
    report("from saving an edit to playing by it", times);
  });
}

const LARGE = { gomoku: ["h8", "i9"], reversi: ["d3", "c3"], hex: ["a1", "f6"], go: ["c3", "g7"], chess: ["e2-e4", "e7-e5"] };

/** The key that plays is Enter, on the cell that the arrows have come to. */
async function undo() {
  for (const [game, arrows] of [["gomoku", 3], ["hex", 3], ["go", 1]]) {
    await visit({ ...playing(game, LARGE[game]), ...thinking(5000) }, async (visitor) => {
      await visitor.hears("Your turn");
      await visitor.press(...Array(arrows).fill("ArrowUp"), "Enter");
      const times = [];
      for (let run = 0; run < RUNS; run++) {
        await visitor.hears("is thinking");
        await sleep(1000);
        await visitor.press("u", "Enter");
        times.push((await timeUntil(visitor, "is thinking", "Enter")) + (await visitor.page.evaluate(() => window.keys.at(-1)[1] - window.keys.at(-2)[1])));
      }
      report(`from undoing in a search to the next move, in ${game}`, times);
    });
  }
}

/** The peak of the process that holds the page and its workers, as Linux tells it. */
async function memory() {
  for (const [game, moves] of Object.entries({ classic: ["a1", "b2"], ...LARGE })) {
    const watched = { "/data/game-1.json": JSON.stringify({ ...JSON.parse(savedGame(game, "cpu", moves)), seats: { x: "cpu", o: "cpu" } }) };
    await visit({ ...watched, ...thinking(2000) }, async (visitor, browser) => {
      await visitor.hears("played");
      await visitor.press("a");
      // The analysis runs while the game is paused.
      for (let turn = 0; turn < 4; turn++) await sleep(3000).then(() => visitor.press("p"));
      const { processInfo } = await (await browser.newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
      const peak = ({ id }) => readFileSync(`/proc/${id}/status`, "utf8").match(/VmHWM:\s*(\d+)/)[1] / 1024;
      report(`memory in ${game}`, [Math.max(...processInfo.filter(({ type }) => type === "renderer").map(peak))], "MiB");
    });
  }
}

/** Has the CPU answer the same moves several times. A browser optimises the code only once it has run. */
async function speed() {
  for (const [game, moves] of [["gomoku", "h8 i9 j8"], ["four-in-a-row", "d1"]]) {
    await visit(playing(game, []), async (visitor) => {
      await visitor.press("Enter");
      await visitor.hears("Your turn");
      for (let count = 1; count <= 3; count++) {
        await visitor.paste(moves);
        await until(visitor, (count) => window.efforts.length >= count, count);
        await sleep(1000);
      }
      const efforts = await visitor.page.evaluate(() => window.efforts);
      report(`${game} after ${moves}`, efforts.map((effort) => (1000 * effort.positions) / milliseconds(effort)), "positions a second");
    });
  }
}

const files = readdirSync(SITE, { recursive: true }).filter((file) => statSync(join(SITE, file)).isFile() && !/weights|NOTICES/.test(file));
report("the first download, gzipped", [files.reduce((sum, file) => sum + gzipSync(readFileSync(join(SITE, file))).length, 0) / 1000], "kB");
const wanted = process.argv.slice(2);
for (const measure of [start, edit, undo, memory, speed]) if (wanted.length === 0 || wanted.includes(measure.name)) await measure();
server.close();
