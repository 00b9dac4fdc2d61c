/** Opening a game record from a file. */

import { go } from "../../kit/router.js";
import { filePicker } from "../../kit/share.js";
import { tile } from "../../kit/tile.js";
import { t } from "../../kit/words.js";
import { api } from "../../transport/api.js";
import { FILE, openedRecord } from "./record-source.js";

const LARGEST_FILE = 1_000_000;

/** @param {File} file @param {AbortSignal} signal */
async function openFile(file, signal) {
  if (file.size > LARGEST_FILE)
    throw new Error(t("coach.practise.too_large", { limit: LARGEST_FILE / 1000 }));
  const bytes = Array.from(new Uint8Array(await file.arrayBuffer()), (byte) => String.fromCharCode(byte));
  const { record } = await api("/api/review/record", { body: { file: btoa(bytes.join("")) }, signal });
  openedRecord.set(record);
  go(`/review/${FILE}/1`);
}

/** @param {AbortSignal} signal */
export function recordFileButton(signal) {
  const input = filePicker((file) => openFile(file, signal));
  return [tile(() => input.click(), "book", t("coach.practise.open_file"), t("games.open_about")), input];
}
