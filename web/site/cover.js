// What covers the canvas while the app loads, and once it cannot go on. It has its own words, as the app's are out of reach.

const WORDS = {
  en: {
    loading: "Loading tictaclog…",
    unfit: "tictaclog could not start. It needs a recent browser with WebGL and WebAssembly.",
    crashed: "tictaclog met a bug of its own. Your games and edits are stored, and are there after a reload.",
    unstored: "tictaclog met a bug of its own, and the browser’s storage is full or off. Download your work before you reload.",
    reload: "Reload",
    download: "Download my work",
  },
  es: {
    loading: "Cargando tictaclog…",
    unfit: "tictaclog no pudo arrancar. Necesita un navegador reciente con WebGL y WebAssembly.",
    crashed: "tictaclog ha tenido un fallo. Tus partidas y cambios están guardados, y seguirán ahí al recargar.",
    unstored: "tictaclog ha tenido un fallo, y el almacenamiento del navegador está lleno o desactivado. Descarga tu trabajo antes de recargar.",
    reload: "Recargar",
    download: "Descargar mi trabajo",
  },
  vi: {
    loading: "Đang tải tictaclog…",
    unfit: "tictaclog không khởi động được. Cần một trình duyệt mới có WebGL và WebAssembly.",
    crashed: "tictaclog đã gặp lỗi. Các ván và chỉnh sửa của bạn đã được lưu và vẫn còn sau khi tải lại.",
    unstored: "tictaclog đã gặp lỗi, và bộ nhớ của trình duyệt đã đầy hoặc bị tắt. Hãy tải dữ liệu về trước khi tải lại.",
    reload: "Tải lại",
    download: "Tải dữ liệu của tôi về",
  },
};

/** @param {string} id */
const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const words = () => WORDS[/** @type {keyof typeof WORDS} */ (document.documentElement.lang)];

export function showLoading() {
  const language = navigator.language.split("-")[0];
  if (language in WORDS) document.documentElement.lang = language;
  part("state").textContent = words().loading;
}

export const uncover = () => void (part("loading").hidden = part("remedies").hidden);

/** Only the first is told, since the others follow from it. @param {"unfit" | "crashed" | "unstored"} what @param {string} why @param {() => void} download */
export function showFailure(what, why, download) {
  if (!part("remedies").hidden) return;
  part("loading").hidden = part("remedies").hidden = false;
  part("progress").hidden = true;
  part("state").textContent = words()[what];
  part("cause").textContent = why;
  Object.assign(part("download"), { textContent: words().download, onclick: download });
  Object.assign(part("reload"), { textContent: words().reload, onclick: () => location.reload() }).focus();
}
