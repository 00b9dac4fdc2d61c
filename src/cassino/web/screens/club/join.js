/** Joining a club, or taking a membership that is being moved to this device. */

import { fill, h, section } from "../../kit/dom.js";
import { go, secretIn } from "../../kit/router.js";
import { t } from "../../kit/words.js";
import { changeList } from "../../parts/rules/summary.js";
import { keyFor, prepareToAsk } from "../../parts/starting/asking.js";
import { keepMembership, memberships } from "../../store/memberships.js";
import { changeSettings, settings } from "../../store/settings.js";
import { api } from "../../transport/api.js";
import { askClub, isOutOfClub } from "../../transport/clubs.js";
import { form, rulesOf, termsText, textField } from "./pieces.js";

/** @param {string} id */
const enter = (id) => go(`/club/${id}`, { replace: true });

/** @param {string} id @param {AbortSignal} signal @returns {Promise<import("#api").ClubPage | undefined>} */
async function asMember(id, signal) {
  if (!memberships.get(id)) return;
  return askClub(id, "", { signal }).catch((error) => {
    if (!isOutOfClub(error)) throw error;
  });
}

/** @param {string} id @param {string} invite @param {AbortSignal} signal */
async function invitation(id, invite, signal) {
  const path = /** @type {const} */ (`/api/clubs/${encodeURIComponent(id)}`);
  const club = await api(`${path}/preview`, { body: { invite }, signal });
  const name = textField(t("new.your_name"), settings().name);
  async function join() {
    changeSettings({ name: name.text() });
    const { token } = await api(`${path}/join`, {
      body: { invite, name: name.text(), key: keyFor(id, "join") },
    });
    await keepMembership(id, token, club.title);
    enter(id);
  }
  return [
    h("h1", null, club.title),
    h("p", null, t("club.invited", { count: club.member_count })),
    section(t("house.rules"), h("b", null, termsText(club.terms)), changeList(rulesOf(club.terms))),
    h("div", { class: "panel" }, form(t("club.join"), join, name.element)),
  ];
}

/** @param {string} id @param {string} code @param {import("#api").ClubPage} [already] */
function moving(id, code, already) {
  async function claim() {
    const body = { code, key: keyFor(id, code) };
    const { token } = await api(`/api/clubs/${encodeURIComponent(id)}/claim`, { body });
    await keepMembership(id, token, "");
    enter(id);
  }
  const name = already?.members.find(({ member }) => member === already.you)?.name;
  return [
    h("h1", null, t("club.move")),
    already
      ? [
          h("p", { class: "note" }, t("club.move_taken", { name })),
          h("a", { class: "button", href: `#/club/${id}` }, already.title),
        ]
      : form(t("club.move_here"), claim, h("p", null, t("club.move_about"))),
  ];
}

/** @param {import("../../kit/router.js").Page} page */
export async function render({ root, params, signal }) {
  const id = secretIn(params.club);
  prepareToAsk();
  const already = await asMember(id, signal);
  if (params.code) fill(root, moving(id, secretIn(params.code), already));
  else if (already) enter(id);
  else fill(root, await invitation(id, secretIn(params.invite ?? ""), signal));
}
