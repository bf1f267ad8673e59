// The sounds of a card table. Each is made of bursts of filtered noise, so there is nothing to fetch.
import { prefs } from "./prefs.js";

/**
 * @typedef {object} Burst
 * @property {number} at seconds from the sound's start
 * @property {number} hertz the middle of its band
 * @property {number} loud
 * @property {number} fade seconds
 * @property {number} [swell] seconds that it takes to rise; none for a blow
 * @property {number} [ring] how narrow the band is: paper is broad, wood and bone ring
 */

/** A card's edge leaves the thumb, and its face meets the baize. @param {number} at @returns {Burst[]} */
const snap = (at, force = 1) => [
  { at, hertz: 3400, loud: 0.8 * force, fade: 0.035 },
  { at: at + 0.014, hertz: 1100, loud: 0.6 * force, fade: 0.06 },
  { at: at + 0.018, hertz: 220, loud: 1.6 * force, fade: 0.09 },
];

/** @param {number} at @param {number} seconds @returns {Burst[]} */
const slide = (at, seconds) => [
  { at, hertz: 2100, loud: 0.13, swell: seconds * 0.4, fade: seconds },
  { at, hertz: 700, loud: 0.12, swell: seconds * 0.6, fade: seconds * 0.8 },
];

/** A knuckle on the table's rim. @param {number} at @returns {Burst[]} */
const knock = (at) => [
  { at, hertz: 330, loud: 7, fade: 0.11, ring: 7 },
  { at, hertz: 820, loud: 2.5, fade: 0.05, ring: 5 },
];

/** A bone counter dropped on others. @param {number} at @returns {Burst[]} */
const counter = (at) => [
  { at, hertz: 2700, loud: 2.6, fade: 0.06, ring: 16 },
  { at: at + 0.028, hertz: 4300, loud: 1.3, fade: 0.04, ring: 16 },
];

/** @param {number} count @param {number} gap @param {(at: number) => Burst[]} one */
const run = (count, gap, one, from = 0) =>
  Array.from({ length: count }, (_, n) => one(from + (n + Math.random() * 0.4) * gap)).flat();

/** Two packets riffled together, and squared. @param {number} from */
const riffle = (from) => [
  ...run(34, 0.013, (at) => [{ at, hertz: 2600, loud: 0.4, fade: 0.02 }], from),
  ...slide(from + 0.42, 0.16),
  ...snap(from + 0.62, 0.6),
];

export const SOUNDS = {
  card: () => snap(0),
  flip: () => [...slide(0, 0.07), ...snap(0.09, 0.8)],
  trick: () => [...slide(0, 0.26), ...snap(0.3, 0.4)],
  shuffle: () => riffle(0),
  deal: () => run(13, 0.072, (at) => [...slide(at, 0.04), ...snap(at + 0.02, 0.35)]),
  turn: () => run(2, 0.14, knock),
  arrival: () => [...slide(0, 0.18), ...knock(0.24)],
  chat: () => [...slide(0, 0.08), ...slide(0.12, 0.14)],
  score: () => run(3, 0.13, counter),
  game: () => [...run(5, 0.09, counter), ...knock(0.6)],
  rubber: () => [...run(12, 0.055, counter), ...riffle(0.8)],
};

/** @type {WeakMap<BaseAudioContext, AudioBuffer>} */
const noises = new WeakMap();

/** @param {BaseAudioContext} context */
function noiseFor(context) {
  let noise = noises.get(context);
  if (!noise) {
    noise = context.createBuffer(1, context.sampleRate, context.sampleRate);
    const samples = noise.getChannelData(0);
    samples.set(samples.map(() => Math.random() * 2 - 1));
    noises.set(context, noise);
  }
  return noise;
}

/** No two are quite alike, as at a real table. @param {BaseAudioContext} context @param {Burst[]} bursts */
export function play(context, bursts) {
  for (const { at, hertz, loud, fade, swell = 0.001, ring = 0.9 } of bursts) {
    const start = context.currentTime + at;
    const frequency = hertz * (0.92 + Math.random() * 0.16);
    const source = new AudioBufferSourceNode(context, { buffer: noiseFor(context) });
    const band = new BiquadFilterNode(context, { type: "bandpass", frequency, Q: ring });
    const volume = new GainNode(context, { gain: 0 });
    volume.gain
      .setValueAtTime(0, start)
      .linearRampToValueAtTime(loud * 0.6, start + swell)
      .exponentialRampToValueAtTime(loud * 0.004, start + swell + fade);
    source.connect(band).connect(volume).connect(context.destination);
    source.start(start, Math.random() / 2, swell + fade);
  }
}

/** @type {AudioContext | undefined} */
let audio;

/** These call a player back from another tab, even one who plays without sounds. */
const CALLS = ["turn", "arrival"];

// Browsers let sound begin only in answer to a touch or a key.
for (const gesture of ["click", "keydown"]) {
  addEventListener(gesture, () => {
    if (prefs.sounds || (prefs.calls && !audio)) void wake().then(rest);
  });
}

const wake = () => (audio ??= new AudioContext()).resume();
/** A running context keeps the speaker on. */
const rest = () => void (prefs.sounds || audio?.suspend());

/** @param {keyof typeof SOUNDS} name */
export async function sound(name) {
  if (!prefs.sounds && !(prefs.calls && document.hidden && CALLS.includes(name))) return;
  const asked = performance.now();
  await wake();
  // Sounds that were put off until a touch would all come at once.
  if (audio && performance.now() - asked < 1000) play(audio, SOUNDS[name]());
  setTimeout(rest, 2000);
}
