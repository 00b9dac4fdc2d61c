/** "Your data": where it is kept, and saving it to a file or taking it from one. */

import { fill, h } from "../../kit/dom.js";
import { attempt } from "../../kit/notices.js";
import { secretIn } from "../../kit/router.js";
import { t } from "../../kit/words.js";
import { server } from "../../transport/server.js";
import { onDevice } from "../../transport/transport.js";
import { carriedPanel } from "./carried.js";
import { filePanel } from "./files.js";

/** @param {HTMLElement} element @param {boolean} [promised] */
function drawKeeping(element, promised) {
  const ask = attempt(async () => {
    if (await navigator.storage.persist()) drawKeeping(element, true);
    else fill(element, h("p", { role: "status" }, t("data.refused")));
  });
  return fill(
    element,
    h("p", null, t(promised ? "data.persistent" : "data.not_persistent")),
    promised === false && h("button", { class: "button", onclick: ask }, t("data.ask_to_keep")),
  );
}

function keepingPanel() {
  const keeping = drawKeeping(h("div", { class: "stack" }));
  navigator.storage?.persisted?.().then(
    (promised) => drawKeeping(keeping, promised),
    () => {},
  );
  return h(
    "section",
    { class: "panel stack" },
    h("h2", null, t("data.keeping")),
    keeping,
    h("p", null, t("data.safari")),
  );
}

/** @param {import("../../kit/router.js").Page} page */
export function render({ root, query }) {
  const heading = h("h1", null, t("data.title"));
  const code = query.get("carry");
  if (code) return void fill(root, heading, carriedPanel(secretIn(code), query.get("next") ?? "/"));
  fill(
    root,
    heading,
    h("p", null, t(onDevice ? "data.where_device" : "data.where_server")),
    server.relayed && h("p", null, t("relay.data")),
    filePanel(),
    keepingPanel(),
  );
}
