import { h } from "./dom.js";
import { icon } from "./icons.js";
import { report, toast } from "./notices.js";
import { t } from "./words.js";

/** A page on a home network is not a secure context, and has only the older way to copy. @param {HTMLInputElement} input */
async function copy(input) {
  input.select();
  const copied = await navigator.clipboard?.writeText(input.value).then(
    () => true,
    () => false,
  );
  toast(t(copied || document.execCommand("copy") ? "share.copied" : "share.copy_by_hand"));
}

/** A link, or a line of text, with buttons to copy and share it. @param {string} value @param {string} label @param {"url" | "text"} [kind] */
export function shareBox(value, label, kind = "url") {
  const input = h("input", {
    readonly: true,
    value,
    "aria-label": label,
    onfocus: () => input.select(),
  });
  // Closing the system's sheet rejects, and is no failure.
  const share = () => navigator.share({ [kind]: value }).catch(() => {});
  return h(
    "div",
    { class: "share-box" },
    input,
    h("button", { class: "button", type: "button", onclick: () => copy(input) }, t("share.copy")),
    "share" in navigator &&
      h("button", { class: "button", type: "button", onclick: share }, icon("share"), t("share.share")),
  );
}

/** @param {string} filename @param {string | Blob} content */
export function download(filename, content) {
  const blob = content instanceof Blob ? content : new Blob([content], { type: "text/plain;charset=utf-8" });
  const href = URL.createObjectURL(blob);
  h("a", { href, download: filename }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** A hidden input, for a button to click. @param {(file: File) => Promise<unknown>} open */
export function filePicker(open) {
  const input = h("input", { type: "file", hidden: true });
  input.addEventListener("change", async () => {
    if (input.files?.[0]) await open(input.files[0]).catch(report);
    input.value = "";
  });
  return input;
}
