/** Your clubs, the one that is open to all, and founding another. */

import { fill, h, section } from "../../kit/dom.js";
import { go } from "../../kit/router.js";
import { tile } from "../../kit/tile.js";
import { t } from "../../kit/words.js";
import { lastRules } from "../../parts/rules/rules.js";
import { keepMembership, memberships } from "../../store/memberships.js";
import { changeSettings, settings } from "../../store/settings.js";
import { api } from "../../transport/api.js";
import { form, textField } from "./pieces.js";
import { rulesFields } from "./rules-fields.js";

async function foundingForm() {
  const [title, name] = [textField(t("club.its_name")), textField(t("new.your_name"), settings().name)];
  const rules = await rulesFields(lastRules());
  async function found() {
    changeSettings({ name: name.text() });
    const { id, token } = await api("/api/clubs", {
      body: { ...rules.chosen, title: title.text(), name: name.text() },
    });
    await keepMembership(id, token, title.text());
    go(`/club/${id}?tab=members`);
  }
  return form(t("club.found_it"), found, title.element, name.element, rules.picker, rules.target);
}

/** @param {import("../../kit/router.js").Page} page */
export async function render({ root, signal }) {
  const [{ club: open }, founding] = await Promise.all([api("/api/clubs", { signal }), foundingForm()]);
  const tiles = memberships.entries().map(([id, { title }]) => tile(`/club/${id}`, "people", title));
  if (open && !memberships.get(open.id))
    tiles.push(tile(`/club/${open.id}/join`, "globe", open.title, t("club.open_to_all")));
  fill(
    root,
    h("h1", null, t("club.title")),
    tiles.length > 0 ? h("div", { class: "tiles" }, tiles) : h("p", null, t("club.intro")),
    section(t("club.found"), founding),
  );
}
