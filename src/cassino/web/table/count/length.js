import { t } from "../../kit/words.js";

/** @param {{target: number | null, hands?: number | null}} terms @param {boolean} lowestWins */
export function lengthText({ target, hands }, lowestWins) {
  if (hands) return t("length.hands", { count: hands });
  return t(lowestWins ? "length.lowest_target" : "length.target", { count: target });
}
