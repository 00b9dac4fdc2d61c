/** All that is used of nostr-tools. The site's builder puts a bundle of it in this file's place. */

export { AbstractRelay } from "nostr-tools/abstract-relay";
export { decrypt, encrypt, getConversationKey } from "nostr-tools/nip44";
export { finalizeEvent, generateSecretKey, getPublicKey, verifyEvent } from "nostr-tools/pure";
export { bytesToHex, hexToBytes } from "nostr-tools/utils";
