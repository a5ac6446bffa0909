import type { Scene } from '../engine/index.ts';

/** A number from `low` to `high`, or one of a list, from a seeded generator. */
export interface Chooser {
  between(low: number, high: number): number;
  pick<Item>(list: readonly Item[]): Item;
}

export interface ParityScene {
  name: string;
  /** Null if it needs a model that is absent. */
  create(): Promise<Scene | null> | Scene;
  /** For a fault that leaves no shadow at all. Every other scene must show one, so that agreeing means something. */
  shadowless?: boolean;
}

/** An engine that a set of rules is held to. */
export interface RealEngine {
  /** As `settings.rules` names it. */
  rules: string;
  /** The module that its page is bundled from. It exports `draw`, as in `Page`. */
  page: URL;
  /** The npm packages that `--release` replaces, and for each, the installed package that it otherwise stands for. */
  packages: Record<string, string>;
  exportCode(scene: Scene): string;
  pageOptions?(scene: Scene): Record<string, string>;
  scenes: ParityScene[];
  /** Gives a random scene this engine's rules, with random settings. */
  randomize(scene: Scene, choose: Chooser): Scene;
}
