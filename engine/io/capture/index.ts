export { type CodeChange, javaScriptFor, jsxFor } from './code.ts';
export { editsBetween, type FieldEdit, fieldAt, withFieldAt, writeOf } from './edits.ts';
export { measureRequest, visibilityIn } from './measuring.ts';
export { PageMirror, type PageObject } from './mirror.ts';
export { readReply, WAITING_MESSAGES } from './replies.ts';
