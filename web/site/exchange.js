// What passes between the app and the user's device: files, the clipboard and sound.

/** One more than the app takes, so that it can refuse a larger file without all of it being read. */
const MOST_UPLOADED = 64 * 2 ** 20 + 1;
/** In milliseconds: how long the clipboard waits for the link that a key has asked for. */
const RESERVED_FOR = 2000;

/** What the user brings in. @param {import("./files.js").Files} files @param {() => void} wake */
export function inbox(files, wake) {
  /** @type {string[]} */ const uploads = [];
  /** @type {string[]} */ const pastes = [];
  /** @param {FileList | null | undefined} list */
  const take = async (list) => {
    for (const file of [...(list ?? [])]) {
      uploads.push(files.addUpload(file.name, await file.slice(0, MOST_UPLOADED).arrayBuffer()));
    }
    wake();
  };
  const chooser = Object.assign(document.createElement("input"), { type: "file", multiple: true });
  chooser.onchange = () => take(chooser.files);
  window.addEventListener("dragover", (event) => (event.preventDefault(), event.stopPropagation()), true);
  window.addEventListener("drop", (event) => (event.preventDefault(), event.stopPropagation(), take(event.dataTransfer?.files)), true);
  return {
    askForUpload() {
      chooser.value = "";
      chooser.click();
    },
    takeUpload: () => uploads.shift(),
    askForPaste() {
      // If the browser refuses, Ctrl+V still works.
      navigator.clipboard?.readText().then((text) => (pastes.push(text), wake()), () => {});
    },
    takePaste: () => pastes.shift(),
  };
}

/** @param {Blob} svg */
async function pngOf(svg) {
  const image = Object.assign(new Image(), { src: `data:image/svg+xml,${encodeURIComponent(await svg.text())}` });
  await image.decode();
  const canvas = new OffscreenCanvas(2 * image.width, 2 * image.height);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}

/** What the app gives the user. */
export function outbox() {
  /** @type {AudioContext | undefined} */ let audio;
  return {
    /** @param {string} name @param {Uint8Array} content */
    async download(name, content) {
      const blob = new Blob([content.slice()], { type: "application/octet-stream" });
      const href = URL.createObjectURL(/\.png$/i.test(name) ? await pngOf(blob) : blob);
      Object.assign(document.createElement("a"), { href, download: name }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
    },
    /** @param {Float32Array} samples @param {number} sampleRate */
    play(samples, sampleRate) {
      if (!navigator.userActivation?.hasBeenActive) return;
      const buffer = new AudioBuffer({ length: samples.length, sampleRate });
      buffer.copyToChannel(samples.slice(), 0);
      // Opening the device takes longer than a frame may.
      setTimeout(() => {
        audio ??= new AudioContext();
        const source = new AudioBufferSourceNode(audio, { buffer });
        source.connect(audio.destination);
        source.start();
      });
    },
  };
}

/** @param {() => void} wake */
export function clipboard(wake) {
  /** @type {boolean | undefined} */ let isCopied;
  /** The copy or cut that is being handled. @type {ClipboardEvent | undefined} */ let inHand;
  for (const kind of /** @type {const} */ (["copy", "cut"])) window.addEventListener(kind, (event) => (inHand = event), true);

  /** @param {ClipboardEvent} event @param {string} text */
  const fill = (event, text) => (event.clipboardData?.setData("text/plain", text), event.preventDefault(), true);
  /** For plain http, which has no `navigator.clipboard`. @param {string} text */
  const byCommand = (text) => {
    let isFilled = false;
    const listener = (/** @type {ClipboardEvent} */ event) => ((isFilled = fill(event, text)), event.stopImmediatePropagation());
    window.addEventListener("copy", listener, true);
    const isDone = document.execCommand("copy");
    window.removeEventListener("copy", listener, true);
    return isDone && isFilled;
  };
  // Safari lets a page write only while it handles a click or a key, and the app sees a key a frame later.
  /** @type {((text: string) => Promise<void>) | undefined} */ let reserved;
  const reserve = () => {
    const text = new Promise((give, giveUp) => {
      reserved = (text) => (give(new Blob([text], { type: "text/plain" })), written);
      setTimeout(() => (giveUp(new Error("nothing was copied")), (reserved = undefined)), RESERVED_FOR);
    });
    const written = navigator.clipboard.write([new ClipboardItem({ "text/plain": text })]);
    Promise.allSettled([text, written]);
  };
  const isShare = (/** @type {KeyboardEvent} */ event) => event.key === "k" && (event.ctrlKey || event.metaKey);
  if ("ClipboardItem" in window) window.addEventListener("keydown", (event) => isShare(event) && reserve(), true);
  /** @param {string} text */
  const write = async (text) => {
    const way = reserved;
    reserved = undefined;
    return way ? way(text) : navigator.clipboard.writeText(text);
  };
  return {
    /** @param {string} text */
    async copy(text) {
      isCopied = undefined;
      isCopied = inHand?.eventPhase ? fill(inHand, text) : await write(text).then(() => true, () => byCommand(text));
      setTimeout(wake);
    },
    takeCopied() {
      const known = isCopied;
      isCopied = undefined;
      return known;
    },
  };
}
