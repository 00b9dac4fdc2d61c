import { api } from "../lib/api.js";
import { rememberGame } from "../lib/games.js";
import { settings } from "../lib/settings.js";

/** Opens a table for cards that others play too, and answers with its id. @param {import("#api").SetDeal} deal */
export async function openDeal(deal) {
  const { id, token, seat } = await api("/api/deals", { body: { ...deal, name: settings().name } });
  rememberGame({ id, token, seat, deal, practice: true });
  return id;
}
