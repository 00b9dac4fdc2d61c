/** What became of a seat that this browser no longer holds, and taking it back. */

import { closeDialogs, confirmed } from "../../kit/dialog.js";
import { fill, h } from "../../kit/dom.js";
import { attempt } from "../../kit/notices.js";
import { showPage } from "../../kit/router.js";
import { t } from "../../kit/words.js";
import { findGame, rememberGame, tokensAt } from "../../store/games.js";
import { keepKey } from "../../store/keyring.js";
import { api } from "../../transport/api.js";
import { refreshGame } from "../../transport/game-sync.js";

/** @typedef {import("../../store/games.js").SavedGame} SavedGame */

/** Null if the table is gone too, or cannot be asked. @param {string} id @param {string} token @param {AbortSignal} signal */
const fateOf = (id, token, signal) =>
  api(`/api/tables/${id}/lost-seat`, { body: { token }, signal }).catch(() => null);

/** @param {string} id @param {string[]} tokens */
async function takeBack(id, tokens) {
  for (const token of tokens) {
    keepKey({ id, token });
    await api(`/api/tables/${id}/reclaim`, { body: { token, beside: tokensAt(id).slice(0, 50) } });
  }
  const lostTokens = findGame(id)?.lostTokens.filter((token) => !tokens.includes(token));
  await refreshGame(id, undefined, { lostTokens });
  await showPage();
}

/** @param {HTMLElement} root @param {string} id @param {AbortSignal} signal */
export async function showNoSeat(root, id, signal) {
  const game = findGame(id);
  const reason = !game ? "game.not_yours" : game.phase === "over" ? "game.cleared" : "game.seat_gone";
  const note = h("p", { class: "note", role: "alert" }, t(reason));
  const ways = h(
    "div",
    { class: "row" },
    h("a", { class: "button", href: "#/" }, t("nav.home")),
    Boolean(game?.recorded) && h("a", { class: "button", href: `#/replay/${id}` }, t("games.replay")),
  );
  closeDialogs();
  document.body.dataset.layout = "column";
  fill(root, h("h1", null, t("game.no_seat")), note, ways);
  if (!game) return;
  rememberGame({ id, unseen: null });
  const tokens = [...new Set([...tokensAt(id), ...game.lostTokens])];
  const fates = await Promise.all(tokens.map((token) => fateOf(id, token, signal)));
  const told = fates.find((fate) => fate?.can_reclaim) ?? fates.find((fate) => fate?.message);
  if (told) note.textContent = told.message;
  const ours = tokens.filter((_, index) => fates[index]?.can_reclaim);
  const onclick = attempt(() => takeBack(id, ours));
  if (ours.length > 0) ways.prepend(h("button", { class: "button primary", onclick }, t("game.reclaim")));
}

/** Where a device had several seats and keeps only some. @param {SavedGame} game @param {AbortSignal} signal */
export async function offerLostSeats({ id, lostTokens, names }, signal) {
  for (const token of lostTokens) {
    const fate = await fateOf(id, token, signal);
    if (!fate) return;
    const question = t("game.seat_given", { name: names[fate.seat ?? 0] });
    if (fate.can_reclaim && (await confirmed(question, t("game.reclaim")))) return takeBack(id, [token]);
  }
  if (!signal.aborted) rememberGame({ id, lostTokens: [] });
}
