/** Who is in the club, your own membership, and the organiser's tools. */

import { closeDialogs, openDialog } from "../../kit/dialog.js";
import { h, section } from "../../kit/dom.js";
import { toast } from "../../kit/notices.js";
import { go } from "../../kit/router.js";
import { t } from "../../kit/words.js";
import { linkPanel } from "../../parts/links.js";
import { changeList } from "../../parts/rules/summary.js";
import { memberships } from "../../store/memberships.js";
import { askClub } from "../../transport/clubs.js";
import { button, carefulButton, openForm, rulesOf, termsText, textField } from "./pieces.js";
import { rulesFields } from "./rules-fields.js";

/** @typedef {import("./pieces.js").Visit} Visit */

/** Leaves the club, or closes it. @param {Visit} visit @param {string} path */
async function depart({ club }, path) {
  await askClub(club.id, path, { method: "DELETE" });
  await memberships.remove(club.id);
  go("/clubs", { replace: true });
}

/** @param {Visit} visit */
async function openInvitation({ club, act }) {
  const { invite } = await askClub(club.id, "/links", { method: "POST" });
  async function withdraw() {
    await act("DELETE", "/links");
    closeDialogs();
    toast(t("club.link_withdrawn"));
  }
  openDialog(
    t("club.invite"),
    h("p", null, t("club.invite_about")),
    linkPanel(`/club/${club.id}/join/${invite}`, t("club.link")),
    carefulButton(t("club.withdraw_link"), t("club.withdraw_link_about"), withdraw),
  );
}

/** @param {Visit} visit @param {import("#api").ClubMember} member */
async function openMember({ act }, { member, name }) {
  /** @param {string} method @param {string} path @param {object} [body] */
  const doing = (method, path, body) => () => act(method, path, body).then(closeDialogs);
  openDialog(
    name,
    carefulButton(
      t("club.make_organiser"),
      t("club.make_organiser_about", { name }),
      doing("PATCH", "", { organiser: member }),
    ),
    carefulButton(t("club.remove"), t("club.remove_about", { name }), doing("DELETE", `/members/${member}`)),
    carefulButton(
      t("club.remove_erasing"),
      t("club.remove_erasing_about", { name }),
      doing("DELETE", `/members/${member}/name`),
    ),
  );
}

/** @param {Visit} visit */
async function openSettings({ club, act }) {
  const title = textField(t("club.its_name"), club.title);
  const rules = await rulesFields(rulesOf(club.terms), club.terms.target);
  const save = () => act("PATCH", "", { ...rules.chosen, title: title.text() });
  openForm(t("club.settings"), t("club.save"), save, title.element, rules.picker, rules.target);
}

/** @param {Visit} visit */
async function openRenaming({ club, act }) {
  const name = textField(t("new.your_name"), club.members.find(({ member }) => member === club.you)?.name);
  openForm(t("club.rename"), t("club.save"), () => act("PUT", "/name", { name: name.text() }), name.element);
}

/** @param {Visit} visit */
async function openMoving({ club }) {
  const { code, expires_in } = await askClub(club.id, "/transfer", { method: "POST" });
  openDialog(
    t("club.move"),
    h("p", null, t("club.move_link_about", { count: expires_in / 60 })),
    linkPanel(`/club/${club.id}/move/${code}`, t("club.move")),
  );
}

/** @param {Visit} visit @param {import("#api").ClubMember} member */
function memberItem(visit, member) {
  const { club, organises } = visit;
  const badges = [
    member.member === club.organiser && h("span", { class: "badge" }, t("club.organiser")),
    member.here && h("span", { class: "badge good" }, t("club.is_here")),
  ];
  const manage =
    organises &&
    member.member !== club.you &&
    button(t("club.manage"), () => openMember(visit, member), "quiet", `member ${member.member}`);
  return h("li", { class: "spread" }, h("span", { class: "row" }, h("b", null, member.name), badges), manage);
}

/** @param {Visit} visit */
export function membersTab(visit) {
  const { club, organises } = visit;
  const own = `/members/${club.you}`;
  const ways = organises
    ? [carefulButton(t("club.close"), t("club.close_about"), () => depart(visit, ""))]
    : [
        carefulButton(t("club.leave"), t("club.leave_about"), () => depart(visit, own)),
        carefulButton(t("club.leave_erasing"), t("club.leave_erasing_about"), () =>
          depart(visit, `${own}/name`),
        ),
      ];
  return [
    organises && button(t("club.invite"), () => openInvitation(visit), "primary big"),
    section(
      t("club.member_count", { count: club.member_count }),
      h(
        "ul",
        { class: "club-list" },
        club.members.map((member) => memberItem(visit, member)),
      ),
    ),
    section(
      t("house.rules"),
      h("b", null, termsText(club.terms)),
      changeList(rulesOf(club.terms)),
      organises &&
        h(
          "div",
          { class: "row" },
          button(t("club.settings"), () => openSettings(visit)),
        ),
    ),
    section(
      t("club.your_membership"),
      h(
        "div",
        { class: "row" },
        button(t("club.rename"), () => openRenaming(visit)),
        button(t("club.move"), () => openMoving(visit)),
        ways,
      ),
    ),
  ];
}
