import { type GameEvent, SCENE, type Schema } from "odeon-web";
import { words } from "../drawing/hints.js";
import { Memory } from "../memory.js";
import { Signal, useSignal } from "../signal.js";

const LOUDNESS = 0.08;
const LONGEST_SECONDS = 5;
const WAVES = ["sine", "square", "triangle", "sawtooth"] as const;

const keptMuted = new Memory("muted", false);
const muted = new Signal(keptMuted.value);
let audio: AudioContext | undefined;

function sourceOf(audio: AudioContext, wave: string, from: number, to: number, seconds: number) {
  if (wave === "noise") {
    const buffer = audio.createBuffer(1, Math.ceil(8000 * seconds), 8000);
    buffer.copyToChannel(
      buffer.getChannelData(0).map(() => 2 * Math.random() - 1),
      0,
    );
    return new AudioBufferSourceNode(audio, { buffer });
  }
  const type = WAVES.find((each) => each === wave) ?? "square";
  const oscillator = new OscillatorNode(audio, { type, frequency: from });
  oscillator.frequency.setValueAtTime(from, audio.currentTime);
  oscillator.frequency.linearRampToValueAtTime(to, audio.currentTime + seconds);
  return oscillator;
}

function play(description: string): void {
  const [wave = "", ...numbers] = words(description);
  const [from = 0, to = 0, time = 0] = numbers.map((each) => Number(each) || 0);
  const seconds = Math.min(time, LONGEST_SECONDS);
  // A browser stays silent until the page has been touched, and would then play all at once.
  if (seconds <= 0 || navigator.userActivation?.hasBeenActive === false) return;
  audio ??= new AudioContext();
  if (audio.state === "suspended") void audio.resume();
  const gain = new GainNode(audio);
  gain.gain.setValueAtTime(LOUDNESS, audio.currentTime);
  gain.gain.linearRampToValueAtTime(0, audio.currentTime + seconds);
  const source = sourceOf(audio, wave, from, to, seconds);
  source.connect(gain).connect(audio.destination);
  source.start();
  source.stop(audio.currentTime + seconds);
}

export const isSound = ({ name }: GameEvent): boolean => name === "sound";

/** Each once, however many objects made it. */
export function playSounds(schema: Schema, events: GameEvent[]): void {
  if (muted.value || document.hidden) return;
  const names = new Set(events.filter(isSound).map(({ fields }) => fields.name));
  for (const name of names) play(schema.metadata(SCENE, `sound.${name}`));
}

export function MuteButton({ schema }: { schema: Schema }) {
  const isMuted = useSignal(muted);
  if (!schema.game.events.some(({ name }) => name === "sound")) return null;
  const toggle = () => {
    muted.value = !isMuted;
    keptMuted.value = !isMuted;
  };
  return (
    <button type="button" onClick={toggle}>
      {isMuted ? "Unmute" : "Mute"}
    </button>
  );
}
