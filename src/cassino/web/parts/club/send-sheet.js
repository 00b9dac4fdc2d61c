/** Sending a finished score sheet to a club. */

import { menu } from "../../kit/controls.js";
import { openDialog } from "../../kit/dialog.js";
import { h } from "../../kit/dom.js";
import { attempt, toast } from "../../kit/notices.js";
import { t } from "../../kit/words.js";
import { memberships } from "../../store/memberships.js";
import { finishedSheets } from "../../store/sheets.js";
import { askClub } from "../../transport/clubs.js";

/** @param {string} id The club's. @param {string} key The sheet's. */
async function openSending(id, key) {
  const kept = finishedSheets.get(key);
  if (!kept) return;
  const { sheet } = kept;
  const names = Array.from(
    { length: sheet.players },
    (_, seat) => sheet.names[seat] || t("server.player", { number: seat + 1 }),
  );
  /** @type {import("#api").ClubPage} */
  const club = await askClub(id);
  const options = [
    { value: "", label: t("club.guest") },
    ...club.members.map(({ member, name }) => ({ value: String(member), label: name })),
  ];
  const members = names.map(
    (name) => club.members.find((it) => it.name.toLowerCase() === name.toLowerCase())?.member ?? null,
  );
  const send = attempt(async () => {
    await askClub(id, "/results", { body: { sheet, members, key } });
    finishedSheets.update(key, (was) => was && { ...was, sentTo: id });
    dialog.close();
    toast(t("club.sheet_sent", { title: club.title }));
  });
  const dialog = openDialog(
    t("club.who_played"),
    kept.sentTo === id && h("p", { class: "note" }, t("club.sent_before")),
    names.map((name, seat) =>
      menu({
        label: name,
        value: String(members[seat] ?? ""),
        options,
        onchange: (value) => members.splice(seat, 1, value ? Number(value) : null),
      }),
    ),
    h("button", { class: "button primary", onclick: send }, t("club.send_sheet", { title: club.title })),
  );
}

/** A button for each club that this browser is in. @param {string} key A finished sheet's. */
export function sendButtons(key) {
  return memberships.entries().map(([id, { title }]) => {
    const onclick = attempt(() => openSending(id, key));
    return h("button", { class: "button", type: "button", onclick }, t("club.send_sheet", { title }));
  });
}
