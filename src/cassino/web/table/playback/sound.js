/** Quiet sounds, made on the spot. */

import { settings } from "../../store/settings.js";

/** Notes in hertz, played one after another. */
const TUNES = {
  card: [196],
  build: [330, 392],
  capture: [392, 523],
  deal: [196, 220, 196, 220, 196, 220, 262],
  haul: [392, 523, 659],
  prize: [523, 659, 1047],
  sweep: [392, 523, 659, 784],
  turn: [587],
  point: [784],
  win: [523, 659, 784, 1047],
};
const VOLUME = 0.05;

/** @type {AudioContext | undefined} */
let audio;

// Browsers allow sound only once the person has done something.
for (const gesture of ["pointerup", "keydown"]) {
  addEventListener(gesture, () => {
    if (!settings().sound || !("AudioContext" in window)) return;
    audio ??= new AudioContext();
    if (audio.state !== "running") audio.resume().catch(() => {});
  });
}

/** @param {keyof typeof TUNES} name */
export function sound(name) {
  if (audio?.state !== "running" || !settings().sound) return;
  for (const [index, frequency] of TUNES[name].entries()) {
    const start = audio.currentTime + index * 0.08;
    const note = new OscillatorNode(audio, { type: "triangle", frequency });
    const level = new GainNode(audio, { gain: 0 });
    level.gain.setValueAtTime(0, start);
    level.gain.linearRampToValueAtTime(VOLUME, start + 0.008);
    level.gain.exponentialRampToValueAtTime(0.0001, start + 0.25);
    note.connect(level).connect(audio.destination);
    note.start(start);
    note.stop(start + 0.25);
  }
}
