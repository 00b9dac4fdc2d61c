/** Links that bring a person, or another device, to a table. */

import { menu } from "../kit/controls.js";
import { h, set, svg } from "../kit/dom.js";
import { linkTo } from "../kit/router.js";
import { shareBox } from "../kit/share.js";
import { t } from "../kit/words.js";
import { api } from "../transport/api.js";
import { server } from "../transport/server.js";

/**
 * The path of a link to a table. Where a device keeps the table, the link says how to reach that.
 * @param {import("../types.js").GameState} state
 * @param {"join" | "seat" | "watch"} page
 * @param {string} secret
 */
export const pathTo = ({ id, relay }, page, secret) =>
  `/${page}/${id}/${secret}${relay ? `?via=${relay.via}` : ""}`;

/** A link as a QR code and as text. @param {string} path @param {string} label @returns {HTMLElement} */
export function linkPanel(path, label, origin = server.share_url ?? location.origin) {
  const url = linkTo(path, origin);
  const squares = svg("path");
  const code = svg("svg", { class: "qr", role: "img", "aria-label": t("share.qr") }, squares);
  api("/api/qr", { body: { text: url } }).then(
    ({ size, path: d }) => {
      set(code, { viewBox: `0 0 ${size} ${size}` });
      set(squares, { d });
    },
    () => code.remove(),
  );
  const loopback = !server.relayed && /^(localhost|127\.|\[::1\])/.test(new URL(url).hostname);
  const networks =
    server.other_urls.length > 0 &&
    menu({
      label: t("share.network"),
      value: origin,
      options: [server.share_url ?? origin, ...server.other_urls].map((value) => ({ value, label: value })),
      onchange(other) {
        const next = linkPanel(path, label, other);
        panel.replaceWith(next);
        next.querySelector("select")?.focus();
      },
    });
  const panel = h(
    "div",
    { class: "link-panel" },
    code,
    h(
      "div",
      { class: "stack" },
      shareBox(url, label),
      networks,
      loopback &&
        h("p", { class: "small muted" }, t("share.loopback"), " ", h("code", null, "cassino --lan")),
    ),
  );
  return panel;
}
