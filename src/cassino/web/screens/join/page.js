/** Accepting an invitation, having seen the rules. */

import { field } from "../../kit/controls.js";
import { fill, h } from "../../kit/dom.js";
import { attempt, toast } from "../../kit/notices.js";
import { go, secretIn } from "../../kit/router.js";
import { t } from "../../kit/words.js";
import { rulesSummary } from "../../parts/rules/summary.js";
import { askForSeat, prepareToAsk } from "../../parts/starting/asking.js";
import { nameInput } from "../../parts/starting/setup.js";
import { pledge } from "../../store/pledges.js";
import { changeSettings } from "../../store/settings.js";
import { api } from "../../transport/api.js";
import { refreshGame } from "../../transport/game-sync.js";
import { followLink } from "../../transport/transport.js";

/** @param {import("../../kit/router.js").Page} page */
export async function render(page) {
  const { root, params, signal } = page;
  const [id, invite] = [secretIn(params.id), secretIn(params.invite)];
  const enter = () => go(`/table/${id}`, { replace: true });
  prepareToAsk();
  await followLink(id, page, invite);
  if ((await refreshGame(id, signal))?.gone === false) {
    toast(t("join.already"));
    return enter();
  }
  const path = /** @type {const} */ (`/api/tables/${encodeURIComponent(id)}`);
  /** @type {import("#api").Preview & import("../../types.js").Relayed} */
  const table = await api(`${path}/preview`, { body: { invite }, signal });
  const names = table.seats.filter(({ kind }) => kind !== "open").map(({ name }) => name);
  const name = nameInput();
  const join = attempt(async () => {
    changeSettings({ name: name.value.trim() });
    const randomness = pledge(id, 0, table.next_commitment);
    const body = { invite, randomness, name: name.value.trim() };
    // A false host must not be sent the token that the true one would be.
    const purpose = `join${table.relay?.via ?? ""}`;
    await askForSeat(id, purpose, (token) => api(`${path}/join`, { body: { ...body, token } }), { invite });
    enter();
  });
  const form = h(
    "form",
    { class: "panel stack" },
    field(t("new.your_name"), name),
    h("button", { class: "button primary big" }, t("join.sit_down")),
  );
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    join(event);
  });
  fill(
    root,
    h("h1", null, t("join.title")),
    h("p", null, t("join.seated", { names })),
    h("section", { class: "panel stack" }, h("h2", null, t("house.rules")), rulesSummary(table)),
    names.length < table.seats.length ? form : h("p", { class: "note bad" }, t("join.full")),
    table.relay && h("p", { class: "small muted" }, t("relay.trust")),
  );
}
