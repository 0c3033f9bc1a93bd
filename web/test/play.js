// Plays the built site with real clicks, taps, keys and clipboard.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, afterEach, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { deflateSync } from "node:zlib";

import { ONLY_CHROMIUM, Visitor, launch, savedGame, serve } from "./site.js";

const CLASSIC = readFileSync(new URL("../../prolog/win.pl", import.meta.url), "utf8");
const CORNERS = `${CLASSIC}\nwin([P,_,P,_,_,_,P,_,P], P).\n`;
const [server, browser] = await Promise.all([serve(), launch()]);
afterEach(() => Promise.all(browser.contexts().map((context) => context.close())));
after(() => (server.close(), browser.close()));

const arrive = (options) => Visitor.arrive(browser, server.address, options);
const twoPlayers = (moves) => ({ "/data/game-1.json": savedGame("classic", "human", moves) });

test("the CPU wins a game that is reloaded, and then played without a server", async (t) => {
  const own = await serve({ knowsWasm: false });
  t.after(own.close);
  const visitor = await Visitor.arrive(browser, own.address);
  await visitor.press("Enter");
  await visitor.hears("Your turn");
  await visitor.play("a3", "O played b2");
  await visitor.isKept();
  own.close();
  await visitor.open();
  await visitor.hears("O played b2");
  await visitor.play("b3", "O played c3");
  await visitor.play("c2", "You lost");
  await visitor.frames();
  assert.deepEqual(JSON.parse(await visitor.stored("/data/scores.json")).games.classic.against_cpu, [0, 0, 1]);
});

test("under Swap2 the CPU takes the better side", async () => {
  const visitor = await arrive({ stored: { "/data/game-1.json": savedGame("gomoku", "cpu", ["h8", "a1", "i8"], { swap2: 1 }) } });
  await visitor.hears("Swap2 is settled: you play O");
});

test("two people play by touch and by keys on a phone whose storage is full", ONLY_CHROMIUM, async () => {
  const script = () => {
    Storage.prototype.setItem = () => {
      throw new DOMException("no room", "QuotaExceededError");
    };
  };
  const viewport = { width: 360, height: 640 };
  const visitor = await arrive({ stored: twoPlayers(["a1", "b1", "a2"]), viewport, hasTouch: true, script });
  await visitor.hears("O to move");
  await visitor.hears("storage is full or off");
  await visitor.page.touchscreen.tap(186, 205);
  await visitor.hears("O played b2");
  await visitor.press("ArrowUp", "ArrowUp", "ArrowLeft", "Enter");
  await visitor.hears("X wins");
});

test("an edit changes who wins, outlasts a reload, and travels in a link that overwrites nothing", async () => {
  const author = await arrive({ stored: twoPlayers("a1 b2 a3 a2 c1 b1 c3".split(" ")) });
  await author.hears("O to move");
  await author.saveRules(CORNERS);
  await author.hears("X wins");
  await author.open();
  await author.hears("X wins");
  const link = await author.share();
  await author.context.close();

  const own = "win([P,P|_], P).\n";
  const guest = await Visitor.arrive(browser, link, { stored: { ...twoPlayers(["c1"]), "/data/prolog/win.pl": own } });
  await guest.hears("X wins");
  await guest.hears("rules differ from those of your");
  assert.deepEqual(await Promise.all(["win", "games/classic-2"].map((name) => guest.stored(`/data/prolog/${name}.pl`))), [own, CORNERS]);
  assert.deepEqual(JSON.parse(await guest.stored("/data/game-1.json")).moves, ["c1"]);

  const bomb = deflateSync(" ".repeat(5e6)).toString("base64url");
  for (const [bad, why] of [[link.slice(0, -40), "damaged or cut short"], [`${server.address}#share=${bomb}`, "too large"]]) {
    await guest.open("about:blank");
    await guest.open(bad);
    await guest.hears(why);
  }
});

test("a looping rule gets the usual message, and the page goes on meanwhile", async () => {
  const visitor = await arrive({ stored: twoPlayers(["a1"]) });
  await visitor.hears("O to move");
  await visitor.saveRules("win(B, P) :- win(B, P).\n");
  await visitor.press("Control+2");
  await visitor.play("b2", "O played b2");
  await visitor.hears("`win/2` did not finish");
});

test("a rule can keep a value under a short key, and cannot run JavaScript", async () => {
  const counting = `win(_, _) :- nb_setval(count, 1), nb_getval(count, 2).\n${CLASSIC}`;
  const visitor = await arrive({ stored: { ...twoPlayers(["a1"]), "/data/prolog/win.pl": counting } });
  await visitor.hears("O to move");
  await visitor.saveRules(`win(_, cross) :- atom_concat('$js_', eval, Name), call(Name, "6 * 7", 42).\n${CLASSIC}`);
  await visitor.hears("not allowed");
});

test("both compiled searches play, and files come by upload and go by download", ONLY_CHROMIUM, async () => {
  const visitor = await arrive();
  for (const [game, moves, block] of [["gomoku", "a1 o15 b1 o13 c1 o11 d1", "e1"], ["four-in-a-row", "a1 g1 b1 g2 c1", "d1"]]) {
    await visitor.upload("game.json", Buffer.from(savedGame(game, "cpu", moves.split(" "))));
    await visitor.hears(`O played ${block}`);
  }
  const download = visitor.page.waitForEvent("download");
  await visitor.press("Control+s", "Enter");
  assert.equal(JSON.parse(readFileSync(await (await download).path(), "utf8")).moves.join(" "), "a1 g1 b1 g2 c1 d1");
});

test("a game's weights come when it is chosen, and are there without a server", async (t) => {
  const own = await serve();
  t.after(own.close);
  const player = await Visitor.arrive(browser, own.address, { stored: { "/data/game-1.json": savedGame("reversi", "cpu", ["d3"]) } });
  await player.hears("Your turn");
  const weights = new Set(own.asked.filter((path) => path.includes("/weights/")));
  assert.deepEqual([...weights].map((path) => path.split("/").pop()), ["reversi"]);
  await player.isKept();
  while (!(await player.page.evaluate((path) => caches.match(path).then(Boolean), ...weights))) await player.frames();
  own.close();
  await player.open();
  await player.hears("Your turn");
  await player.press("a");
  await player.choose("First choices");
});

test("a search that is undone leaves its worker for the next move", async () => {
  const stored = { "/data/game-1.json": savedGame("gomoku", "cpu", ["h8", "i9"]), "/data/settings.json": '{"tictaclog": 1, "time_ms": 600000}' };
  const visitor = await arrive({ stored });
  await visitor.hears("Your turn");
  await visitor.press("ArrowUp", "ArrowUp", "Enter");
  await visitor.hears("is thinking");
  await visitor.page.evaluate(() => (Worker.prototype.terminate = () => (window.hasEndedOne = true)));
  // Any worker is ended that has not given up within 400 ms, so the search must be under way.
  await sleep(3000);
  await visitor.press("u", "ArrowUp", "Enter");
  await visitor.hears("X played h10");
  assert.ok(!(await visitor.page.evaluate(() => window.hasEndedOne)));
});

test("a new game is trained", async () => {
  const rules = "size(6, 5). gravity.\nwin(B, P) :- in_a_row(B, 4, P).\n";
  const stored = { "/data/prolog/games/falling.pl": rules, "/data/game-1.json": savedGame("falling", "human", ["c1"]) };
  const author = await arrive({ stored });
  await author.hears("O to move");
  await author.choose("Train the CPU");
  await author.hears("against the untrained CPU");
  await author.page.waitForFunction(() => Object.keys(localStorage).some((key) => key.includes("/data/weights/falling.")));
  await author.choose("Stop training");
  await author.hears("plays with its best weights");
});
