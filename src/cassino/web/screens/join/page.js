/** Accepting an invitation, having seen the rules. */

import { field, toggle } from "../../kit/controls.js";
import { fill, h, section } from "../../kit/dom.js";
import { attempt, report, toast } from "../../kit/notices.js";
import { go, secretIn } from "../../kit/router.js";
import { t } from "../../kit/words.js";
import { rulesSummary } from "../../parts/rules/summary.js";
import { askForSeat, prepareToAsk } from "../../parts/starting/asking.js";
import { nameInput } from "../../parts/starting/setup.js";
import { tokensAt } from "../../store/games.js";
import { pledge } from "../../store/pledges.js";
import { changeSettings } from "../../store/settings.js";
import { api } from "../../transport/api.js";
import { refreshGame } from "../../transport/game-sync.js";
import { followLink } from "../../transport/transport.js";

/** @typedef {import("#api").Preview & import("../../types.js").Relayed} Preview */

/** @param {string} id */
const enter = (id) => go(`/table/${id}`, { replace: true });

/** @param {Preview} table @param {string} invite @param {string} name @param {boolean} isSecond Of two people at this device. */
function takeSeat({ id, next_commitment, relay }, invite, name, isSecond) {
  const body = isSecond
    ? { invite, name, beside: tokensAt(id).slice(0, 50) }
    : { invite, name, randomness: pledge(id, 0, next_commitment) };
  // A false host must not be sent the token that the true one would be.
  const purpose = `${isSecond ? "join beside" : "join"}${relay?.via ?? ""}`;
  const path = /** @type {const} */ (`/api/tables/${id}/join`);
  return askForSeat(id, purpose, (token) => api(path, { body: { ...body, token } }), { invite });
}

/** @param {Preview} table @param {string} invite @param {number} openSeats */
function seatForm(table, invite, openSeats) {
  const [name, secondName] = [nameInput(), nameInput("")];
  const second = h("div", { hidden: true }, field(t("join.second_name"), secondName));
  const onchange = (/** @type {boolean} */ on) => (second.hidden = !on);
  const join = attempt(async () => {
    changeSettings({ name: name.value.trim() });
    await takeSeat(table, invite, name.value.trim(), false);
    if (!second.hidden) await takeSeat(table, invite, secondName.value.trim(), true).catch(report);
    enter(table.id);
  });
  const form = h(
    "form",
    { class: "panel stack" },
    field(t("new.your_name"), name),
    openSeats > 1 && [toggle({ label: t("join.second"), checked: false, onchange }), second],
    h("button", { class: "button primary big" }, t("join.sit_down")),
  );
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    join(event);
  });
  return form;
}

/** @param {import("../../kit/router.js").Page} page */
export async function render(page) {
  const { root, params, signal } = page;
  const [id, invite] = [secretIn(params.id), secretIn(params.invite)];
  prepareToAsk();
  await followLink(id, page, invite);
  const known = await refreshGame(id, signal);
  signal.throwIfAborted();
  if (known?.gone === false) toast(t("join.already"));
  // A seat that went in mid-game is told of, and offered back, at its table.
  if (known && (!known.gone || known.phase !== "waiting")) return enter(id);
  /** @type {Preview} */
  const table = await api(`/api/tables/${encodeURIComponent(id)}/preview`, { body: { invite }, signal });
  const names = table.seats.filter(({ kind }) => kind !== "open").map(({ name }) => name);
  const openSeats = table.seats.length - names.length;
  fill(
    root,
    h("h1", null, t("join.title")),
    h("p", null, names.length > 0 ? t("join.seated", { names }) : t("join.nobody")),
    section(t("house.rules"), rulesSummary(table)),
    table.relay && h("p", { class: "small muted" }, t("relay.trust")),
    openSeats > 0
      ? seatForm({ ...table, id }, invite, openSeats)
      : h("p", { class: "note bad" }, t("join.full")),
  );
}
