// The browser's figures in docs/benchmarks.md.

import { readFileSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";

import { SITE, Visitor, launch, savedGame, serve } from "./site.js";

const [server, browser] = await Promise.all([serve(), launch()]);
const median = (values) => Math.round(values.sort((a, b) => a - b)[values.length >> 1]);
const files = readdirSync(SITE, { recursive: true }).filter((file) => statSync(join(SITE, file)).isFile());
const bytes = files.reduce((sum, file) => sum + gzipSync(readFileSync(join(SITE, file))).length, 0);
console.log(`gzipped: ${(bytes / 1e6).toFixed(2)} MB`);

/** Keeps each reply that holds a search's effort, and when the first rules came. */
function script() {
  window.Worker = class extends Worker {
    constructor(...given) {
      super(...given);
      this.addEventListener("message", ({ data }) => {
        const reply = data.reply && JSON.parse(data.reply).Ok;
        if (reply?.plies) window.readyAt ??= performance.now();
        if (reply?.thought) (window.efforts ??= []).push(reply.thought[1]);
      });
    }
  };
}

const milliseconds = ({ time }) => time.secs * 1000 + time.nanos / 1e6;
const until = (visitor, condition, argument) => visitor.page.waitForFunction(condition, argument, { polling: 500 });

/** Has the CPU answer the same moves several times. A browser optimises the code only once it has run. */
async function measure(game, moves, times) {
  const visitor = await Visitor.arrive(browser, server.address, { script, stored: { "/data/game-1.json": savedGame(game, "cpu") } });
  const readyAt = await (await until(visitor, () => window.readyAt)).jsonValue();
  await visitor.press("Enter");
  for (let count = 1; count <= times; count++) {
    await visitor.paste(moves);
    await until(visitor, (count) => window.efforts?.length >= count, count);
    await visitor.page.waitForTimeout(1000);
  }
  const efforts = await visitor.page.evaluate(() => window.efforts);
  await visitor.context.close();
  return { readyAt, efforts };
}

const runs = [await measure("classic", "a3", 5), await measure("classic", "a3", 1), await measure("classic", "a3", 1)];
console.log(`ready for the first move: ${median(runs.map((run) => run.readyAt))} ms`);
console.log(`classic's replies to a corner: ${runs[0].efforts.map((effort) => Math.round(milliseconds(effort)))} ms`);
for (const [game, moves] of [["gomoku", "h8 i9 j8"], ["four-in-a-row", "d1"]]) {
  const rates = (await measure(game, moves, 3)).efforts.map((effort) => Math.round((1000 * effort.positions) / milliseconds(effort)));
  console.log(`${game} after ${moves}: ${rates} positions a second`);
}
server.close();
await browser.close();
