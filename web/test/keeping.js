// Nothing that a visitor has made is lost: by closing, a full storage, another tab, or a link.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, afterEach, test } from "node:test";
import { inflateSync } from "node:zlib";

import { ONLY_CHROMIUM, Visitor, launch, linkTo as linkAt, onPlainHttp, savedGame, serve } from "./site.js";

const CLASSIC = readFileSync(new URL("../../prolog/win.pl", import.meta.url), "utf8");
const FIRST_FREE = "best_move(Position, _, Move) :- successor(Position, Move, _).\n";
const [server, browser] = await Promise.all([serve(), launch()]);
afterEach(() => Promise.all(browser.contexts().map((context) => context.close())));
after(() => (server.close(), browser.close()));

const twoPlayers = (moves) => ({ "/data/game-1.json": savedGame("classic", "human", moves) });
const linkTo = (game, more) => linkAt(server.address, game, more);
const contentOf = (link) => JSON.parse(inflateSync(Buffer.from(link.split("#share=")[1], "base64url")));
const drafts = async (visitor) => Object.values(await visitor.storedUnder("/data/drafts/")).map((draft) => JSON.parse(draft).text);

test("what was typed last outlives a reload, and travels in a link though it is faulty", async () => {
  const script = () => Object.defineProperty(navigator, "storage", { value: { persist: async () => (window.hasAskedToPersist = true) } });
  const author = await Visitor.arrive(browser, server.address, { stored: twoPlayers(["a1"]), script });
  await author.hears("O to move");
  await author.typeRules("win(");
  assert.ok(await author.page.evaluate(() => window.hasAskedToPersist));
  await author.open();
  await author.hears("O to move");
  assert.deepEqual([await drafts(author), author.questions], [["win("], 0]);

  const guest = await Visitor.arrive(browser, await author.share());
  await guest.hears("the sender's unsaved text");
  await guest.hears("O to move");
  assert.deepEqual([await drafts(guest), await guest.stored("/data/prolog/games/classic-2.pl")], [["win("], CLASSIC]);
});

test("a link's minimax.pl is kept by Save, and stays out of other games and links", async () => {
  const game = savedGame("classic", "cpu", ["a1"]);
  const visitor = await Visitor.arrive(browser, linkTo(game, { minimax: FIRST_FREE }));
  await visitor.hears("O played a3");
  await visitor.press("Control+4");
  await visitor.click(230, 70);
  await visitor.saveRules(`% Mine.\n${FIRST_FREE}`);
  assert.equal(contentOf(await visitor.share()).minimax, `% Mine.\n${FIRST_FREE}`);
  await visitor.open("about:blank");
  await visitor.open(linkTo(game));
  await visitor.hears("O played b2");
  assert.equal(contentOf(await visitor.share()).minimax, undefined);
  assert.equal(await visitor.stored("/data/prolog/cpus/classic-2.pl"), `% Mine.\n${FIRST_FREE}`);
});

test("with the storage full, Save says so, closing asks, and the download of everything restores it", ONLY_CHROMIUM, async () => {
  const visitor = await Visitor.arrive(browser, server.address, { stored: twoPlayers(["a1"]) });
  await visitor.hears("O to move");
  await visitor.page.evaluate(() => {
    for (let size = 2 ** 23, number = 0; size >= 1; number++) {
      try {
        localStorage.setItem(`ballast ${number}`, "x".repeat(size));
      } catch {
        size /= 2;
      }
    }
  });
  const rules = `% Mine.\n${CLASSIC}`;
  await visitor.saveRules(rules);
  await visitor.hears("could not keep the file");
  const asked = visitor.page.waitForEvent("dialog");
  await visitor.page.close({ runBeforeUnload: true });
  assert.equal((await asked).type(), "beforeunload");

  const download = visitor.page.waitForEvent("download");
  await visitor.choose("Save everything");
  await visitor.press("Enter");
  const other = await Visitor.arrive(browser, server.address);
  await other.upload((await download).suggestedFilename(), readFileSync(await (await download).path()));
  await other.hears("Games and files added: 2");
  assert.equal(await other.stored("/data/prolog/win.pl"), rules);
});

test("on plain http, a tab keeps its game from another, until it crashes or leaves", ONLY_CHROMIUM, async () => {
  const address = onPlainHttp(server.address);
  const first = await Visitor.arrive(browser, address, { stored: twoPlayers(["a1"]), permissions: [] });
  assert.equal(await first.page.evaluate(() => isSecureContext), false);
  await first.hears("X played a1");
  const second = await first.openTab(address);
  await second.press("Enter");
  await second.hears("No moves yet");
  await second.play("c3", "O played b2");
  await first.open();
  await first.hears("X played a1");

  const crashed = second.page.waitForEvent("crash");
  (await second.context.newCDPSession(second.page)).send("Page.crash").catch(() => {});
  await crashed;
  await first.page.waitForFunction(() => !localStorage.getItem("tictaclog-lock:/data/game-2.json"), null, { polling: 50 });
  const third = await first.openTab(address);
  await third.hears("O played b2");

  // The first tab's page waits in the back/forward cache while its game goes on in another.
  await first.page.evaluate(() => addEventListener("pageshow", ({ persisted }) => (sessionStorage.wasCached = persisted)));
  await first.page.goto(new URL(address).origin);
  const fourth = await first.openTab(address);
  await fourth.hears("X played a1");
  await fourth.play("a2", "O played a2");
  await first.page.evaluate(() => history.back());
  await first.page.waitForFunction(() => performance.getEntriesByType("navigation")[0].type === "reload" && sessionStorage.wasCached);
  await first.page.waitForSelector("#loading", { state: "hidden" });
  await first.press("Enter");
  await first.hears("No moves yet");
  await first.play("b2", "O played");
  assert.deepEqual(JSON.parse(await first.stored("/data/game-1.json")).moves, ["a1", "a2"]);

  await fourth.press("Control+k");
  await fourth.hears("is on the clipboard");
  await fourth.press("Control+4");
  await fourth.click(300, 250);
  await fourth.press("Control+a", "Control+v");
  assert.deepEqual(contentOf((await drafts(fourth))[0]).moves, ["a1", "a2"]);
});

test("a friend's link continues the stored game on a phone, and a pasted record opens", ONLY_CHROMIUM, async () => {
  const fromAnn = (moves) => linkTo(savedGame("classic", "human", moves), { friend: { id: 7, side: "x" } });
  const ben = await Visitor.arrive(browser, fromAnn(["b2"]), { viewport: { width: 360, height: 640 } });
  await ben.hears("X played b2");
  await ben.click(80, 125);
  await ben.hears("Your friend’s turn");
  await ben.choose("Copy the link for your friend");
  await ben.hears("is on the clipboard");
  const answer = await ben.clipboard();
  assert.ok(answer.startsWith(server.address));
  assert.deepEqual([contentOf(answer).moves, contentOf(answer).friend], [["b2", "a3"], { id: 7, side: "o" }]);

  await ben.open("about:blank");
  await ben.open(fromAnn(["b2", "a3", "c3"]));
  await ben.hears("X played c3");
  assert.equal(Object.keys(await ben.storedUnder("/data/game-")).length, 1);
  await ben.paste('[Result "0-1"]\n1. f3 e5 2. g4 Qh4# 0-1');
  await ben.hears("Black played Qh4#");
});
