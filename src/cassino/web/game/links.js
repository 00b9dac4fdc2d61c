/** Links that bring a person, or another device, to a table. */

import { api } from "../lib/api.js";
import { h, set, svg } from "../lib/dom.js";
import { linkTo } from "../lib/router.js";
import { server } from "../lib/server.js";
import { shareBox } from "../lib/share.js";
import { t } from "../lib/words.js";

/** A link as a QR code and as text. @param {string} path @param {string} label */
export function linkPanel(path, label) {
  const url = linkTo(path, server.share_url ?? undefined);
  const squares = svg("path");
  const code = svg("svg", { class: "qr", role: "img", "aria-label": t("share.qr") }, squares);
  api("/api/qr", { body: { text: url } }).then(
    ({ size, path: d }) => {
      set(code, { viewBox: `0 0 ${size} ${size}` });
      set(squares, { d });
    },
    () => code.remove(),
  );
  const loopback = /^(localhost|127\.|\[::1\])/.test(new URL(url).hostname);
  return h(
    "div",
    { class: "link-panel" },
    code,
    h(
      "div",
      { class: "stack" },
      shareBox(url, label),
      loopback &&
        h("p", { class: "small muted" }, t("share.loopback"), " ", h("code", null, "cassino --lan")),
    ),
  );
}
