/** Everything that this browser keeps, as a code for a link, to take it out of another app's browser. */

import { t } from "../kit/words.js";
import { exportAll } from "./archive.js";

/** Browsers open an address of this length. */
const LONGEST_CODE = 60_000;
const LARGEST_UNPACKED = 5e6;

/** Null if there is too much for a link. */
export async function carriedCode() {
  const [text] = await exportAll();
  if (text.length > LARGEST_UNPACKED / 4 || !self.CompressionStream) return null;
  const packed = new Blob([text]).stream().pipeThrough(new CompressionStream("gzip"));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  const code = base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return code.length > LONGEST_CODE ? null : code;
}

/** The exported text that a code holds. @param {string} code */
export async function carriedText(code) {
  let size = 0;
  const limited = new TransformStream({
    transform(chunk, stream) {
      size += chunk.length;
      if (size > LARGEST_UNPACKED) throw new RangeError();
      stream.enqueue(chunk);
    },
  });
  try {
    const bytes = Uint8Array.from(atob(code.replaceAll("-", "+").replaceAll("_", "/")), (it) =>
      it.charCodeAt(0),
    );
    const unpacked = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
    return await new Response(unpacked.pipeThrough(limited)).text();
  } catch {
    throw new Error(t("data.link_cut_short"));
  }
}
