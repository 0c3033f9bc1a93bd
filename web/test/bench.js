// The browser's figures in docs/benchmarks.md.

import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";

import { SITE, Visitor, launch, savedGame, serve } from "./site.js";

const [server, browser] = await Promise.all([serve(), launch()]);
const median = (values) => Math.round(values.sort((a, b) => a - b)[values.length >> 1]);
const bytes = readdirSync(SITE).reduce((sum, file) => sum + gzipSync(readFileSync(join(SITE, file))).length, 0);
console.log(`gzipped: ${(bytes / 1e6).toFixed(2)} MB`);

/** Keeps each reply that holds a search's effort, and when the first rules came. */
function script() {
  window.Worker = class extends Worker {
    constructor(...given) {
      super(...given);
      this.addEventListener("message", ({ data }) => {
        const reply = data.reply && JSON.parse(data.reply).Ok;
        if (reply?.plies) window.readyAt ??= performance.now();
        if (reply?.thought) window.effort = reply.thought[1];
      });
    }
  };
}

async function measure(game, moves, then = async () => {}) {
  const visitor = await Visitor.arrive(browser, server.address, { script, stored: { "/data/game-1.json": savedGame(game, "cpu", moves) } });
  await then(visitor);
  await visitor.page.waitForFunction(() => window.effort, null, { polling: 500 });
  const { readyAt, effort } = await visitor.page.evaluate(() => ({ readyAt: window.readyAt, effort: window.effort }));
  await visitor.context.close();
  const time = effort.time.secs * 1000 + effort.time.nanos / 1e6;
  return { readyAt, time, rate: (1000 * effort.positions) / time };
}

const corner = async (visitor) => {
  await visitor.page.waitForFunction(() => window.readyAt, null, { polling: 500 });
  await visitor.press("Enter");
  await visitor.page.waitForTimeout(1000);
  await visitor.play("a3", "O played b2");
};
const runs = [];
for (let run = 0; run < 3; run++) runs.push(await measure("classic", [], corner));
console.log(`ready for the first move: ${median(runs.map((run) => run.readyAt))} ms`);
console.log(`classic's reply to a corner: ${median(runs.map((run) => run.time))} ms`);
for (const [game, moves] of [["gomoku", "h8 i9 j8"], ["four-in-a-row", "d1"]]) {
  console.log(`${game} after ${moves}: ${Math.round((await measure(game, moves.split(" "))).rate)} positions a second`);
}
server.close();
await browser.close();
