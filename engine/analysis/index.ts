export * from './audit/index.ts';
export { type AutoTuneOptions, type AutoTuning, autoTune, type TunedLight } from './autoTune.ts';
export * from './maps/index.ts';
export * from './probe/index.ts';
export { measureShimmer, type Shimmer, type ShimmerOptions, STEADY_SCORE } from './shimmer.ts';
export * from './truth/index.ts';
export { sameBiases, type Trial, type Tuning, tuneBiases, withBiases } from './tune.ts';
export { DEFAULT_TUNING_TARGET } from './tuningTarget.ts';
