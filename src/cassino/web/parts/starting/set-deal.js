import { rememberGame } from "../../store/games.js";
import { settings } from "../../store/settings.js";
import { api } from "../../transport/api.js";

/** Opens a table for cards that others play too, and answers with its id. @param {import("#api").SetDeal} deal */
export async function openDeal(deal) {
  const { id, token, seat } = await api("/api/deals", { body: { ...deal, name: settings().name } });
  rememberGame({ id, token, seat, deal, practice: true });
  return id;
}
