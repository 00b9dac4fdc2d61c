import { settings } from "../../store/settings.js";
import { api } from "../../transport/api.js";
import { keepNewGame } from "../../transport/game-sync.js";

/** Opens a table for cards that others play too, and answers with its id. @param {import("#api").SetDeal} deal */
export async function openDeal(deal) {
  const { id, token, seat } = await api("/api/deals", { body: { ...deal, name: settings().name } });
  await keepNewGame({ id, token, seat, deal, practice: true });
  return id;
}
