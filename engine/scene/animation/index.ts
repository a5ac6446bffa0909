export { daylightHours, nearestHour, sunOf, towardSun } from './day.ts';
export {
  adoptEdit,
  editAtRest,
  type Rename,
  withClipsOf,
  withCopiedTracks,
  withoutTracks,
  withRenamedJoints,
} from './edits.ts';
export { activeDuration, firstClips, sceneAtHour, sceneAtTime, withoutPose, withPose } from './evaluate.ts';
export { frozenScene } from './freeze.ts';
export { clipDuration } from './keyframes.ts';
export { type Animation, type Clip, type Day, type Field, MAX_TIME, type Track } from './schema.ts';
